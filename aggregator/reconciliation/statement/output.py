"""The outcome of a match, for a program and for a person."""

from collections import Counter
from datetime import datetime
from decimal import Decimal
from itertools import islice
from typing import TextIO

import msgspec

from aggregator.reconciliation.report.text import table, wide_console, write_json_list
from aggregator.reconciliation.statement.differences import Difference
from aggregator.reconciliation.statement.layout import By
from aggregator.reconciliation.statement.outcome import Match
from settlement.stakes import in_currency

SHOWN_DIFFERENCES = 1000
UNKNOWN_CURRENCY = "(no currency)"
COLUMNS = {
    By.TRANSACTION: ["kind", "transaction_id", "row", "ours", "theirs", "effect", "time"],
    By.ROUND: ["kind", "round", "player", "row", "ours", "theirs", "effect", "time"],
    By.TOTAL: ["kind", "total", "row", "ours", "theirs", "effect"],
}


def heading(match: Match) -> dict[str, object]:
    period = match.period
    return {
        "matched": match.matched,
        "by": match.by,
        "lines": match.lines,
        "from": period and period.first,
        "to": period and period.last,
        "tz": period and period.zone.key,
        "net": _amounts(match.net),
        "notes": _notes(match),
        "warning": _warning(match),
    }


def write_json(match: Match, output: TextIO) -> None:
    output.write(msgspec.json.encode(heading(match)).decode()[:-1] + ',\n"differences":')
    write_json_list(map(_as_json, match.differences), output)
    output.write("}\n")


def write_text(match: Match, output: TextIO) -> None:
    console = wide_console(output)
    if not match.difference_count:
        console.print("Net difference: none. The statement and the ledger agree.", style="green")
    else:
        console.print("Net difference, as the statement's GGR less the ledger's", style="bold")
        for currency, amount in _amounts(match.net).items():
            console.print(f"  {currency:8}{Decimal(amount):>+20,f}")
        if warning := _warning(match):
            console.print(warning, style="yellow")
        differences = iter(match.differences)
        shown = list(islice(differences, SHOWN_DIFFERENCES))
        console.print()
        console.print(table(COLUMNS[match.by], [list(row(d, match).values()) for d in shown]))
        if rest := Counter(difference.kind for difference in differences):
            kinds = ", ".join(f"{count:,} {kind}" for kind, count in rest.most_common())
            console.print(f"And {kinds}. --format json lists them all.")
    period = match.period
    days = (
        f"{period.first} to {period.last}, {period.zone.key}" if period else "not known, since no line is in the ledger"
    )
    console.print(f"\nPeriod: {days}")
    console.print(f"Lines: {match.lines:,}. Matched: {match.matched:,}. Differences: {match.difference_count:,}.")
    for note in _notes(match):
        console.print(note)


def row(difference: Difference, match: Match) -> dict[str, object]:
    amounts = _amounts({currency: amount for currency, amount in difference.effect.items() if amount})
    effect = ", ".join(f"{Decimal(amount):+,f} {currency}" for currency, amount in amounts.items())
    cells = msgspec.structs.asdict(difference) | {"effect": effect, "time": _local(difference.time, match)}
    cells |= dict.fromkeys(("round", "total"), difference.transaction_id) | {
        "player": (difference.key or {}).get("player")
    }
    return {column: cells[column] for column in COLUMNS[match.by]}


def _as_json(difference: Difference) -> dict[str, object]:
    fields = msgspec.structs.asdict(difference) | {"effect": _amounts(difference.effect)}
    if difference.key is None:
        del fields["key"], fields["round_id"]
    return fields


def _local(moment: datetime | None, match: Match) -> str | None:
    return f"{moment.astimezone(match.zone):%Y-%m-%d %H:%M:%S}" if moment else None


def _warning(match: Match) -> str | None:
    if not match.later_play:
        return None
    return (
        f"Of the {match.by}s missing in the statement, {match.later_play:,} came after its last line, at "
        f"{_local(match.last_line_at, match)} {match.zone.key}. If it was exported then, they are only later play, and "
        "the net difference includes them. Match again with a statement that was exported after the period ended."
    )


def _amounts(by_currency: dict[str, Decimal]) -> dict[str, str]:
    return {code or UNKNOWN_CURRENCY: f"{in_currency(amount, code):f}" for code, amount in sorted(by_currency.items())}


def _notes(match: Match) -> list[str]:
    notes = []
    if match.passed_over:
        rows = ", ".join(map(str, match.first_passed_over))
        more = match.passed_over - len(match.first_passed_over)
        notes.append(
            f"Rows passed over as totals, remarks or ignored types: {rows}" + (f" and {more:,} more." if more else ".")
        )
    if match.other_columns:
        notes.append(f"Columns that were not compared: {', '.join(match.other_columns)}.")
    if match.other_sheets:
        notes.append(f"Sheets that were not read: {', '.join(match.other_sheets)}.")
    if match.outside_period:
        found = "compared with days" if match.by is By.TOTAL else "found by their id"
        notes.append(f"Lines that were {found} outside the period: {match.outside_period:,}.")
    if match.at_another_time:
        notes.append(
            f"Lines whose time is over two days from the ledger's: {match.at_another_time:,}, "
            f"from row {match.first_at_another_time}."
        )
    if match.failed:
        notes.append(f"Lines whose status says that they were not applied: {match.failed:,}.")
    return notes + match.notes
