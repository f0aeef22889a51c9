"""PgBouncer from the shipped file, in front of one server."""

import re
import signal
import socket
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from yarl import URL

from aggregator.local.ports import free_port
from aggregator.local.processes import Child, Supervisor
from tests.shipping import debian
from tests.shipping.site import shipped


def tracks_prepared_statements():
    return [*map(int, re.search(r"(\d+)\.(\d+)", debian.run("pgbouncer", "--version")).groups())] >= [1, 22]


@contextmanager
def pgbouncer(server, **settings):
    """`server` is a connection to it. Yields the URL that leads there through PgBouncer."""
    port, info = free_port(), server.info
    password = info.password or "trusted"
    if tracks_prepared_statements():
        settings = {"max_prepared_statements": 0} | settings
    with TemporaryDirectory(prefix="croupier-pgbouncer-") as name, Supervisor() as supervisor:
        (folder := Path(name)).chmod(0o755)
        changes = {
            "host=127.0.0.1 port=5000": f"host={info.host} port={info.port} dbname={info.dbname}",
            "0.0.0.0": "127.0.0.1",
            "6432": port,
            "/etc/pgbouncer": folder,
        }
        more = "".join(f"{name} = {value}\n" for name, value in settings.items())
        (folder / "pgbouncer.ini").write_text(shipped("cluster/pgbouncer.ini", changes) + more)
        (folder / "userlist.txt").write_text(f'"{info.user}" "{password}"\n')
        argv = [debian.program("pgbouncer"), str(folder / "pgbouncer.ini")]
        # On SIGTERM, a newer PgBouncer waits for its clients to leave.
        child = Child("PgBouncer", argv, debian.options(), folder / "log", signal.SIGKILL)
        supervisor.start(child).wait_until(lambda: _listens(port))
        url = URL(f"postgresql://127.0.0.1:{port}/croupier")
        yield str(url.with_user(info.user).with_password(password))


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
