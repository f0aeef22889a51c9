"""Taking jobs in, and starting them. Leases go by the database's clock."""

from contextlib import closing, suppress
from datetime import timedelta
from subprocess import Popen, TimeoutExpired
from typing import IO, Any, cast
from uuid import uuid4

from django.db import DatabaseError, connection, transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from aggregator.backoffice import audit
from aggregator.backoffice.jobs import files
from aggregator.backoffice.models import Job, Staff
from aggregator.server.background import BackgroundCommands
from wallet import database
from wallet.errors import Code, Refusal

AT_ONCE = 2  # in each worker
MOST_UNFINISHED = 5  # for each account
MOST_RUNS = 3
LEASE = timedelta(seconds=30)
RENEWALS_PER_LEASE = 6
KEPT_FOR = timedelta(days=7)

UNFINISHED = Q(state__in=[Job.State.WAITING, Job.State.RUNNING])

_commands = BackgroundCommands(AT_ONCE)


class Stopped(Exception):
    """A run has found that its job has ended, or that a later run has taken it over."""


@transaction.atomic
def add(
    staff: Staff, kind: Job.Kind, title: str, options: dict[str, Any], upload: IO[bytes] | Job | None = None
) -> Job:
    """`upload` may be an earlier job, whose file is then used again."""
    if Job.objects.filter(UNFINISHED, asked_by=staff).count() >= MOST_UNFINISHED:
        raise Refusal(Code.UNAVAILABLE, f"you have {MOST_UNFINISHED} jobs under way; wait for one to finish")
    asked = {"asked_by": staff, "asked_at": timezone.now(), "operator_id": staff.operator_id}
    job = Job.objects.create(id=uuid4(), kind=kind, title=title, options=options, **asked)
    if isinstance(upload, Job):
        files.copy_upload(upload, job)
    elif upload is not None:
        files.store(job, files.UPLOAD, upload)
    audit.record(staff, "asked for", title)
    return job


def start_due() -> None:
    while _commands.start(_claim, attend=_renew_lease):
        pass


def this_run(id: str, number: int) -> QuerySet[Job]:
    """Empty once the job has ended, or a later run has taken it over."""
    return Job.objects.filter(id=id, runs=number, state=Job.State.RUNNING)


def forget_old() -> None:
    Job.objects.filter(asked_at__lt=timezone.now() - KEPT_FOR).delete()


def _renew_lease(child: Popen[bytes]) -> None:
    """The worker does this, since on a busy machine its low-priority child may take minutes even to start."""
    *_, id, number = cast(list[str], child.args)
    database.use_own_connection()
    while True:
        with suppress(TimeoutExpired):
            child.wait(LEASE.total_seconds() / RENEWALS_PER_LEASE)
            return
        with suppress(DatabaseError), closing(connection):
            this_run(id, int(number)).update(lease_until=Now() + LEASE)


@transaction.atomic
def _claim() -> list[str] | None:
    """The command that runs the next job."""
    due = Job.objects.filter(UNFINISHED, Q(lease_until=None) | Q(lease_until__lt=Now())).defer("outcome")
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
