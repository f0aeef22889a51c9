"""Contracts, and the company that issues invoices, in a provisioning file."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from aggregator.billing.document import as_json
from aggregator.billing.exchange import rounded
from aggregator.billing.terms import Business, Selector, Share, Terms, Tier
from aggregator.provisioning import values
from aggregator.provisioning.catalogue import GameCodes
from aggregator.provisioning.problems import Problem
from aggregator.reconciliation import months
from wallet.models import Game
from wallet.protocol import wire

MOST_SHARES = 1000
MOST_TIERS = 20
MOST_TEXT_LINES = 10


def _month(value: object) -> date:
    """TOML has no month, so some people write its first day."""
    if type(value) is date and value.day == 1:
        value = f"{value:%Y-%m}"
    return months.month(value if isinstance(value, str) else "")


def _percent(value: object) -> Decimal:
    if (percent := Decimal(values.amount(value))) > 100:
        raise ValueError('must be a percentage from 0 to 100, such as "12.5"')
    return percent


def _lines(value: object) -> str:
    """One string, perhaps of several lines, or a list of lines."""
    text = "\n".join(map(values.quoted, value)) if isinstance(value, list) else values.quoted(value)
    lines = [wire.text(line.strip(), 200) for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_TEXT_LINES:
        raise ValueError(f"must have at most {MOST_TEXT_LINES} lines")
    return "\n".join(lines)


Month = Annotated[date, _month]
Percent = Annotated[Decimal, _percent]
Amount = Annotated[Decimal, lambda value: Decimal(values.amount(value))]
Lines = Annotated[str, _lines]


class CompanySpec(Struct, kw_only=True, forbid_unknown_fields=True):
    name: values.Name
    address: Lines
    tax_id: Lines = ""
    payment_details: Lines = ""

    def columns(self) -> dict[str, Any]:
        return {"stored_business": as_json(Business(self.name, self.address, self.tax_id, self.payment_details))}


class TierSpec(Struct, kw_only=True, forbid_unknown_fields=True):
    up_to: Amount | None = None
    percent: Percent


class ShareSpec(Struct, kw_only=True, forbid_unknown_fields=True):
    games: Annotated[GameCodes, Meta(min_length=1)] | None = None
    provider: values.PartyCode | None = None
    operator: values.PartyCode | None = None
    category: Annotated[str, wire.one_of(Game.Category.values)] | None = None
    percent: Percent | None = None
    tiers: Annotated[list[TierSpec], Meta(min_length=1, max_length=MOST_TIERS)] | None = None

    def share(self) -> Share:
        tiers = (
            [Tier(tier.percent, tier.up_to) for tier in self.tiers]
            if self.tiers
            else [Tier(self.percent or Decimal(0))]
        )
        return Share(tuple(tiers), tuple(sorted(set(self.games or ()))), self.provider or self.operator, self.category)

    def unclear_rate(self) -> Iterator[Problem]:
        if (self.percent is None) == (self.tiers is None):
            yield Problem((), "needs either percent or tiers")
        floor = Decimal(0)
        for n, tier in enumerate(tiers := self.tiers or []):
            if n == len(tiers) - 1:
                yield from [
                    Problem(("tiers", n, "up_to"), "must be left out of the last tier, which takes all the rest")
                ] * (tier.up_to is not None)
            elif tier.up_to is None or tier.up_to <= floor:
                yield Problem(("tiers", n, "up_to"), f"must be given, and above {floor:f}")
            else:
                floor = tier.up_to

    def games_with_a_category(self) -> Iterator[Problem]:
        if self.games and self.category:
            yield Problem(("category",), "must be left out of a share that names its games")


class ContractSpec(Struct, kw_only=True, forbid_unknown_fields=True):
    code: values.PartyCode
    operator: values.PartyCode | None = None
    provider: values.PartyCode | None = None
    first_month: Month = field(name="from")
    until: Month | None = None
    currency: values.Currency
    minimum: Amount | None = None
    carry_losses: bool = False
    rate_day: Literal["each", "last"] = "each"
    deduct_free_rounds: bool = True
    shares: Annotated[list[ShareSpec], Meta(min_length=1, max_length=MOST_SHARES)]
    tax_percent: Percent | None = None
    tax_note: Lines = ""
    payment_days: Annotated[int, Meta(ge=0, le=366)] = 30
    legal_name: values.Name | None = None
    address: Lines = ""
    tax_id: Lines = ""
    payment_details: Lines = ""

    def columns(self) -> dict[str, Any]:
        """All but its party."""
        plain = {name: getattr(self, name) for name in Terms.__struct_fields__ if name != "shares"}
        return {
            "first_month": self.first_month,
            "last_month": self.until,
            "stored_terms": as_json(Terms(shares=tuple(share.share() for share in self.shares), **plain)),
            "stored_business": as_json(
                Business(self.legal_name or "", self.address, self.tax_id, self.payment_details)
            ),
        }

    def unclear_party(self) -> Iterator[Problem]:
        if (self.operator is None) == (self.provider is None):
            yield Problem((), "needs either operator or provider")
            return
        own, other = ("operator", "provider") if self.operator else ("provider", "operator")
        for n, share in enumerate(self.shares):
            if getattr(share, own):
                yield Problem(("shares", n, own), f"is for the contract itself; its shares go by {other}")

    def ends_before_it_begins(self) -> Iterator[Problem]:
        if self.until and self.until < self.first_month:
            yield Problem(("until",), "must not be before from")

    def minimum_too_fine(self) -> Iterator[Problem]:
        if self.minimum is not None and self.minimum != rounded(self.minimum, self.currency):
            yield Problem(("minimum",), f"has more digits than {self.currency} has")

    def overlapping_shares(self) -> Iterator[Problem]:
        holders: dict[Selector, int] = {}
        for n, spec in enumerate(self.shares):
            taken = [key for key in spec.share().selectors if holders.setdefault(key, n) != n]
            for key in sorted(taken, key=str)[:1]:
                yield Problem(
                    ("shares", n),
                    f"covers {f'the game {key[0]}' if key[0] else 'the same games'}, as shares[{holders[key]}] does",
                )
