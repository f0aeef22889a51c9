"""Closed months. `aggregator.billing.closing` writes them, and the database lets nobody change one."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.contrib.postgres.fields import ArrayField
from django.db import models

from aggregator.reconciliation.months import Calendar, Cut, LastClosing
from wallet.errors import Code, Refusal
from wallet.models import Operator


class ClosedMonth(models.Model):
    month = models.DateField(primary_key=True)  # its first day
    began_at = models.DateTimeField()  # a little before the closing read the list of operators
    closed_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.month:%Y-%m}"


class OperatorMonth(models.Model):
    """There is one for each operator that existed when the month was closed. Its totals are the daily ones."""

    pk = models.CompositePrimaryKey("operator", "month")
    operator = models.ForeignKey(Operator, models.PROTECT, db_index=False, related_name="+")
    month = models.ForeignKey(ClosedMonth, models.PROTECT, db_column="month", related_name="operators")
    time_zone = models.TextField()
    midnights = ArrayField(models.DateTimeField())  # the start of each day, and the end of the last
    digest = models.TextField()  # as the report has it
    unfinished = models.JSONField()  # a list of `aggregator.billing.closing.Unfinished`


def calendars(zones: Mapping[int, str]) -> dict[int, Calendar]:
    """From each operator's time zone, by its id."""
    last = ClosedMonth.objects.order_by("month").values_list("month", "began_at").last()
    closed: dict[int, dict[date, Cut]] = defaultdict(dict)
    if last:
        rows = OperatorMonth.objects.filter(operator__in=zones, month__lte=last[0]).order_by("month")
        for operator_id, month, zone, midnights in rows.values_list("operator", "month", "time_zone", "midnights"):
            closed[operator_id][month] = Cut(ZoneInfo(zone), midnights)
    closing = LastClosing(*last) if last else None
    return {id: Calendar(ZoneInfo(zone), closed[id], closing) for id, zone in zones.items()}


def ends_of_closed(month: date) -> dict[int, datetime]:
    """When that month ended for each operator that had begun by then, by its id. Raises Refusal if it is not closed."""
    if not ClosedMonth.objects.filter(month=month).exists():
        raise Refusal(Code.INVALID_REQUEST, f"{month:%Y-%m} is not a closed month")
    cuts = OperatorMonth.objects.filter(month=month).order_by("operator")
    return {id: midnights[-1] for id, midnights in cuts.values_list("operator", "midnights")}
