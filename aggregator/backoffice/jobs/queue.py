"""Taking jobs in, and starting them. Leases go by the database's clock."""

from datetime import timedelta
from typing import IO, Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from aggregator.backoffice import audit
from aggregator.backoffice.jobs import files
from aggregator.backoffice.models import Job, Staff
from aggregator.server.background import BackgroundCommands
from wallet.errors import Code, Refusal

AT_ONCE = 2  # in each worker
MOST_UNFINISHED = 5  # for each account
MOST_RUNS = 3
LEASE = timedelta(seconds=30)
KEPT_FOR = timedelta(days=7)

_UNFINISHED = Q(state__in=[Job.State.WAITING, Job.State.RUNNING])

_commands = BackgroundCommands(AT_ONCE)


@transaction.atomic
def add(staff: Staff, kind: Job.Kind, title: str, options: dict[str, Any], upload: IO[bytes] | None = None) -> Job:
    if Job.objects.filter(_UNFINISHED, asked_by=staff).count() >= MOST_UNFINISHED:
        raise Refusal(Code.UNAVAILABLE, f"you have {MOST_UNFINISHED} jobs under way; wait for one to finish")
    asked = {"asked_by": staff, "asked_at": timezone.now(), "operator_id": staff.operator_id}
    job = Job.objects.create(id=uuid4(), kind=kind, title=title, options=options, **asked)
    if upload is not None:
        files.store(job, files.UPLOAD, upload)
    audit.record(staff, "asked for", title)
    return job


def start_due() -> None:
    while _commands.start(_claim):
        pass


def forget_old() -> None:
    Job.objects.filter(asked_at__lt=timezone.now() - KEPT_FOR).delete()


@transaction.atomic
def _claim() -> list[str] | None:
    """The command that runs the next job."""
    due = Job.objects.filter(_UNFINISHED, Q(lease_until=None) | Q(lease_until__lt=Now())).defer("outcome")
    for job in due.order_by("asked_at").select_for_update(skip_locked=True):
        own = Job.objects.filter(id=job.id)
        if job.runs < MOST_RUNS:
            job.runs += 1
            own.update(state=Job.State.RUNNING, runs=job.runs, lease_until=Now() + LEASE, progress="Starting")
            return ["run_job", str(job.id), str(job.runs)]
        own.update(
            state=Job.State.FAILED, progress=f"It was cut short {MOST_RUNS} times. The worker's log may say why."
        )
    return None
