"""An amount such as 10,000.00 that was written without quotes between commas, and so fills two cells or more."""

import re
from collections.abc import Sequence
from decimal import Decimal

from aggregator.reconciliation.statement.sheets import Unreadable

CAUSE = "a comma has split the amount into two cells; a value with the delimiter in it needs quotes"

_THOUSANDS = re.compile(r"[^0-9,.]*([1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}(?:\.[0-9]{1,30})?)[^0-9,]*(?:,|$)")
_DECIMALS = re.compile(r"[^0-9,.]*([0-9]{1,15}),([0-9]{1,2})[^0-9,.]*(?:,|$)")
_NO_NUMBER_ALONE = re.compile(r"0[0-9]{2}\.[0-9]+")


class SplitAmounts:
    """An amount of 10 beside a balance of 990.00 looks the same, so a row is refused only on further evidence."""

    def __init__(self, header_cells: int, decimal_mark: str | None) -> None:
        self._header_cells, self._may_have_decimal_comma = header_cells, decimal_mark != "."
        self._fewest_cells: int | None = None
        self._suspect: tuple[int, int] | None = None  # the longest row that may be split: its cells, and its number

    def joined(self, number: int, row: Sequence[str], place: int) -> Decimal | None:
        """What the amount is if it goes on in the next cells, for the ledger to confirm. Raises Unreadable."""
        self._fewest_cells = min(len(row), self._fewest_cells or len(row))
        if place + 1 >= len(row) or "." in row[place] or "," in row[place] or not row[place + 1][:1].isdigit():
            return None
        text = ",".join(row[place : place + 5])
        if found := _THOUSANDS.match(text):
            if _NO_NUMBER_ALONE.match(row[place + 1]):
                raise Unreadable(f"row {number}: {CAUSE}")
            amount = found[1].replace(",", "")
        elif self._may_have_decimal_comma and (found := _DECIMALS.match(text)):
            amount = f"{found[1]}.{found[2]}"
        else:
            return None
        if self._suspect is None or len(row) > self._suspect[0]:
            self._suspect = (len(row), number)
        return Decimal(amount)

    def refuse_longer_row(self) -> None:
        """Once every row has been read: one that may be split is, if it has more cells than the header and others."""
        if self._suspect and self._suspect[0] > max(self._header_cells, self._fewest_cells or 0):
            raise Unreadable(f"row {self._suspect[1]}: {CAUSE}")
