"""The tables behind an invoice's lines. Each reads the month again, a few thousand rows at a time."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import groupby

from aggregator.billing import arithmetic, drafts, wording
from aggregator.billing.arithmetic import POOLS, Revenue
from aggregator.billing.document import InvoiceDocument, LineKind
from aggregator.billing.exchange import EURO, Converter, rate_on, rounded
from aggregator.billing.models import Party
from aggregator.reconciliation import months
from aggregator.reconciliation.report.contents import Row, Section
from aggregator.reconciliation.report.workbook import EXACT_DIGITS
from settlement.stakes import in_currency, usual_places
from wallet.errors import Code, Refusal

EXTRA_PLACES = 6  # A converted amount keeps these beyond its currency's, since only a line's sum is rounded.


class Details:
    """Lines are numbered from 1. Only the document's own terms and rates are used, and never today's."""

    def __init__(self, document: InvoiceDocument, party: Party) -> None:
        self._document, self._party, self._month = document, party, months.month(document.month)
        self._sign = -1 if document.cancels else 1  # A credit note's details are those of its invoice.
        rates = {(used.currency, used.rate_day): used.rate for used in document.rates}
        self._converter = Converter(document.currency, rates)
        self._rate_on = cache(lambda currency, day: rate_on(rates, currency, day))
        self._rate_day = drafts.rate_day(document.terms, self._month, self._converter)
        self._numbers = {
            (line.kind, line.share, line.counterparty): number for number, line in enumerate(document.lines, start=1)
        }
        self._exact_sums: dict[int, Fraction] = defaultdict(Fraction)  # by line, of the days and pools read so far
        # One game's pool can be offset by a rollback in another's, and the invoice then has no line for it.
        self._unlisted_pools: dict[tuple[LineKind, str], Fraction] = defaultdict(Fraction)

    def tiers(self) -> Section:
        return Section(["line", "base_and_carried_loss", "tier_up_to", "part_in_tier", "percent", "fee"], self._tiers())

    def games(self) -> Section:
        return Section([*self._key_columns, "category", "converted"], self._games())

    def days(self) -> Section:
        added_back = [f"plus_{name}" for name in self._added_back]
        figures = ["stakes", "wins", "ggr", *added_back, "less_jackpot_contributions", "base"]
        return Section([*self._key_columns, "date", "currency", *figures, *self._conversion_columns], self._days())

    def pools(self) -> Section:
        columns = [*self._key_columns, "date", "currency", "kind", "amount", *self._conversion_columns]
        return Section(columns, self._pools())

    def rates(self) -> Section:
        rows = ([used.currency, used.day, used.rate_day, used.rate] for used in self._document.rates)
        return Section(["currency", "date", "rate_day", "units_for_one_euro"], rows)

    def checked_sums(self) -> dict[int, Decimal]:
        """By line, once `days` and `pools` have been read. Raises Refusal unless each rounds to its line's base."""
        self._converter.require_rates()
        for (kind, party), amount in self._unlisted_pools.items():
            if amount:
                raise self._disagreement(f"have {kind} of {party} that no line covers")
        based = {number: line for number, line in enumerate(self._document.lines, start=1) if line.counterparty}
        for number, line in based.items():
            if rounded(self._sign * self._exact_sums[number], self._document.currency) != line.base:
                raise self._disagreement(f"do not add up to line {number}")
        return {number: self._fine(self._sign * self._exact_sums[number]) for number in based}

    @property
    def _key_columns(self) -> list[str]:
        return ["line", wording.counterparty_role(self._document), "game"]

    @property
    def _added_back(self) -> list[str]:
        return ["jackpot_wins", "promo_wins"] + ["free_round_wins"] * (not self._document.terms.deduct_free_rounds)

    @property
    def _conversion_columns(self) -> list[str]:
        of_invoice = ["invoice_rate", "invoice_rate_day"] * (self._document.currency != EURO)
        return ["rate", "rate_day", *of_invoice, "converted"]

    def _tiers(self) -> Iterator[Row]:
        currency = self._document.currency
        for number, line in enumerate(self._document.lines, start=1):
            if line.share is not None:
                base = self._sign * (line.base + line.carried)
                for tier, exact in arithmetic.tier_parts(self._document.terms.shares[line.share].tiers, base):
                    part = Decimal(exact.numerator) / exact.denominator
                    fee = in_currency(part * tier.percent / 100, currency)
                    yield [number, base, tier.up_to, in_currency(part, currency), tier.percent, fee]

    def _games(self) -> Iterator[Row]:
        by_game = groupby(
            self._revenue(), lambda row: (self._share_line(row), row.counterparty, row.game, row.category)
        )
        for key, rows in by_game:
            exact = sum((self._converted(row, row.base(self._document.terms)) for row in rows), Fraction(0))
            yield [*key, self._fine(exact)]

    def _days(self) -> Iterator[Row]:
        for row in self._revenue():
            number, base = self._share_line(row), row.base(self._document.terms)
            added_back = (getattr(row, name) for name in self._added_back)
            figures = (row.stakes, row.wins, row.stakes - row.wins, *added_back, row.jackpot_contributions, base)
            amounts = (in_currency(amount, row.currency) for amount in figures)
            yield [number, row.counterparty, row.game, row.day, row.currency, *amounts, *self._add(number, row, base)]

    def _pools(self) -> Iterator[Row]:
        for row in self._revenue():
            for kind, (_, description) in POOLS.items():
                if not (amount := in_currency(getattr(row, kind), row.currency)):
                    continue
                if number := self._numbers.get((kind, None, row.counterparty)):
                    key = [number, row.counterparty, row.game, row.day, row.currency]
                    yield [*key, description, amount, *self._add(number, row, amount)]
                else:
                    self._unlisted_pools[kind, row.counterparty] += self._converted(row, amount)

    def _revenue(self) -> Iterator[Revenue]:
        return drafts.streamed_revenue(self._party, self._month)

    def _share_line(self, row: Revenue) -> int:
        share = self._document.terms.share_number(row.game, row.counterparty, row.category)
        if (number := self._numbers.get((LineKind.SHARE, share, row.counterparty))) is None:
            raise self._disagreement(f"have revenue of {row.game} on {row.day} that no line covers")
        return number

    def _add(self, number: int, row: Revenue, amount: Decimal) -> list[object]:
        """To its line's sum. Returns the cells that show its conversion."""
        exact, ours = self._converted(row, amount), self._document.currency
        self._exact_sums[number] += exact
        cells: list[object] = []
        for currency in [row.currency] + [ours] * (ours != EURO):
            used = self._rate_on(currency, self._rate_day(row)) if row.currency != ours else None
            cells += [used.rate, used.rate_day] if used else [Decimal(1), None]
        return [*cells, self._fine(exact)]

    def _converted(self, row: Revenue, amount: Decimal) -> Fraction:
        return Fraction(amount) * self._converter.factor(row.currency, self._rate_day(row))

    def _fine(self, exact: Fraction) -> Decimal:
        """A quotient may have no end. It is cut to what a spreadsheet keeps, so that it can be added up there."""
        whole_digits = len(str(abs(int(exact))).lstrip("0"))
        places = min(usual_places(self._document.currency) + EXTRA_PLACES, EXACT_DIGITS - whole_digits)
        return round(exact * Fraction(10) ** places) * Decimal(10) ** -places

    def _disagreement(self, how: str) -> Refusal:
        return Refusal(Code.UNAVAILABLE, f"the daily totals of {self._document.month} {how}; run check-totals")
