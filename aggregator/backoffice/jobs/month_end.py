"""The slow parts of month end. The option `step` says which. Each is safe to run twice."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from aggregator.backoffice import audit
from aggregator.backoffice.billing import overview
from aggregator.backoffice.decisions import proposals
from aggregator.backoffice.models import Job, Proposal
from aggregator.billing import closing
from aggregator.billing.document import as_json
from aggregator.reconciliation import months
from wallet.errors import Refusal

Note = Callable[[str, int | None], None]


def run(job: Job, folder: Path, note: Note) -> tuple[dict[str, object], list[Path]]:
    """Raises Refusal."""
    month = months.month(job.options["month"])
    if job.options["step"] == "overview":
        return as_json(overview.work_out(month, note)), []
    if job.options["step"] == "close":
        _close(job, month, note)
    else:
        note("Checking each draft against its preview, and writing its PDF", None)
        proposals.carry_out(job.asked_by, Proposal.objects.get(id=job.options["proposal"]))
    return {}, []


def _close(job: Job, month: date, note: Note) -> None:
    try:
        closing.close(
            month,
            begin=lambda step: note(step[0].upper() + step[1:], None),
            record=lambda: audit.record(job.asked_by, "closed a month", f"{month:%Y-%m}"),
        )
    except Refusal:
        if not overview.is_closed(month):
            raise
