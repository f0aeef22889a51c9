"""Croupier as it is deployed on many machines, with the commands of the compose file and the shipped nginx site."""

import os
import re
import secrets
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest
import requests
import yaml
from cryptography.fernet import Fernet

from aggregator.local.ports import free_port
from aggregator.local.processes import Child, Supervisor
from tests.shipping import debian
from tests.support.commands import ROOT, croupier, environment

SERVICES = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]
ROLES = {"web-1": "web", "web-2": "web", "worker-1": "worker", "worker-2": "worker", "beat": "beat"}


class Site:
    def __init__(self, supervisor, folder, checkout=ROOT):
        self.checkout = checkout  # whose code each command and each newly started process runs
        self._supervisor, self.children, self.folder = supervisor, supervisor.children, folder
        names = ("postgresql", "redis", "http", "https", *ROLES)
        self.ports = dict(zip(names, _distinct_ports(len(names)), strict=True))
        self.url = f"https://localhost:{self.ports['https']}"
        self.certificate = folder / "fullchain.pem"
        self.settings = {
            "DATABASE_URL": self.database_url(),
            "REDIS_URL": f"redis://127.0.0.1:{self.ports['redis']}/0",
            "SECRET_KEY": secrets.token_hex(32),
            "CROUPIER_ENCRYPTION_KEYS": Fernet.generate_key().decode(),
            "CROUPIER_TRUSTED_PROXIES": "127.0.0.1",
            "CROUPIER_ARCHIVE_URL": str(folder / "archive"),
        }
        (folder / "archive").mkdir()
        self.own_settings = {name: {} for name in ROLES}
        if "user" in debian.options():
            shutil.chown(self.folder, "nobody")

    def start(self):
        self.start_postgresql()
        self.start_croupier()
        self.start_nginx()

    def start_croupier(self):
        self._start_program("redis", "redis-server", "--bind", "127.0.0.1", "--port", self.ports["redis"], "--save", "")
        self.run(*SERVICES["migrate"]["command"])
        for name in ROLES:
            self._supervisor.start(self._machine(name))
        for name in ROLES:
            self.children[name].wait_until(lambda name=name: self.is_healthy(name))

    def own_url(self, name):
        """A web process's, past nginx."""
        return f"http://127.0.0.1:{self.ports[name]}"

    def run(self, *arguments, **settings):
        done = croupier(*arguments, cwd=self.folder, checkout=self.checkout, **self.settings | settings)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def start_archiving(self, *options):
        argv = [sys.executable, "-m", "tests.support.archive_now", *options]
        settings = environment(**self.settings, DJANGO_SETTINGS_MODULE="aggregator.settings")
        return subprocess.Popen(argv, cwd=ROOT, env=settings, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def archive(self):
        with self.start_archiving() as run:
            assert run.wait() == 0

    def restart(self, name):
        """With the settings as they now are."""
        self.children[name].stop()
        self.alive_file(name).unlink(missing_ok=True)
        self._supervisor.start(self._machine(name)).wait_until(lambda: self.is_healthy(name))

    def restart_one_at_a_time(self):
        for name in ROLES:
            self.restart(name)
            time.sleep(2.5 * name.startswith("web"))  # nginx's fail_timeout

    def is_healthy(self, name):
        """By the compose file's own check."""
        kind, *words = map(self._adapter(name), SERVICES[ROLES[name]]["healthcheck"]["test"])
        argv = ["sh", "-c", *words] if kind == "CMD-SHELL" else [sys.executable, *words[1:]]
        return subprocess.run(argv, capture_output=True, env={"PATH": os.defpath}).returncode == 0

    def alive_file(self, name):
        return self.folder / name / "alive"

    def database_url(self, database="croupier", user="croupier"):
        return f"postgresql://{user}@127.0.0.1:{self.ports['postgresql']}/{database}"

    def administer(self, statement, database="postgres"):
        with psycopg.connect(self.database_url(database, "postgres"), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.description and cursor.fetchall()

    def _machine(self, name):
        """It has a folder of its own, and shares no file with another."""
        (home := self.folder / name).mkdir(exist_ok=True)
        command = [*map(self._adapter(name), SERVICES[ROLES[name]]["command"])]
        command += [f"--port={self.ports[name]}"] * (ROLES[name] == "web")
        settings = self.settings | self.own_settings[name]
        options = {"cwd": home, "env": environment(**settings, TMPDIR=str(home), HOME=str(home))}
        argv = [sys.executable, str(self.checkout / "manage.py"), *command]
        return Child(name, argv, options, self.folder / f"{name}.log")

    def _adapter(self, name):
        """What a container would have to itself."""
        own = {"/tmp/alive": self.alive_file(name), "0.0.0.0": "127.0.0.1", "${WEB_WORKERS:-2}": 1}
        return lambda word: _replace(word, own | {":8000": f":{self.ports[name]}"})

    def _start_program(self, name, program, *arguments, stop_signal=signal.SIGTERM):
        argv = [debian.program(program), *map(str, arguments)]
        log = self.folder / f"{name}.log"
        return self._supervisor.start(Child(name, argv, debian.options(), log, stop_signal, signal.SIGQUIT))

    def start_postgresql(self):
        def is_ready():
            with suppress(psycopg.OperationalError):
                return self.administer("SELECT 1")

        data = self.folder / "postgresql"
        debian.run("initdb", "-D", data, "-U", "postgres", "--auth=trust", "-E", "UTF8", "--no-sync")
        settings = ("-D", data, "-h", "127.0.0.1", "-p", self.ports["postgresql"], "-k", "", "-N", 200)
        self._start_program("postgresql", "postgres", *settings, stop_signal=signal.SIGINT).wait_until(is_ready)
        self.administer("CREATE ROLE croupier LOGIN")  # no superuser
        self.administer("CREATE DATABASE croupier OWNER croupier")

    def start_nginx(self):
        make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        files = ["-keyout", self.folder / "key.pem", "-out", self.certificate]
        subprocess.run([*make.split(), *files], check=True, capture_output=True, **debian.options())
        [server] = re.findall(r"server 127.0.0.1:8000.*", (ROOT / "docker" / "nginx.conf").read_text())
        changes = {
            server: " ".join(server.replace("8000", str(self.ports[name])) for name in ("web-1", "web-2")),
            "listen 80": f"listen 127.0.0.1:{self.ports['http']}",
            "listen 443": f"listen 127.0.0.1:{self.ports['https']}",
            "/etc/ssl/croupier": self.folder,
            "/var/log/nginx": self.folder,
        }
        spools = " ".join(f"{kind}_temp_path spool;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid nginx.pid; error_log stderr; events {{}}\n"
            f"http {{ access_log off; {spools}\n{shipped('nginx.conf', changes)}}}"
        )
        nginx = self._start_program("nginx", "nginx", "-p", self.folder, "-c", "nginx.conf", "-e", "stderr")
        nginx.wait_until((self.folder / "nginx.pid").exists)


@contextmanager
def running_site(checkout=ROOT):
    """This process trusts its certificate meanwhile."""
    with (
        TemporaryDirectory(prefix="croupier-site-") as folder,
        Supervisor() as supervisor,
        pytest.MonkeyPatch.context() as patch,
    ):
        site = Site(supervisor, Path(folder), checkout)
        site.start()
        patch.setattr(requests.adapters, "DEFAULT_CA_BUNDLE_PATH", str(site.certificate))
        patch.setenv("SSL_CERT_FILE", str(site.certificate))
        yield site


def shipped(name, changes):
    """A file from docker/, with each of these texts replaced."""
    text = (ROOT / "docker" / name).read_text()
    assert all(old in text for old in changes)
    return _replace(text, changes)


def _replace(text, changes):
    return re.sub("|".join(map(re.escape, changes)), lambda found: str(changes[found[0]]), text)


def _distinct_ports(count):
    ports = set()
    while len(ports) < count:
        ports.add(free_port())
    return ports
