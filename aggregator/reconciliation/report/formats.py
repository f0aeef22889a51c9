import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO

from aggregator.reconciliation.report import contents, text, workbook

FORMATS = ("table", "json", "csv", "xlsx")


def write(report: contents.Report, format: str, section: str, file: BinaryIO) -> None:
    """`section` is the one table that a CSV file holds."""
    if format == "xlsx":
        workbook.write_xlsx(report, file)
        return
    with _as_text(file) as output:
        if format == "csv":
            text.write_csv(report, output, section)
        else:
            (text.write_json if format == "json" else text.write_tables)(report, output)


def write_detail_as_csv(detail: contents.Section, file: BinaryIO) -> None:
    with _as_text(file) as output:
        text.write_section(detail, output, "transactions")


@contextmanager
def _as_text(file: BinaryIO) -> Iterator[TextIO]:
    output = io.TextIOWrapper(file, encoding="utf-8", newline="")
    try:
        yield output
    finally:
        output.detach()
