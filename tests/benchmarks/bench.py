"""What every build is measured on: a database, the fake wallets and the players."""

import asyncio
import json
import os
import secrets
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from http.client import HTTPConnection
from itertools import count
from subprocess import DEVNULL, PIPE

import psycopg
from redis import Redis
from yarl import URL

from aggregator.cli import own_command
from aggregator.local.ports import free_port
from aggregator.local.processes import Child
from aggregator.local.stack import Stack
from tests.benchmarks import load
from tests.benchmarks.builds import ON_EVERY_CORE, App, cpu_s, listens
from tests.benchmarks.figures import say

PLAYERS = 10_000
MOST_WARM_UPS = 8
OPERATORS = ("casino", "rival")
_ANY_RELEASE_MAY_WRITE = """
    CREATE OR REPLACE FUNCTION is_old_writer(application_name text) RETURNS boolean
    LANGUAGE sql IMMUTABLE RETURN false"""


@dataclass
class Pass:
    per_second: float
    app_cpu_us: float  # for each operation
    database_cpu_us: float
    harness_cpu_us: float


class Workshop:
    """The servers, and a provisioned database that each bench is a copy of."""

    def __init__(self, stack, other_checkout=None):
        self.other_checkout = other_checkout and str(other_checkout)
        self.stack, self.secret, self.wallet_port = stack, secrets.token_hex(16), free_port()
        argv = [sys.executable, "-m", "tests.benchmarks.fake_wallet", str(self.wallet_port)]
        self.wallet = stack.supervisor.start(Child("wallet", argv))
        self.wallet.wait_until(lambda: listens(self.wallet_port))
        self.database = psycopg.connect(stack.environment["DATABASE_URL"], autocommit=True)
        self._numbers, self._free_redis_numbers = count(1), list(range(1, 16))
        self._provision()
        if other_checkout:  # These tables would refuse an earlier release.
            self.database.execute(_ANY_RELEASE_MAY_WRITE)

    def bench(self, scale, template="postgres"):
        number, environment = next(self._numbers), self.stack.environment
        self.database.execute(f"CREATE DATABASE bench_{number} TEMPLATE {template} STRATEGY file_copy")
        redis_number = self._free_redis_numbers.pop()
        own = {
            "DATABASE_URL": str(URL(environment["DATABASE_URL"]).with_path(f"/bench_{number}")),
            "REDIS_URL": str(URL(environment["REDIS_URL"]).with_path(f"/{redis_number}")),
        }
        with Redis.from_url(own["REDIS_URL"]) as redis:
            redis.flushdb()
        bench = Bench(self, Stack(self.stack.supervisor, self.stack.data, environment | own), scale)
        bench.callback(self._free_redis_numbers.append, redis_number)
        return bench

    def _provision(self):
        file, secret = self.stack.data / "parties.toml", f'secrets = ["{self.secret}"]'
        file.write_text(
            "".join(
                f'[[operators]]\ncode = "{code}"\n{secret}\ncurrencies = ["EUR"]\n'
                f'wallet_url = "http://127.0.0.1:{self.wallet_port}/{code}"\n'
                f'stream_keys = [{{ name = "lobby", key = "{code}-{self.secret}", slots = 5000 }}]\n'
                for code in OPERATORS
            )
            + f'[[providers]]\ncode = "studio"\n{secret}\ngames = [{{ code = "reels" }}]\n'
            + f'[[sources]]\ncode = "feeder"\n{secret}\n'
            + "".join(
                f'[[tables]]\ncode = "{table}"\ngame = "baccarat"\nlimits = {{ EUR = {{ min = 1, max = 100 }} }}\n'
                f'bindings = [{{ source = "feeder", table = "{table}" }}]\n'
                for table in ("full", "quiet")
            )
        )
        self.stack.run("provision", str(file))


