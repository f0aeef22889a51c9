"""The sweeps: they finish the erasures that nobody is waiting for, and clear old addresses."""

import time
from collections.abc import Iterator
from datetime import timedelta
from subprocess import DEVNULL

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from aggregator.server.background import BackgroundCommands
from wallet.models import Erasure, Session
from wallet.monitoring.alerts import Cause

RETRY_AFTER = timedelta(minutes=1)
OVERDUE_AFTER = timedelta(hours=1)
ERASURES_PER_CHILD = 20
ADDRESSES_PER_COMMIT = 1000
CLEARING_S = 2  # in one sweep

_commands = BackgroundCommands(1)


def command_for(erasures: list[Erasure]) -> list[str]:
    return ["finish_erasure", *(str(erasure.id) for erasure in erasures)]


def start_due() -> None:
    _commands.start(_claim, stdout=DEVNULL)


def alert_causes() -> Iterator[Cause]:
    late = Erasure.objects.filter(finished_at=None, began_at__lt=timezone.now() - OVERDUE_AFTER)
    for code, obstacle in (
        late.order_by("operator_id", "id").distinct("operator_id").values_list("operator__code", "obstacle")
    ):
        cause = obstacle or "its process was cut short. The worker's log may say why"
        yield Cause("erasure_overdue", code, f"An erasure for operator {code} is unfinished after an hour: {cause}")


def clear_old_addresses() -> None:
    if settings.CROUPIER_KEEP_ADDRESSES_DAYS is None:
        return
    before = timezone.now() - timedelta(days=settings.CROUPIER_KEEP_ADDRESSES_DAYS)
    old = Session.objects.filter(ip__isnull=False, created_at__lt=before).order_by("created_at")
    stop_at, count = time.monotonic() + CLEARING_S, ADDRESSES_PER_COMMIT
    while count == ADDRESSES_PER_COMMIT and time.monotonic() < stop_at:
        with transaction.atomic():
            ids = old.select_for_update(skip_locked=True, no_key=True).values_list("id", flat=True)
            count = Session.objects.filter(id__in=list(ids[:ADDRESSES_PER_COMMIT])).update(ip=None)


@transaction.atomic
def _claim() -> list[str] | None:
    now = timezone.now()
    due = Erasure.objects.filter(finished_at=None, next_attempt_at__lte=now).only("id").order_by("next_attempt_at")
    if not (claimed := list(due.select_for_update(skip_locked=True)[:ERASURES_PER_CHILD])):
        return None
    Erasure.objects.filter(id__in=[erasure.id for erasure in claimed]).update(next_attempt_at=now + RETRY_AFTER)
    return command_for(claimed)
