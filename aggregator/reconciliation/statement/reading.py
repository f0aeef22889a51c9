"""The lines of a statement that has one for each transaction."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from aggregator.reconciliation.statement import headers, values
from aggregator.reconciliation.statement.columns import SYNONYMS, Columns, recognise, refuse_other_fields
from aggregator.reconciliation.statement.layout import IGNORE, Layout
from aggregator.reconciliation.statement.sheets import Candidates, Unreadable
from aggregator.reconciliation.statement.table import NOTHING, TOTAL, Table, cached_label
from aggregator.reconciliation.statement.values import Amount, label, quoted, word
from wallet.rules.units import Unit


class Line(NamedTuple):
    row: int
    id: str
    is_croupiers_id: bool  # though the statement is a provider's
    times: list[datetime]
    is_applied: bool = False  # Nothing below is read of a line that is not.
    type: str | None = None
    amount: Amount = NOTHING
    is_negative: bool = False
    side: str | None = None  # debit or credit, if its column or a mark says so
    joined: Decimal | None = None  # the amount, if a comma has split it
    currency: str | None = None
    player: str | None = None
    other_players: list[str | None] | None = None


class Statement(Table[Line]):
    def __init__(self, candidates: Candidates, role: str, layout: Layout, units: Iterable[Unit] = ()) -> None:
        super().__init__(candidates, _find_header(candidates, role, layout), layout, units)
        self._types = {synonym: type for type, synonyms in values.TYPES.items() for synonym in synonyms}
        self._types |= {label(theirs): type for theirs, type in layout.types.items()}
        self._unlabelled_row: int | None = None

    def _line(self, number: int, row: list[Any], raw: Sequence[Any]) -> Line | None:
        places, read = self._columns.places, self._read
        sides = [name for name in self.scales if row[places[name]] is not None]
        type = self._types.get(cached_label(row[places["type"]])) if "type" in places else None
        if type == IGNORE or self._is_no_transaction(number, row, type, sides):
            return None
        if self._unlabelled_row:
            raise Unreadable(f"{self.at(self._unlabelled_row, 'id')}: is empty")
        joined = self._split.joined(number, raw, places[sides[0]]) if self._split and sides else None
        id = read(number, row, "id", values.identifier)
        is_croupiers_id = False
        if id is None and self._columns.croupier_id is not None:
            id, is_croupiers_id = values.croupier_id(str(row[self._columns.croupier_id])), True
        if not self._is_applied(number, row):
            return Line(number, id, is_croupiers_id, read(number, row, "time", values.moments) or []) if id else None
        if id is None:
            raise Unreadable(f"{self.at(number, 'id')}: is empty")
        if type is None and "type" in places:
            given = row[places["type"]]
            hint = f"{quoted(given)} is not a known type; give --type {quoted(given)}=bet, win, rollback or {IGNORE}"
            raise Unreadable(f"{self.at(number, 'type')}: {'is empty' if given is None else hint}")
        amounts = {name: read(number, row, name, values.amount) or NOTHING for name in sides}
        filled = [name for name, amount in amounts.items() if any(amount)] or sides[-1:]
        if len(filled) > 1:
            cause = f"has an amount, and so has the {filled[0]} column; rounds or totals need --by round or --by total"
            raise Unreadable(f"{self.at(number, filled[1])}: {cause}")
        if not filled and type != "round-close":
            raise Unreadable(f"{self.at(number, 'amount' if 'amount' in places else 'debit')}: is empty")
        amount = amounts[filled[0]] if filled else NOTHING
        if amount.with_point != amount.with_comma:
            self._note_mark(amount, number, filled[0], row)
        if type is None:
            type = "zero" if not any(amount) else self._types[filled[0]]
        times = read(number, row, "time", values.moments) or []
        currency = read(number, row, "currency", values.currency)
        is_negative, side = False, None
        if filled:
            name, cell = filled[0], row[places[filled[0]]]
            currency = self._currency(number, name, row, currency)
            is_negative = values.is_negative(cell)
            side = (
                name
                if name in ("debit", "credit")
                else read(number, row, "direction", self._side) or values.side_beside(cell)
            )
            exponent, currency = self._converted(name, currency)
            if exponent:
                amount = Amount(*(size and size.scaleb(exponent) for size in amount))
                joined = joined and joined.scaleb(exponent)
        players = self._players(number, row)
        return Line(
            number, id, is_croupiers_id, times, True, type, amount, is_negative, side, joined, currency, *players
        )

    def _side(self, cell: object) -> str:
        if (side := self._types.get(cached_label(cell))) not in ("debit", "credit"):
            raise ValueError(
                f"{quoted(cell)} is not a known direction; give --type {quoted(cell)}=debit or credit. "
                "--column direction= leaves the column out"
            )
        return side

    def _is_no_transaction(self, number: int, row: list[Any], type: str | None, sides: list[str]) -> bool:
        """A total, a repeat of the header, or a remark."""
        places = self._columns.places
        if (id := row[places["id"]]) is not None and type:
            return isinstance(id, str) and bool(TOTAL.match(id))
        filled = [(n, cell) for n, cell in enumerate(row) if cell is not None]
        if filled[0][0] != places.get("player") and TOTAL.match(str(filled[0][1])):
            return True
        if id is None and any(TOTAL.fullmatch(str(cell)) for n, cell in filled if n != places.get("player")):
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


def _find_header(candidates: Candidates, role: str, layout: Layout) -> tuple[str, int, Columns]:
    required = "a transaction id, a type and an amount"
    found = headers.find(candidates, layout.sheet, lambda row: recognise(row, role, layout.columns), required)
    refuse_other_fields(layout, SYNONYMS)
    if "Transactions" in found:
        found.pop("Exceptions", None)  # It is Croupier's own workbook.
    return headers.only(found, layout.columns, "transactions")
