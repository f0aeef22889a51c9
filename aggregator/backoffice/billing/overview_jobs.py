"""The web process also serves bets, so it works out the overview of a small month only. A job does the others."""

from collections.abc import Collection
from datetime import date, timedelta

import msgspec
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from aggregator.backoffice import work
from aggregator.backoffice.billing import overview
from aggregator.backoffice.billing.overview import Overview
from aggregator.backoffice.jobs import queue
from aggregator.backoffice.models import Job, Staff
from aggregator.billing import daily
from aggregator.billing.models import DailyTotal
from aggregator.reconciliation import months
from wallet import upgrades
from wallet.models import Operator, Provider, Transaction

# A small month has no more than these.
MOST_PARTIES = 15
MOST_TOTALS = 5000
MOST_UNFINISHED = 1000
MOST_BEHIND = timedelta(minutes=10)  # of the ledger, that the daily totals lack

OPEN_MONTH_KEPT_FOR = timedelta(minutes=10)


def is_small(month: date) -> bool:
    totals = DailyTotal.objects.filter(day__range=(month, months.last_day(month))).values("day")
    if Operator.objects.count() + Provider.objects.count() > MOST_PARTIES or totals[MOST_TOTALS:].exists():
        return False
    unfinished = (work.counted(Transaction.objects.filter(kind)) for kind in (work.PENDING, work.REFUSED))
    return overview.is_closed(month) or (sum(unfinished) <= MOST_UNFINISHED and not totals_are_behind(month))


def totals_are_behind(month: date, operator_ids: Collection[int] | None = None) -> bool:
    """Whether a draft would have to read much of the ledger."""
    now = timezone.now()
    return any(
        min(now, each.calendar.start_of(months.following(month))) - max(each.through, each.calendar.start_of(month))
        > MOST_BEHIND
        for each in daily.positions(operator_ids)
    )


def stored(month: date) -> Overview | None:
    """What the latest job worked out, unless that is out of date."""
    outcome = _jobs(month).filter(state=Job.State.DONE).values_list("outcome", flat=True).last()
    if outcome is None or outcome["inputs"] != overview.inputs_digest(month):
        return None
    found = msgspec.convert(outcome, Overview)
    return found if overview.is_closed(month) or timezone.now() - found.made_at < OPEN_MONTH_KEPT_FOR else None


def current(staff: Staff, month: date) -> Overview | Job:
    """Or the job that is working it out, or that failed to. Raises Refusal."""
    if is_small(month):
        return overview.work_out(month)
    return _jobs(month).exclude(state=Job.State.DONE).last() or stored(month) or start(staff, month)


@transaction.atomic
def start(staff: Staff, month: date) -> Job:
    """Raises Refusal."""
    upgrades.require_finished()
    _jobs(month).exclude(queue.UNFINISHED).delete()
    options = {"step": "overview", "month": f"{month:%Y-%m}"}
    return _jobs(month).last() or queue.add(staff, Job.Kind.MONTH_END, f"The drafts of {month:%Y-%m}", options)


def _jobs(month: date) -> QuerySet[Job]:
    own = Job.objects.filter(kind=Job.Kind.MONTH_END, options__step="overview", options__month=f"{month:%Y-%m}")
    return own.order_by("asked_at")
