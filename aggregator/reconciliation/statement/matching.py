"""Matches a statement's file against the ledger, as it stood at one moment."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from decimal import localcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from aggregator.archive import reading
from aggregator.reconciliation import scope
from aggregator.reconciliation.statement import by_transaction, sheets
from aggregator.reconciliation.statement.archived import ArchivedParts, Incomplete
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
def match(
    path: Path,
    request: Request,
    report: Callable[[str, int, int | None], None],
    look_closer: Callable[[Match], object] = id,
) -> Iterator[Match]:
    """Raises Unreadable, of the file or of the archive.

    `report` is told what is being done, how many rows are done, and of how many. `look_closer` is given the outcome
    while the ledger, archived rounds included, can still be read as the match saw it.
    """
    archived, provider_id = ArchivedParts(request), request.parties.provider.id if request.parties.provider else None
    with TemporaryFile() as file, localcontext(prec=60):
        with sheets.opened(path, request.layout.encoding) as (candidates, rows):

            def progress(row: int | None) -> None:
                report("Reading", row, rows) if row else report("Matching", 0, None)

            while True:  # Nothing is written to the file until no part is lacking.
                outcome = Match(By(request.layout.by), request.calendar, file)
                with suppress(Incomplete), reading.including(scope.snapshot, archived.ids, provider_id):
                    read = _read_and_compare(candidates, request, outcome, progress, archived)
                    look_closer(outcome)
                    break
        outcome.passed_over, outcome.first_passed_over = read.passed_over, read.first_passed_over
        outcome.other_sheets, outcome.other_columns = read.other_sheets, read.other_columns
        yield outcome


def _read_and_compare(
    candidates: Candidates, request: Request, outcome: Match, progress: Progress, archived: ArchivedParts
) -> Table[Any]:
    if outcome.by is not By.TRANSACTION:
        sums = SumStatement(candidates, request, stored_units())
        (by_round if outcome.by is By.ROUND else by_total).match(sums, request, outcome, progress, archived)
        return sums
    try:
        statement = Statement(candidates, request.role, request.layout, stored_units())
    except NoHeader:
        columns.refuse_sums(candidates, request.role, request.layout)
        raise
    by_transaction.match(statement, request, outcome, progress, archived)
    return statement
