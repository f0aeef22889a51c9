"""Adds up turnover and GGR by the hour, a little of the ledger at a time."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from aggregator.backoffice.models import HourOfPlay, Tally
from aggregator.reconciliation.report.totals import between
from aggregator.reconciliation.scope import Parties

HOUR = timedelta(hours=1)
HOURS_KEPT = 24
# A commit to the ledger is cut off well within this.
LAG = timedelta(seconds=10)


def first_hour(now: datetime) -> datetime:
    return _hour_of(now) - (HOURS_KEPT - 1) * HOUR


def catch_up() -> None:
    now = timezone.now()
    Tally.objects.get_or_create(id=1, defaults={"through": first_hour(now)})
    while _add_some(now):
        pass
    HourOfPlay.objects.filter(hour__lt=first_hour(now)).delete()


@transaction.atomic
def _add_some(now: datetime) -> bool:
    """Up to the end of one hour. Says whether there was anything to do."""
    tally = Tally.objects.select_for_update(skip_locked=True).first()
    if tally is None or (start := max(tally.through, first_hour(now))) >= now - LAG:
        return False
    hour = _hour_of(start)
    tally.through = min(hour + HOUR, now - LAG)
    rows = {(row.operator_code, row.currency): row for row in HourOfPlay.objects.filter(hour=hour)}
    for (_, group), figures in between(Parties(), [start, tally.through]).items():
        blank = HourOfPlay(hour=hour, operator_code=group.operator, currency=group.currency, turnover=0, ggr=0)
        row = rows.setdefault((group.operator, group.currency), blank)
        row.turnover, row.ggr = row.turnover + figures.bets, row.ggr + figures.ggr
    HourOfPlay.objects.filter(hour=hour).delete()
    HourOfPlay.objects.bulk_create(rows.values())
    tally.save()
    return True


def _hour_of(moment: datetime) -> datetime:
    return moment.replace(minute=0, second=0, microsecond=0)
