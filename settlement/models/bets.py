from typing import Self

from django.db import models

from settlement.models.rounds import TableRound
from settlement.models.tables import PayTable
from wallet.models import Transaction
from wallet.rules.records import State


class BetQuerySet(models.QuerySet["Bet"]):
    def accepted(self) -> Self:
        """Those that the wallet confirmed, or still may."""
        return self.filter(transaction__state__in=[State.PENDING, State.CONFIRMED])


class Bet(models.Model):
    """The wagers of a bet that went to the wallet. Its transaction says whether it stands."""

    transaction = models.OneToOneField(Transaction, models.PROTECT, primary_key=True, related_name="+")
    round = models.ForeignKey(TableRound, models.PROTECT, db_index=False, related_name="bets")
    player_round_id = models.UUIDField()  # its round in the ledger
    placed_at = models.DateTimeField()
    wagers = models.JSONField()  # pairs of a zone and its stake, a decimal string
    pay_table = models.ForeignKey(PayTable, models.PROTECT, db_index=False, related_name="+")
    places = models.SmallIntegerField()  # of its currency's minor unit

    # What the ledger has been told so far.
    returns = models.JSONField(null=True)  # a decimal string for each wager
    win_id = models.UUIDField(null=True)  # the win that pays them
    is_refunded = models.BooleanField(default=False)

    objects = BetQuerySet.as_manager()

    class Meta:
        # The only index on `round`. The statistics never know a new round, and would take any other for as good.
        indexes = [models.Index(fields=["round", "player_round_id"], name="bet_by_player")]


class Payout(models.Model):
    """Owed work: bring a round's bets into line with the round. A later one for the same round replaces it.

    The feed only ever inserts these, so it never waits for a worker that is busy with one.
    """

    round = models.ForeignKey(TableRound, models.PROTECT, related_name="+")
    created_at = models.DateTimeField()
    done_through = models.UUIDField(null=True)  # the last player's round that is done
