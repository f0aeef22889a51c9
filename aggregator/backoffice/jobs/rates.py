"""Stores an uploaded file of exchange rates, unless it has jumps that staff have not confirmed."""

import re
from collections.abc import Callable
from pathlib import Path

from django.db import transaction

from aggregator.backoffice.jobs import files
from aggregator.backoffice.models import Job
from aggregator.backoffice.rates import store_and_record
from aggregator.billing.rates import reading, storing
from aggregator.reconciliation.statement.sheets import Unreadable


def run(job: Job, folder: Path, note: Callable[[str, int | None], None]) -> tuple[dict[str, object], list[Path]]:
    """`confirmed`, among its options, is the digest of the jumps that an earlier job showed."""
    with (upload := folder / f"upload{job.options['suffix']}").open("wb") as file:
        files.fetch(job, files.UPLOAD, file)
    note("Reading the file", None)
    rates, notes = reading.read_file(upload, **job.options["layout"])
    note("Comparing it with the stored rates", None)
    with transaction.atomic():
        found = storing.compare(rates)
        if is_stored := not found.jumps or found.jumps_digest() == job.options["confirmed"]:
            store_and_record(found, job.options["name"], job.asked_by)
    return {
        "digest": None if is_stored else found.jumps_digest(),
        "counts": found.counts,
        "jumps": found.jump_lines(),
        "firsts": found.first_lines(),
        "notes": [*found.replaced_lines(), *notes],
    }, []


def explained(job: Job, error: Unreadable) -> str:
    cause = re.sub(r"--(encoding|sheet)\b", lambda option: f"“{option[1].capitalize()}”", str(error))
    return f"Nothing was changed. {job.options['name']}:\n{cause}"
