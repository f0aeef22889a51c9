"""The causes of alerts about operators: money that needs staff, late or suspect money, and a wallet that fails."""

from collections.abc import Iterator
from datetime import timedelta
from uuid import UUID

from django.db.models import Min, Q, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from wallet.ids import id_range_at
from wallet.models import Operator, RecentCalls, Transaction
from wallet.models.ledger import ANY_PENDING
from wallet.monitoring.alerts import Cause, is_raised
from wallet.monitoring.counters import RECENT_CALLS, UNANSWERED
from wallet.rules.records import Flag, State

OVERDUE_AFTER = timedelta(minutes=5)
# The alert for a large win or a failed adjustment then clears, so that the next one raises a new alert.
NOTICED_FOR = timedelta(hours=1)
FAILURES_IN_A_ROW = 5
# The first is longer than the longest pause between two attempts, so a dead wallet that is owed money stays failing.
DEAD_FOR, FLAKY_FOR = timedelta(minutes=15), timedelta(minutes=1)
# A win that will be refused if a bet of the same call fails.
_AWAITS_ITS_PLAY = Q(play_bet_ids__len__gt=0, state=State.PENDING, target=None)


def causes() -> Iterator[Cause]:
    yield from _attention()
    # After a maintenance, the wallet has as long as usual to take what it is owed.
    resting = Operator.objects.filter(maintenance_until__gt=timezone.now() - OVERDUE_AFTER)
    excused = set(resting.values_list("code", flat=True))
    yield from (cause for cause in (*_overdue(), *_failing_wallets()) if cause.party not in excused)
    yield from _large_wins()
    yield from _failed_adjustments()


def _attention() -> Iterator[Cause]:
    oldest = Transaction.objects.filter(state=State.ATTENTION).order_by("operator_id", "id").distinct("operator_id")
    for id, party, message in oldest.values_list("id", "operator__code", "message"):
        text = f"Operator {party} has operations that need staff, the first being {id}: {message}"
        yield Cause("attention", party, text, transaction_id=id)


def _overdue() -> Iterator[Cause]:
    late = Transaction.objects.filter(ANY_PENDING, created_at__lt=timezone.now() - OVERDUE_AFTER)
    # Ordering by id would tempt the planner to walk all of an operator's rows.
    for party, id in late.values_list("operator__code").annotate(first=Min(Cast("id", TextField()))):
        text = f"Operator {party} has operations pending for over 5 minutes, the first being {id}"
        yield Cause("overdue", party, text, transaction_id=UUID(id))


def _lately_flagged(flag: Flag) -> QuerySet[Transaction]:
    recent = Transaction.objects.filter(flags__isnull=False, id__gte=id_range_at(timezone.now() - NOTICED_FOR)[0])
    return recent.filter(flags__contains=[flag])


def _large_wins() -> Iterator[Cause]:
    large = _lately_flagged(Flag.LARGE).exclude(state=State.REFUSED).exclude(_AWAITS_ITS_PLAY)
    columns = ("id", "operator__code", "provider__code", "game__code", "amount", "currency")
    latest = large.order_by("operator_id", "-id").distinct("operator_id").values_list(*columns)
    for id, party, provider, game, amount, currency in latest:
        text = (
            f"Operator {party} has a win of {amount:f} {currency} from {provider}, "
            f"which is more than {game} can pay on its round's stakes. The latest such is {id}"
        )
        yield Cause("large_win", party, text, transaction_id=id)


def _failed_adjustments() -> Iterator[Cause]:
    failed = _lately_flagged(Flag.ADJUSTMENT).filter(state__in=[State.REFUSED, State.CANCELLED])
    columns = ("id", "operator__code", "provider__code", "amount", "currency", "code")
    latest = failed.order_by("operator_id", "-id").distinct("operator_id").values_list(*columns)
    for id, party, provider, amount, currency, code in latest:
        text = (
            f"A player of operator {party} has kept {amount:f} {currency} that {provider} tried to take back "
            f"({code}). The latest such adjustment is {id}"
        )
        yield Cause("failed_adjustment", party, text, transaction_id=id)


def _failing_wallets() -> Iterator[Cause]:
    now = timezone.now()
    suspects = RecentCalls.objects.filter(last_at__gt=now - DEAD_FOR, outcomes__contains=UNANSWERED).in_bulk()
    for id, party in Operator.objects.filter(id__in=suspects).values_list("id", "code"):
        calls = suspects[id]
        # It takes half to raise it and a quarter to keep it, so that a wallet on the edge raises one alert.
        enough = RECENT_CALLS // (4 if is_raised("wallet_failing", party) else 2)
        is_flaky = calls.outcomes.count(UNANSWERED) >= enough and calls.last_at > now - FLAKY_FOR
        if is_flaky or calls.outcomes.endswith(UNANSWERED * FAILURES_IN_A_ROW):
            yield Cause("wallet_failing", party, f"The wallet of operator {party} is failing to answer its calls")