class Bench(ExitStack):
    def __init__(self, workshop, stack, scale):
        super().__init__()
        self.workshop, self.stack, self.scale, self.secret = workshop, stack, scale, workshop.secret
        self.database = self.enter_context(psycopg.connect(stack.environment["DATABASE_URL"], autocommit=True))
        self.sessions = self.seat_players("reels", PLAYERS)
        self.bets, self.spins = load.bets(self.sessions[:1000]), load.spins(self.sessions)
        self._apps = {}

    def copy(self):
        """Another bench with this one's ledger. Call it before any app is started."""
        name = self.database.info.dbname
        self.database.close()
        other = self.workshop.bench(self.scale, name)
        self.database = self.enter_context(psycopg.connect(self.stack.environment["DATABASE_URL"], autocommit=True))
        return other

    def app(self, build):
        """It is started once, and lasts as long as the bench."""
        if build not in self._apps:
            self._apps[build] = self.enter_context(App(self.stack, build))
        return self._apps[build]

    @property
    def builds(self):
        """This checkout's, and then the one that `--against` names."""
        other = self.workshop.other_checkout
        return [ON_EVERY_CORE, *([replace(ON_EVERY_CORE, checkout=other)] if other else [])]

    def caller(self, app):
        return load.Caller(app.port, self.secret)

    def rate(self, build, play=None):
        with self.app(build).awake() as app:
            return self.saturate(app, play)

    def saturate(self, app, play=None, seconds=None):
        """Counts within a window, by which time the connections are open, and during which the load never eases."""
        caller, warm_up_s, seconds = self.caller(app), self.scale.warm_up_s, seconds or self.scale.seconds
        groups = app.children.values(), [self.stack.supervisor.children["PostgreSQL"]], [self.workshop.wallet]
        readings = []
        if not app.is_warm:
            self._warm_up_fully(app, play)

        async def window():
            for wait_s in (warm_up_s, seconds):
                await asyncio.sleep(wait_s)
                *ours, wallet = map(cpu_s, groups)
                readings.append((len(caller.confirmed), time.monotonic(), *ours, wallet + time.process_time()))

        # After a checkpoint each page goes whole into the log at its first change, which is the dearest time.
        self.database.execute("CHECKPOINT")
        with self.checked(caller):
            load.drive(caller.closed_loop(play or self.bets, app.build.players, warm_up_s + seconds), window())
        done, took_s, *used = (last - first for first, last in zip(*readings, strict=True))
        if not done:
            sys.exit(f"{app.build} confirmed nothing in {took_s:.1f} s")
        say(f"  {done / took_s:8,.0f} a second  {app.build}")
        return Pass(done / took_s, *(used_s / done * 1e6 for used_s in used))

    def warm_up(self, app, play=None):
        load.drive((caller := self.caller(app)).closed_loop(play or self.bets, app.build.players, self.scale.warm_up_s))
        return len(caller.confirmed) / caller.seconds

    def _warm_up_fully(self, app, play):
        """Until its rate stops rising. Each worker connects, and plans its statements, during its first calls."""
        best = 0
        for _ in range(MOST_WARM_UPS):
            if (rate := self.warm_up(app, play)) <= 1.1 * best:
                break
            best = rate
        app.is_warm = True

    @contextmanager
    def checked(self, caller, may_refuse=False):
        """Every answer must be a yes that the ledger has, and the wallet must have had one call for each."""
        calls = self.wallet_calls()
        yield
        calls, told = self.wallet_calls() - calls, caller.confirmed
        for call in caller.calls:
            if call.body != told.get(call.id) and not may_refuse:
                sys.exit(f"A call was answered with {call.status}: {call.body}")
        stored = self.database.execute(
            "SELECT provider_transaction_id, id::text FROM unnest(%s::text[]) AS name, LATERAL ("
            "  SELECT * FROM wallet_transaction WHERE provider_transaction_id = name LIMIT 1) AS found "
            "WHERE state = 'confirmed' AND amount = 2.5 AND balance = 1234.5 AND attempts = 1",
            [list(told)],
        )
        is_wallet_right = calls == len(told) or (may_refuse and calls > len(told))
        if dict(stored) != {id: json.loads(body)["transaction_id"] for id, body in told.items()} or not is_wallet_right:
            sys.exit(f"{len(told)} answers disagree with the ledger, or with the wallet's {calls} calls")

    def seat_players(self, game, count, operator="casino"):
        rows = self.database.execute(
            "INSERT INTO wallet_session "
            "(token, operator_id, provider_id, game_id, player, currency, created_at, expires_at) "
            "SELECT gen_random_uuid(), o.id, g.provider_id, g.id, 'player-' || n, 'EUR', now(), now() + '4h' "
            "FROM wallet_operator o, wallet_game g, generate_series(1, %s) n WHERE g.code = %s AND o.code = %s "
            "RETURNING token",
            [count, game, operator],
        )
        return [token for (token,) in rows]

    def run(self, *arguments, checkout=None, **module):
        """A whole command, from its start to its exit: what it printed, its seconds, and its peak megabytes."""
        argv, environment = own_command(*arguments, environment=self.stack.environment, **module)
        environment["DJANGO_SETTINGS_MODULE"] = "aggregator.settings"
        environment["PYTHONPATH"] = checkout or environment["PYTHONPATH"]
        began = time.monotonic()
        with subprocess.Popen(argv, env=environment, cwd=self.stack.data, stdout=PIPE, stderr=DEVNULL) as process:
            printed = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{' '.join(arguments)[:100]} failed: {printed[:500]}")
        return printed, time.monotonic() - began, usage.ru_maxrss / 1024

    def ask(self, statement, *parameters):
        return self.database.execute(statement, parameters or None, prepare=False).fetchone()[0]

    def wait_until_delivered(self, deadline_s=300):
        give_up_at = time.monotonic() + deadline_s
        while self.ask("SELECT EXISTS (SELECT FROM wallet_transaction WHERE state = 'pending' AND operation <> 'bet')"):
            if time.monotonic() > give_up_at:
                sys.exit("What is owed was not delivered")
            time.sleep(0.02)

    def wallet_calls(self, operator="casino", **ways):
        wallet = HTTPConnection("127.0.0.1", self.workshop.wallet_port, timeout=10)
        wallet.request("PUT" if ways else "GET", f"/{operator}", json.dumps(ways))
        with wallet.getresponse() as response:
            calls = int(response.read())
        wallet.close()
        return calls

    @contextmanager
    def wallet(self, operator="casino", **ways):
        self.wallet_calls(operator, **ways)
        yield
        self.wallet_calls(operator, **dict.fromkeys(ways, 0))
