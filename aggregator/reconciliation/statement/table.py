"""What every kind of statement is read with: its rows, amounts, currencies, statuses and times."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any, Generic, TypeVar

from aggregator.reconciliation.statement import headers, values
from aggregator.reconciliation.statement.columns import Columns
from aggregator.reconciliation.statement.layout import Layout
from aggregator.reconciliation.statement.sheets import DELIMITERS, Candidates, Unreadable
from aggregator.reconciliation.statement.unquoted import SplitAmounts
from aggregator.reconciliation.statement.values import Amount, label, quoted, word
from wallet.protocol import wire
from wallet.rules.units import Unit

ROWS_NAMED = 10  # of those passed over
NOTHING = Amount(Decimal(0), Decimal(0))

L = TypeVar("L")
T = TypeVar("T")

TOTAL = re.compile(
    r"\W*((grand|sub|page|daily|net)\W*)?(totals?|sum|summe|gesamt|totale|totaal)\s*(?::|\s|$)", re.IGNORECASE
)
_CENTS = re.compile(r"(?<!per)(?<!re)cents?", re.IGNORECASE)
_LAST_CODE = re.compile(r"[ _]([A-Za-z]{3,5})$")  # as in "Bet USD". "Bet All" is not in leks.
# In a column that is not known to be the status, "false" could answer any question.
_FAILURES = frozenset(values.STATUSES["failed"]) - {"false"}
cached_label = lru_cache(maxsize=256, typed=True)(label)


class Table(Generic[L]):
    """A row that is no line is passed over and counted. One that is unreadable is refused."""

    def __init__(
        self, candidates: Candidates, found: tuple[str, int, Columns], layout: Layout, units: Iterable[Unit]
    ) -> None:
        """`found` is the sheet or delimiter, the header's row, and its columns."""
        self.passed_over = 0
        self.first_passed_over: list[int] = []
        self._layout, self._units = layout, {unit.code.upper(): unit for unit in units}
        name, self._header_row, self._columns = found
        self._rows = candidates[name]
        self.other_sheets = headers.other_sheets(candidates, name)
        header, places = self._columns.header, self._columns.places
        self._header_currencies = {side: self._currency_in(header[places[side]]) for side in self._columns.amounts}
        self.scales = {side: self._scale(side) for side in self._columns.amounts}
        self._statuses = {synonym: status for status, synonyms in values.STATUSES.items() for synonym in synonyms}
        if self._columns.is_own_export:  # It lists a cancelled bet with its rollback, and what was settled outside.
            self._statuses |= {"cancelled": "applied", "resolved": "applied"}
        self._statuses |= {label(theirs): status for theirs, status in layout.statuses.items()}
        self._unused = [n for n in range(len(header)) if n not in {*places.values(), self._columns.clock}]
        self._may_hold_status = [] if "status" in layout.columns or self._columns.is_own_export else self._unused[:]
        is_split_by_commas = not headers.is_workbook(candidates) and name == DELIMITERS[","]
        self._split = SplitAmounts(len(header), layout.decimal_mark) if is_split_by_commas else None
        self._clues: dict[str, str] = {}  # for each decimal mark, the first cell that shows it
        self._first_ambiguous: str | None = None

    @property
    def other_columns(self) -> list[str]:
        return [quoted(cell) for n in self._unused if str((cell := self._columns.header[n]) or "").strip()]

    def prefer_player(self, index: int) -> None:
        """One of the lines' `other_players` was compared, in place of their `player`."""
        self._unused = sorted({*self._unused, self._columns.places["player"]} - {self._columns.other_players[index]})

    def lines(self) -> Iterator[L]:
        for number, row, raw in headers.rows_below(self._rows(), self._header_row, len(self._columns.header)):
            if line := self._line(number, row, raw):
                yield line
            else:
                self.passed_over += 1
                self.first_passed_over += [number][: ROWS_NAMED - len(self.first_passed_over)]
        if self._split:
            self._split.refuse_longer_row()

    def decimal_mark(self) -> str:
        """Known only once every line has been read: one clear amount settles all the others."""
        if self._layout.decimal_mark or self._clues:
            return self._layout.decimal_mark or next(iter(self._clues))
        if self._first_ambiguous:
            cause = "is ambiguous, and no other amount shows the decimal mark; give --decimal . or --decimal ,"
            raise Unreadable(f"{self._first_ambiguous} {cause}")
        return "."

    def _line(self, number: int, row: list[Any], raw: Sequence[Any]) -> L | None:
        raise NotImplementedError

    def _read(self, number: int, row: list[Any], name: str, reader: Callable[[Any], T]) -> T | None:
        """None for an empty cell, and for a column that the file lacks."""
        if (place := self._columns.places.get(name)) is None:
            return None
        cell = self._when(row) if name == "time" else row[place]
        try:
            return None if cell is None else reader(cell)
        except ValueError as error:
            raise Unreadable(f"{self.at(number, name)}: {error}") from None

    def _players(self, number: int, row: list[Any]) -> tuple[str | None, list[str | None] | None]:
        """From the likeliest column, and from the others."""
        others = [_name(row[n]) for n in self._columns.other_players]
        return self._read(number, row, "player", values.identifier), others or None

    def _converted(self, name: str, currency: str | None) -> tuple[int, str | None]:
        """The power of ten that takes a column's amount from its scale and unit to a currency, and that currency."""
        exponent = -self.scales[name].adjusted()
        if unit := self._units.get(currency or ""):
            return exponent + unit.exponent, unit.currency
        return exponent, currency

    def _currency_in(self, header: object) -> str | None:
        in_brackets = re.sub(r"^[^(\[]*", "", _CENTS.sub("", str(header)))
        if (code := word(in_brackets).upper()) in self._units:
            return code
        last = _LAST_CODE.search(str(header).strip())
        if last and (code := last[1].upper()) in {*self._units, *values.well_known_currencies()} - {"ALL"}:
            return code
        return values.currency_beside(in_brackets)

    def _scale(self, side: str) -> Decimal:
        header = str(self._columns.header[self._columns.places[side]])
        if not self._layout.scale and "minor" in word(header):
            raise Unreadable(
                f"{self.at(self._header_row, side)}: minor units differ by currency; give --scale, as 100 for cents"
            )
        return Decimal(self._layout.scale or (100 if _CENTS.search(header) else 1))

    def _is_applied(self, number: int, row: list[Any]) -> bool:
        if "status" in self._columns.places:
            cell = row[self._columns.places["status"]]
            if (status := self._statuses.get(cached_label(cell))) is None:
                given = quoted("" if cell is None else cell)
                raise Unreadable(
                    f"{self.at(number, 'status')}: {given} is not a known status; give --status {given}=applied if "
                    f"the money moved, or {given}=failed if it did not. --column status= leaves the column out"
                )
            if status == "failed":
                return False
        for place in self._may_hold_status:
            if isinstance(cell := row[place], str) and cell.casefold() in _FAILURES:
                raise Unreadable(
                    f"row {number}, {self._columns.name(place)}: says {quoted(cell)}, but is not known to be the "
                    "status; name the status with --column status=HEADER, or give --column status= if there is none"
                )
        return True

    def _currency(self, number: int, side: str, row: list[Any], in_column: str | None) -> str | None:
        beside = values.currency_beside(row[self._columns.places[side]]) or self._header_currencies[side]
        if beside and in_column and beside != in_column:
            raise Unreadable(f"{self.at(number, side)}: is in {beside}, but the currency column says {in_column}")
        return in_column or beside

    def _when(self, row: list[Any]) -> Any:
        """The date and the time of day as one cell, if they are two."""
        day, clock = row[self._columns.places["time"]], self._columns.clock
        if day in ("null", "NULL"):  # as a database exports the end of a round that is still open
            return None
        if clock is None or row[clock] is None or day is None:
            return day
        if len(str(row[clock])) > len("12:00:00.000000+00:00") or re.match(r"\d+[-./]\d+[-./]", str(row[clock])):
            return row[clock]
        return f"{day.date() if isinstance(day, datetime) else day} {row[clock]}"

    def _note_mark(self, amount: Amount, number: int, name: str, row: list[Any]) -> None:
        mark = None if None not in amount else "." if amount.with_comma is None else ","
        if mark in self._clues or (mark is None and self._first_ambiguous):
            return
        cell = f"{self.at(number, name)}: {quoted(row[self._columns.places[name]])}"
        if mark is None:
            self._first_ambiguous = cell
        elif self._layout.decimal_mark not in (None, mark):
            raise Unreadable(f"{cell} is not an amount with the decimal mark {self._layout.decimal_mark}")
        elif self._clues:
            raise Unreadable(f"{cell} has another decimal mark than {next(iter(self._clues.values()))}")
        else:
            self._clues[mark] = cell

    def at(self, number: int, name: str) -> str:
        return f"row {number}, {self._columns.name(self._columns.places[name])}"


def _name(cell: object) -> str | None:
    """Of a column that may not be the player after all, and so must not stop the run."""
    try:
        return None if cell is None else values.identifier(cell)
    except ValueError:
        return wire.storable(str(cell), wire.MAX_ID_LENGTH)
