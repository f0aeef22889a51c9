"""A statement's lines. A row that is no transaction is passed over and counted. One that is unreadable is refused."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from aggregator.reconciliation.statement import headers, values
from aggregator.reconciliation.statement.columns import AMOUNTS, Columns, recognise
from aggregator.reconciliation.statement.sheets import DELIMITERS, Candidates, Unreadable
from aggregator.reconciliation.statement.unquoted import SplitAmounts
from aggregator.reconciliation.statement.values import Amount, label, quoted, word
from wallet.protocol import wire
from wallet.rules.units import Unit

ROWS_NAMED = 10  # of those passed over
IGNORE = "ignore"

T = TypeVar("T")

_TOTAL = re.compile(
    r"\W*((grand|sub|page|daily|net)\W*)?(totals?|sum|summe|gesamt|totale|totaal)\s*(?::|\s|$)", re.IGNORECASE
)
_NOTHING = Amount(Decimal(0), Decimal(0))
_CENTS = re.compile(r"(?<!per)(?<!re)cents?", re.IGNORECASE)
# In a column that is not known to be the status, "false" could answer any question.
_FAILURES = frozenset(values.STATUSES["failed"]) - {"false"}
_label = lru_cache(maxsize=256, typed=True)(label)


@dataclass(frozen=True)
class Layout:
    """What the user has said about the file."""

    encoding: str = "utf-8-sig"
    decimal_mark: str | None = None
    sheet: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # headers, by field
    types: Mapping[str, str] = field(default_factory=dict)  # what their words for a type mean
    statuses: Mapping[str, str] = field(default_factory=dict)  # likewise
    scale: str | None = None  # how many of the file's units make one of the currency
    signs: str | None = None


class Line(NamedTuple):
    row: int
    id: str
    is_croupiers_id: bool  # though the statement is a provider's
    times: list[datetime]
    is_applied: bool = False  # Nothing below is read of a line that is not.
    type: str | None = None
    amount: Amount = _NOTHING
    is_negative: bool = False
    side: str | None = None  # debit or credit, if its column or a mark says so
    joined: Decimal | None = None  # the amount, if a comma has split it
    currency: str | None = None
    player: str | None = None
    other_players: list[str | None] | None = None


class Statement:
    def __init__(self, candidates: Candidates, role: str, layout: Layout, units: Iterable[Unit] = ()) -> None:
        self.passed_over = 0
        self.first_passed_over: list[int] = []
        self._layout, self._units = layout, {unit.code.upper(): unit for unit in units}
        self._types = {synonym: type for type, synonyms in values.TYPES.items() for synonym in synonyms}
        self._types |= {label(theirs): type for theirs, type in layout.types.items()}
        name, self._header_row, self._columns = _find_header(candidates, role, layout)
        self._rows = candidates[name]
        self.other_sheets = headers.other_sheets(candidates, name)
        header, places = self._columns.header, self._columns.places
        self._header_currencies = {side: self._currency_in(header[places[side]]) for side in AMOUNTS if side in places}
        self.scales = {side: self._scale(side) for side in AMOUNTS if side in places}
        self._statuses = {synonym: status for status, synonyms in values.STATUSES.items() for synonym in synonyms}
        if self._columns.is_own_export:  # It lists a cancelled bet with its rollback, and what was settled outside.
            self._statuses |= {"cancelled": "applied", "resolved": "applied"}
        self._statuses |= {label(theirs): status for theirs, status in layout.statuses.items()}
        self._unused = [n for n in range(len(header)) if n not in {*places.values(), self._columns.clock}]
        self._may_hold_status = [] if "status" in layout.columns or self._columns.is_own_export else self._unused[:]
        is_split_by_commas = not headers.is_workbook(candidates) and name == DELIMITERS[","]
        self._split = SplitAmounts(len(header), layout.decimal_mark) if is_split_by_commas else None
        self._unlabelled_row: int | None = None
        self._clues: dict[str, str] = {}  # for each decimal mark, the first cell that shows it
        self._first_ambiguous: str | None = None

    @property
    def other_columns(self) -> list[str]:
        return [quoted(cell) for n in self._unused if str((cell := self._columns.header[n]) or "").strip()]

    def prefer_player(self, index: int) -> None:
        """One of the lines' `other_players` was compared, in place of their `player`."""
        self._unused = sorted({*self._unused, self._columns.places["player"]} - {self._columns.other_players[index]})

    def lines(self) -> Iterator[Line]:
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

    def _line(self, number: int, row: list[Any], raw: Sequence[Any]) -> Line | None:
        places = self._columns.places

        def read(name: str, reader: Callable[[Any], T], cell: Any = None) -> T | None:
            cell = row[places[name]] if cell is None and name in places else cell
            try:
                return None if cell is None else reader(cell)
            except ValueError as error:
                raise Unreadable(f"{self._at(number, name)}: {error}") from None

        sides = [name for name in AMOUNTS if name in places and row[places[name]] is not None]
        type = self._types.get(_label(row[places["type"]])) if "type" in places else None
        if type == IGNORE or self._is_no_transaction(number, row, type, sides):
            return None
        if self._unlabelled_row:
            raise Unreadable(f"{self._at(self._unlabelled_row, 'id')}: is empty")
        joined = self._split.joined(number, raw, places[sides[0]]) if self._split and sides else None
        id = read("id", values.identifier)
        is_croupiers_id = False
        if id is None and self._columns.croupier_id is not None:
            id, is_croupiers_id = values.croupier_id(str(row[self._columns.croupier_id])), True
        if not self._is_applied(number, row):
            return (
                Line(number, id, is_croupiers_id, read("time", values.moments, self._when(row)) or []) if id else None
            )
        if id is None:
            raise Unreadable(f"{self._at(number, 'id')}: is empty")
        if type is None and "type" in places:
            given = row[places["type"]]
            hint = f"{quoted(given)} is not a known type; give --type {quoted(given)}=bet, win, rollback or {IGNORE}"
            raise Unreadable(f"{self._at(number, 'type')}: {'is empty' if given is None else hint}")
        amounts = {name: read(name, values.amount) or _NOTHING for name in sides}
        filled = [name for name, amount in amounts.items() if any(amount)] or sides[-1:]
        if len(filled) > 1:
            raise Unreadable(f"{self._at(number, filled[1])}: has an amount, and so has the {filled[0]} column")
        if not filled and type != "round-close":
            raise Unreadable(f"{self._at(number, 'amount' if 'amount' in places else 'debit')}: is empty")
        amount = amounts[filled[0]] if filled else _NOTHING
        if amount.with_point != amount.with_comma:
            self._note_mark(amount, number, filled[0], row)
        if type is None:
            type = "zero" if not any(amount) else self._types[filled[0]]
        times = read("time", values.moments, self._when(row)) or []
        currency = read("currency", values.currency)
        is_negative, side = False, None
        if filled:
            name, cell = filled[0], row[places[filled[0]]]
            currency = self._currency(number, name, row, currency)
            is_negative = values.is_negative(cell)
            side = name if name in ("debit", "credit") else read("direction", self._side) or values.side_beside(cell)
            exponent = -self.scales[name].adjusted()
            if unit := self._units.get(currency or ""):
                exponent, currency = exponent + unit.exponent, unit.currency
            if exponent:
                amount = Amount(*(size and size.scaleb(exponent) for size in amount))
                joined = joined and joined.scaleb(exponent)
        players = read("player", values.identifier), [_name(row[n]) for n in self._columns.other_players] or None
        return Line(
            number, id, is_croupiers_id, times, True, type, amount, is_negative, side, joined, currency, *players
        )

    def _currency_in(self, header: object) -> str | None:
        in_brackets = re.sub(r"^[^(\[]*", "", _CENTS.sub("", str(header)))
        code = word(in_brackets).upper()
        return code if code in self._units else values.currency_beside(in_brackets)

    def _scale(self, side: str) -> Decimal:
        header = str(self._columns.header[self._columns.places[side]])
        if not self._layout.scale and "minor" in word(header):
            raise Unreadable(
                f"{self._at(self._header_row, side)}: minor units differ by currency; give --scale, as 100 for cents"
            )
        return Decimal(self._layout.scale or (100 if _CENTS.search(header) else 1))

    def _is_applied(self, number: int, row: list[Any]) -> bool:
        if "status" in self._columns.places:
            cell = row[self._columns.places["status"]]
            if (status := self._statuses.get(_label(cell))) is None:
                given = quoted("" if cell is None else cell)
                raise Unreadable(
                    f"{self._at(number, 'status')}: {given} is not a known status; give --status {given}=applied if "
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

    def _side(self, cell: object) -> str:
        if (side := self._types.get(_label(cell))) not in ("debit", "credit"):
            raise ValueError(
                f"{quoted(cell)} is not a known direction; give --type {quoted(cell)}=debit or credit. "
                "--column direction= leaves the column out"
            )
        return side

    def _currency(self, number: int, side: str, row: list[Any], in_column: str | None) -> str | None:
        beside = values.currency_beside(row[self._columns.places[side]]) or self._header_currencies[side]
        if beside and in_column and beside != in_column:
            raise Unreadable(f"{self._at(number, side)}: is in {beside}, but the currency column says {in_column}")
        return in_column or beside

    def _is_no_transaction(self, number: int, row: list[Any], type: str | None, sides: list[str]) -> bool:
        """A total, a repeat of the header, or a remark."""
        places = self._columns.places
        id, filled = row[places["id"]], [(n, cell) for n, cell in enumerate(row) if cell is not None]
        if type and id is not None:
            return isinstance(id, str) and bool(_TOTAL.match(id))
        if filled[0][0] != places.get("player") and _TOTAL.match(str(filled[0][1])):
            return True
        if id is None and any(_TOTAL.fullmatch(str(cell)) for n, cell in filled if n != places.get("player")):
            return True
        if type is not None:
            return False
        if id is not None:
            is_remark = len(filled) == 1 and " " in str(id)
            return is_remark or word(id) == word(self._columns.header[places["id"]])
        if sides and not places.keys() & {"type", "player", "time"}:
            # Nothing tells a sum with no label from a transaction with no id, but that the sum comes last.
            self._unlabelled_row = self._unlabelled_row or number
        return not sides or all(row[places[name]] is None for name in ("type", "player", "time") if name in places)

    def _when(self, row: list[Any]) -> Any:
        """The date and the time of day as one cell, if they are two."""
        clock = self._columns.clock
        if clock is None or row[clock] is None or (day := row[self._columns.places["time"]]) is None:
            return None
        if len(str(row[clock])) > len("12:00:00.000000+00:00") or re.match(r"\d+[-./]\d+[-./]", str(row[clock])):
            return row[clock]
        return f"{day.date() if isinstance(day, datetime) else day} {row[clock]}"

    def _note_mark(self, amount: Amount, number: int, name: str, row: list[Any]) -> None:
        mark = None if None not in amount else "." if amount.with_comma is None else ","
        if mark in self._clues or (mark is None and self._first_ambiguous):
            return
        cell = f"{self._at(number, name)}: {quoted(row[self._columns.places[name]])}"
        if mark is None:
            self._first_ambiguous = cell
        elif self._layout.decimal_mark not in (None, mark):
            raise Unreadable(f"{cell} is not an amount with the decimal mark {self._layout.decimal_mark}")
        elif self._clues:
            raise Unreadable(f"{cell} has another decimal mark than {next(iter(self._clues.values()))}")
        else:
            self._clues[mark] = cell

    def _at(self, number: int, name: str) -> str:
        return f"row {number}, {self._columns.name(self._columns.places[name])}"


def _name(cell: object) -> str | None:
    """Of a column that may not be the player after all, and so must not stop the run."""
    try:
        return None if cell is None else values.identifier(cell)
    except ValueError:
        return wire.storable(str(cell), wire.MAX_ID_LENGTH)


def _find_header(candidates: Candidates, role: str, layout: Layout) -> tuple[str, int, Columns]:
    required = "a transaction id, a type and an amount"
    found = headers.find(candidates, layout.sheet, lambda row: recognise(row, role, layout.columns), required)
    if "Transactions" in found:
        found.pop("Exceptions", None)  # It is Croupier's own workbook.
    return headers.only(found, layout.columns, "transactions")
