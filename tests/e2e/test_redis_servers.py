"""Redis behind TLS, and in cluster mode."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from aggregator.local import programs
from aggregator.local.ports import free_port
from aggregator.local.processes import Child, Supervisor
from tests.support.certificates import Authority
from tests.support.commands import ROOT, croupier, environment

DATABASE = {name: os.environ[name] for name in ("DATABASE_URL", "SECRET_KEY", "CROUPIER_ENCRYPTION_KEYS")}
CONNECT_BOTH = """
import asyncio, django
django.setup()
from aggregator.celery import app
from aggregator.stream.log import Log
for connect in (lambda: app.connection().ensure_connection(max_retries=0), lambda: asyncio.run(Log(1).progress())):
    try:
        connect()
        print("connected")
    except Exception as error:
        print("refused" if "CERTIFICATE_VERIFY_FAILED" in str(error) else repr(error))
"""


@contextmanager
def valkey(folder, port, *options):
    def is_listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    argv = [programs.installed() / "valkey-server", "--bind", "127.0.0.1", "--save", "", *options]
    child = Child("Valkey", [*map(str, argv)], {"cwd": folder, "env": {"LC_ALL": "C"}}, folder / "valkey.log")
    with Supervisor() as supervisor:
        supervisor.start(child).wait_until(is_listening)
        yield


@pytest.mark.parametrize(
    ("name", "query", "outcome"),
    [
        ("localhost", "", "refused"),
        ("localhost", "?ssl_ca_certs={ca}", "connected"),
        ("another-host", "?ssl_ca_certs={ca}", "refused"),
        ("localhost", "?ssl_cert_reqs=CERT_NONE", "connected"),
    ],
)
def test_celery_and_the_stream_both_verify_the_certificate_unless_told_not_to(tmp_path, name, query, outcome):
    authority, port = Authority(tmp_path), free_port()
    files, url = authority.issue(name), f"rediss://localhost:{port}/0{query.format(ca=authority.file)}"
    tls = ("--tls-cert-file", files.certificate, "--tls-key-file", files.key, "--tls-auth-clients", "no")
    settings = environment(**DATABASE, REDIS_URL=url, DJANGO_SETTINGS_MODULE="aggregator.settings")

    with valkey(tmp_path, port, "--port", 0, "--tls-port", port, *tls):
        done = subprocess.run([sys.executable, "-c", CONNECT_BOTH], cwd=ROOT, env=settings, capture_output=True)

    assert done.stdout.decode().splitlines() == [outcome, outcome], done.stderr


@pytest.mark.parametrize(("command", "database"), [("serve", 0), ("worker", 0), ("beat", 3)])
def test_a_redis_in_cluster_mode_is_refused_at_the_start(tmp_path, command, database):
    port, options = free_port(), [f"--port={free_port()}"] * (command == "serve")

    with valkey(tmp_path, port, "--port", port, "--cluster-enabled", "yes", "--cluster-port", free_port()):
        result = croupier(command, *options, cwd=tmp_path, **DATABASE, REDIS_URL=f"redis://127.0.0.1:{port}/{database}")

    [line] = result.stderr.splitlines()
    assert (result.returncode, "REDIS_URL names a Redis in cluster mode" in line) == (1, True), line


@pytest.mark.parametrize(
    ("ending", "cause"),
    [
        (":six/0", "REDIS_URL has a port or an option"),
        (":{port}/0?ssl_cert_reqs=always", "REDIS_URL has a port or an option"),
        (":{port}/0?ssl_ca_certs=missing.pem", "REDIS_URL: the file in ssl_ca_certs cannot be read"),
    ],
)
def test_a_redis_url_that_cannot_work_ends_in_one_clear_line(tmp_path, ending, cause):
    url = f"rediss://:hunter2@127.0.0.1{ending.format(port=free_port())}"

    result = croupier("worker", cwd=tmp_path, **DATABASE, REDIS_URL=url)

    [line] = result.stderr.splitlines()
    assert (result.returncode, cause in line, "hunter2" in line) == (1, True, False), line
