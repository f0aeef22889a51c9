from collections.abc import Iterator

from django.utils import timezone

from settlement.models import Payout, RoundState, TableRound
from wallet.monitoring.alerts import Cause
from wallet.monitoring.operator_alerts import OVERDUE_AFTER


def causes() -> Iterator[Cause]:
    late = Payout.objects.filter(created_at__lt=timezone.now() - OVERDUE_AFTER)
    waiting = {
        "held": TableRound.objects.filter(state=RoundState.HELD, void_at__isnull=False),
        "abnormal": TableRound.objects.filter(state=RoundState.ABNORMAL, void_at__isnull=False, bets__isnull=False),
        "disputed": TableRound.objects.filter(disputed=True),
        "unpaid": TableRound.objects.filter(id__in=late.values("round")),
    }
    for what, rounds in waiting.items():
        oldest = rounds.order_by("table_id", "id").distinct("table_id")
        for table, key in oldest.values_list("table__entry__code", "key"):
            yield Cause(
                f"{what}_round", table, f"Table {table} has {what} rounds, the first being {key}", round_key=key
            )
