"""Runs `archive` daily for the closed months past CROUPIER_KEEP_MONTHS, in a child, and alerts while it fails."""

from collections.abc import Iterator
from datetime import date
from subprocess import DEVNULL

from django.conf import settings
from django.utils import timezone

from aggregator.archive.models import ArchiveRun
from aggregator.reconciliation.models import ClosedMonth
from aggregator.server.background import BackgroundCommands
from wallet import upgrades
from wallet.monitoring.alerts import Cause

_commands = BackgroundCommands(1)


def last_month_due() -> date | None:
    """The latest closed month that is not kept. The present month is, and that many before it."""
    if not (kept := settings.CROUPIER_KEEP_MONTHS):
        return None
    today = timezone.now().date()
    year, month = divmod(12 * today.year + today.month - 1 - kept, 12)
    older = ClosedMonth.objects.filter(month__lt=date(year, month + 1, 1))
    return older.order_by("month").values_list("month", flat=True).last()


def start_due() -> None:
    through = last_month_due()
    if through and ArchiveRun.is_due(through=through) and upgrades.is_finished():
        _commands.start(lambda: ["archive", "--daily"] if ArchiveRun.claim(through=through) else None, stdout=DEVNULL)


def alert_causes() -> Iterator[Cause]:
    if settings.CROUPIER_KEEP_MONTHS and (failure := ArchiveRun.last_failure()):
        yield Cause("archive", "", f"Old data was not archived: {failure}")
