"""Rates that someone has given, and that are not stored yet."""

from datetime import date
from decimal import Context, Decimal
from enum import Enum, auto
from typing import NamedTuple

from aggregator.billing.exchange import EURO
from aggregator.reconciliation.statement.sheets import Unreadable

MOST_PROBLEMS = 20
INVERSE_DIGITS = 6


class Origin(Enum):
    ECB = auto()
    RESAVED_ECB = auto()  # A spreadsheet has been at it, and may have taken 24.455 for a whole number.
    ELSEWHERE = auto()


class GivenRate(NamedTuple):
    row: int
    currency: str
    day: date
    rate: Decimal
    origin: Origin = Origin.ELSEWHERE

    def both_ways(self) -> str:
        one_way = f"1 {EURO} = {self.rate:f} {self.currency}"
        return f"{one_way}, so 1 {self.currency} = {inverse(self.rate):f} {EURO}"


class Problems:
    """Gathers several, so that a file need not be mended one cell at a time."""

    def __init__(self) -> None:
        self._found: list[str] = []

    def add(self, row: int, cause: object) -> None:
        self._found.append(f"row {row}: {cause}")
        if len(self._found) == MOST_PROBLEMS:
            self._found.append(f"the rest was not checked, after {MOST_PROBLEMS} problems")
            self.refuse_any()

    def refuse_any(self) -> None:
        if self._found:
            raise Unreadable("\n".join(self._found))


def inverse(rate: Decimal) -> Decimal:
    """For people to read. Nothing is converted with it."""
    return Context(prec=INVERSE_DIGITS).divide(1, rate).normalize()
