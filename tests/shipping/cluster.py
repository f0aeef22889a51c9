"""Three Patroni members and two poolers, from the files in docker/cluster. Only names, paths and passwords differ."""

import re
import secrets
import time
from contextlib import suppress
from pathlib import Path

import psycopg
import urllib3

from tests.shipping import debian
from tests.shipping.network import Machine
from tests.shipping.site import shipped
from tests.support.waiting import eventually

DEADLINE_S = 180


class Cluster:
    def __init__(self, network):
        self.members = [Machine(network, name) for name in ("db1", "db2", "db3")]
        self.poolers = [Machine(network, name) for name in ("pool1", "pool2")]
        self._password = secrets.token_hex(16)
        self._addresses = {f"{member.name}:": f"{member.address}:" for member in self.members}
        self.pooled_url = self._url("croupier", self.poolers, 6432, "croupier")
        self.direct_url = self._url("croupier", self.members, 5432, "croupier?target_session_attrs=read-write")
        self.standby_url = self._url("croupier", self.members, 5432, "croupier?target_session_attrs=standby")

    def start(self):
        for member in self.members:
            self.boot(member)
        self.wait_until_whole()
        url = self._url("postgres", [self.primary()], 5432, "postgres")
        with psycopg.connect(url, autocommit=True) as connection:
            connection.execute(f"CREATE ROLE croupier LOGIN PASSWORD '{self._password}'")
            connection.execute("CREATE DATABASE croupier OWNER croupier")
        for pooler in self.poolers:
            self._boot_pooler(pooler)
        eventually(self._is_reached_through_a_pooler, DEADLINE_S)

    def boot(self, member):
        folder, programs = member.folder, Path(debian.program("postgres")).parent
        paths = {"/var/lib/postgresql": folder, "/usr/lib/postgresql/15/bin": programs}
        (folder / "patroni.yml").write_text(shipped("cluster/patroni.yml", self._addresses | paths))
        own, same = shipped("cluster/member.env", {"CHANGE-ME": self._password, "/var/lib": folder}).split("# The same")
        text = own.replace("db1", member.name) + same
        for name, address in self._addresses.items():
            text = text.replace(name, address)
        environment = dict(re.findall(r"^(\w+)=(.*)", text, re.M))
        environment["PYTHONPATH"] = str(debian.root() / "usr/lib/python3/dist-packages")
        (folder / "croupier/postmaster.pid").unlink(missing_ok=True)  # Each boot uses the same few process ids.
        patroni = f"{debian.python()} {debian.program('patroni')} patroni.yml"
        member.boot([debian.program("etcd"), patroni], environment)

    def primary(self):
        return eventually(lambda: self._one_that_is("primary"), DEADLINE_S)

    def synchronous_standby(self):
        return eventually(lambda: self._one_that_is("synchronous"), DEADLINE_S)

    def others(self, member):
        return [other for other in self.members if other is not member]

    def wait_until_whole(self):
        """One primary, and two standbys that stream from it, of which one may take over."""

        def is_whole():
            status = self._ask(self.primary(), "primary") or {}
            streaming = [each["sync_state"] for each in status.get("replication", []) if each["state"] == "streaming"]
            return (sorted(streaming) == ["async", "sync"] and self._one_that_is("synchronous")) or time.sleep(0.5)

        eventually(is_whole, DEADLINE_S)

    def switch_over(self):
        """What `patronictl switchover` asks for."""
        primary = self.primary()
        reply = urllib3.request(
            "POST",
            f"http://{primary.address}:8008/switchover",
            json={"leader": primary.name, "candidate": self.synchronous_standby().name},
            headers=urllib3.make_headers(basic_auth=f"patroni:{self._password}"),
            timeout=DEADLINE_S,
        )
        # Patroni waits only 20 s to see the outcome.
        assert reply.status == 200 or b"status unknown" in reply.data, reply.data

    def _boot_pooler(self, pooler):
        folder = pooler.folder
        (folder / "haproxy.cfg").write_text(shipped("cluster/haproxy.cfg", self._addresses))
        (folder / "pgbouncer.ini").write_text(shipped("cluster/pgbouncer.ini", {"/etc/pgbouncer": folder}))
        (folder / "userlist.txt").write_text(f'"croupier" "{self._password}"\n')
        pooler.boot([f"{debian.program('haproxy')} -f haproxy.cfg", f"{debian.program('pgbouncer')} pgbouncer.ini"], {})

    def _is_reached_through_a_pooler(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.pooled_url, connect_timeout=5) as connection:
            return connection.execute("SELECT NOT pg_is_in_recovery()").fetchone()[0]
        return time.sleep(0.5)

    def _one_that_is(self, role):
        return next((member for member in self.members if self._ask(member, role)), None) or time.sleep(0.5)

    def _ask(self, member, role):
        with suppress(urllib3.exceptions.HTTPError):
            reply = urllib3.request("GET", f"http://{member.address}:8008/{role}", timeout=1, retries=False)
            return reply.json() if reply.status == 200 else None

    def _url(self, user, machines, port, path):
        return f"postgresql://{user}:{self._password}@{','.join(f'{each.address}:{port}' for each in machines)}/{path}"
