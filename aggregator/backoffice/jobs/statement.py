"""Matches an uploaded statement, and finds the transaction behind each difference."""

import csv
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

from django.db.models import Q

from aggregator.backoffice.jobs import files
from aggregator.backoffice.models import Job
from aggregator.reconciliation import cells
from aggregator.reconciliation.scope import Parties
from aggregator.reconciliation.statement import matching, output
from aggregator.reconciliation.statement.differences import Kind
from aggregator.reconciliation.statement.layout import By, Layout
from aggregator.reconciliation.statement.outcome import Match
from aggregator.reconciliation.statement.request import Request
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet.models import Transaction

# The form's name for each of the command's options.
_FIELDS = {
    "by": "A line for each",
    "column": "Columns",
    "type": "Types",
    "status": "Statuses",
    "signs": "Signs",
    "scale": "Scale",
    "decimal": "Decimal mark",
    "encoding": "Encoding",
    "sheet": "Sheet",
    "from": "First day",
    "to": "Last day",
}


def match(job: Job, folder: Path, note: Callable[[str, int | None], None]) -> tuple[dict[str, object], list[Path]]:
    def progress(stage: str, done: int, total: int | None) -> None:
        text = stage + (f": row {done:,}" if done else "") + (f" of {total:,}" if total else "")
        note(text, min(100, 100 * done // total) if total else None)

    options = job.options
    upload, listed = folder / f"upload{options['suffix']}", folder / "differences.csv"
    with upload.open("wb") as binary:
        files.fetch(job, files.UPLOAD, binary)
    parties = Parties.named(options["operator"], options["provider"])
    first, last = (options[end] and date.fromisoformat(options[end]) for end in ("first", "last"))
    tz = None if options.get("own_cut") else ZoneInfo(options["tz"])
    request = Request(parties, Layout(**options["layout"]), first, last, tz)
    shown: list[dict[str, Any]] = []

    def note_first(found: Match) -> None:
        for difference in islice(found.differences, output.SHOWN_DIFFERENCES):
            row = output.row(difference, found) | {"round_id": difference.round_id}
            shown.append(row | {"id": _ledger_id(row, parties)} if found.by is By.TRANSACTION else row)

    with (
        matching.match(upload, request, progress, note_first) as found,
        listed.open("w", encoding="utf-8", newline="") as file,
    ):
        writer = csv.writer(file)
        writer.writerow(output.COLUMNS[found.by])
        for difference in found.differences:
            row = output.row(difference, found)
            writer.writerow(cells.as_text(cell) if isinstance(cell, str) else cell for cell in row.values())
    outcome = output.heading(found) | {"count": found.difference_count, "differences": shown}
    return outcome, [listed] if shown else []


def explained(job: Job, error: Unreadable) -> str:
    cause = re.sub(rf"--({'|'.join(_FIELDS)})\b", lambda option: f"“{_FIELDS[option[1]]}”", str(error))
    return f"{job.options['name']}: {cause}"


def _ledger_id(difference: dict[str, Any], parties: Parties) -> UUID | None:
    if difference["kind"] == Kind.MISSING_IN_LEDGER and not difference["ours"]:
        return None
    name = difference["transaction_id"]
    named = Q(provider_transaction_id=name) if parties.provider else Q(pk__in=[])
    with suppress(ValueError):
        named |= Q(id=UUID(name.strip("'")))
    own = Q(provider=parties.provider) if parties.provider else Q(operator=parties.operator)
    return Transaction.objects.filter(own, named).order_by("created_at").values_list("id", flat=True).last()
