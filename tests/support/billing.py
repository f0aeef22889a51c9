"""Play to bill, and the steps of month end."""

from datetime import date
from decimal import Decimal
from uuid import uuid4

from django.utils import timezone

from aggregator.billing import closing, drafts, issuing
from aggregator.billing.document import as_json
from aggregator.billing.models import Rate
from aggregator.reconciliation import months
from tests.support.world import provision
from wallet.models import Operator, Provider

MARCH, APRIL, MAY = (date(2027, number, 1) for number in (3, 4, 5))
COMPANY = {"name": "Example Aggregation Ltd", "address": ["1 Example Street", "Valletta"]}


def party(code):
    return Operator.objects.filter(code=code).first() or Provider.objects.get(code=code)


def spin(world, stake, win=None, *, kind="normal", contribution=None, **where):
    """Plays a round. Returns a function that rolls back its "bet" or its "win"."""
    for wallet in world.wallets.values():
        wallet.accounts.opening_balance = Decimal(10**9)
    seat, round = world.seat(**where), uuid4().hex
    extra = {"kind": kind} if kind == "free_round" else {}
    extra |= {"jackpot_contribution": contribution} if contribution else {}
    world.wallets[where.get("operator", "lucky")].fund(stake, seat.player, seat.currency)
    assert seat.bet(f"{round}-bet", stake, round_id=round, **extra).status == 200
    if win is not None:
        assert seat.win(f"{round}-win", win, f"{round}-bet", round_id=round, kind=kind).status == 200

    def roll_back(which):
        assert seat.rollback(of=f"{round}-{which}", round_id=round).status == 200

    return roll_back


def draft(code="lucky", month=MARCH):
    """As JSON. If an invoice stands, it is that."""
    return as_json(drafts.invoice_for(party(code), month))


def sign(code="lucky", *shares, **terms):
    """A contract from March, in euros, at 10% of everything, unless the arguments say otherwise."""
    terms = {"from": "2027-03", "currency": "EUR", "address": "2 Example Road"} | terms
    contract = {"code": f"{code}-{terms['from']}", party(code)._meta.model_name: code}
    contract |= {"shares": list(shares) or [{"percent": "10"}]} | terms
    provision({"company": COMPANY, "contracts": [contract]})


def add_rates(day=MARCH, **rates):
    for currency, rate in rates.items():
        Rate.objects.create(currency=currency, day=day, rate=Decimal(rate), source="made up", added_at=timezone.now())


def go_to(world, moment):
    world.web.drain()
    world.advance(seconds=(moment - timezone.now()).total_seconds())


def close(world, month=MARCH):
    """Moves the clock on, if the month is not over."""
    go_to(world, max(timezone.now(), closing.final_at(month) + months.DAY / 2))
    closing.close(month)


def issue(code="lucky", month=MARCH):
    return issuing.issue(party(code), month, issuing.issuable(party(code), month).fingerprint())
