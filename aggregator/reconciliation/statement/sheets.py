"""A statement's file as rows of cells, read a row at a time."""

import csv
import io
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZipFile, is_zipfile

import openpyxl

MAX_BYTES = 2 * 1024**3
MAX_ROWS = 10_000_000
MAX_SHEET_ROWS = 1_048_576  # the format's own limit
MAX_LINE_CHARACTERS = 64 * 1024
MAX_COLUMNS = 200
MAX_WORKBOOK_PART_BYTES = 128 * 1024**2  # of any part but a sheet: those are read into memory whole
DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}

# Of styles that it will not keep, and of dates out of range, which reach their column as errors.
warnings.filterwarnings("ignore", module="openpyxl")

Rows = Iterator[Sequence[Any]]
# The ways in which a file might hold its table, by name: for text its delimiters, and for a workbook its sheets.
Candidates = dict[str, Callable[[], Rows]]


class Unreadable(Exception):
    """Says where in the statement, and what is wrong there."""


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
                with closing(_workbook(file)) as workbook:
                    yield {sheet.title: partial(_sheet_rows, sheet) for sheet in workbook.worksheets}, None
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


def _workbook(file: BinaryIO) -> openpyxl.Workbook:
    try:
        parts = ZipFile(file).infolist()
        in_memory = [part.file_size for part in parts if not part.filename.startswith("xl/worksheets/")]
        if sum(part.file_size for part in parts) <= MAX_BYTES and sum(in_memory) <= MAX_WORKBOOK_PART_BYTES:
            return openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    except Exception:  # openpyxl raises whatever its damaged input leads to.
        raise Unreadable("is not a workbook that can be opened: it is damaged, or has a password") from None
    raise Unreadable("unpacks to more than the limit of 2 GiB, or 128 MiB of text; save it as CSV, or split it")


def _sheet_rows(sheet: Any) -> Rows:
    sheet.reset_dimensions()  # Some programs write them wrongly, and rows beyond them would be dropped.
    count = 0
    try:
        for row in sheet.iter_rows(values_only=True):
            count += 1
            if count > MAX_SHEET_ROWS:
                raise ValueError("too many rows")
            # openpyxl leaves this escape in a string that is written in place.
            yield row and tuple(c.replace("_x005F_", "_") if type(c) is str else c for c in row[:MAX_COLUMNS])
    except Exception:
        raise Unreadable(f"row {count + 1}: the sheet is damaged") from None
