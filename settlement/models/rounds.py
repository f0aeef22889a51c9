"""A table's rounds. `settlement.play` holds the rules that change them."""

from datetime import datetime

from django.db import models
from django.db.models import Q

from settlement.models.tables import Feed, Table


class RoundState(models.TextChoices):
    BETTING = "betting"
    CLOSED = "closed"
    HELD = "held"
    ABNORMAL = "abnormal"
    SETTLED = "settled"
    VOIDED = "voided"


class TableRound(models.Model):
    """Each player with a bet in it has a ledger round of their own."""

    id = models.UUIDField(primary_key=True)  # time-ordered
    table = models.ForeignKey(Table, models.PROTECT, db_index=False, related_name="rounds")
    key = models.TextField(db_collation="C")
    feed = models.ForeignKey(Feed, models.PROTECT, db_index=False, related_name="+")  # it belongs to this to the end
    created_at = models.DateTimeField()
    closes_at = models.DateTimeField(null=True)  # null if its opening was never seen

    version = models.IntegerField(default=0)  # rises with each change
    is_current = models.BooleanField(default=False)  # the table's latest to open
    state = models.TextField(choices=RoundState)
    flagged = models.BooleanField(default=False)  # worth a look
    disputed = models.BooleanField(default=False)  # staff must decide
    cards = models.JSONField(default=dict)  # by position, as they were dealt
    # The result that it is settled on, or that waits for a correction or for staff.
    rev = models.BigIntegerField(null=True)
    result = models.JSONField(null=True)
    complete = models.BooleanField(default=False)
    refund_bets_after = models.DateTimeField(null=True)  # set when a late close shows that some were not in time
    void_at = models.DateTimeField(null=True)  # null once it is settled or voided
    first_settled_at = models.DateTimeField(null=True)
    # The feed never waits for the archive, so what its rules need to know of the bets stays here.
    archived_bets = models.IntegerField(default=0, db_default=0)
    last_archived_bet_at = models.DateTimeField(null=True)  # of those that were accepted

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["key", "table"], name="table_round_key"),
            models.CheckConstraint(
                condition=Q(state__in=["settled", "voided"], void_at=None)
                | Q(state__in=["betting", "closed", "held", "abnormal"], void_at__isnull=False),
                name="table_round_ends",
            ),
            models.CheckConstraint(condition=~Q(state="settled", result=None), name="table_round_result"),
        ]
        indexes = [
            models.Index(fields=["table"], condition=Q(is_current=True), name="table_round_current"),
            models.Index(fields=["void_at"], condition=Q(void_at__isnull=False), name="table_round_unfinished"),
            models.Index(fields=["table", "id"], condition=Q(disputed=True), name="table_round_disputed"),
            models.Index(fields=["table", "id"], condition=Q(flagged=True), name="table_round_flagged"),
            models.Index(fields=["table", "id"], name="table_round_by_table"),
        ]

    @property
    def is_in_play(self) -> bool:
        return self.state in (RoundState.BETTING, RoundState.CLOSED)

    @property
    def is_decided(self) -> bool:
        return self.state in (RoundState.SETTLED, RoundState.VOIDED)

    def state_at(self, now: datetime) -> RoundState:
        """Betting ends at `closes_at` without any event."""
        if self.state == RoundState.BETTING and self.closes_at is not None and self.closes_at <= now:
            return RoundState.CLOSED
        return RoundState(self.state)

    def why_closed(self, now: datetime) -> str | None:
        """Why it takes no bet at this moment, if it takes none."""
        if (state := self.state_at(now)) is not RoundState.BETTING:
            return f"the round is {state}"
        if self.feed.table_id != self.table_id or self.feed.caught_up_to is not None:
            return "the table's feed is being changed"
        return None if self.feed.is_healthy(now) else f"the table's feed is {self.feed.health(now)}"


class Revision(models.Model):
    """The first result that the source gave under each `rev`, whatever came of it."""

    pk = models.CompositePrimaryKey("round", "rev")
    round = models.ForeignKey(TableRound, models.PROTECT, db_index=False, related_name="revisions")
    rev = models.BigIntegerField()
    result = models.JSONField()
    complete = models.BooleanField()
    problem = models.TextField(null=True)  # how it failed its check
    reason = models.TextField(null=True)  # the source's, for a correction
    received_at = models.DateTimeField()


class Note(models.Model):
    """Why a round was flagged, disputed or voided, or what staff decided."""

    class Code(models.TextChoices):
        RESULT_INCONSISTENT = "RESULT_INCONSISTENT"
        RESULT_CONFLICT = "RESULT_CONFLICT"
        LATE_BETS = "LATE_BETS"
        FEED_GAP = "FEED_GAP"
        DISPUTED = "DISPUTED"
        CANCELLED = "CANCELLED"
        TIMED_OUT = "TIMED_OUT"
        DECIDED_BY_STAFF = "DECIDED_BY_STAFF"

    round = models.ForeignKey(TableRound, models.PROTECT, related_name="notes")
    code = models.TextField(choices=Code)
    text = models.TextField()
    created_at = models.DateTimeField(db_index=True)
