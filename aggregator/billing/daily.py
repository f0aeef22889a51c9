"""Daily totals: kept up by a sweep, and read by invoices and charts.

The ledger is the truth. A reader gets the stored rows, and what has happened since them straight from the ledger.
Closing a month adds it up afresh, so no issued invoice rests on the sweep.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.db import OperationalError, connection
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Least
from django.utils import timezone
from psycopg.errors import LockNotAvailable

from aggregator.archive.models import Part
from aggregator.billing.ledger_sums import COLUMNS, FIGURES, KEY, Span, sums
from aggregator.billing.models import DailyTotal, TotalsWatermark
from aggregator.reconciliation import months, scope
from aggregator.reconciliation.models import calendars
from aggregator.reconciliation.months import DAY, Calendar
from aggregator.reconciliation.report.contents import FINAL_AFTER
from wallet.models import Operator, Transaction

STEP = timedelta(hours=6)  # of the ledger, in one commit
SWEEP_FOR_S = 20

_ADD = f"""
    INSERT INTO billing_dailytotal AS total ({COLUMNS}) {{sums}} ON CONFLICT ({", ".join(KEY)})
    DO UPDATE SET {", ".join(f"{name} = total.{name} + excluded.{name}" for name in FIGURES)}"""
_STORED = f"""
    SELECT {COLUMNS}, category FROM billing_dailytotal
    WHERE day BETWEEN %(first_day)s AND %(last_day)s AND operator_id = ANY (%(wanted_ids)s::int[])
      AND (category IS NOT NULL OR operator_id <> ALL (%(stale_ids)s::int[]))"""


class Position(NamedTuple):
    """How far an operator's totals reach."""

    operator_id: int
    calendar: Calendar
    through: datetime
    is_stale: bool  # Its open days have to be added up from their start, which `through` is.

    def span(self, end: datetime) -> Span:
        return Span(self.operator_id, self.calendar, self.through, end)


class Totals(NamedTuple):
    rows: list[tuple[Any, ...]]
    complete_to: datetime | None  # None if nothing was left out


def query(
    select: str,
    parameters: dict[str, Any],
    first: date,
    last: date,
    operator_ids: Collection[int] | None = None,
    *,
    most_behind: timedelta = timedelta.max,
) -> Totals:
    """Runs a statement that reads from `total`: these days' rows, of which several may have one key.

    They have COLUMNS, and `category` in a closed month. For a page that must be quick, `most_behind` leaves out what
    the sweep lacks of an operator that is further behind than that. Inside a transaction, use a `scope.snapshot`
    unless all the days are closed.
    """
    with nullcontext() if connection.in_atomic_block else scope.snapshot():
        statement, parameters, complete_to = _statement(select, parameters, first, last, operator_ids, most_behind)
        with connection.cursor() as cursor:
            return Totals(cursor.execute(statement, parameters).fetchall(), complete_to)


def stream(
    select: str, parameters: dict[str, Any], first: date, last: date, operator_ids: Collection[int] | None
) -> Iterator[tuple[Any, ...]]:
    """The rows of `query`, a few thousand at a time. Call it in a `scope.snapshot`."""
    statement, parameters, _ = _statement(select, parameters, first, last, operator_ids, timedelta.max)
    return scope.rows(statement, parameters)


def positions(operator_ids: Collection[int] | None = None) -> list[Position]:
    operators = Operator.objects.all() if operator_ids is None else Operator.objects.filter(id__in=operator_ids)
    zones = dict(operators.order_by("id").values_list("id", "time_zone"))
    marks = {mark.operator_id: mark for mark in TotalsWatermark.objects.filter(operator__in=zones)}
    valid = {id: mark.through for id, mark in marks.items() if mark.time_zone == zones[id]}
    began, lately = first_transactions(zones.keys() - valid.keys()), timezone.now() - FINAL_AFTER

    def position(id: int, calendar: Calendar) -> Position:
        if id in valid:
            return Position(id, calendar, valid[id], is_stale=False)
        # A transaction that is earlier than the first one seen may yet be committed.
        return Position(
            id, calendar, calendar.open_from or min(began.get(id, lately), lately) - FINAL_AFTER, is_stale=True
        )

    return [position(id, calendar) for id, calendar in calendars(zones).items()]


