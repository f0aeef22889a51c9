"""The ledger's tables. Read them freely; only `wallet.ledger.apply` writes to them.

The constraints below, and the triggers in the migrations, hold whoever writes.
"""

from datetime import timedelta
from enum import StrEnum
from typing import Any, Self

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Func, Q
from django.db.models.lookups import GreaterThan, LessThanOrEqual

from wallet.models.fields import AmountField
from wallet.models.games import Game
from wallet.models.parties import Operator, Provider
from wallet.models.sessions import Session
from wallet.protocol import wire
from wallet.rules.records import Kind, Operation, Resolution, State, Verdict, is_in_doubt

# With a database-level key, every writer would share-lock the same operator, provider and game rows on each insert.
# Triggers forbid deleting those rows instead.
_UNLOCKED: dict[str, Any] = {"db_constraint": False, "db_index": False, "related_name": "+"}


# Reports find a row that ended within this time by its id. Only the few others need an index of when they ended.
PROMPTLY = timedelta(minutes=10)


# In two parts, since pending bets have one index and all else that is pending has another.
ANY_PENDING = (Q(state=State.PENDING) & ~Q(operation=Operation.BET)) | Q(state=State.PENDING, operation=Operation.BET)


def _is_slow(ended_at: str) -> Q:
    return Q(GreaterThan(F(ended_at) - F("created_at"), PROMPTLY))


def _choices(values: type[StrEnum]) -> list[tuple[str, str]]:
    return [(member.value, member.value) for member in values]


def _within_digits(column: str, whole_digits: int, places: int) -> Q:
    # NaN sorts above every number, so the upper bound shuts it out too.
    bound = 10**whole_digits
    scale = Func(column, function="scale", output_field=models.IntegerField())
    return Q(LessThanOrEqual(scale, places), **{f"{column}__gt": -bound, f"{column}__lt": bound})


class Round(models.Model):
    """One player's part in a provider's round. It is the unit of locking and of order."""

    id = models.UUIDField(primary_key=True)
    operator = models.ForeignKey(Operator, models.PROTECT, **_UNLOCKED)
    player = models.TextField(db_collation="C")
    provider = models.ForeignKey(Provider, models.PROTECT, **_UNLOCKED)
    provider_round_id = models.TextField(db_collation="C")
    game = models.ForeignKey(Game, models.PROTECT, **_UNLOCKED)
    session = models.ForeignKey(Session, models.PROTECT, **_UNLOCKED)
    currency = models.TextField()  # with `session`, fixed by the first transaction that is not void
    brand = models.TextField(null=True)  # its session's
    created_at = models.DateTimeField()
    last_position = models.IntegerField()
    void_count = models.IntegerField()  # how many of its transactions were refused or skipped
    # The sums of its bets and of its wins that are not refused, cancelled or rolled back. Pending ones count. They are
    # null on a round that release 0.1.0 could write to, until the ledger next loads it.
    staked = AmountField(null=True)
    won = AmountField(null=True)
    closed_at = models.DateTimeField(null=True)
    closed_by_id = models.UUIDField(null=True)  # the transaction that closed it
    auto_close_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            # In this order, it also finds a round by the provider's id alone.
            models.UniqueConstraint(fields=["provider_round_id", "player", "operator", "provider"], name="round_key"),
        ]
        indexes = [
            models.Index(fields=["operator", "id"], name="round_by_operator"),
            models.Index(fields=["player", "id"], name="round_by_player"),
            models.Index(fields=["auto_close_at"], condition=Q(auto_close_at__isnull=False), name="round_idle"),
            models.Index(
                fields=["closed_at", "id"], condition=Q(closed_at=None) | _is_slow("closed_at"), name="round_open"
            ),
        ]


class TransactionQuerySet(models.QuerySet["Transaction"]):
    def operations(self) -> Self:
        """Leaves out the tombstones, which hold an id and are nobody's operation."""
        return self.exclude(operation=Operation.TOMBSTONE)


