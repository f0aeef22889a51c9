"""Operations a second at saturation, beside the conventional build and beside the database alone."""

import re
import subprocess
from dataclasses import fields
from functools import cache, partial
from pathlib import Path

from psycopg.conninfo import conninfo_to_dict

from aggregator.local import programs
from tests.benchmarks import load
from tests.benchmarks.bench import Pass
from tests.benchmarks.builds import CORES, ON_EVERY_CORE, App, Build
from tests.benchmarks.figures import Figure, alternating, ratios, say

SLOW_WALLET_MS = 50
# Workers, and threads in each. A short run tries only the first ones.
FOR_AN_INSTANT_WALLET = (CORES + 1, 1), (CORES, 1), (2 * CORES + 1, 1), (CORES, 4)
FOR_A_SLOW_WALLET = (8 * CORES, 1), (CORES, 12), (4 * CORES, 1), (16 * CORES, 1), (2 * CORES, 4), (CORES, 32)
PGBENCH_CLIENTS = 4 * CORES, 2 * CORES, 8 * CORES, 16 * CORES
_CPU = {"app_cpu_us": "the app", "database_cpu_us": "the database", "harness_cpu_us": "the load and the wallet"}


@cache
def best_conventional(bench, shapes=FOR_AN_INSTANT_WALLET, play=None):
    """Returns the build, and its rate."""

    def trial(build):
        with App(bench.stack, build) as app, app.awake():
            return bench.saturate(app, play, max(1, bench.scale.seconds / 2)).per_second

    rates = {build: trial(build) for build in (Build("conventional", *shape) for shape in _tried(bench, shapes))}
    return max(rates.items(), key=lambda item: item[1])


def bets(bench):
    conventional, _ = best_conventional(bench)
    clients = max(_tried(bench, PGBENCH_CLIENTS), key=partial(_pgbench, bench, seconds=bench.scale.seconds / 4))
    ours, theirs, bare = alternating(
        bench.scale.passes,
        partial(bench.rate, ON_EVERY_CORE),
        partial(bench.rate, conventional),
        partial(_pgbench, bench, clients, bench.scale.seconds),
    )
    yield Figure("bets_vs_conventional", "Bets, against the conventional build", _faster(ours, theirs), at_least=20)
    yield Figure("bets_vs_pgbench", "Bets, against pgbench", ratios([one.per_second for one in ours], bare))
    yield from _details("bets", "croupier", ON_EVERY_CORE, ours)
    yield from _details("bets", "conventional", conventional, theirs)
    yield Figure("pgbench_bets_per_second", f"Bets a second: pgbench, {clients} clients", bare)
    direct = load.Caller(bench.workshop.wallet_port, bench.secret)
    load.drive(direct.closed_loop(bench.bets, ON_EVERY_CORE.players, bench.scale.seconds / 4))
    yield Figure(
        "harness_per_second", "Calls a second: the load, straight to the wallet", [len(direct.calls) / direct.seconds]
    )


def against(shared):
    """Small differences need many passes."""
    builds, checkout = shared.builds, shared.workshop.other_checkout
    with shared.workshop.bench(shared.scale) as bench:
        ours, theirs = alternating(2 * bench.scale.passes, *(partial(bench.rate, build) for build in builds))
    yield Figure("bets_vs_checkout", f"Bets, against {checkout}", _faster(ours, theirs))
    yield from _details("against", "this", builds[0], ours)
    yield from _details("against", "that", builds[1], theirs)


def mix(bench):
    with bench.wallet(delay_ms=SLOW_WALLET_MS):
        conventional, _ = best_conventional(bench, FOR_A_SLOW_WALLET, bench.spins)
        sides = (partial(bench.rate, build, bench.spins) for build in (ON_EVERY_CORE, conventional))
        ours, theirs = alternating(bench.scale.passes, *sides)
    yield Figure("mix_vs_conventional", "The mix, against the conventional build", _faster(ours, theirs), at_least=20)
    yield from _details("mix", "croupier", ON_EVERY_CORE, ours)
    yield from _details("mix", "conventional", conventional, theirs)


def _tried(bench, candidates):
    return candidates[: bench.scale.candidates]


def _faster(ours, theirs):
    return ratios(*([one.per_second for one in passes] for passes in (ours, theirs)))


def _details(work, side, build, passes):
    for field in fields(Pass):
        text = f"  CPU for each, in µs: {_CPU[field.name]}" if field.name in _CPU else f"Operations a second: {build}"
        yield Figure(f"{side}_{work}_{field.name}", text, [getattr(one, field.name) for one in passes])


def _pgbench(bench, clients, seconds):
    own = {
        f"PG{name.upper()}": value for name, value in conninfo_to_dict(bench.stack.environment["DATABASE_URL"]).items()
    }
    first_session = bench.ask("SELECT id FROM wallet_session WHERE token = %s", bench.sessions[0])
    options = [f"--client={clients}", f"--time={max(1, round(seconds))}", f"--define=first_session={first_session}"]
    options += ["--no-vacuum", "--protocol=prepared", f"--file={Path(__file__).with_name('one_bet.sql')}"]
    bench.database.execute("CHECKPOINT")
    printed = subprocess.check_output(
        [programs.installed() / "pgbench", *options, own.pop("PGDBNAME")], env=own, text=True
    )
    rate = float(re.search(r"tps = ([0-9.]+)", printed)[1])
    say(f"  {rate:8,.0f} a second  pgbench, {clients} clients")
    return rate
