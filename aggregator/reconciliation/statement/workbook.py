"""An XLSX file's sheets, read in bounded memory.

`openpyxl.load_workbook` keeps a cell of any size, and something of every row, so a small file could fill the memory.
Here openpyxl's parsers are called one by one, and the XML is measured on its way to them.
"""

import io
import re
import warnings
from collections.abc import Iterator
from typing import IO, Any, NamedTuple, NoReturn
from xml.etree.ElementTree import iterparse
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import column_index_from_string
from openpyxl.worksheet._reader import DATA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.xml.constants import SHEET_MAIN_NS

MIB = 1024**2
MAX_UNPACKED_BYTES = 2048 * MIB
MAX_WORKBOOK_PART_BYTES = 128 * MIB  # of all that is not a sheet
MAX_SHEET_ROWS = 1_048_576  # the format's own limit
MAX_CELL_CHARACTERS = 32_767  # likewise
MAX_ROW_BYTES = MIB
MAX_COLUMNS = 200
# Of what a part has besides its rows or shared strings, such as styles.
MAX_OTHER_BYTES, MAX_OTHER_ELEMENTS = 8 * MIB, 100_000
# Shared strings stay in memory. A real file's unpack to a few times its size.
MAX_STRINGS_RATIO, STRINGS_ALWAYS_ALLOWED_BYTES, STRING_OVERHEAD_BYTES = 20, 8 * MIB, 48

_STRING_TAG = f"{{{SHEET_MAIN_NS}}}si"
_FILLED_ROW_END = re.compile(rb"</(?:\w{1,9}:)?c></(?:\w{1,9}:)?row>")
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})([0-9]{1,7}):([A-Z]{1,3})([0-9]{1,7})""")
_UNCALCULATED = re.compile(  # A result that is empty text has the type `str`.
    rb'<c r="([A-Z]{1,3})([0-9]{1,7})"(?![^<>]* t="str")[^<>]*><f[ >][^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_ROW_LIMITS = f"the limit of {MAX_CELL_CHARACTERS:,} characters in a cell, or 1 MiB in a row"

# Of styles that it will not keep, and of dates out of range, which reach their column as errors.
warnings.filterwarnings("ignore", module="openpyxl")


class TooLarge(Exception):
    """Names the limit. A damaged file raises whatever it leads openpyxl to."""


class Merged(NamedTuple):
    """Cells that show as one, whose value only the first holds. Rows count from 1, and columns from 0."""

    rows: range
    columns: range


class Outline(NamedTuple):
    least_filled_rows: int
    merged: list[Merged]
    uncalculated: dict[int, int]  # by column, the last row whose formula was saved without its result


class Workbook:
    def __init__(self, file: IO[bytes]) -> None:
        file_bytes = file.seek(0, io.SEEK_END)
        self._archive = archive = _MeasuredArchive(file)
        parts = archive.infolist()
        outside_sheets = sum(part.file_size for part in parts if not part.filename.startswith("xl/worksheets/"))
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES or outside_sheets > MAX_WORKBOOK_PART_BYTES:
            raise TooLarge("unpacks to more than the limit of 2 GiB, or 128 MiB of text")
        self._reader: Any = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        self._reader.archive = archive
        self._reader.read_manifest()
        self._reader.read_workbook()
        apply_stylesheet(archive, self._reader.wb)
        self.sheets: dict[str, str] = {  # each one's part, by its name
            sheet.name: link.target
            for sheet, link in self._reader.parser.find_sheets()
            if "chartsheet" not in link.Type
        }
        archive.item_tag = _STRING_TAG
        archive.max_kept_bytes = max(STRINGS_ALWAYS_ALLOWED_BYTES, MAX_STRINGS_RATIO * file_bytes)
        self._reader.read_strings()
        archive.item_tag, archive.max_kept_bytes = ROW_TAG, None

    def rows(self, part: str) -> Iterator[tuple[Any, ...]]:
        """From row 1, with an empty one for each that the file leaves out."""
        book, count = self._reader.wb, 0
        with self._archive.open(part) as source:
            parser: Any = WorkSheetParser(
                source, self._reader.shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
            )
            for _, element in iterparse(source):
                if element.tag == DATA_TAG:
                    return
                if element.tag != ROW_TAG:
                    continue
                number, cells = parser.parse_row(element)
                element.clear()
                parser.row_dimensions.clear()
                if number <= count:
                    raise ValueError("rows out of order")
                for _ in range(count + 1, min(number, MAX_SHEET_ROWS + 2)):
                    yield ()
                if (count := number) > MAX_SHEET_ROWS:
                    raise ValueError("too many rows")
                yield _values(cells)

    def outline(self, part: str) -> Outline:
        """From the sheet's bytes, which takes a hundredth of the time that parsing them does."""
        filled_rows, merged, uncalculated = 0, list[Merged](), dict[int, int]()
        for text in self._whole_rows(part):
            filled_rows += len(_FILLED_ROW_END.findall(text))
            for left, top, right, bottom in _MERGED.findall(text):
                merged.append(Merged(range(int(top), int(bottom) + 1), range(_place(left), _place(right) + 1)))
            if len(merged) > MAX_OTHER_ELEMENTS:
                raise TooLarge(f"has more merged cells than the limit of {MAX_OTHER_ELEMENTS:,}")
            for letters, number in _UNCALCULATED.findall(text) if b"</f>" in text else ():
                uncalculated[_place(letters)] = int(number)
        return Outline(filled_rows, merged, uncalculated)

    def _whole_rows(self, part: str) -> Iterator[bytes]:
        """The sheet's XML, in pieces that split no row and no tag."""
        rest = b""
        with ZipFile.open(self._archive, part) as source:
            while block := source.read(MIB):
                text = rest + block
                end = max(text.rfind(b"<row "), text.rfind(b"<mergeCell "))
                end = end if end > 0 else text.rfind(b">") + 1
                rest = text[end:][-MAX_ROW_BYTES:]
                yield text[:end]
        yield rest


