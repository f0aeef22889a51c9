"""What both builds are measured on: one database, one wallet, one set of players."""

import json
import os
import secrets
import socket
import sys
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from http.client import HTTPConnection

import psutil
import psycopg

from aggregator.local.ports import free_port
from aggregator.local.processes import Child, Supervisor
from tests.benchmarks.load import Run, drive

CORES = os.cpu_count() or 1
PLAYERS = 1000
WARM_UP_S = 1.5


@dataclass(frozen=True)
class Build:
    name: str
    workers: int
    connections: int
    threads: int = 1
    has_stream: bool = True

    def __str__(self):
        threads = f" of {self.threads} threads" if self.threads > 1 else ""
        return f"{self.name}, {self.workers} worker{'s' * (self.workers > 1)}{threads}, {self.connections} connections"


ON_EVERY_CORE = Build("Croupier", CORES, 256 * CORES)


@dataclass
class Pass:
    bets_per_second: float
    app_cpu_us: float  # for each bet
    database_cpu_us: float
    harness_cpu_us: float


class Bench:
    def __init__(self, stack):
        self.stack, self.secret, self.wallet_port = stack, secrets.token_hex(16), free_port()
        argv = [sys.executable, "-m", "tests.benchmarks.instant_wallet", str(self.wallet_port)]
        self.wallet = stack.supervisor.start(Child("wallet", argv))
        self.wallet.wait_until(lambda: _listens(self.wallet_port))
        self._to_wallet = HTTPConnection("127.0.0.1", self.wallet_port, timeout=5)
        self.database = psycopg.connect(stack.environment["DATABASE_URL"], autocommit=True)
        self._provision()
        self.sessions = self.seat_players("reels", PLAYERS)

    def setting(self, name):
        return self.database.execute(f"SHOW {name}").fetchone()[0]

    def measure(self, build, seconds):
        """Only this build is running meanwhile."""
        port = free_port()
        with self.running(build, port) as app:
            return self.measure_running(build, port, app, seconds)

    def measure_running(self, build, port, app, seconds):
        self._checked_run(build, port, WARM_UP_S, [])
        self.database.execute("CHECKPOINT")
        database = [self.stack.supervisor.children["PostgreSQL"]]
        run, cpu_s = self._checked_run(build, port, seconds, [app, database, [self.wallet]])
        return Pass(len(run.answers) / run.seconds, *(used / len(run.answers) * 1e6 for used in cpu_s))

    def _checked_run(self, build, port, seconds, groups):
        rows, calls = self._count_rows(), self.count_wallet_calls()
        before, own_before = [_cpu_s(group) for group in groups], sum(psutil.Process().cpu_times()[:2])
        run = drive(Run(self.sessions, "X-Provider-Id: studio", self.secret), port, build.connections, seconds)
        used = [_cpu_s(group) - start for group, start in zip(groups, before, strict=True)]
        if used:
            used[-1] += sum(psutil.Process().cpu_times()[:2]) - own_before
        self._check(build, run, self._count_rows() - rows, self.count_wallet_calls() - calls)
        return run, used

    def _check(self, build, run, new_rows, wallet_calls):
        if failures := [answer for answer in run.answers.values() if answer[0] != 200]:
            sys.exit(f"{build}: {len(failures)} bets failed, the first with {failures[0]}")
        told = {id: json.loads(body)["transaction_id"] for id, (_, body) in run.answers.items()}
        stored = self.database.execute(
            "SELECT provider_transaction_id, id::text FROM wallet_transaction "
            "JOIN wallet_attempt ON transaction_id = id "
            "WHERE provider_transaction_id = ANY (%s) AND state = 'confirmed' AND amount = 2.5 AND balance = 1234.5",
            [list(told)],
        )
        if dict(stored) != told or not len(told) == new_rows == wallet_calls:
            sys.exit(
                f"{build}: {len(told)} answers disagree with {new_rows} ledger rows or {wallet_calls} wallet calls"
            )

    @contextmanager
    def running(self, build, port):
        stack, log = self.stack, self.stack.data / "app.log"
        if build.name == "Croupier":
            serve = stack.command("serve", f"--port={port}", f"--workers={build.workers}", log=log)
            workers = [replace(stack.command("worker", log=log), name=f"worker {n}") for n in range(build.workers)]
            children = [*workers, stack.command("beat", log=log), serve]
            for child in children:
                child.options["env"] = child.options["env"] | {"CROUPIER_STREAM": str(build.has_stream)}
        else:
            argv = [sys.executable, "-m", "gunicorn", "django.core.wsgi:get_wsgi_application()", "--preload"]
            argv += [f"--bind=127.0.0.1:{port}", f"--workers={build.workers}", f"--threads={build.threads}"]
            settings = {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.conventional_settings", "HOME": str(stack.data)}
            children = [Child("gunicorn", argv, {"env": stack.environment | settings}, log)]
        with Supervisor() as supervisor:
            for child in children:
                supervisor.start(child)
            children[-1].wait_until(lambda: _listens(port) and _is_idle(children))
            yield children

    def _provision(self):
        file = self.stack.data / "parties.toml"
        file.write_text(
            f'[[operators]]\ncode = "casino"\nsecrets = ["{self.secret}"]\ncurrencies = ["EUR"]\n'
            f'wallet_url = "http://127.0.0.1:{self.wallet_port}/wallet"\n'
            f'stream_keys = [{{ name = "lobby", key = "{self.secret}", slots = 5000 }}]\n'
            f'[[providers]]\ncode = "studio"\nsecrets = ["{self.secret}"]\ngames = [{{ code = "reels" }}]\n'
            f'[[sources]]\ncode = "feeder"\nsecrets = ["{self.secret}"]\n'
            + "".join(
                f'[[tables]]\ncode = "{table}"\ngame = "baccarat"\nlimits = {{ EUR = {{ min = 1, max = 100 }} }}\n'
                f'bindings = [{{ source = "feeder", table = "{table}" }}]\n'
                for table in ("full", "quiet")
            )
        )
        self.stack.run("provision", str(file))

    def seat_players(self, game, count):
        rows = self.database.execute(
            "INSERT INTO wallet_session "
            "(token, operator_id, provider_id, game_id, player, currency, created_at, expires_at) "
            "SELECT gen_random_uuid(), o.id, g.provider_id, g.id, 'player-' || n, 'EUR', now(), now() + '4h' "
            "FROM wallet_operator o, wallet_game g, generate_series(1, %s) n WHERE g.code = %s RETURNING token",
            [count, game],
        )
        return [token for (token,) in rows]

    def _count_rows(self):
        return self.database.execute("SELECT count(*) FROM wallet_transaction").fetchone()[0]

    def count_wallet_calls(self):
        self._to_wallet.request("GET", "/")
        return int(self._to_wallet.getresponse().read())


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _is_idle(children):
    """Whether they have all finished starting."""
    before = _cpu_s(children)
    time.sleep(0.3)
    return _cpu_s(children) - before < 0.1


def _cpu_s(children):
    parents = [psutil.Process(child.process.pid) for child in children]
    total = 0
    for process in parents + [child for parent in parents for child in parent.children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total
