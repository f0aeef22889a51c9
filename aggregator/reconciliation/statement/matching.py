"""Matches a statement's file against the ledger, as it stood at one moment."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import localcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from aggregator.reconciliation import scope
from aggregator.reconciliation.statement import by_transaction, sheets
from aggregator.reconciliation.statement.headers import NoHeader
from aggregator.reconciliation.statement.layout import By
from aggregator.reconciliation.statement.outcome import Match
from aggregator.reconciliation.statement.reading import Statement
from aggregator.reconciliation.statement.request import Request
from aggregator.reconciliation.statement.sheets import Candidates
from aggregator.reconciliation.statement.staging import Progress
from aggregator.reconciliation.statement.sums import by_round, by_total, columns
from aggregator.reconciliation.statement.sums.reading import SumStatement
from aggregator.reconciliation.statement.table import Table
from wallet.configuration import stored_units


@contextmanager
def match(path: Path, request: Request, report: Callable[[str, int, int | None], None]) -> Iterator[Match]:
    """`report` is told what is being done, how many rows are done, and of how many. Raises Unreadable."""
    with TemporaryFile() as file, localcontext(prec=60):
        outcome = Match(By(request.layout.by), request.calendar, file)
        with sheets.opened(path, request.layout.encoding) as (candidates, rows), scope.snapshot():

            def progress(row: int | None) -> None:
                report("Reading", row, rows) if row else report("Matching", 0, None)

            read = _read_and_compare(candidates, request, outcome, progress)
        outcome.passed_over, outcome.first_passed_over = read.passed_over, read.first_passed_over
        outcome.other_sheets, outcome.other_columns = read.other_sheets, read.other_columns
        yield outcome


def _read_and_compare(candidates: Candidates, request: Request, outcome: Match, progress: Progress) -> Table[Any]:
    if outcome.by is not By.TRANSACTION:
        sums = SumStatement(candidates, request, stored_units())
        (by_round if outcome.by is By.ROUND else by_total).match(sums, request, outcome, progress)
        return sums
    try:
        statement = Statement(candidates, request.role, request.layout, stored_units())
    except NoHeader:
        columns.refuse_sums(candidates, request.role, request.layout)
        raise
    by_transaction.match(statement, request, outcome, progress)
    return statement
