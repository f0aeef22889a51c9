"""The temporary tables in which a statement is laid beside the ledger."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from django.db import connection

from aggregator.reconciliation.months import Calendar
from aggregator.reconciliation.statement.outcome import Match

PROGRESS_EVERY_ROWS = 10_000
PLAYER_SAMPLE_LINES = 1000  # by which one of several player columns is chosen

BOOKED_AT = "coalesce(txn.resolved_at, txn.decided_at, txn.created_at)"
CLOCK_MARGIN = "interval '5 min'"  # by which their clock may differ from ours

# Is told the row that has been read, and then None once they all have.
Progress = Callable[[int | None], None]


def run(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def copy_lines(rows: Iterable[Sequence[Any]], outcome: Match, progress: Progress) -> None:
    """Into the table `line`. Each begins with its row's number."""
    with connection.cursor() as cursor, cursor.copy("COPY line FROM STDIN") as copy:
        for row in rows:
            copy.write_row(row)
            outcome.lines += 1
            if outcome.lines % PROGRESS_EVERY_ROWS == 0:
                progress(row[0])
    progress(None)


def readings_of(times: list[datetime], calendar: Calendar) -> list[datetime | None]:
    """For a line's `time` and `other_time`."""
    readings: list[datetime | None] = [None, None]
    for n, one in enumerate(times):
        readings[n] = (one if one.tzinfo else one.replace(tzinfo=calendar.zone_of(one.date()))).astimezone(UTC)
    return readings
