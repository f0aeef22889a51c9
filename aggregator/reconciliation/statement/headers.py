"""Finds a table's header among a file's delimiters, sheets and title rows. Statements and game lists share this."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from aggregator.reconciliation.statement.sheets import DELIMITERS, Candidates, Rows, Unreadable
from aggregator.reconciliation.statement.values import quoted, word

HEADER_WITHIN_ROWS = 50


class NoHeader(Unreadable):
    """No row has every column that is required."""


@dataclass(frozen=True)
class Header:
    header: Sequence[Any]
    places: dict[str, int]  # by field

    @property
    def lacking(self) -> list[str]:
        """The required fields that it has no column for."""
        raise NotImplementedError

    def name(self, place: int) -> str:
        return f"column {place + 1} ({quoted(self.header[place])})"

    def refuse_rivals(self, matches: Mapping[str, list[int]]) -> None:
        for field, places in matches.items() if not self.lacking else ():
            if len(places) > 1:
                rivals = " and ".join(map(self.name, places[:2]))
                cause = f"could each be the {field}; rename one, or choose with --column {field}=HEADER"
                raise Unreadable(f"{rivals} {cause}")


H = TypeVar("H", bound=Header)


def stems(header: Sequence[Any]) -> list[str]:
    """A column such as `Amount (EUR)` or `Time [UTC]` is known by what comes before the bracket."""
    return [word(re.split(r"[(\[]", str(cell or ""))[0]) for cell in header]


def places_of(header: Sequence[Any], words: list[str], synonyms: Sequence[str], named: str | None) -> list[int]:
    """The columns that the user has named, or else those whose word is the likeliest of the synonyms."""
    if named is not None:
        return [n for n, cell in enumerate(header) if word(cell or "") == word(named) != ""]
    best = next((synonym for synonym in synonyms if synonym in words), None)
    return [n for n, text in enumerate(words) if text == best]


def is_workbook(candidates: Candidates) -> bool:
    return list(candidates) != list(DELIMITERS.values())


def other_sheets(candidates: Candidates, chosen: str) -> list[str]:
    """Those that have something in them."""
    others = candidates.items() if is_workbook(candidates) else ()
    return [quoted(name) for name, rows in others if name != chosen and next(rows(), None) is not None]


def find(
    candidates: Candidates, sheet: str | None, recognise: Callable[[Sequence[Any]], H], required: str
) -> dict[str, tuple[int, H]]:
    """The row number and the header of each candidate that has one. `required` says what a header must have."""
    if sheet is not None:
        if sheet not in candidates:
            raise Unreadable(f"has no sheet {quoted(sheet)}")
        candidates = {sheet: candidates[sheet]}
    found: dict[str, tuple[int, H]] = {}
    nearest: tuple[int, H] | None = None
    trouble: Unreadable | None = None
    for name, rows in candidates.items():
        top: list[Sequence[Any]] = []
        try:
            top.extend(islice(rows(), HEADER_WITHIN_ROWS))
        except Unreadable as error:  # perhaps only because this is the wrong delimiter
            trouble = trouble or error
        for number, row in enumerate(top, start=1):
            columns = recognise(row)
            if not columns.lacking:
                found[name] = (number, columns)
                break
            if len(columns.places) > (len(nearest[1].places) if nearest else 0):
                nearest = (number, columns)
    if found:
        return found
    if nearest:
        number, columns = nearest
        field = columns.lacking[0]
        raise NoHeader(f"row {number}: no column is known to be the {field}; name it with --column {field}=HEADER")
    raise NoHeader(
        str(trouble)
        if trouble
        else f"none of its first {HEADER_WITHIN_ROWS} rows is a header with {required}; "
        "name the columns with --column, or the encoding with --encoding"
    )


def only(found: dict[str, tuple[int, H]], named: Mapping[str, str], contents: str) -> tuple[str, int, H]:
    """There must be one, with every column that the user has named."""
    if len(found) > 1:
        raise Unreadable(f"has {contents} on the sheets {', '.join(map(quoted, found))}; choose one with --sheet")
    [(name, (number, columns))] = found.items()
    if unmet := [field for field, header in named.items() if header and field not in columns.places]:
        raise Unreadable(f"row {number}: has no column {quoted(named[unmet[0]])}")
    return name, number, columns


def rows_below(rows: Rows, header_row: int, width: int) -> Iterator[tuple[int, list[Any], Sequence[Any]]]:
    """Of each row that is not empty: its number, its cells trimmed and with None for an empty one, and as they were."""
    for number, raw in enumerate(islice(rows, header_row, None), start=header_row + 1):
        if not raw:
            continue
        if isinstance(raw, list):  # of a CSV file, so all are text
            if not any(row := [cell or None for cell in map(str.strip, raw)]):
                continue
            if any(row[width:]):
                raise too_many_cells(number)
        else:
            row = [(cell.strip() or None) if isinstance(cell, str) else cell for cell in raw]
            if row.count(None) == len(row):
                continue
        row += [None] * (width - len(row))
        yield number, row, raw


def too_many_cells(number: int) -> Unreadable:
    return Unreadable(f"row {number}: has more cells than the header; a value with the delimiter in it needs quotes")