class Transaction(models.Model):
    # What was asked. None of this ever changes.
    id = models.UUIDField(primary_key=True)  # time-ordered; the id that the wallet sees
    round = models.ForeignKey(Round, models.PROTECT, db_index=False, related_name="transactions")
    operator = models.ForeignKey(Operator, models.PROTECT, **_UNLOCKED)
    provider = models.ForeignKey(Provider, models.PROTECT, **_UNLOCKED)
    game = models.ForeignKey(Game, models.PROTECT, **_UNLOCKED)
    session = models.ForeignKey(Session, models.PROTECT, **_UNLOCKED)
    position = models.IntegerField()  # its place in the round; a reissue or a bet of zero takes its original's or win's
    operation = models.TextField(choices=_choices(Operation))
    kind = models.TextField(choices=_choices(Kind))
    amount = AmountField()  # a rollback has its target's; a close has zero
    currency = models.TextField()
    # On a win that was too fine for the ledger, and so rounded up: what the provider sent, such as "0.0000015 mBTC".
    amount_as_sent = models.TextField(null=True)
    brand = models.TextField(null=True)  # its round's
    grant_id = models.TextField(null=True, db_collation="C")  # the operator's id of the free rounds that it is part of
    campaign = models.TextField(null=True)  # of that grant, or of a prize
    jackpot_contribution = AmountField(null=True)  # the part of a bet that goes to a pool
    flags = ArrayField(models.TextField(), null=True)  # `wallet.rules.records.Flag`
    # If it came with others in one call: the bets of that call, in order. `wallet.rules.plays` says more.
    play_bet_ids = ArrayField(models.UUIDField(), null=True)
    bet_key = models.TextField(null=True, db_collation="C")  # `wallet.rules.bet_keys` says what it is
    is_paired = models.BooleanField(null=True)  # a win that follows a bet of zero if it has no other, or that bet
    round_closed = models.BooleanField()
    created_at = models.DateTimeField()
    provider_transaction_id = models.TextField(null=True, db_collation="C")  # null when Croupier began it
    provider_reference = models.TextField(null=True)  # the provider's id of the target, as sent
    # Where Croupier is the provider: the operator that chose the bet's id, and the wagers that a repeat must match.
    caller_operator_id = models.IntegerField(null=True)
    terms = models.TextField(null=True)
    # On a rollback, a reissue or a bet of zero: the bet, win or close at the head of its family.
    root = models.ForeignKey("self", models.PROTECT, null=True, db_index=False, related_name="+")
    reissue_of = models.ForeignKey("self", models.PROTECT, null=True, db_index=False, related_name="reissues")
    # On the rollback with which a remedy of a win in doubt begins: what becomes of the win once this is confirmed.
    resolves_as = models.TextField(null=True, choices=_choices(Resolution))
    # What a rollback undoes, or the bet of a win or close. One that waits gets its bet later, before its first attempt.
    # A trigger stands in for the foreign key, which would need an index of its own for a round to be archived.
    target = models.ForeignKey("self", models.PROTECT, null=True, **_UNLOCKED)

    # How it ended.
    state = models.TextField(choices=_choices(State))
    code = models.TextField(null=True)  # of a refusal: Croupier's, or the wallet's own
    message = models.TextField(null=True)
    balance = AmountField(null=True)
    awaits_balance = models.BooleanField()  # it was skipped, and its answer still lacks the wallet's balance
    decided_at = models.DateTimeField(null=True)  # when it left `pending`
    resolution = models.TextField(null=True, choices=_choices(Resolution))
    resolved_at = models.DateTimeField(null=True)

    # Its delivery.
    attempts = models.IntegerField()
    scheduled_attempts = models.IntegerField()  # those that count toward the retry delay
    last_attempt_at = models.DateTimeField(null=True)
    lease_until = models.DateTimeField(null=True)  # set while an attempt is out
    next_attempt_at = models.DateTimeField(null=True)  # null on a bet, and while order holds it back

    objects = TransactionQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["provider_transaction_id", "provider", "caller_operator_id", "reissue_of"],
                condition=Q(provider_transaction_id__isnull=False),
                nulls_distinct=False,
                name="transaction_one_per_provider_id",
            ),
            models.UniqueConstraint(
                fields=["root"],
                condition=Q(operation="rollback", reissue_of=None, resolves_as=None, root__isnull=False)
                & ~Q(state="skipped"),
                name="transaction_undone_once",
            ),
            models.UniqueConstraint(
                fields=["target"],
                condition=Q(resolves_as__isnull=False, reissue_of=None),
                name="transaction_one_remedy_rollback",
            ),
            models.UniqueConstraint(
                fields=["reissue_of"], condition=Q(reissue_of__isnull=False), name="transaction_one_reissue"
            ),
            models.CheckConstraint(
                condition=Q(amount__gte=0) & _within_digits("amount", wire.MAX_WHOLE_DIGITS, wire.MAX_PLACES),
                name="transaction_amount",
            ),
            models.CheckConstraint(
                condition=_within_digits("balance", wire.MAX_BALANCE_DIGITS, wire.MAX_BALANCE_DIGITS),
                name="transaction_balance",
            ),
            models.CheckConstraint(
                condition=Q(operation="bet", state__in=["pending", "confirmed", "refused", "cancelled"])
                | Q(operation="win", state="refused")
                | Q(operation__in=["rollback", "round-close"], state="skipped")
                | Q(operation="tombstone", state="refused")
                | Q(
                    operation__in=["win", "rollback", "round-close"],
                    state__in=["pending", "confirmed", "attention", "resolved"],
                )
                | Q(operation="zero-bet", state__in=["pending", "confirmed", "refused"], amount=0),
                name="transaction_state",
            ),
            models.CheckConstraint(
                condition=Q(state="resolved", resolution__isnull=False) | (~Q(state="resolved") & Q(resolution=None)),
                name="transaction_resolution",
            ),
            models.CheckConstraint(condition=~Q(operation="bet", attempts__gt=1), name="transaction_bet_sent_once"),
        ]
        indexes = [
            models.Index(fields=["round", "state", "operation", "position"], name="transaction_in_round"),
            models.Index(fields=["operator", "id"], name="transaction_by_operator"),
            models.Index(fields=["root"], condition=Q(root__isnull=False), name="transaction_family"),
            models.Index(
                fields=["operator", "next_attempt_at"],
                condition=Q(state="pending") & ~Q(operation="bet"),
                name="transaction_owed",
            ),
            models.Index(
                fields=["round", "operation", "round_closed", "position"],
                condition=Q(state="pending", next_attempt_at=None) & ~Q(operation="bet"),
                name="transaction_waiting",
            ),
            models.Index(
                fields=["lease_until"], condition=Q(operation="bet", state="pending"), name="transaction_bet_lease"
            ),
            models.Index(fields=["operator", "id"], condition=Q(state="attention"), name="transaction_attention"),
            models.Index(
                fields=["decided_at"],
                condition=_is_slow("decided_at") | Q(balance__lt=0) | Q(code="BET_NOT_FOUND"),
                name="transaction_notable",
            ),
            models.Index(fields=["id"], condition=Q(flags__isnull=False), name="transaction_flagged"),
            models.Index(
                fields=["operator", "grant_id"],
                condition=Q(grant_id__isnull=False, operation="win"),
                name="transaction_won_on_grant",
            ),
            models.Index(
                fields=["round", "bet_key"], condition=Q(bet_key__isnull=False), name="transaction_by_bet_key"
            ),
            models.Index(fields=["resolved_at"], condition=Q(resolved_at__isnull=False), name="transaction_resolved"),
            # For the back office's filters. A confirmed bet or win is never in these.
            models.Index(
                fields=["state", "id"], condition=~Q(state__in=["confirmed", "pending"]), name="transaction_rare_state"
            ),
            models.Index(
                fields=["operation", "id"],
                condition=~Q(operation__in=["bet", "win"]),
                name="transaction_rare_operation",
            ),
        ]

    @property
    def is_in_doubt(self) -> bool:
        return is_in_doubt(self.operation, self.state, self.attempts, self.code)

    @property
    def fell_with_its_play(self) -> bool:
        """It was refused unsent. Its code, message and balance are then those of the bet that failed."""
        return self.play_bet_ids is not None and self.state == State.REFUSED and not self.attempts


class Details(models.Model):
    """What a provider said of the play. It is apart from the transaction, which the ledger loads for every call."""

    transaction = models.OneToOneField(Transaction, models.PROTECT, primary_key=True, related_name="details")
    text = models.TextField()


class Attempt(models.Model):
    """One call to a wallet. An attempt given up as `lost` gets a second row if its process does report back."""

    pk = models.CompositePrimaryKey("transaction", "number", "verdict")
    transaction = models.ForeignKey(Transaction, models.PROTECT, db_index=False, related_name="attempt_log")
    number = models.IntegerField()
    verdict = models.TextField(choices=_choices(Verdict))
    started_at = models.DateTimeField()
    duration_ms = models.IntegerField(null=True)
    status = models.SmallIntegerField(null=True)  # HTTP
    detail = models.TextField(null=True)  # what went wrong, for staff
