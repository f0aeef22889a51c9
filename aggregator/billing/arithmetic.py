"""From a month's revenue to an invoice's lines, with no database or clock."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal, localcontext
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from aggregator.billing.document import InvoiceDocument, InvoiceLine, LineKind, Role
from aggregator.billing.exchange import Converter, rounded
from aggregator.billing.terms import Share, Terms, Tier
from wallet.errors import Code, Refusal

PRECISION = 60  # A sum of amounts can have more than the 28 digits to which Python would round it.
MOST_GAMES_NAMED = 3

# Pools pass through in full. Each has its sign on an invoice, and its description.
POOLS = {
    LineKind.JACKPOT_CONTRIBUTIONS: (1, "Jackpot contributions"),
    LineKind.JACKPOT_WINS: (-1, "Jackpot wins"),
    LineKind.PROMO_WINS: (-1, "Promotion wins"),
}

_Amounts = dict[tuple[str, date], Decimal]  # by currency, and the day whose rate applies


class Revenue(NamedTuple):
    """Of one day, in one currency. Every amount is net of rollbacks, and the three kinds of win are parts of `wins`."""

    counterparty: str  # a provider, on an operator's invoice, and the reverse
    game: str | None  # It may be left out if no share names it.
    category: str
    day: date
    currency: str
    stakes: Decimal
    wins: Decimal
    jackpot_wins: Decimal
    promo_wins: Decimal
    free_round_wins: Decimal
    jackpot_contributions: Decimal

    def base(self, terms: Terms) -> Decimal:
        ggr = self.stakes - self.wins
        added_back = self.jackpot_wins + self.promo_wins + (0 if terms.deduct_free_rounds else self.free_round_wins)
        return ggr + added_back - self.jackpot_contributions


class Loss(NamedTuple):
    """What a line of the previous invoice left, in this invoice's currency."""

    share: Share
    counterparty: str
    amount: Decimal  # below zero


class NoShare(Refusal):
    def __init__(self, revenue: Iterable[Revenue]) -> None:
        games: dict[tuple[str, str], set[str]] = defaultdict(set)
        for row in revenue:
            games[row.counterparty, row.category] |= {row.game} if row.game else set()
        named = (
            f"{party} in {category} ({_some(sorted(codes))})" for (party, category), codes in sorted(games.items())
        )
        super().__init__(Code.INVALID_REQUEST, f"no share of the contract covers the revenue of {'; '.join(named)}")


def lines(
    role: Role,
    terms: Terms,
    revenue: Sequence[Revenue],
    converter: Converter,
    rate_day: Callable[[Revenue], date],
    losses: Iterable[Loss] = (),
    adjustments: Iterable[tuple[str, Decimal]] = (),
) -> list[InvoiceLine]:
    """An adjustment is a reason and an amount. Raises NoShare or MissingRates."""
    zero = rounded(0, terms.currency)

    def line(
        kind: LineKind, description: str, amount: Decimal, party: str | None = None, **more: object
    ) -> InvoiceLine:
        blank = InvoiceLine(
            kind=kind, description=description, base=zero, carried=zero, amount=amount, carried_forward=zero
        )
        return replace(blank, **{"provider" if role == "operator" else "operator": party}, **more)

    with localcontext(prec=PRECISION):
        bases, pools = _added_up(terms, revenue, rate_day)
        carried = {
            (number, loss.counterparty): loss.amount
            for loss in losses
            if (number := successor_share(terms, loss)) is not None
        }
        found = []
        for number, party in sorted({*bases, *carried}, key=lambda key: key[::-1]):
            share, base = terms.shares[number], converter.total(bases.get((number, party), {}))
            brought = carried.get((number, party), zero)
            # A loss from a contract that carried them is still used up under one that adds no more.
            left = min(zero, brought + (base if terms.carry_losses else max(zero, base)))
            amount = fee(share.tiers, base + brought, terms.currency)
            figures = {"share": number, "base": base, "carried": brought, "carried_forward": left}
            found.append(line(LineKind.SHARE, describe(share), amount, party, **figures))
        fees = sum((each.amount for each in found), zero)
        if terms.minimum is not None and fees < terms.minimum:
            minimum = rounded(terms.minimum, terms.currency)
            found.append(line(LineKind.MINIMUM, f"To make up the minimum of {minimum:,f}", minimum - fees))
        for kind, (sign, description) in POOLS.items():
            for party, amounts in sorted(pools[kind].items()):
                base = converter.total(amounts)
                found.append(line(kind, description, zero + sign * base, party, base=base))
        found += [line(LineKind.ADJUSTMENT, reason, rounded(amount, terms.currency)) for reason, amount in adjustments]
    converter.require_rates()
    return found


