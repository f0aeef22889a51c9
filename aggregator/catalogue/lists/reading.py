"""Reads a game list from a CSV, XLSX or JSON file, or from a provider's answer."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from aggregator.catalogue.lists import columns
from aggregator.catalogue.lists.columns import Columns
from aggregator.catalogue.lists.games import GameList, Gatherer
from aggregator.catalogue.lists.values import Nested
from aggregator.providers import game_lists
from aggregator.providers.game_lists import MAX_BYTES, MAX_MIB, MOST_GAMES, TOO_MANY_GAMES, Entry
from aggregator.reconciliation.statement import headers, sheets
from aggregator.reconciliation.statement.sheets import Rows, Sheet, Unreadable
from aggregator.reconciliation.statement.values import quoted, word
from aggregator.reconciliation.statement.workbook import MAX_COLUMNS, Merged
from wallet.errors import Refusal

MOST_ROWS = MOST_GAMES + 1000  # with its titles and remarks
PROGRESS_EVERY_ROWS = 1000

Progress = Callable[[int], None]  # how many rows have been read

_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[{\]])')
_TOTAL = re.compile(r"(grand |sub ?)?totals?( games)?:?( [0-9,]+( games)?)?", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    """What the user has said about the file."""

    encoding: str = "utf-8-sig"
    sheet: str | None = None
    columns: Sequence[Sequence[str]] = field(default_factory=list)  # each a field, or `ignore`, and a header

    @property
    def named(self) -> dict[str, str]:
        return {name: header for name, header in self.columns if name != columns.IGNORE}

    def recognise(self, header: Sequence[Any], *, are_keys: bool = False) -> Columns:
        ignored = [text for name, text in self.columns if name == columns.IGNORE]
        return columns.recognise(header, self.named, ignored, are_keys=are_keys)


def read_file(path: Path, layout: Layout, units: Mapping[str, str], progress: Progress = lambda _: None) -> GameList:
    """Raises Unreadable."""
    with _gathering(units) as gatherer:
        try:
            if path.is_file() and path.stat().st_size > MAX_BYTES:
                raise Unreadable(f"is over the limit of {MAX_MIB} MiB")
            document = _json_in(path, layout.encoding) if path.is_file() else None
        except OSError as error:
            raise Unreadable(f"cannot be read: {error.strerror}") from None
        if document is None:
            _gather_table(gatherer, path, layout, progress)
        else:
            _gather_entries(gatherer, game_lists.entries(document), layout)
    return gatherer.finish()


def read_entries(entries: Iterable[Entry | None], units: Mapping[str, str]) -> GameList:
    """Raises Unreadable."""
    with _gathering(units) as gatherer:
        _gather_entries(gatherer, entries, Layout())
    return gatherer.finish()


@contextmanager
def _gathering(units: Mapping[str, str]) -> Iterator[Gatherer]:
    """A problem that ends the reading is told after those that came before it."""
    gatherer = Gatherer(units)
    try:
        yield gatherer
    except (Unreadable, Refusal) as error:
        gatherer.problems.refuse(str(error))


def _json_in(path: Path, encoding: str) -> bytes | None:
    """In UTF-8. None if the file is not JSON."""
    try:
        with path.open(encoding=encoding, errors="replace") as file:
            if not (_JSON.match(file.read(1024)) or path.suffix.lower() == ".json"):
                return None
        return path.read_bytes() if encoding == "utf-8-sig" else path.read_text(encoding).encode()
    except UnicodeError:
        raise Unreadable(f"is not text in {encoding}; name its encoding, as in --encoding utf-8") from None


def _gather_entries(gatherer: Gatherer, entries: Iterable[Entry | None], layout: Layout) -> None:
    recognise = lru_cache(maxsize=256)(partial(layout.recognise, are_keys=True))
    unmet = {name: header for name, header in layout.named.items() if header}
    for number, entry in enumerate(entries, start=1):
        if entry is None:
            continue
        stated = {key: _as_cell(value) for key, value in entry.items() if value is not None}
        if len(stated) > MAX_COLUMNS:
            raise Unreadable(f"game {number}: has more than the limit of {MAX_COLUMNS} keys")
        keys = recognise(tuple(stated))
        unmet = {name: header for name, header in unmet.items() if name not in keys.places}
        if keys.lacking:
            gatherer.problems.add(f"game {number}: has no id; name its key with --column id=KEY")
        else:
            gatherer.add(f"game {number}", keys, list(stated.values()))
    for header in unmet.values():
        gatherer.problems.add(f"has no key {quoted(header)}")


def _as_cell(value: object) -> object:
    if isinstance(value, str | bool):
        return value
    if isinstance(value, int | Decimal):
        return str(value)
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        return "\n".join(value)
    return Nested(msgspec.json.encode(value).decode())


def _gather_table(gatherer: Gatherer, path: Path, layout: Layout, progress: Progress) -> None:
    with sheets.opened(path, layout.encoding) as (candidates, line_count):
        found = headers.find(candidates, layout.sheet, layout.recognise, "a game id")
        if not headers.is_workbook(candidates):  # One column is enough, so the wrong delimiter may seem to do too.
            best = max(found, key=lambda name: (len(found[name][1].places), len(found[name][1].header)))
            found = {best: found[best]}
        name, header_row, header = headers.only(found, layout.named, "games")
        source, width = candidates[name], len(header.header)
        if isinstance(source, Sheet):
            outline = source.outline()
            for place in header.places.values():
                if (number := outline.uncalculated.get(place, 0)) > header_row:  # It would read as empty.
                    cause = "has a formula with no result; open the workbook in a spreadsheet, and save it"
                    gatherer.problems.add(f"row {number}, {header.name(place)}: {cause}")
            row_count, rows = outline.least_filled_rows, _unmerged(source(), outline.merged, header_row)
        else:
            counted = headers.rows_below(source(), header_row, width) if (line_count or 0) > MOST_ROWS else ()
            row_count, rows = sum(1 for _ in islice(counted, MOST_ROWS + 1)), source()
        if row_count > MOST_ROWS:
            raise Unreadable(TOO_MANY_GAMES)
        gatherer.note_header(header)
        _gather_rows(gatherer, headers.rows_below(rows, header_row, width), header, layout, progress)
        if others := headers.other_sheets(candidates, name):
            gatherer.list.notes.append(f"Sheets that were not read: {', '.join(others)}.")


def _gather_rows(
    gatherer: Gatherer,
    rows: Iterable[tuple[int, list[Any], Sequence[Any]]],
    header: Columns,
    layout: Layout,
    progress: Progress,
) -> None:
    width, id_place = len(header.header), header.places["id"]
    id_header = word(header.header[id_place])
    first_of_length: dict[int, int] = {}  # of the rows of a text file, by their number of cells
    for count, (number, row, raw) in enumerate(rows, start=1):
        if count > MOST_ROWS:
            raise Unreadable(TOO_MANY_GAMES)
        if count % PROGRESS_EVERY_ROWS == 0:
            progress(number)
        if isinstance(row[id_place], str) and word(row[id_place]) in (id_header, *columns.SYNONYMS["id"][:4]):
            if layout.recognise(row).places != header.places:
                raise Unreadable(f"row {number}: is a second header, with other columns; a list must have one")
        elif _is_remark(row, id_place, width):
            gatherer.list.remarks[str(row[0])[:200]] = number
        elif isinstance(raw, list):
            first_of_length.setdefault(len(raw), number)
            gatherer.add(f"row {number}", header, row[: len(raw)])  # A line that was cut short clears nothing.
        else:
            gatherer.add(f"row {number}", header, row)
    # A bare comma in "US,FR" pushes the row's last cell out, and that may be an empty one.
    if first_of_length and max(first_of_length) > max(width, min(first_of_length)):
        raise headers.too_many_cells(first_of_length[max(first_of_length)])


def _is_remark(row: list[Any], id_place: int, width: int) -> bool:
    if not isinstance(row[0], str):
        return False
    if _TOTAL.fullmatch(row[0]) and (id_place == 0 or row[id_place] is None or row[0].endswith(":")):
        return True
    is_alone = row.count(None) == len(row) - 1
    return is_alone and (not word(row[0]) or (" " in row[0] and width > (1 if id_place == 0 else 2)))


def _unmerged(rows: Rows, merged: list[Merged], header_row: int) -> Rows:
    """Gives each game the value of a cell that it shares with the rows above. Read as empty, it could lift a block."""
    starting: dict[int, list[Merged]] = {}
    for block in merged:
        if len(block.rows) > 1 and block.rows.start > header_row and block.columns.start < MAX_COLUMNS:
            starting.setdefault(block.rows.start, []).append(block)
    shared: dict[int, tuple[range, Any]] = {}  # by column
    for number, row in enumerate(rows, start=1):
        for block in starting.get(number, ()):
            if (place := block.columns.start) < len(row):
                shared[place] = (block.rows, row[place])
        shared = {place: held for place, held in shared.items() if number in held[0]}
        if shared and any(cell is not None for cell in row):
            cells = dict(enumerate(row)) | {place: value for place, (_, value) in shared.items()}
            yield tuple(map(cells.get, range(max(cells) + 1)))
        else:
            yield row
