"""The embedded PostgreSQL and Valkey. Both listen on loopback only, behind a generated password."""

import os
import pwd
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import psutil
import psycopg
import redis
from django.core.management import CommandError

from aggregator.local import programs
from aggregator.local.ports import free_port
from aggregator.local.processes import Child, Supervisor


def start_postgresql(supervisor: Supervisor, data: Path, password: str, last_port: int | None) -> str:
    """Returns its DATABASE_URL."""
    folder, log, port = data / "postgresql", data / "postgresql.log", free_port(last_port)
    if not folder.exists():
        _create_cluster(folder, log, password)
    _remove_stale_lock(folder)
    own_path, options = _run_in(folder)
    if "user" in options and folder.stat().st_uid != options["user"]:
        raise CommandError(f"PostgreSQL runs as nobody, who must own its files: run `chown -R nobody {folder}`")
    settings = {
        "listen_addresses": "127.0.0.1",
        "port": port,
        "unix_socket_directories": "",
        "max_connections": 200,
        "shared_buffers": "256MB",
        # A failed statement's parameters hold session tokens.
        "log_min_error_statement": "panic",
    }
    argv = [str(programs.installed() / "postgres"), "-D", own_path, *(f"--{k}={v}" for k, v in settings.items())]
    child = Child("PostgreSQL", argv, options, log, stop_signal=signal.SIGINT, orphan_signal=signal.SIGQUIT)
    url = f"postgresql://croupier:{password}@127.0.0.1:{port}/postgres"

    def is_ready() -> bool:
        with suppress(psycopg.OperationalError), psycopg.connect(url, connect_timeout=2):
            return True
        return False

    supervisor.start(child).wait_until(is_ready)
    return url


def start_valkey(supervisor: Supervisor, data: Path, password: str, last_port: int | None) -> str:
    """Returns its REDIS_URL. It saves nothing, since nothing in it is needed after a restart."""
    port, config = free_port(last_port), data / "valkey.conf"
    # In a file, because anyone can read a command line.
    write_private(config, f'bind 127.0.0.1\nport {port}\nrequirepass {password}\nsave ""\nappendonly no\n')
    argv = [str(programs.installed() / "valkey-server"), str(config)]
    child = Child("Valkey", argv, {"cwd": data, "env": os.environ | {"LC_ALL": "C"}}, data / "valkey.log")
    url = f"redis://:{password}@127.0.0.1:{port}/0"

    def is_ready() -> bool:
        with suppress(redis.RedisError), redis.Redis.from_url(url, socket_timeout=2, retry=None) as client:
            return bool(client.ping())
        return False

    supervisor.start(child).wait_until(is_ready)
    return url


def write_private(path: Path, text: str) -> None:
    """Whole or not at all, on disk before it returns, and for its owner's eyes only."""
    draft = path.with_suffix(".new")
    with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def _create_cluster(folder: Path, log: Path, password: str) -> None:
    # Made beside its place and then moved there, so that an interrupted first run leaves no half of a cluster.
    draft = folder.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(mode=0o700)
    own_path, options = _run_in(draft)
    with NamedTemporaryFile("w", buffering=1) as password_file:
        print(password, file=password_file)
        if "user" in options:
            for path in (str(draft), password_file.name):
                os.chown(path, options["user"], options["group"])
        argv = [str(programs.installed() / "initdb"), f"--pgdata={own_path}", f"--pwfile={password_file.name}"]
        argv += ["--username=croupier", "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"]
        Child("initdb", argv, options, log).run()
    draft.rename(folder)


def _run_in(folder: Path) -> tuple[str, dict[str, Any]]:
    """The name by which PostgreSQL reaches `folder`, and the options that start it there."""
    if os.geteuid() != 0:
        return str(folder), {"cwd": folder}
    # PostgreSQL refuses to be root, and `nobody` may be unable to walk down to the folder, as under root's home. So
    # the child enters it while still root, and then knows it only as its working directory.
    nobody = pwd.getpwnam("nobody")
    options = {"cwd": folder, "user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    return "/proc/self/cwd" if sys.platform == "linux" else str(folder), options


def _remove_stale_lock(folder: Path) -> None:
    """After a `kill -9` the lock file stays, and its process id may be a zombie's, or by now a stranger's."""
    lock = folder / "postmaster.pid"
    with suppress(OSError, ValueError, psutil.Error):
        owner = psutil.Process(int(lock.read_text().partition("\n")[0]))
        if owner.status() != psutil.STATUS_ZOMBIE and Path(owner.cwd()).samefile(folder):
            return
    lock.unlink(missing_ok=True)
