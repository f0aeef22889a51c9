"""Tells a row that adds up the lines above it from one that has money of its own."""

from collections.abc import Sequence
from decimal import Decimal

Amounts = Sequence[Decimal | None]  # as in a Line: two for each column, by decimal mark


class Subtotals:
    def __init__(self) -> None:
        # By currency. Under None are those of all currencies together, as a spreadsheet adds up a column.
        self._of_all: dict[str | None, list[Decimal]] = {}
        self._of_group: dict[str | None, list[Decimal]] = {}
        self._has_group_ended = False

    def add(self, currency: str | None, amounts: Amounts) -> None:
        if self._has_group_ended:
            self._of_group, self._has_group_ended = {}, False
        for kept in self._of_all, self._of_group:
            for code in {currency, None}:
                sums = kept.get(code) or [Decimal(0)] * len(amounts)
                kept[code] = [so_far + more if more else so_far for so_far, more in zip(sums, amounts, strict=True)]

    def end_group(self) -> None:
        self._has_group_ended = True

    def include(self, currency: str | None, amounts: Amounts) -> bool:
        """Whether these are the sums of every line so far, or of the last group. A total may leave a column empty."""
        return any(
            all(amounts[n] in (0, kept[currency][n]) for n in range(mark, len(amounts), 2))
            for kept in (self._of_all, self._of_group)
            if currency in kept
            for mark in (0, 1)
        )
