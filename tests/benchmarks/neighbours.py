"""One operator's bets, while another reads its ledger as fast as it can. There is one web process, as `up` has."""

import asyncio
import json
import sys
from collections import Counter
from functools import partial

from aggregator.client_api.base import MAX_PAGE_SIZE
from tests.benchmarks import load
from tests.benchmarks.builds import Build
from tests.benchmarks.figures import Figure, alternating, percentile_ms, ratios, say

BETS_PER_SECOND = 50
READERS = 8
# Long enough for the reader to have spent the burst that a quiet party is allowed.
HEAD_START_S = 2


def measure(bench):
    seconds, pages_per_second = bench.scale.seconds, []

    async def bet_later(caller):
        await asyncio.sleep(HEAD_START_S)
        await caller.open_loop(bench.bets, BETS_PER_SECOND, seconds)

    def median_bet_ms(app, *, limit=None):
        reader = load.Caller(app.port, bench.secret, "X-Operator-Id: rival", "/api/v1/")
        reading = reader.closed_loop(
            lambda caller: caller.get(f"transactions?limit={limit}"), READERS if limit else 0, HEAD_START_S + seconds
        )
        with bench.checked(caller := bench.caller(app)):
            load.drive(bet_later(caller), reading)
        statuses = Counter(call.status for call in reader.calls)
        say(f"  p50 {percentile_ms(caller.calls, 50):5.1f} ms  beside {dict(statuses)} for pages of {limit}")
        if limit:
            page = reader.confirmed.get(f"transactions?limit={limit}")
            if page is None or len(json.loads(page)["results"]) != limit or statuses.keys() - {200, 503}:
                sys.exit(f"The reader did not get whole pages: {statuses}")
        if limit == MAX_PAGE_SIZE:
            pages_per_second.append(statuses[200] / reader.seconds)
        return percentile_ms(caller.calls, 50)

    with bench.app(Build("Croupier", 1)).awake() as app:
        rivals, stored = load.bets(bench.seat_players("reels", 1000, "rival")), 0
        while stored <= MAX_PAGE_SIZE:
            load.drive((caller := bench.caller(app)).closed_loop(rivals, 32, 1))
            if not caller.confirmed:
                sys.exit(f"The reader's ledger could not be filled: {caller.calls[-1].body}")
            stored += len(caller.confirmed)
        bench.warm_up(app)
        sides = (partial(median_bet_ms, app, limit=limit) for limit in (None, MAX_PAGE_SIZE, 1))
        quiet_ms, large_ms, small_ms = alternating(bench.scale.passes, *sides)
    for key, pages, busy_ms in (("large", f"{MAX_PAGE_SIZE:,} rows", large_ms), ("small", "one row", small_ms)):
        text = f"Median bet while another operator reads pages of {pages}, against quiet"
        yield Figure(f"p50_beside_{key}_reads", text, ratios(busy_ms, quiet_ms), at_most=2)
        yield Figure(f"p50_beside_{key}_reads_ms", "  in ms", busy_ms)
    yield Figure("large_reads_per_second", f"Pages of {MAX_PAGE_SIZE:,} rows that it gets a second", pages_per_second)