def successor_share(terms: Terms, loss: Loss) -> int | None:
    """The number of the share that takes a loss over: the one with the same selectors."""
    return next((n for n, share in enumerate(terms.shares) if share.selectors == loss.share.selectors), None)


def fee(tiers: Iterable[Tier], base: Decimal, currency: str) -> Decimal:
    """Each tier takes its percentage of the part of the base that lies in it. A loss costs nothing."""
    return rounded(sum(part * Fraction(tier.percent) / 100 for tier, part in tier_parts(tiers, base)), currency)


def tier_parts(tiers: Iterable[Tier], base: Decimal) -> Iterator[tuple[Tier, Fraction]]:
    """The tiers that the base reaches, and how much of it lies in each."""
    floor = Fraction(0)
    for tier in tiers:
        ceiling = Fraction(base if tier.up_to is None else min(base, tier.up_to))
        if ceiling > floor:
            yield tier, ceiling - floor
            floor = ceiling


def totals(lines: Iterable[InvoiceLine], terms: Terms) -> dict[str, Decimal]:
    subtotal = sum(Fraction(line.amount) for line in lines)
    tax = rounded(subtotal * Fraction(terms.tax_percent or 0) / 100, terms.currency)
    total = subtotal + Fraction(tax)
    return {"subtotal": rounded(subtotal, terms.currency), "tax": tax, "total": rounded(total, terms.currency)}


def cancelling(invoice: InvoiceDocument) -> InvoiceDocument:
    """The draft of its credit note: the same lines, with every figure reversed."""
    figures = ("base", "carried", "amount", "carried_forward")
    with localcontext(prec=PRECISION):
        lines = tuple(replace(line, **{name: -getattr(line, name) for name in figures}) for line in invoice.lines)
        sums = {name: -getattr(invoice, name) for name in ("subtotal", "tax", "total")}
    undated = dict.fromkeys(["number", "issued_on", "due_on", "paid_on"])
    return replace(invoice, kind="credit_note", state="draft", cancels=invoice.number, lines=lines, **sums, **undated)


def describe(share: Share) -> str:
    """Such as "Live games: 11% up to 100,000, then 9%"."""
    what = _some(share.games) if share.games else f"{share.category.capitalize()} games" if share.category else "Games"
    steps = [f"{tier.percent:f}%" + ("" if tier.up_to is None else f" up to {tier.up_to:,f}") for tier in share.tiers]
    return f"{what}: {', then '.join(steps)}"


def _added_up(
    terms: Terms, revenue: Sequence[Revenue], rate_day: Callable[[Revenue], date]
) -> tuple[dict[tuple[int, str], _Amounts], dict[LineKind, dict[str, _Amounts]]]:
    """The bases, by share and counterparty, and the pools, by kind and counterparty."""
    bases: dict[tuple[int, str], _Amounts] = defaultdict(lambda: defaultdict(Decimal))
    pools: dict[LineKind, dict[str, _Amounts]] = {kind: defaultdict(lambda: defaultdict(Decimal)) for kind in POOLS}
    uncovered = []
    for row in revenue:
        key = (row.currency, rate_day(row))
        if (number := terms.share_number(row.game, row.counterparty, row.category)) is None:
            uncovered.append(row)
        else:
            bases[number, row.counterparty][key] += row.base(terms)
        for kind in POOLS:
            if amount := getattr(row, kind):
                pools[kind][row.counterparty][key] += amount
    if uncovered:
        raise NoShare(uncovered)
    return bases, pools


def _some(games: Sequence[str]) -> str:
    more = len(games) - MOST_GAMES_NAMED
    return ", ".join(games[:MOST_GAMES_NAMED]) + (f" and {more:,} more" if more > 0 else "")
