import io
from typing import BinaryIO

from aggregator.reconciliation.report import contents, text, workbook

FORMATS = ("table", "json", "csv", "xlsx")


def write(report: contents.Report, format: str, section: str, file: BinaryIO) -> None:
    """`section` is the one table that a CSV file holds."""
    if format == "xlsx":
        workbook.write_xlsx(report, file)
        return
    output = io.TextIOWrapper(file, encoding="utf-8", newline="")
    try:
        if format == "csv":
            text.write_csv(report, output, section)
        else:
            (text.write_json if format == "json" else text.write_tables)(report, output)
    finally:
        output.detach()
