"""Memory and disk under the mix, for a long time. Some wins fail at first, so that the workers have retries to make."""

import sys

from tests.benchmarks import load
from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, say
from tests.benchmarks.large_ledger import TABLES
from tests.benchmarks.throughput import SLOW_WALLET_MS

STRETCHES = 10
ROLES = {"serve": "web", "worker": "worker"}


def soak(shared):
    memory_mb = {role: [] for role in ROLES}
    with shared.workshop.bench(shared.scale) as bench, bench.app(ON_EVERY_CORE).awake() as app:
        with bench.wallet(delay_ms=SLOW_WALLET_MS, fails_one_win_in=20):
            for _ in range(STRETCHES):
                caller = bench.caller(app)
                load.drive(caller.closed_loop(bench.spins, app.build.players, bench.scale.soak_s / STRETCHES))
                if odd := [call for call in caller.calls if call.status != 200 and b'"PENDING"' not in call.body]:
                    sys.exit(f"{len(odd)} calls of the soak failed, the first with {odd[0]}")
                for role, seen in memory_mb.items():
                    seen.append(max(process.memory_info().rss for process in app.processes(role)) / 1e6)
                sizes = ", ".join(f"{ROLES[role]} {seen[-1]:.0f} MB" for role, seen in memory_mb.items())
                say(f"  {len(caller.confirmed) / caller.seconds:8,.0f} a second  {sizes}")
        rows = bench.ask("SELECT count(*) FROM wallet_transaction")
        size = bench.ask("SELECT sum(pg_total_relation_size(name))::bigint FROM unnest(%s::regclass[]) name", TABLES)
    for role, seen in memory_mb.items():
        name, text = ROLES[role], f"over {shared.scale.soak_s} s"
        yield Figure(f"{name}_peak_mb", f"Peak memory of a {name} process {text}, in MB", [max(seen)], at_most=250)
        yield Figure(
            f"{name}_growth_mb", "  its growth in the second half, in MB", [seen[-1] - seen[STRETCHES // 2 - 1]]
        )
    yield Figure("bytes_per_transaction", f"Bytes on disk for each of those {rows:,} transactions", [size / rows])
