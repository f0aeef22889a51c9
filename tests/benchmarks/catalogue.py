"""What a large catalogue and many operators cost a bet, and how long a page of games takes."""

import asyncio
import sys
import time
from functools import partial
from statistics import median

from aggregator.client_api.shares import READS
from tests.benchmarks import load
from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, alternating, ratios, say
from wallet import countries

OPERATORS, STUDIOS = 500, 50

_COPIES = """
    INSERT INTO wallet_{table} SELECT copy.* FROM wallet_{table} AS first, generate_series(1, %s) AS n,
    jsonb_populate_record(first, jsonb_build_object('id', 1000 + n, 'code', '{table}-' || n)) AS copy
    WHERE first.code = %s"""
# Studios block dozens of countries for each game, and few of their lists are alike.
_GAMES = """
    INSERT INTO wallet_game (
        code, name, provider_id, enabled, category, rtp, thumbnail_url, tags, languages, platforms, currencies,
        free_rounds, blocked_countries, jurisdictions
    )
    SELECT 'game-' || md5(n::text), 'Reels of ' || md5('name' || n), 1001 + n %% %(studios)s, n %% 20 > 0,
           (ARRAY['slots', 'slots', 'slots', 'table', 'crash'])[n %% 5 + 1], 96.5,
           'https://pictures.example/' || md5(n::text) || '.png', '{fruit,classic}', '{en,de,es,fr,it,ja,pt,sv}',
           '{desktop,mobile}', '{EUR,USD,GBP,JPY,BRL,CAD}', n %% 3 = 0,
           (%(countries)s::text[])[n %% 31 + 1 : n %% 31 + 30 + n %% 17],
           (ARRAY['MT', 'GB', 'SE', 'RO'])[1 : n %% 4 + 1]
    FROM generate_series(1, %(games)s) AS n"""
_BRAND = """[{"code": "red", "name": "Red", "enabled": true, "jurisdiction": "SE", "blocked_countries": ["US"],
              "blocked_games": []}]"""
# A filter that finds nothing is the hard case, since it reads every game.
QUERIES = [
    *("", "cursor=game-f", "provider=provider-7", "category=crash&free_rounds=true", "category=lottery"),
    *("brand=red&country=DE&currency=EUR&platform=mobile", "country=BZ", "q=Reels+of+AB", "q=nothing+has+this"),
    *("updated_since=2020-01-01", "updated_since=2999-01-01", "brand=red&country=DE&q=nothing&category=slots"),
]


def measure(bench):
    with bench.workshop.bench(bench.scale) as large, bench.workshop.bench(bench.scale) as small:
        _fill(large)
        sides = alternating(bench.scale.passes, *(partial(side.rate, ON_EVERY_CORE) for side in (large, small)))
        with large.app(ON_EVERY_CORE).awake() as app:
            times_ms = {query: _time_ms(large, app, query) for query in QUERIES}
    rates = ratios(*([one.per_second for one in side] for side in sides))
    text = f"Bets with {bench.scale.games:,} games and {OPERATORS} operators, against a few"
    yield Figure("large_vs_small_catalogue", text, rates, at_least=0.95)
    slowest = max(times_ms, key=times_ms.get)
    yield Figure("games_page_ms", f"{len(QUERIES)} filtered pages of those games, in ms", [*times_ms.values()])
    yield Figure("slowest_games_page_ms", f"  the slowest, ?{slowest}", [times_ms[slowest]], at_most=100)


def _fill(bench):
    say(f"  Adding {bench.scale.games:,} games and {OPERATORS} operators")
    bench.database.execute("UPDATE wallet_operator SET brands = %s WHERE code = 'rival'", [_BRAND])
    bench.database.execute(_COPIES.format(table="operator"), [OPERATORS, "rival"])
    bench.database.execute(_COPIES.format(table="provider"), [STUDIOS, "studio"])
    bench.database.execute(
        _GAMES, {"games": bench.scale.games, "studios": STUDIOS, "countries": sorted(countries.all_codes())}
    )
    bench.database.execute("VACUUM ANALYZE")


def _time_ms(bench, app, query):
    caller = load.Caller(app.port, bench.secret, "X-Operator-Id: rival", "/api/v1/")

    async def read(caller):
        """It keeps to the operator's share of reads, or the pause that enforces that would be timed too."""
        began = time.monotonic()
        await caller.get(f"games?{query}")
        await asyncio.sleep((time.monotonic() - began) / READS.time_fraction)

    load.drive(caller.closed_loop(read, 1, 2))
    if refused := [call for call in caller.calls if call.status != 200]:
        sys.exit(f"games?{query} was answered with {refused[0].status}: {refused[0].body}")
    say(f"  {(taken_ms := median(call.took_ms for call in caller.calls)):8.1f} ms  ?{query}")
    return taken_ms
