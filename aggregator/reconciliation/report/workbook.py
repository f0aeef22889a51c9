"""The report as an Excel workbook, written a row at a time."""

from datetime import date, datetime
from decimal import Decimal
from functools import cache
from itertools import chain, islice
from typing import Any, BinaryIO
from zoneinfo import ZoneInfo

from xlsxwriter import Workbook

from aggregator.reconciliation.report.contents import NO_ACTIVITY, Report, Row, Section, heading_lines, title

ROWS_IN_A_SHEET = 1_048_576
EXACT_DIGITS = 15  # A spreadsheet keeps no more of a number.
OPTIONS = {"constant_memory": True, "use_zip64": True, "remove_timezone": True}

_WIDTHS = {"date": 12, "currency": 10, "since": 20, "confirmed_at": 20, "player": 24, "kind": 18, "code": 22}
_WIDTHS |= {"line": 8, "game": 28, "converted": 22}
_A4 = 9


def write_xlsx(report: Report, output: BinaryIO) -> None:
    with Workbook(output, OPTIONS) as workbook:
        writer = SheetWriter(workbook, ZoneInfo(report.heading["tz"]))
        front = writer.add_sheet("Summary")
        writer.listing(title("totals"), report.sections["totals"], NO_ACTIVITY)
        exception_count = writer.listing(title("exceptions"), report.sections["exceptions"], "None")
        if rates := report.sections.get("rates"):
            writer.listing(title("rates"), rates, "None")
        if detail := report.sections.get("transactions"):
            writer.listing(title("transactions"), detail, NO_ACTIVITY)
        writer.summary(front, report, exception_count)


class SheetWriter:
    """Amounts stay exact, and text stays text. An invoice's workbook is written with it too."""

    def __init__(self, workbook: Workbook, zone: ZoneInfo) -> None:
        self._workbook, self._zone = workbook, zone
        self.style = cache(lambda **properties: workbook.add_format(properties))

    def summary(self, sheet: Any, report: Report, exception_count: int) -> None:
        sheet.hide_gridlines(2)
        sheet.set_column(0, len(report.sections["summary"].columns), 15)
        sheet.write_string(0, 0, "Reconciliation report", self.style(bold=True, font_size=16))
        at = 2
        for label, text in (*heading_lines(report), ("Exceptions", f"{exception_count:,}")):
            sheet.write_string(at, 0, label, self.style(bold=True))
            sheet.write_string(at, 1, text)
            at += 1
        for name in filter(report.sections.__contains__, ("by_currency", "summary", "converted", "balances")):
            section, if_empty = report.sections[name], "None" if name == "balances" else NO_ACTIVITY
            sheet.write_string(at + 1, 0, title(name), self.style(bold=True, font_size=13))
            at = self.table(sheet, at + 2, section.columns, list(section.rows) or [[if_empty]])

    def listing(self, name: str, section: Section, if_empty: str) -> int:
        """Returns how many rows it has. What one sheet has no room for goes on in the next."""
        rows, number, placeholder = iter(section.rows), 1, [if_empty]
        first: Row | None = next(rows, placeholder)
        count = -1 if first is placeholder else 0
        while first is not None:
            sheet = self.add_sheet(name if number == 1 else f"{name} {number}")
            for n, column in enumerate(section.columns):
                sheet.set_column(n, n, 38 if column.endswith("_id") else _WIDTHS.get(column, 17))
            end = self.table(sheet, 0, section.columns, chain([first], islice(rows, ROWS_IN_A_SHEET - 2)))
            sheet.autofilter(0, 0, end - 1, len(section.columns) - 1)
            sheet.freeze_panes(1, 1)
            sheet.repeat_rows(0)
            first, number, count = next(rows, None), number + 1, count + end - 1
        return count

    def add_sheet(self, name: str) -> Any:
        sheet = self._workbook.add_worksheet(name)
        sheet.set_landscape()
        sheet.set_paper(_A4)
        sheet.fit_to_pages(1, 0)
        return sheet

    def table(self, sheet: Any, top: int, columns: list[str], rows: Any) -> int:
        """Returns the first row below it."""
        header = self.style(
            bold=True, font_color="white", bg_color="#1F3A5F", align="center", valign="vcenter", text_wrap=True
        )
        sheet.set_row(top, 32)
        for n, column in enumerate(columns):
            sheet.write_string(top, n, title(column), header)
        at = top
        for at, row in enumerate(rows, start=top + 1):
            for n, cell in enumerate(row):
                if cell is not None:
                    self.write(sheet, at, n, cell, bold=columns[n] == "ggr")
        return at + 1

    def write(self, sheet: Any, row: int, column: int, cell: object, *, bold: bool) -> None:
        if isinstance(cell, Decimal):
            whole, _, fraction = f"{abs(cell):f}".partition(".")
            if len((whole + fraction.rstrip("0")).lstrip("0")) > EXACT_DIGITS:
                sheet.write_string(row, column, f"{cell:f}", self.style(num_format="@", align="right", bold=bold))
            else:
                pattern = f"#,##0.{'0' * len(fraction)}".rstrip(".")
                sheet.write_number(row, column, cell, self.style(num_format=f"{pattern};[Red]-{pattern}", bold=bold))
        elif isinstance(cell, int):
            sheet.write_number(row, column, cell, self.style(num_format="#,##0"))
        elif isinstance(cell, datetime):
            sheet.write_datetime(row, column, cell.astimezone(self._zone), self.style(num_format="yyyy-mm-dd hh:mm:ss"))
        elif isinstance(cell, date):
            sheet.write_datetime(row, column, cell, self.style(num_format="yyyy-mm-dd", align="left", indent=1))
        else:
            # Formatted as text, it is no formula or number even after someone edits the cell.
            sheet.write_string(row, column, str(cell), self.style(num_format="@", indent=1))