def _place(letters: bytes) -> int:
    return column_index_from_string(letters.decode()) - 1


def _values(cells: list[dict[str, Any]]) -> tuple[Any, ...]:
    by_column, characters = {}, 0
    for cell in cells:
        if type(value := cell["value"]) is str:
            characters += len(value)
            if len(value) > MAX_CELL_CHARACTERS or characters > MAX_ROW_BYTES:
                raise TooLarge(f"is over {_ROW_LIMITS}")
            value = value.replace("_x005F_", "_")  # openpyxl leaves this escape in a string that is written in place.
        by_column[cell["column"]] = value
    return tuple(map(by_column.get, range(1, min(max(by_column, default=0), MAX_COLUMNS) + 1)))


class _MeasuredArchive(ZipFile):
    item_tag: str | None = None  # the element that the next part's reader takes one at a time
    max_kept_bytes: int | None = None  # of all those together, if the reader keeps them

    def open(self, name: Any, *arguments: Any, **options: Any) -> Any:
        return _MeasuredPart(super().open(name, *arguments, **options), self.item_tag, self.max_kept_bytes)


class _MeasuredPart(io.RawIOBase):
    """Raises TooLarge as soon as what has been read is over a limit."""

    def __init__(self, source: IO[bytes], item_tag: str | None, max_kept_bytes: int | None) -> None:
        self._source, self._max_kept_bytes = source, max_kept_bytes
        self._item_name = item_tag and item_tag.removeprefix("{")
        self._read_bytes = self._item_bytes = self._items = self._other_elements = 0
        self._depth = self._item_start = 0  # within the item that is open, if one is
        self._parser = expat.ParserCreate(namespace_separator="}")
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end
        self._parser.StartDoctypeDeclHandler = self._refuse_doctype

    def readinto(self, buffer: Any) -> int:
        block = self._source.read(len(buffer))
        self._parser.Parse(block)
        self._read_bytes += len(block)
        self._check()
        buffer[: len(block)] = block
        return len(block)

    def close(self) -> None:
        self._source.close()
        super().close()

    def _check(self) -> None:
        open_bytes = self._read_bytes - self._item_start if self._depth else 0
        if open_bytes > MAX_ROW_BYTES:
            raise TooLarge(f"{'is' if self._max_kept_bytes is None else 'has a cell that is'} over {_ROW_LIMITS}")
        # Each item's end tag, and the line break after it, is outside the bytes that are counted as its own.
        other_bytes = self._read_bytes - self._item_bytes - open_bytes - 16 * self._items
        if other_bytes > MAX_OTHER_BYTES or self._other_elements > MAX_OTHER_ELEMENTS:
            raise TooLarge(
                f"has more styles or other markup than the limit of 8 MiB or {MAX_OTHER_ELEMENTS:,} elements"
            )
        if self._max_kept_bytes and self._item_bytes + STRING_OVERHEAD_BYTES * self._items > self._max_kept_bytes:
            raise TooLarge(f"has text that unpacks to more than the limit of {MAX_STRINGS_RATIO} times the file's size")

    def _start(self, name: str, _attributes: object) -> None:
        if self._depth:
            self._depth += 1
        elif name == self._item_name:
            self._depth, self._item_start = 1, self._parser.CurrentByteIndex
        else:
            self._other_elements += 1

    def _end(self, _name: str) -> None:
        if self._depth:
            self._depth -= 1
            if not self._depth:
                self._items += 1
                self._item_bytes += self._parser.CurrentByteIndex - self._item_start

    def _refuse_doctype(self, *_: object) -> NoReturn:
        raise ValueError("no workbook has a DOCTYPE, and its entities could expand past the limits")
