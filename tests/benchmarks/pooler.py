"""What PgBouncer costs, and what it costs to prepare no statements for an old one."""

from dataclasses import replace
from functools import partial

from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, alternating, ratios
from tests.shipping.pgbouncer import pgbouncer, tracks_prepared_statements

UNPREPARED = ("CROUPIER_PREPARED_STATEMENTS", "false")


def measure(shared):
    tracking = {"max_prepared_statements": 200} if tracks_prepared_statements() else {}
    with shared.workshop.bench(shared.scale) as bench, pgbouncer(bench.database, **tracking) as url:
        pooled = ("DATABASE_URL", url)
        ways = {
            "unprepared": ("with no prepared statements", (UNPREPARED,)),
            "pooled_unprepared": ("through PgBouncer, with no prepared statements", (pooled, UNPREPARED)),
        }
        if tracking:
            ways["pooled"] = "through PgBouncer, with prepared statements", (pooled,)
        builds = [ON_EVERY_CORE, *(replace(ON_EVERY_CORE, settings=settings) for _, settings in ways.values())]
        passes = alternating(bench.scale.passes, *(partial(bench.rate, build) for build in builds))
    direct, *others = ([one.per_second for one in each] for each in passes)
    yield Figure("pooler_direct_per_second", "Bets a second, with no pooler", direct)
    for (key, (text, _)), rates in zip(ways.items(), others, strict=True):
        yield Figure(f"{key}_vs_direct", f"Bets {text}, against that", ratios(rates, direct))
