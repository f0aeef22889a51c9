"""The report as JSON, as CSV, and as tables for a terminal. Each is written as it is read."""

import csv
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from itertools import chain, islice
from typing import Any, TextIO

import msgspec
from rich import box
from rich.console import Console
from rich.table import Column, Table

from aggregator.reconciliation import cells
from aggregator.reconciliation.report.contents import NO_ACTIVITY, Report, Row, Section, heading_lines, title
from aggregator.reconciliation.report.detail import Lines

CONVERTED_SECTIONS = ("converted", "rates")
CSV_SECTIONS = (
    *("totals", "summary", "by_currency", "balances", "exceptions", "transactions", "heading"),
    *CONVERTED_SECTIONS,
)
SHOWN_ROWS = 200
_ALWAYS_SHOWN = ("bets", "wins", "ggr")
_SHOWN_OF_LISTS = {
    "exceptions": ["kind", "transaction_id", "round_id", "player", "amount", "currency", "code", "since"],
    "transactions": [
        "transaction_id",
        "provider_transaction_id",
        "operation",
        "state",
        "amount",
        "currency",
        "player",
        "confirmed_at",
    ],
}


def write_json(report: Report, output: TextIO) -> None:
    output.write(_json(report.heading)[:-1])
    for name, section in report.sections.items():
        output.write(f',\n"{name}":')
        write_json_list((dict(zip(section.columns, map(_exact, row), strict=True)) for row in section.rows), output)
    output.write("}\n")


def write_json_list(items: Iterable[object], output: TextIO) -> None:
    output.write("[")
    for number, item in enumerate(items):
        output.write(f"{',' if number else ''}\n{_json(item)}")
    output.write("]")


def write_csv(report: Report, output: TextIO, name: str) -> None:
    section = Section(["name", "value"], heading_lines(report)) if name == "heading" else report.sections[name]
    write_section(section, output, name)


def write_section(section: Section, output: TextIO, name: str) -> None:
    """As CSV, with its header on the first line, so that a program can read it."""
    writer = csv.writer(output)
    writer.writerow(section.columns)
    rows = section.rows.for_csv() if isinstance(section.rows, Lines) else map(_for_csv, section.rows)
    if first := next(rows, None):
        writer.writerows(chain([first], rows))
    elif name in ("totals", "summary", "converted", "transactions"):
        writer.writerow([NO_ACTIVITY, *[""] * (len(section.columns) - 1)])


def write_tables(report: Report, output: TextIO) -> None:
    """Leaves out the columns that hold only zeros, and the end of a long list."""
    console = wide_console(output)
    for label, text in heading_lines(report):
        console.print(f"{label:11}{text}")
    if report.heading["no_activity"]:
        console.print(f"\n{NO_ACTIVITY}.")
    for name in ("by_currency", "summary", "converted", "totals", "balances", "rates", "exceptions", "transactions"):
        section = report.sections.get(name, Section([], []))
        rows = (dict(zip(section.columns, row, strict=True)) for row in section.rows)
        shown = list(islice(rows, SHOWN_ROWS))
        if not shown or (name == "totals" and report.heading["from"] == report.heading["to"]):
            continue
        columns = _SHOWN_OF_LISTS.get(name) or [
            column
            for column in section.columns
            if name == "balances" or column in _ALWAYS_SHOWN or any(row[column] for row in shown)
        ]
        console.print(f"\n{title(name)}", style="bold")
        console.print(table(columns, [[row[column] for column in columns] for row in shown]))
        if more := sum(1 for _ in rows):
            console.print(f"And {more:,} more, which the other formats have.")


def wide_console(output: TextIO) -> Console:
    """A figure is never cut to fit the window, and nothing in a player's name is taken for markup."""
    return Console(file=output, width=2000, markup=False, highlight=False, emoji=False)


def table(columns: list[str], rows: list[list[Any]]) -> Table:
    is_number = [any(isinstance(row[n], int | Decimal) for row in rows) for n in range(len(columns))]
    headers = (
        Column(title(name).replace(" ", "\n", 1) if number else title(name), justify="right" if number else "left")
        for name, number in zip(columns, is_number, strict=True)
    )
    laid_out = Table(*headers, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for row in rows:
        laid_out.add_row(*map(_for_people, row))
    return laid_out


def _for_csv(row: Row) -> list[str]:
    return [cells.as_text(cell) if isinstance(cell, str) else _plain(cell) for cell in row]


def _for_people(cell: object) -> str:
    if isinstance(cell, datetime):
        return f"{cell:%Y-%m-%d %H:%M:%S}Z"
    return f"{cell:,f}" if isinstance(cell, Decimal) else _plain(cell)


def _plain(cell: object) -> str:
    if isinstance(cell, datetime):
        return cell.isoformat().replace("+00:00", "Z")
    return "" if cell is None else str(_exact(cell))


def _exact(cell: object) -> object:
    return f"{cell:f}" if isinstance(cell, Decimal) else cell


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