def first_transactions(operator_ids: Collection[int]) -> dict[int, datetime]:
    """When each was made, for the operators that have any."""
    # With `=`, the planner would walk the whole primary key for an operator that has none.
    own = Transaction.objects.filter(operator__gte=OuterRef("id"), operator__lte=OuterRef("id"))
    first = own.order_by("operator", "id").values("created_at")[:1]
    archived = Part.objects.filter(operator=OuterRef("id")).order_by("first_at").values("first_at")[:1]
    rows = Operator.objects.filter(id__in=operator_ids).values_list("id", Least(Subquery(first), Subquery(archived)))
    return {id: at for id, at in rows if at}


def catch_up(for_s: float = SWEEP_FOR_S) -> None:
    """Operators that are up to date go first, so one whose totals are being rebuilt delays no other's."""
    until, give_up_at = timezone.now() - FINAL_AFTER, time.monotonic() + for_s
    try:
        while _add_a_step(until) and time.monotonic() < give_up_at:
            pass
    except OperationalError as error:  # Another process is at it, or a month is being closed.
        if not isinstance(error.__cause__, LockNotAvailable):
            raise


@contextmanager
def exclusively(*, wait: bool = True) -> Iterator[None]:
    """A transaction in which nobody else writes totals. Its snapshot is taken once it has the lock."""
    with scope.snapshot(), connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE billing_totalswatermark IN EXCLUSIVE MODE {'' if wait else 'NOWAIT'}")
        yield


def forget_open_days(operator_ids: Iterable[int]) -> None:
    """Call it `exclusively`. The sweep adds them up again."""
    if ids := list(operator_ids):
        DailyTotal.objects.filter(operator__in=ids, category=None).delete()
        TotalsWatermark.objects.filter(operator__in=ids).delete()


def month_spans(month: date, known: Iterable[Position]) -> list[Span]:
    starts = (month, months.following(month))
    return [Span(each.operator_id, each.calendar, *map(each.calendar.start_of, starts)) for each in known]


def _statement(
    select: str,
    parameters: dict[str, Any],
    first: date,
    last: date,
    operator_ids: Collection[int] | None,
    most_behind: timedelta,
) -> tuple[str, dict[str, Any], datetime | None]:
    """With its parameters, and `Totals.complete_to`."""
    now, known = timezone.now(), positions(operator_ids)
    # With a margin, since another machine's clock may be ahead of this one's.
    end = now + FINAL_AFTER
    wanted = [
        Span(id, calendar, max(through, calendar.start_of(first)), min(end, calendar.start_of(last + DAY)))
        for id, calendar, through, _ in known
    ]
    lacking = [span for span in wanted if span.start < span.end]
    source = _STORED
    if recent := [span for span in lacking if now - span.start <= most_behind]:
        statement, of_ledger = sums(recent)
        source, parameters = (
            f"{source} UNION ALL SELECT *, NULL FROM ({statement}) AS recent",
            parameters | of_ledger,
        )
    parameters = parameters | {
        "first_day": first,
        "last_day": last,
        "wanted_ids": [each.operator_id for each in known],
        "stale_ids": [each.operator_id for each in known if each.is_stale],
    }
    complete_to = min((span.start for span in lacking if now - span.start > most_behind), default=None)
    return f"WITH total AS NOT MATERIALIZED ({source}) {select}", parameters, complete_to


def _add_a_step(until: datetime) -> bool:
    """Says whether there is more to do."""
    with exclusively(wait=False):
        groups: dict[datetime, list[Position]] = defaultdict(list)
        for each in positions():
            if each.through < until:
                groups[each.through].append(each)
        if groups:
            # Those that lag go from the furthest behind, and join the others, so that the ledger is read once for all.
            through = max(groups) if max(groups) + STEP >= until else min(groups)
            end = min(through + STEP, until, *(later for later in groups if later > through))
            forget_open_days(each.operator_id for each in groups[through] if each.is_stale)
            _add([each.span(end) for each in groups[through]])
        return bool(groups)


def _add(spans: Sequence[Span]) -> None:
    statement, parameters = sums(spans)
    with connection.cursor() as cursor:
        cursor.execute(_ADD.format(sums=statement), parameters)
    marks = [
        TotalsWatermark(operator_id=id, through=end, time_zone=calendar.zone.key) for id, calendar, _, end in spans
    ]
    TotalsWatermark.objects.bulk_create(
        marks, update_conflicts=True, unique_fields=["operator"], update_fields=["through", "time_zone"]
    )
