"""The demo's contracts and exchange rates, so that it has invoices to draft. They are all made up."""

from datetime import date, timedelta
from decimal import Decimal

from aggregator.demo.parties import OPERATOR, PROVIDER

RATES = {"JPY": Decimal(160), "BTC": Decimal("0.0000125")}  # for one euro
RATED_DAYS = 31  # from the day of the start, since the demo may be left running
MADE_UP = "The demo's exchange rates and contracts are made up."

# Their first month is fixed, so that they still cover the earlier runs in a data folder.
CONTRACTS = f"""\
[company]
name = "Demo Aggregation Ltd"
address = ["1 Example Street", "Valletta", "Malta"]

[[contracts]]
code = "{OPERATOR}"
operator = "{OPERATOR}"
from = "2025-01"
currency = "EUR"
carry_losses = true
minimum = "25"
legal_name = "Demo Casino Ltd"
address = ["2 Example Road", "Sliema", "Malta"]
tax_note = "{MADE_UP}"
shares = [
    {{ tiers = [{{ up_to = "100000", percent = "12" }}, {{ percent = "10" }}] }},
    {{ provider = "live", percent = "14" }},
]

[[contracts]]
code = "{PROVIDER}"
provider = "{PROVIDER}"
from = "2025-01"
currency = "EUR"
legal_name = "Demo Studio Ltd"
address = ["3 Example Avenue", "Tallinn", "Estonia"]
tax_note = "{MADE_UP}"
shares = [{{ percent = "7" }}]
"""


def rates_csv(first_day: date) -> str:
    days = (first_day + timedelta(days=number) for number in range(RATED_DAYS))
    rows = (f"{day},{currency},{rate:f}\n" for day in days for currency, rate in RATES.items())
    return "date,currency,rate\n" + "".join(rows)
