"""A statement's file as rows of cells, read a row at a time."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
from xml.parsers import expat
from zipfile import is_zipfile

from aggregator.reconciliation.statement.workbook import Outline, TooLarge, Workbook

MAX_BYTES = 2 * 1024**3
MAX_ROWS = 10_000_000
MAX_LINE_CHARACTERS = 64 * 1024
DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
OUT_OF_MEMORY = "there is not enough memory to read it; allow the process more, or split the file"

Rows = Iterator[Sequence[Any]]
# The ways in which a file might hold its table, by name: for text its delimiters, and for a workbook its sheets.
Candidates = dict[str, Callable[[], Rows]]


class Unreadable(Exception):
    """Says where in the file, and what is wrong there."""


@dataclass(frozen=True)
class Sheet:
    """A workbook's candidate."""

    book: Workbook
    part: str

    def __call__(self) -> Rows:
        return _sheet_rows(self.book, self.part)

    def outline(self) -> Outline:
        try:
            return self.book.outline(self.part)
        except Exception as error:
            raise Unreadable(_limit_met(error) or "the sheet is damaged") from None


@contextmanager
def opened(path: Path, encoding: str) -> Iterator[tuple[Candidates, int | None]]:
    """Also gives the number of rows, if that is known."""
    try:
        if not path.is_file():
            raise Unreadable("is not a file" if path.exists() else "there is no such file")
        if path.stat().st_size > MAX_BYTES:
            raise Unreadable("is over the limit of 2 GiB; split it by period")
        if path.suffix.lower() in (".xls", ".ods", ".numbers", ".pdf"):
            raise Unreadable(f"is a {path.suffix} file; save it as XLSX or CSV")
        with path.open("rb") as file:
            if path.suffix.lower() == ".xlsx" or is_zipfile(file):
                book = _workbook(file)
                yield {name: Sheet(book, part) for name, part in book.sheets.items()}, None
            else:
                count = _count_lines(file)
                yield {name: partial(_text_rows, path, encoding, mark) for mark, name in DELIMITERS.items()}, count
    except OSError as error:
        raise Unreadable(f"cannot be read: {error.strerror}") from None


def _count_lines(file: BinaryIO) -> int:
    file.seek(0)
    feeds = returns = 0
    for block in iter(partial(file.read, 1024 * 1024), b""):
        feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
        if max(feeds, returns) > MAX_ROWS:
            raise Unreadable(f"has more than the limit of {MAX_ROWS:,} lines; split it by period")
    return max(feeds, returns)


def _text_rows(path: Path, encoding: str, delimiter: str) -> Rows:
    def bounded(file: io.TextIOWrapper) -> Iterator[str]:
        while line := file.readline(MAX_LINE_CHARACTERS):
            if len(line) + sum(map(len, lines_of_row)) >= MAX_LINE_CHARACTERS:
                raise Unreadable(f"row {count + 1}: is longer than the limit of 64 KiB, or has a stray quotation mark")
            if not count and "\0" in line:
                raise UnicodeError
            lines_of_row.append(line)
            yield line
        lines_of_row.append("")  # The reader asks for more only if the file ends inside quotation marks.

    count, lines_of_row = 0, list[str]()
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    # A byte that is not in the encoding gets through as a surrogate, and is refused by the column that holds it.
    with path.open(encoding=encoding, errors="surrogateescape", newline="") as file:
        try:
            for row in read(bounded(file)):
                if len(lines_of_row) > 1:  # A stray quotation mark must not swallow the rows below it.
                    next(read(lines_of_row, strict=True))
                lines_of_row.clear()
                count += 1
                yield row
        except csv.Error as error:
            raise Unreadable(f"row {count + 1}: has a quotation mark out of place ({error})") from None
        except UnicodeError:
            raise Unreadable(
                f"is not text in {encoding.removesuffix('-sig')}; name its encoding, as in --encoding utf-16"
            ) from None


def _workbook(file: BinaryIO) -> Workbook:
    try:
        return Workbook(file)
    except Exception as error:
        damaged = "is not a workbook that can be opened: it is damaged, or has a password"
        raise Unreadable(_limit_met(error) or damaged) from None


def _sheet_rows(book: Workbook, part: str) -> Rows:
    count = 0
    try:
        for row in book.rows(part):
            count += 1
            yield row
    except Exception as error:
        raise Unreadable(f"row {count + 1}: {_limit_met(error) or 'the sheet is damaged'}") from None


def _limit_met(error: Exception) -> str | None:
    """None for any other error: openpyxl raises whatever its damaged input leads to."""
    if isinstance(error, TooLarge):
        return f"{error}; save it as CSV, or split it"
    is_parser_out_of_memory = getattr(error, "code", None) == expat.errors.codes[expat.errors.XML_ERROR_NO_MEMORY]
    return OUT_OF_MEMORY if isinstance(error, MemoryError) or is_parser_out_of_memory else None
