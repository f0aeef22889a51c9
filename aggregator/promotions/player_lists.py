"""A list of players, as people save or type one: one to a line, with commas, or a column of a table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from aggregator.reconciliation.statement import sheets
from aggregator.reconciliation.statement.sheets import Candidates, Unreadable
from wallet.protocol import wire

MAX_MIB = 32
MOST_PLAYERS = 250_000
MOST_ROWS = 2 * MOST_PLAYERS
EVERY_CELL = "all"

_TOP_ROWS = 30  # in which a heading is looked for
_HEADING = re.compile(r"(player|user|customer|account|member|login)s?(id|name)?s?")
_VAGUE_HEADING = re.compile(r"(id|name)s?")  # only for a table's one column
_TOTAL = re.compile(r"(grand |sub ?)?totals?\b[: ]*([0-9,]+( players)?)?", re.IGNORECASE)
_MARKUP = re.compile(r"sep=.?|```\w*|# .*")
_ROUNDED = re.compile(r"[0-9][.,][0-9]+E\+[0-9]+")
_PADDING = " \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"
_EXACT_BELOW = 10**15  # A spreadsheet keeps 15 digits of a number.
_ADVICE = f"Under “Column”, give the heading or number of the players' column, or “{EVERY_CELL}” for every cell"

Row = tuple[int, list[Any]]  # its number, and its cells


@dataclass(frozen=True)
class Layout:
    """What the user has said about the file."""

    encoding: str = "utf-8-sig"
    sheet: str | None = None
    column: str | None = None  # a heading, a number from 1, or EVERY_CELL


class PlayerList(NamedTuple):
    players: list[str]  # each once, in order
    notes: list[str]  # what was left out, or may be a slip


class _Heading(NamedTuple):
    row: int
    cells: list[Any]
    places: list[int]  # of the cells that could head the players


def read(path: Path, layout: Layout) -> PlayerList:
    """Raises Unreadable."""
    with sheets.opened(path, layout.encoding) as (candidates, line_count):
        if (line_count or 0) > MOST_ROWS:
            raise Unreadable(f"has more than the limit of {MOST_ROWS:,} lines; split it")
        name = _sheet(candidates, layout) if line_count is None else _delimiter(candidates, layout)
        top, left_out = _top(candidates[name]()), Counter[str]()
        heading = _heading(top, layout)
        rows = _filled(candidates[name]())
        if heading:
            cells = _under(heading, top, rows, left_out)
        else:
            cells = _without_heading(rows, layout.column, is_one_row=len(top) == 1)
        players: dict[str, None] = {}
        for number, cell in cells:
            if (player := _player(number, cell)) in players:
                left_out["Repeats of a player"] += 1
            players[player] = None
            if len(players) > MOST_PLAYERS:
                raise Unreadable(f"has more than the limit of {MOST_PLAYERS:,} players; split it")
    if not players:
        raise Unreadable("has no players" + (f" below the heading in row {heading.row}" if heading else ""))
    notes = (
        [f"“{heading.cells[heading.places[0]]}”, in row {heading.row}, was taken as the heading."] if heading else []
    )
    notes += [f"{what}, left out: {count:,}." for what, count in left_out.items()]
    if spaced := [player for player in players if " " in player]:
        notes.append(f"Names with a space in them, each taken as one player: {len(spaced):,}, such as “{spaced[0]}”.")
    return PlayerList(list(players), notes)


def _filled(rows: sheets.Rows) -> Iterator[Row]:
    """With "" for an empty cell, and without the lines that a program has put around the list."""
    for number, row in enumerate(rows, start=1):
        if number > MOST_ROWS:
            raise Unreadable(f"has more than the limit of {MOST_ROWS:,} rows; split it")
        cells = [cell.strip(_PADDING) if isinstance(cell, str) else "" if cell is None else cell for cell in row]
        if _values(cells) and not _MARKUP.fullmatch(str(cells[0])):
            yield number, cells


def _values(cells: Sequence[Any]) -> list[Any]:
    return [cell for cell in cells if cell != ""]


def _top(rows: sheets.Rows) -> list[Row]:
    return list(islice(_filled(rows), _TOP_ROWS))


def _sheet(candidates: Candidates, layout: Layout) -> str:
    if layout.sheet:
        if layout.sheet not in candidates:
            raise Unreadable(f"has no sheet “{layout.sheet}”; it has {', '.join(candidates)}")
        return layout.sheet
    tops = {name: top for name, rows in candidates.items() if (top := _top(rows()))}
    if not tops:
        raise Unreadable("has no players")
    if len(tops) > 1:
        raise Unreadable(f"has several sheets: {', '.join(tops)}. Under “Sheet”, name the one with the players")
    return next(iter(tops))


def _delimiter(candidates: Candidates, layout: Layout) -> str:
    """The one that shows a heading, and then the one that splits the most. A bar may be part of a name."""
    scores = {}
    for name, rows in candidates.items():
        with suppress(Unreadable):  # If none can be read, the reading itself says why.
            top = _top(rows())
            heading = _heading(top, layout)
            if name != "bars" or (heading and len(heading.cells) > 1):
                widths = [len(heading.cells)] if heading else [len(cells) for _, cells in top]
                scores[name] = bool(heading), sum(widths)
    return max(scores, key=scores.__getitem__, default="commas")


def _heading(top: list[Row], layout: Layout) -> _Heading | None:
    def key(cell: object) -> str:
        return re.sub(r"[\W_]", "", str(cell).casefold())

    column = layout.column or ""
    is_named = bool(column) and not column.isdecimal() and column != EVERY_CELL
    for number, cells in top if column != EVERY_CELL else ():
        is_alone = len(_values(cells)) == 1 and number == top[0][0]
        places = [
            place
            for place, cell in enumerate(map(key, cells))
            if (
                cell == key(column)
                if is_named
                else _HEADING.fullmatch(cell) or (is_alone and _VAGUE_HEADING.fullmatch(cell))
            )
        ]
        if places:
            return _Heading(number, cells, [int(column) - 1] if column.isdecimal() else places)
    return None


def _under(heading: _Heading, top: list[Row], rows: Iterator[Row], left_out: Counter[str]) -> Iterator[tuple[int, Any]]:
    place, width = heading.places[0], len(heading.cells)
    if not 0 <= place < width:
        raise Unreadable(f"row {heading.row}: has no column {place + 1}")
    if len(heading.places) > 1:
        names = " or ".join(f"“{heading.cells[place]}”" for place in heading.places)
        raise Unreadable(f"row {heading.row}: the players could be under {names}. {_ADVICE}")
    word, is_a_table = heading.cells[place], len(_values(heading.cells)) > 1
    for number, cells in top:
        # A title has spaces or a label in it. Anything else above the word may be a player, and so may the word.
        if number < heading.row and not is_a_table and not re.search("[ :=]", " ".join(map(str, _values(cells)))):
            raise Unreadable(
                f"row {heading.row}: “{word}” could be a heading or a player. "
                f"Delete the rows above it, or give “{EVERY_CELL}” under “Column”"
            )
    for number, cells in rows:
        if number < heading.row:
            left_out["Rows above the heading"] += 1
        elif cells == heading.cells:
            continue
        elif _values(cells[width:]):
            raise Unreadable(f"row {number}: has more cells than the heading in row {heading.row}")
        elif _TOTAL.fullmatch(str(_values(cells)[0])):
            left_out["Rows of totals"] += 1
        elif _values(cells[place : place + 1]):
            yield number, cells[place]
        else:
            left_out["Rows with no player"] += 1


def _without_heading(rows: Iterator[Row], column: str | None, *, is_one_row: bool) -> Iterator[tuple[int, Any]]:
    place = int(column) - 1 if column and column.isdecimal() else None
    if place is None and column not in (None, EVERY_CELL):
        raise Unreadable(f"has no heading “{column}” in its first {_TOP_ROWS} rows")
    for number, cells in rows:
        if place is not None:
            if not (cells := _values(cells[place : place + 1])):
                raise Unreadable(f"row {number}: has nothing in column {column}")
        elif not column and not is_one_row and (len(_values(cells)) > 1 or ";" in str(cells)):
            shown = wire.storable(", ".join(map(str, _values(cells))), 80)
            raise Unreadable(f"row {number}: “{shown}” could be several players, or one and other facts. {_ADVICE}")
        yield from ((number, cell) for cell in _values(cells))


def _player(number: int, cell: Any) -> str:
    if type(cell) in (int, float) and abs(cell) < _EXACT_BELOW and cell == int(cell):
        return str(int(cell))
    if not isinstance(cell, str) or _ROUNDED.fullmatch(cell):
        raise Unreadable(f"row {number}: a spreadsheet seems to have changed the name {cell}; save the column as text")
    if re.search("[\udc80-\udcff]", cell):
        raise Unreadable(f"row {number}: is in another encoding. Name it under “Encoding”, such as cp1252")
    try:
        return wire.identifier(cell[2:-1] if re.fullmatch('=".*"', cell) else cell)  # ="007" keeps its zeros in Excel.
    except ValueError as error:
        raise Unreadable(f"row {number}: a player's name {error}") from None
