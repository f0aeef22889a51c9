"""The lines of a statement of rounds or of totals."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, NamedTuple

from aggregator.reconciliation.months import FIRST_YEAR, LAST_YEAR
from aggregator.reconciliation.statement import values
from aggregator.reconciliation.statement.layout import By
from aggregator.reconciliation.statement.request import Request
from aggregator.reconciliation.statement.sheets import Candidates, Unreadable
from aggregator.reconciliation.statement.sums import columns, names
from aggregator.reconciliation.statement.sums.subtotals import Subtotals
from aggregator.reconciliation.statement.table import NOTHING, ROWS_NAMED, TOTAL, Table
from aggregator.reconciliation.statement.values import quoted, word
from wallet.rules.units import Unit

_ROUND_STATUSES = ("open", "inprogress", "closed", "finished", "ended")  # Its money has moved, whichever it is.
_SUBTOTAL = re.compile(r"\s(sub)?total$", re.IGNORECASE)  # as a spreadsheet labels a group's
_TITLE = re.compile(r"(total|sum) (?!(for|in|of)\b|(?-i:[A-Z]{3})$)[^\W\d]", re.IGNORECASE)
_MONTH = re.compile(r"\d{4}[-./]\d\d?|(\d\d?|[^\W\d]+)[-./ ]+\d{4}|[^\W\d]+-\d\d")


class Line(NamedTuple):
    row: int
    round: str | None
    times: list[datetime]
    days: list[date | None]  # if the day comes first, and if the month does
    codes: dict[str, str | None]  # of its operator, provider and game
    currency: str | None
    player: str | None
    other_players: list[str | None] | None
    amounts: list[Decimal | None]  # Two for each column, signed: with a decimal point, and with a comma.


class SumStatement(Table[Line]):
    def __init__(self, candidates: Candidates, request: Request, units: Iterable[Unit]) -> None:
        layout = request.layout
        super().__init__(candidates, columns.find_header(candidates, request.role, layout), layout, units)
        self.fields = self._columns.places.keys()
        self.failed = 0
        self.unknown_names: list[str] = []  # the first few
        self._is_rounds, self._calendar = layout.by == By.ROUND, request.calendar
        self._names = names.Names(request.parties)
        self._statuses = dict.fromkeys(_ROUND_STATUSES, "applied") | self._statuses
        self._keys = [name for name in ("round", "day", *names.FIELDS, "player", "time") if name in self.fields]
        self._labels = [n for n in range(len(self._columns.header)) if n != self._columns.places.get("player")]
        self._subtotals = Subtotals()

    def leave_out_game(self) -> None:
        """Its column was read, and has told no rounds apart."""
        self._unused = sorted([*self._unused, self._columns.places["game"]])

    def _line(self, number: int, row: list[Any], raw: Sequence[Any]) -> Line | None:
        if self._is_no_line(number, row, raw):
            self._subtotals.end_group()
            return None
        for name in ["round"] if self._is_rounds else self._keys:
            if row[self._columns.places[name]] is None:
                raise Unreadable(f'{self.at(number, name)}: is empty; if the row is a total, write "Total" there')
        if not self._is_applied(number, row):
            self.failed += 1
            return None
        currency, amounts = self._money(number, row, raw)
        self._subtotals.add(currency, amounts)
        return Line(
            number,
            self._read(number, row, "round", values.identifier),
            self._read(number, row, "time", values.moments) or [],
            self._read(number, row, "day", self._days) or [None, None],
            self._codes(number, row),
            currency,
            *self._players(number, row),
            amounts,
        )

    def _money(self, number: int, row: list[Any], raw: Sequence[Any]) -> tuple[str | None, list[Decimal | None]]:
        """An empty amount is zero."""
        places, written = self._columns.places, self._read(number, row, "currency", values.currency)
        read = {name: self._read(number, row, name, values.amount) or NOTHING for name in self.scales}
        for name in self.scales:
            written = self._currency(number, name, row, written)
        currency, amounts = written, []
        for name, amount in read.items():
            if amount.with_point != amount.with_comma:
                self._note_mark(amount, number, name, row)
            if self._split:
                self._split.joined(number, raw, places[name])
            exponent, currency = self._converted(name, written)
            sign = -1 if values.is_negative(row[places[name]]) else 1
            amounts += [size and sign * size.scaleb(exponent) for size in amount]
        return currency, amounts

    def _codes(self, number: int, row: list[Any]) -> dict[str, str | None]:
        """A total keeps a name that is not known, and so matches nothing. A round is found without it."""
        codes: dict[str, str | None] = dict.fromkeys(names.FIELDS)
        for field in names.FIELDS:
            if (text := self._read(number, row, field, values.identifier)) is None:
                continue
            code, *others = self._names.meanings(field, text, codes["provider"]) or [""]
            if others and not self._is_rounds:
                cause = f"{quoted(text)} could be {code} or {others[0]}; write its code"
                raise Unreadable(f"{self.at(number, field)}: {cause}")
            if not code and len(self.unknown_names) < ROWS_NAMED:
                self.unknown_names += {f"{field} {quoted(text)}"} - {*self.unknown_names}
            codes[field] = code if code and not others else None if self._is_rounds else text
        return codes

    def _days(self, cell: object) -> list[date | None]:
        hint = "--column day= leaves the column out"
        if _MONTH.fullmatch(str(cell)):
            raise ValueError(f"{quoted(cell)} is a month; {hint}, and --from and --to give the period")
        try:
            moments = values.moments(cell)
        except ValueError:
            raise ValueError(f"{quoted(cell)} is not a day; {hint}") from None
        # A midnight names its day as it is written, in whichever zone.
        days = [self._calendar.day_of(one) if one.tzinfo and one.time() != time() else one.date() for one in moments]
        if not FIRST_YEAR <= days[0].year <= LAST_YEAR:
            raise ValueError(f"must be in a year from {FIRST_YEAR} to {LAST_YEAR}")
        if len(days) == 1 and (parts := values.DAY_AND_MONTH.match(str(cell))) and int(parts[1]) != int(parts[2]):
            return [days[0], None] if int(parts[1]) > int(parts[2]) else [None, days[0]]
        return [days[0], days[-1]]

    def _is_no_line(self, number: int, row: list[Any], raw: Sequence[Any]) -> bool:
        """A total of other lines, a repeat of the header, or a remark."""
        places, header = self._columns.places, self._columns.header
        first_amount = places[next(iter(self.scales))]
        if isinstance(row[first_amount], str) and word(row[first_amount]) == word(header[first_amount]):
            return True
        keys = [row[places[name]] for name in self._keys]
        if self._is_rounds and keys[0] is not None:
            labels = [places["round"]]
        else:
            labels = [n for n in self._labels if n not in self._unused or None in keys or not keys]
        if labels := [n for n in labels if self._is_label(row[n])]:
            # A game that is not in the catalogue may be called "Total Overdrive".
            may_be_game = labels == [places.get("game")] and None not in keys and _TITLE.match(row[labels[0]])
            return not may_be_game or self._subtotals.include(*self._money(number, row, raw))
        if keys and keys.count(None) == len(keys):  # With no label, it may as well be an adjustment.
            return not self._has_amount(row) or self._subtotals.include(*self._money(number, row, raw))
        if all(row[places[name]] is None for name in self.scales):
            filled = [cell for cell in row if cell is not None]
            return not keys or (len(filled) == 1 and " " in str(filled[0]))
        return False

    def _has_amount(self, row: list[Any]) -> bool:
        for name in self.scales:
            with suppress(ValueError):
                if any(values.amount(row[self._columns.places[name]])):
                    return True
        return False

    def _is_label(self, cell: object) -> bool:
        if not (isinstance(cell, str) and (TOTAL.match(cell) or _SUBTOTAL.search(cell))):
            return False
        return not any(self._names.meanings(field, cell) for field in names.FIELDS if field in self.fields)
