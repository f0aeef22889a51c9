"""Everything that `up` runs: the servers, then web, worker and beat."""

import json
import os
import secrets
import signal
import urllib.request
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from urllib.parse import urlsplit

from cryptography.fernet import Fernet
from django.core.management import CommandError
from filelock import FileLock, Timeout

from aggregator.cli import own_command
from aggregator.local import EMBEDDED_SETTINGS_FILE, ports, servers
from aggregator.local.processes import Child, Supervisor

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Stack:
    """Runs Croupier's commands against one PostgreSQL and one Redis."""

    def __init__(self, supervisor: Supervisor, data: Path, environment: dict[str, str]) -> None:
        self.supervisor = supervisor
        self.data = data
        self.environment = environment

    def command(self, name: str, *options: str, log: Path | None = None) -> Child:
        argv, environment = own_command(name, *options, environment=self.environment)
        return Child(name, argv, {"env": environment}, log)

    def run(self, name: str, *options: str) -> None:
        """Runs a command quietly. If it fails, its last words are the error."""
        log = self.data / f"{name}.log"
        log.unlink(missing_ok=True)
        self.command(name, *options, log=log).run()

    def start_croupier(self, host: str, port: int, log: Path | None = None) -> str:
        """Returns its address, once it can take a bet."""
        self.supervisor.start(self.command("worker", log=log))
        self.supervisor.start(self.command("beat", log=log))
        web = self.supervisor.start(self.command("serve", f"--host={host}", f"--port={port}", log=log))
        url = ports.url_of(host, port)
        web.wait_until(lambda: answers(f"{url}/readyz"))
        return url


@contextmanager
def open_stack(data: Path, environment: Mapping[str, str] = os.environ) -> Iterator[Stack]:
    """Starts whichever of PostgreSQL and Redis the environment does not name, and migrates."""
    data = data.absolute()
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = FileLock(data / "lock", blocking=False).acquire()
    except Timeout:
        raise CommandError(f"{data} is in use by another `up` or `demo`") from None
    except OSError as error:
        raise CommandError(f"cannot keep data in {data}: {error.strerror}") from None
    with lock, Supervisor() as supervisor:
        given = {name: value for name, value in environment.items() if value}
        stack = Stack(supervisor, data, _start_servers(supervisor, data, given) | given | {"CROUPIER_DATA": str(data)})
        stack.run("migrate", "--no-input")
        stack.run("finish-upgrade", "--force")
        yield stack


def _start_servers(supervisor: Supervisor, data: Path, given: Mapping[str, str]) -> dict[str, str]:
    """Returns the settings that reach them, which it also leaves in `data` for other commands."""
    file = data / EMBEDDED_SETTINGS_FILE
    if file.exists():
        kept: dict[str, str] = json.loads(file.read_text())
    elif (data / "postgresql").exists():
        raise CommandError(f"{file} is missing, and it holds the password and keys of the database beside it")
    else:
        kept = {
            "EMBEDDED_PASSWORD": secrets.token_hex(24),
            "SECRET_KEY": secrets.token_urlsafe(48),
            "CROUPIER_ENCRYPTION_KEYS": Fernet.generate_key().decode(),
        }
        servers.write_private(file, json.dumps(kept, indent=2))
    for name, start in (("DATABASE_URL", servers.start_postgresql), ("REDIS_URL", servers.start_valkey)):
        if name not in given:  # On its last port if it can, where any other process that is still running expects it.
            kept[name] = start(supervisor, data, kept["EMBEDDED_PASSWORD"], urlsplit(kept.get(name, "")).port)
    if "DATABASE_URL" not in given:  # A shared database needs an archive that all its machines reach.
        (data / "archive").mkdir(exist_ok=True)
        kept["CROUPIER_ARCHIVE_URL"] = str(data / "archive")
    servers.write_private(file, json.dumps(kept, indent=2))
    return kept


def answers(url: str) -> bool:
    with suppress(OSError), _direct.open(url, timeout=3):
        return True
    return False


@contextmanager
def until_signalled() -> Iterator[None]:
    """SIGINT, SIGTERM or SIGHUP leaves the block. Later ones are ignored, so that the stopping is not cut short."""
    stops = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

    def leave(number: int, frame: FrameType | None) -> None:
        for stop in stops:
            signal.signal(stop, lambda *_: None)
        raise KeyboardInterrupt

    for stop in stops:
        signal.signal(stop, leave)
    with suppress(KeyboardInterrupt):
        yield
