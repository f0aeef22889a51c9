"""From the cells of a table to rates. A day or a number that could be read in two ways is read as the others are."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from aggregator.billing.exchange import EURO
from aggregator.billing.models import Contract, DailyTotal
from aggregator.billing.rates.given import GivenRate, Origin, Problems
from aggregator.reconciliation.months import LAST_YEAR
from aggregator.reconciliation.statement import values
from aggregator.reconciliation.statement.values import quoted, well_known_currencies
from wallet.models import Operator, Unit

FIRST_YEAR = 1999  # the euro's

_PREFIXED = re.compile(r"[mkuµμ]([A-Z]{3,5})")


class Cells(NamedTuple):
    """Those of one rate. None is an empty cell."""

    row: int
    day: object
    currency: object
    rate: object
    origin: Origin = Origin.ELSEWHERE


def rates_in(table: Sequence[Cells], *, usual_mark: str | None) -> list[GivenRate]:
    """`usual_mark` is the decimal mark to assume if no rate shows it. Raises Unreadable."""
    day_of = lru_cache(maxsize=None, typed=True)(_Days(cells.day for cells in table).read)
    currency_of = lru_cache(maxsize=None, typed=True)(Currencies().read)
    numbers, problems = _Numbers((cells.rate for cells in table), usual_mark), Problems()
    found: dict[tuple[str, date], GivenRate] = {}
    undated_row = None
    for cells in table:
        try:
            day = day_of(cells.day)
        except ValueError as error:
            if cells.row != undated_row:  # Its other currencies would say the same.
                problems.add(undated_row := cells.row, error)
            continue
        try:
            currency = currency_of(cells.currency)
            given = GivenRate(cells.row, currency, day, numbers.read(cells.rate, currency), cells.origin)
        except ValueError as error:
            problems.add(cells.row, error)
            continue
        if currency == EURO:
            if given.rate != 1:
                problems.add(cells.row, f"a rate is units for one euro, so that of EUR cannot be {given.rate:f}")
        elif (first := found.setdefault((currency, day), given)).rate != given.rate:
            problems.add(cells.row, f"{currency} on {day} is {given.rate:f}, and row {first.row} has {first.rate:f}")
    problems.refuse_any()
    return list(found.values())


class Currencies:
    def read(self, cell: object) -> str:
        """Raises ValueError. A slip such as UDS would otherwise leave USD to fall back on an older rate."""
        if cell is None:
            raise ValueError("has no currency")
        code = values.SYMBOLS.get(str(cell), str(cell).upper())
        if code in well_known_currencies():
            return code
        prefixed = _PREFIXED.fullmatch(str(cell))
        if whole := self._units.get(code) or (prefixed and prefixed[1]):
            raise ValueError(f"{quoted(cell)} is a unit of {whole}; give the rate of {whole} itself")
        if code not in self._in_use:
            raise ValueError(f"{quoted(cell)} is not a currency's code, such as USD, nor one that your parties use")
        return code

    @cached_property
    def _units(self) -> dict[str, str]:
        return {code.upper(): currency for code, currency in Unit.objects.values_list("code", "currency")}

    @cached_property
    def _in_use(self) -> set[str]:
        return {
            *self._units.values(),
            *(code for codes in Operator.objects.values_list("currencies", flat=True) for code in codes),
            *Contract.objects.values_list("stored_terms__currency", flat=True),
            *DailyTotal.objects.values_list("currency", flat=True).distinct(),
        }


class _Days:
    def __init__(self, cells: Iterable[object]) -> None:
        written = [parts for cell in set(cells) if (parts := values.DAY_AND_MONTH.match(str(cell)))]
        self._places_of_day = {place for parts in written for place in (0, 1) if int(parts[place + 1]) > 12}

    def read(self, cell: object) -> date:
        if cell is None:
            raise ValueError("has no date")
        readings = []
        if len(re.findall(r"\d+|[^\W\d]+", str(cell))) != 2:  # "March 2027" would be taken for its first day.
            with suppress(ValueError):
                readings = [moment.date() for moment in values.moments(cell)]
        if not readings:
            raise ValueError(f"{quoted(cell)} is not a date, such as 2027-03-31")
        if len(readings) > 1 and len(self._places_of_day) != 1:
            raise ValueError(f"{quoted(cell)} could be {readings[0]} or {readings[1]}; write it as one of those")
        day = readings[min(self._places_of_day) if len(readings) > 1 else 0]
        if day.year == FIRST_YEAR + 100 and str(day.year) not in str(cell):  # A spreadsheet has left only "99".
            day = day.replace(year=FIRST_YEAR)
        if not FIRST_YEAR <= day.year <= LAST_YEAR:
            raise ValueError(f"{quoted(cell)} is not in a year from {FIRST_YEAR} to {LAST_YEAR}")
        return day


class _Numbers:
    def __init__(self, cells: Iterable[object], usual_mark: str | None) -> None:
        self._amounts: dict[object, values.Amount] = {}
        for text in {cell for cell in cells if isinstance(cell, str)}:
            with suppress(ValueError):
                self._amounts[text] = values.amount(text)
        marks = {"," if amount.with_point is None else "." for amount in self._amounts.values() if None in amount}
        self._mark = marks.pop() if len(marks) == 1 else None
        self._usual_mark = None if marks else usual_mark

    def read(self, cell: object, currency: str) -> Decimal:
        if cell is None:
            raise ValueError(f"has no rate for {currency}")
        try:
            with_point, with_comma = self._amounts.get(cell) or values.amount(cell)
        except ValueError:
            raise ValueError(f"{currency}'s rate {quoted(cell)} is not a number with up to 15 whole digits") from None
        if not (rate := with_point or with_comma) or values.is_negative(cell):
            raise ValueError(f"{currency}'s rate {quoted(cell)} is not above zero")
        if values.currency_beside(cell) not in (None, currency):
            raise ValueError(f"{currency}'s rate {quoted(cell)} is not in {currency}; a rate is units for one euro")
        if not (with_point and with_comma) or with_point == with_comma:
            return rate
        if self._mark:
            return with_point if self._mark == "." else with_comma
        small, large = sorted((with_point, with_comma))
        if self._usual_mark and self._usual_mark in str(cell):
            return small
        raise ValueError(f"{currency}'s rate {quoted(cell)} could be {small:f} or {large:f}; write {small}0 or {large}")
