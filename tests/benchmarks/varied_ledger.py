"""Ninety days of a whole business: operators around the world, their brands and currencies, and many games."""

import json
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from itertools import product

from aggregator.reconciliation import months
from tests.benchmarks.large_ledger import fill

DAYS, PROVIDERS, GAMES = 90, 10, 2000
ROUNDS_A_VISIT = 10  # A player stays with a game for so many. The fewer, the more rows of daily totals there are.
FIRST_DAY = (datetime.now(UTC).date().replace(day=15) - timedelta(days=122)).replace(day=1)  # four months ago
LAST_DAY = FIRST_DAY + timedelta(days=DAYS - 1)
RATES = {"GBP": Decimal("0.8571"), "USD": Decimal("1.0843"), "JPY": Decimal("163.27")}  # made up
# Each has its weight in the play, its time zone, its brands, and its currencies. It is billed in the first of those.
OPERATORS = {
    "malta": (8, "Europe/Malta", ["red", "green", "blue"], ["EUR", "GBP", "USD", "JPY"]),
    "london": (4, "Europe/London", ["north", "south"], ["GBP", "EUR"]),
    "tokyo": (3, "Asia/Tokyo", ["east", "west"], ["JPY", "USD"]),
    "toronto": (2, "America/Toronto", [], ["USD"]),
    "kolkata": (2, "Asia/Kolkata", [], ["USD", "EUR"]),
    "tallinn": (1, "Europe/Tallinn", [], ["EUR"]),
}

# The game of rank r is played in proportion to 1 / r. The play lies within the 90 days in every time zone.
_SPINS = f"""
    SELECT n, %(start)s + (n::float8 / %(rounds)s) * interval '{DAYS * 24 - 24} h' AS at, operator.id AS operator_id,
           provider_id, game.id AS game_id, brand, currency, (n %% 997 + 1) / 20.0 AS stake,
           (ARRAY[0, 0, 0, 0.4, 0.8, 1.5, 4])[n %% 7 + 1] AS multiplier
    FROM generate_series(0, %(rounds)s::int - 1) AS n
    CROSS JOIN LATERAL (SELECT hashint4extended(n / {ROUNDS_A_VISIT}, 1) AS bits) AS visit
    JOIN json_to_recordset(%(places)s::json) AS place (number int, operator text, brand text, currency text)
      ON number = (bits & 16777215) %% %(place_count)s
    JOIN wallet_operator AS operator ON operator.code = place.operator
    JOIN wallet_game AS game
      ON game.code = 'game-' || floor(power({GAMES + 1}, (bits >> 32 & 16777215)::float8 / 16777216))::int
    ORDER BY n"""
_RATE = "INSERT INTO billing_rate (currency, day, rate, source, added_at) VALUES (%s, %s, %s, 'made up', now())"

_CONTRACT = """
[[contracts]]
code = "{code}"
{role} = "{code}"
from = "{month:%Y-%m}"
currency = "{currency}"
address = "1 Example Street"
minimum = "500"
carry_losses = true
shares = [
    {{ tiers = [{{ up_to = "10000", percent = "12" }}, {{ percent = "10" }}] }},
    {{ category = "crash", percent = "14" }},
    {{ games = ["game-{game}"], percent = "15" }},
]
"""


def varied(shared):
    """Another bench. Every party has a contract, each weekday has its rates, and the daily totals are not yet made."""
    bench, file = shared.enter_context(shared.workshop.bench(shared.scale)), shared.stack.data / "business.toml"
    file.write_text("".join(_provisioning(bench.secret, bench.workshop.wallet_port)))
    bench.stack.run("provision", str(file))
    weekdays = [day for day in months.days(FIRST_DAY - timedelta(days=7), LAST_DAY) if day.weekday() < 5]
    for (currency, rate), day in product(RATES.items(), weekdays):
        bench.database.execute(_RATE, [currency, day, rate * (1000 + day.day) / 1000])
    places = [
        {"operator": code, "brand": brands[n % len(brands)] if brands else None, "currency": currency}
        for code, (weight, _, brands, currencies) in OPERATORS.items()
        for currency, n in product(currencies, range(weight * 12 // len(currencies)))
    ]
    numbered = json.dumps([place | {"number": number} for number, place in enumerate(places)])
    fill(bench, _SPINS, start=datetime.combine(FIRST_DAY, time(12), UTC), places=numbered, place_count=len(places))
    return bench


def _provisioning(secret, wallet_port):
    yield '[company]\nname = "Example Aggregation Ltd"\naddress = "2 Example Street"\n'
    yield f'[[staff]]\nusername = "finance"\npassword = "{secret}"\nrole = "finance"\n'
    for code, (_, zone, brands, currencies) in OPERATORS.items():
        own = ", ".join(f'{{ code = "{brand}" }}' for brand in brands)
        yield f'[[operators]]\ncode = "{code}"\nsecrets = ["{secret}"]\ntime_zone = "{zone}"\nbrands = [{own}]\n'
        yield f'currencies = {json.dumps(currencies)}\nwallet_url = "http://127.0.0.1:{wallet_port}/{code}"\n'
        yield _CONTRACT.format(role="operator", code=code, month=FIRST_DAY, currency=currencies[0], game=1)
    for number in range(1, PROVIDERS + 1):
        games = ", ".join(
            f'{{ code = "game-{n}", category = "{"slots" if n % 7 else "crash"}", rtp = "{94 + n % 3}.{n % 97}" }}'
            for n in range(number, GAMES + 1, PROVIDERS)
        )
        yield f'[[providers]]\ncode = "studio-{number}"\nsecrets = ["{secret}"]\ngames = [{games}]\n'
        yield _CONTRACT.format(role="provider", code=f"studio-{number}", month=FIRST_DAY, currency="EUR", game=number)
