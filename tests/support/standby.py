"""A streaming standby of the tests' own PostgreSQL, which logs every statement that it is sent."""

import os
import signal
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

import psutil
import psycopg

from aggregator.local import programs, servers
from aggregator.local.processes import Child, Supervisor
from tests.support.waiting import eventually


def ask(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchone()[0] if cursor.description else None


class Standby:
    def __init__(self, folder, primary_url=None):
        self._folder, self._supervisor, self.url = folder, Supervisor(), ""
        self.primary_url = primary_url or os.environ["DATABASE_URL"]
        (data := folder / "postgresql").mkdir(mode=0o700)
        own_path, options = servers._run_in(data)
        if "user" in options:
            os.chown(data, options["user"], options["group"])
        argv = [str(programs.installed() / "pg_basebackup"), "-d", self.primary_url, "-D", own_path]
        Child("pg_basebackup", [*argv, "-R", "--checkpoint=fast", "--no-sync"], options, folder / "backup.log").run()
        with (data / "postgresql.auto.conf").open("a") as settings:
            settings.write("log_statement = all\n")
        self.start()

    def start(self):
        password = urlsplit(self.primary_url).password
        self.url = servers.start_postgresql(self._supervisor, self._folder, password, urlsplit(self.url).port)
        self._server = self._supervisor.children["PostgreSQL"]

    def stop(self):
        self._server.stop()

    def crash(self):
        self._server.process.send_signal(signal.SIGQUIT)
        self._server.process.wait()

    @property
    def is_running(self):
        return self._server.process.poll() is None

    def ask(self, statement):
        return ask(self.url, statement)

    def catch_up(self):
        wanted = ask(self.primary_url, "SELECT pg_current_wal_flush_lsn()")
        eventually(lambda: self.ask(f"SELECT pg_last_wal_replay_lsn() >= '{wanted}'"))

    @contextmanager
    def paused(self):
        self.ask("SELECT pg_wal_replay_pause()")
        eventually(lambda: self.ask("SELECT pg_get_wal_replay_pause_state()") == "paused")
        try:
            yield
        finally:
            self.ask("SELECT pg_wal_replay_resume()")

    @contextmanager
    def cancelling_reads(self):
        """At once, if they hold up replay. Any vacuum of the primary may then cancel one."""
        self._set("max_standby_streaming_delay", "0", shown="0")
        try:
            yield
        finally:
            self._set("max_standby_streaming_delay", "DEFAULT", shown="30s")

    def _set(self, name, value, shown):
        self.ask(f"ALTER SYSTEM SET {name} = {value}")
        self.ask("SELECT pg_reload_conf()")
        eventually(lambda: self.ask(f"SHOW {name}") == shown)

    def freeze(self):
        """Its machine still accepts connections and acknowledges packets."""
        self._signal_all(signal.SIGSTOP)

    def thaw(self):
        self._signal_all(signal.SIGCONT)

    def _signal_all(self, number):
        server = psutil.Process(self._server.process.pid)
        server.send_signal(number)
        for child in server.children():
            with suppress(psutil.NoSuchProcess):
                child.send_signal(number)

    def statements_during(self, action):
        """Returns the action's result, and what the standby was sent meanwhile."""
        log = self._folder / "postgresql.log"
        start = log.stat().st_size
        result = action()
        return result, log.read_bytes()[start:].decode()
