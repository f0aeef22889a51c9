"""Converts between currencies, exactly and with no database. A rate is units of a currency for one euro."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

from aggregator.reconciliation.months import DAY
from settlement.stakes import usual_places
from wallet.errors import Code, Refusal

EURO = "EUR"
DAYS_BACK = 7
MOST_DAYS_LISTED = 31

Rates = Mapping[tuple[str, date], Decimal]  # by currency and day


class UsedRate(Struct, frozen=True, order=True):
    currency: str
    day: date  # that was converted
    rate_day: date  # that day, or the latest before it that has a rate
    rate: Decimal


class MissingRates(Refusal):
    def __init__(self, missing: Iterable[tuple[str, date]]) -> None:
        self.days: dict[str, list[date]] = defaultdict(list)  # by currency
        for currency, day in sorted(missing):
            self.days[currency].append(day)
        lacking = "; ".join(f"{currency} on {_listed(days)}" for currency, days in self.days.items())
        super().__init__(Code.INVALID_REQUEST, f"there is no exchange rate for {lacking}")


class Converter:
    """Into one currency. It notes each rate that it uses or lacks, so that one message can name all that is missing.

    Call `require_rates` before trusting any result.
    """

    def __init__(self, currency: str, rates: Rates) -> None:
        self.currency, self._rates = currency, rates
        self.used: set[UsedRate] = set()
        self.missing: set[tuple[str, date]] = set()
        self._factors: dict[tuple[str, date], Fraction] = {}

    def factor(self, currency: str, day: date) -> Fraction:
        """What one unit of that currency was worth in this one."""
        if currency == self.currency:
            return Fraction(1)
        if (currency, day) not in self._factors:
            ours, theirs = self._use(self.currency, day), self._use(currency, day)
            self._factors[currency, day] = ours / theirs if ours and theirs else Fraction(0)
        return self._factors[currency, day]

    def total(self, amounts: Mapping[tuple[str, date], Decimal]) -> Decimal:
        """Each is converted at its day's rate, and the sum is rounded once."""
        exact = sum((Fraction(amount) * self.factor(*key) for key, amount in amounts.items()), Fraction(0))
        return rounded(exact, self.currency)

    def can_convert(self, currency: str, day: date) -> bool:
        needed = {currency, self.currency} - {EURO} if currency != self.currency else ()
        return all(rate_on(self._rates, each, day) for each in needed)

    def require_rates(self) -> None:
        if self.missing:
            raise MissingRates(self.missing)

    def _use(self, currency: str, day: date) -> Fraction | None:
        if currency == EURO:
            return Fraction(1)
        if (found := rate_on(self._rates, currency, day)) is None:
            self.missing.add((currency, day))
            return None
        self.used.add(found)
        return Fraction(found.rate)


def rate_on(rates: Rates, currency: str, day: date) -> UsedRate | None:
    """The day's own, or else the latest of the seven days before."""
    for earlier in (day - back * DAY for back in range(DAYS_BACK + 1)):
        if (currency, earlier) in rates:
            return UsedRate(currency, day, earlier, rates[currency, earlier])
    return None


def rounded(amount: Fraction | Decimal | int, currency: str) -> Decimal:
    """To the currency's digits. A half goes away from zero, so a credit rounds as its charge does."""
    places = usual_places(currency)
    minor_units = (abs(Fraction(amount)) * 10**places * 2 + 1) // 2
    return Decimal(f"{-minor_units if amount < 0 else minor_units}E-{places}")


def _listed(days: list[date]) -> str:
    if len(days) <= MOST_DAYS_LISTED:
        return ", ".join(map(str, days))
    known = set(days)
    firsts, lasts = ([day for day in days if day + step not in known] for step in (-DAY, DAY))
    return ", ".join(
        f"{first} to {last}" if first < last else str(first) for first, last in zip(firsts, lasts, strict=True)
    )
