"""The daily totals, as a page reads them: only those that the reader may see, and never much of the ledger."""

from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.utils import timezone

from aggregator.backoffice.access import visible
from aggregator.backoffice.models import Staff
from aggregator.billing import daily
from aggregator.reconciliation import scope
from aggregator.reconciliation.report.contents import FINAL_AFTER
from wallet import replica
from wallet.models import Operator

MOST_BEHIND = FINAL_AFTER + timedelta(seconds=90)  # A sweep that has missed two turns is within it.


def query(
    staff: Staff, select: str, parameters: dict[str, Any], first: date, last: date, operator: str = ""
) -> daily.Totals:
    """As `daily.query`, of one operator if its code is given."""
    operators = visible(staff, Operator).filter(**{"code": operator} if operator else {})
    ids = list(operators.values_list("id", flat=True))

    def add_up() -> daily.Totals:
        with scope.snapshot():
            return daily.query(select, parameters, first, last, ids, most_behind=MOST_BEHIND)

    return replica.read(add_up)


def latest_day(staff: Staff) -> date:
    """Today, for the operator that is furthest east."""
    now, zones = timezone.now(), set(visible(staff, Operator).values_list("time_zone", flat=True))
    return max((now.astimezone(ZoneInfo(zone)).date() for zone in zones), default=now.date())
