"""Reads a file of rates: CSV, TSV or XLSX, or a ZIP with one CSV in it."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, is_zipfile

from aggregator.billing.rates import cells, layouts
from aggregator.billing.rates.given import GivenRate, Problems
from aggregator.billing.rates.layouts import Long, Wide
from aggregator.reconciliation.statement import headers, sheets
from aggregator.reconciliation.statement.sheets import DELIMITERS, Sheet, Unreadable

MAX_MIB = 16  # also of what a ZIP holds. The ECB's whole history is 2.
MAX_BYTES = MAX_MIB * 1024**2
MOST_RATES = 500_000  # with the gaps. That history has 300,000.

_TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
# The advice that suits a statement, whose columns can be named.
_OTHER_ADVICE = {
    re.compile(r"name it with --column .*"): "the header must have date, currency and rate",
    re.compile(r", or choose with --column .*"): "",
    re.compile(r"name the columns with --column, or the encoding"): "if it is not UTF-8, name its encoding",
}


class RateFile(NamedTuple):
    rates: list[GivenRate]
    notes: list[str]


def read_file(path: Path, encoding: str = "utf-8-sig", sheet: str | None = None) -> RateFile:
    """Raises Unreadable."""
    with _unpacked(path) as table_path, sheets.opened(table_path, encoding) as (candidates, _):
        name, header_row, layout = _header(candidates, sheet)
        is_comma_separated = name == DELIMITERS[","] and not headers.is_workbook(candidates)
        notes = {"Sheets": headers.other_sheets(candidates, name)}
        layout = replace(layout, is_comma_separated=is_comma_separated)
        try:
            layout.check_header()
        except ValueError as error:
            raise Unreadable(f"row {header_row}: {error}") from None
        if isinstance(layout, Wide):
            notes["Columns"] = layout.unread
            _refuse_formulas(layout, header_row, candidates[name])
        table = _gathered(candidates[name](), header_row, layout)
    if not (rates := cells.rates_in(table, usual_mark="." if is_comma_separated else None)):
        raise Unreadable("has no rates")
    return RateFile(rates, [f"{what} that were not read: {', '.join(some)}." for what, some in notes.items() if some])


@contextmanager
def _unpacked(path: Path) -> Iterator[Path]:
    """The file itself, unless it is a ZIP other than a workbook."""
    try:
        if path.is_file() and path.stat().st_size > MAX_BYTES:
            raise Unreadable(f"is over the limit of {MAX_MIB} MiB")
        content = _only_table_in(path) if path.is_file() and (path.suffix == ".zip" or is_zipfile(path)) else None
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror or 'it is damaged'}") from None
    except (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error):
        raise Unreadable("is a ZIP that cannot be opened: it is damaged, or has a password") from None
    if content is None:
        yield path
        return
    with NamedTemporaryFile(prefix="croupier-rates-", suffix=".csv") as file:
        file.write(content)
        file.flush()
        yield Path(file.name)


def _only_table_in(path: Path) -> bytes | None:
    with ZipFile(path) as archive:
        if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
            return None
        tables = [
            member
            for member in archive.infolist()
            if member.filename.lower().endswith(_TEXT_SUFFIXES) and not member.filename.startswith("__MACOSX/")
        ]
        if len(tables) != 1:
            raise Unreadable(f"is a ZIP with {len(tables) or 'no'} CSV files in it, and must have one")
        if tables[0].compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others are unpacked with no bound.
            raise Unreadable("is a ZIP with an unusual compression; unpack it first")
        with archive.open(tables[0]) as file:
            if len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise Unreadable(f"unpacks to more than the limit of {MAX_MIB} MiB")
    return content


def _header(candidates: sheets.Candidates, sheet: str | None) -> tuple[str, int, Long | Wide]:
    try:
        found = headers.find(candidates, sheet, layouts.recognise, "date, currency and rate")
        return headers.only(found, {}, "rates")
    except Unreadable as error:
        cause = str(error)
        for advice, instead in _OTHER_ADVICE.items():
            cause = advice.sub(instead, cause)
        raise Unreadable(cause) from None


def _refuse_formulas(layout: Wide, header_row: int, source: object) -> None:
    uncalculated = source.outline().uncalculated if isinstance(source, Sheet) else {}
    for place in layout.codes:
        if (number := uncalculated.get(place, 0)) > header_row:  # It would read as a gap.
            cause = "has a formula with no result; open the workbook in a spreadsheet, and save it"
            raise Unreadable(f"row {number}, {layout.name(place)}: {cause}")


def _gathered(rows: sheets.Rows, header_row: int, layout: Long | Wide) -> list[cells.Cells]:
    table, problems = list[cells.Cells](), Problems()
    rates_in_a_row = len(layout.codes) if isinstance(layout, Wide) else 1
    for count, (number, row, raw) in enumerate(headers.rows_below(rows, header_row, len(layout.header)), start=1):
        if count * rates_in_a_row > MOST_RATES:
            raise Unreadable(f"has more than the limit of {MOST_RATES:,} rates, with its gaps; split it")
        try:
            if raw != layout.header and not _is_remark(row):
                table += layout.cells(number, row, raw)
        except ValueError as error:
            problems.add(number, error)
    problems.refuse_any()
    return table


def _is_remark(row: list[Any]) -> bool:
    """Such as "Source: our bank", on a line of its own."""
    return row.count(None) == len(row) - 1 and isinstance(row[0], str) and bool(re.match(r"#|[^\W\d]+:? \D", row[0]))
