"""The kinds of work that wait for staff. The home page counts them and the lists show them, by the same conditions."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from aggregator.backoffice import prefixes
from aggregator.backoffice.access import visible
from aggregator.backoffice.models import Dispute, Staff
from aggregator.reconciliation.report.exceptions import STALE_AFTER
from settlement.models import LIVE, Payout, RoundState, TableRound
from wallet.errors import Code
from wallet.ids import id_range_at
from wallet.models import Game, Operator, Player, Provider, Round, Transaction
from wallet.monitoring.alerts import Cause
from wallet.rules.controls import GRANT_ALREADY_PAID, WIN_HELD
from wallet.rules.records import Flag, Operation, State

MOST_COUNTED = 10_000

# Each is written as its partial index is.
TABLE_ROUNDS = {
    "disputed": Q(disputed=True),
    "held": Q(state=RoundState.HELD, void_at__isnull=False),
    "abnormal": Q(state=RoundState.ABNORMAL, void_at__isnull=False),
    "flagged": Q(flagged=True),
}
ANY_TABLE_ROUND = Q(*TABLE_ROUNDS.values(), _connector=Q.OR)
REFUSED = Q(state=State.ATTENTION)
HOLDS = (WIN_HELD, GRANT_ALREADY_PAID)
HELD_WINS = REFUSED & Q(attempts=0, code__in=HOLDS)
HELD_FOR = {"held": HELD_WINS & Q(code=WIN_HELD), "may_pay_twice": HELD_WINS & Q(code=GRANT_ALREADY_PAID)}
PENDING = Q(state=State.PENDING) & ~Q(operation=Operation.BET)
OPEN_STATES = (State.PENDING, State.ATTENTION)
DISPUTED_ROUNDS = Q(dispute__isnull=False)
NEW_GAMES = Q(disabled_as=Game.DisabledAs.NEW)


def counted(rows: QuerySet[Any]) -> int:
    """Counting millions would take seconds, and nobody pages through so many."""
    return rows.order_by().values("pk")[:MOST_COUNTED].count()


def players_named(staff: Staff, text: str) -> list[str]:
    return prefixes.beginning_with(text, visible(staff, Player), "name", staff.operator_id)


def newest_of_players(rounds: QuerySet[Round], names: list[str]) -> QuerySet[Round]:
    """With an equality, the planner may walk the primary key backwards for a player who has long gone."""
    theirs = Q(player__range=names * 2) if len(names) == 1 else Q(player__in=names)
    return rounds.filter(theirs).order_by("-player", "-id")


def with_rounds(txns: QuerySet[Transaction]) -> QuerySet[Transaction]:
    """Fetched after the page is chosen. A join would be made for every candidate row."""
    return txns.prefetch_related("round", "target", *parties("operator", "provider"), "game")


def unfinished(txns: QuerySet[Transaction], dealt: TableRound | None) -> dict[str, int]:
    """How many of these operations are open in each way, and whether the table round has more to record."""
    owed = txns.filter(state__in=OPEN_STATES).exclude(operation=Operation.BET)
    ways = {
        "pending": PENDING,
        "refused": REFUSED & Q(attempts__gt=0),
        "never_sent": REFUSED & Q(attempts=0) & ~Q(code__in=HOLDS),
        **HELD_FOR,
    }
    counts = owed.aggregate(**{name: Count("id", filter=condition) for name, condition in ways.items()})
    return counts | {"paying_out": bool(dealt and Payout.objects.filter(round=dealt).exists())}


def operation_name(txn: Transaction) -> str:
    """A rollback of a bet and one of a win move money in opposite ways. An adjustment is a bet only to a wallet."""
    if Flag.ADJUSTMENT in (txn.flags or ()):
        return "adjustment"
    undone = txn.target.operation if txn.operation == Operation.ROLLBACK and txn.target else None
    return f"{undone} rollback" if undone in (Operation.BET, Operation.WIN) else txn.operation


def with_doubts(txns: QuerySet[Transaction]) -> QuerySet[Transaction]:
    """Whether a refused operation may have been paid all the same, under its own id or one that it reissues."""
    rollbacks = Transaction.objects.filter(
        root=Coalesce(OuterRef("root"), OuterRef("id")), target=OuterRef("id"), operation=Operation.ROLLBACK
    )
    tries = Transaction.objects.filter(
        **{name: OuterRef(name) for name in ("round", "operation", "position")},
        state__in=[State.ATTENTION, State.RESOLVED],
    ).filter(~Exists(rollbacks.filter(state=State.CONFIRMED)))
    return txns.annotate(
        was_duplicate=Exists(tries.filter(code=Code.DUPLICATE_TRANSACTION)),
        was_unanswered=Exists(tries.filter(attempts__gt=1)),
        has_rollback=Exists(rollbacks),
    )


def parties(*roles: str) -> list[Any]:
    """To prefetch, without decrypting their secrets."""
    models: dict[str, Any] = {"operator": Operator, "provider": Provider}
    return [Prefetch(role, models[role.rpartition("__")[2]].objects.only("code")) for role in roles]


def marks_of(round: TableRound) -> list[str]:
    """Why it waits for staff."""
    is_stuck = round.state in (RoundState.HELD, RoundState.ABNORMAL)
    return [
        word
        for word, holds in {round.state: is_stuck, "disputed": round.disputed, "flagged": round.flagged}.items()
        if holds
    ]


def needs_ruling(round: TableRound) -> bool:
    return bool(marks_of(round))


def stale_rounds(now: datetime) -> Q:
    """Providers' rounds in which money moved, and that were never closed."""
    moved = Transaction.objects.filter(
        round=OuterRef("id"), state=State.CONFIRMED, operation__in=[Operation.BET, Operation.WIN]
    )
    live = Provider.objects.filter(code=LIVE).values("id")
    is_old = Q(created_at__lte=now - STALE_AFTER, id__lt=id_range_at(now - STALE_AFTER)[1])
    return Q(Exists(moved), is_old, closed_at=None) & ~Q(provider__in=live)


def is_stale(round: Round) -> bool:
    return Round.objects.filter(stale_rounds(timezone.now()), id=round.id).exists()


def was_held(txn: Transaction) -> bool:
    """A wallet may use the same code for a refusal of its own."""
    return txn.code in HOLDS and not txn.attempts


def may_pay_twice(txn: Transaction) -> bool:
    return was_held(txn) and txn.code == GRANT_ALREADY_PAID


def has_refundable_held_win(round: Round) -> bool:
    """A refund leaves any other win that has no bet."""
    return round.transactions.filter(HELD_WINS, Q(target__isnull=False) | Q(code=GRANT_ALREADY_PAID)).exists()


def is_disputed(round: Round) -> bool:
    return Dispute.objects.filter(round=round).exists()


def alert_causes() -> Iterator[Cause]:
    oldest = Dispute.objects.order_by("round__provider_id", "raised_at").distinct("round__provider_id")
    for provider, key in oldest.values_list("round__provider__code", "round__provider_round_id"):
        text = f"Provider {provider} has disputed rounds, the first being {key}"
        yield Cause("disputed_provider_round", provider, text, round_key=key)
