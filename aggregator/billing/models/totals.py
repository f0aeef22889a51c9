from typing import Any

from django.db import models

from wallet.models import Game, Operator, Provider
from wallet.models.fields import AmountField

# Those rows are never deleted, and a key would lock them for every total.
_UNLOCKED: dict[str, Any] = {"db_constraint": False, "db_index": False, "related_name": "+"}


class DailyTotal(models.Model):
    """One game's money on one of an operator's days. Read these through `aggregator.billing.daily.query`.

    Amounts are net of rollbacks, and count what was settled outside. The rows of a closed month never change.
    """

    pk = models.CompositePrimaryKey("day", "operator", "game", "currency", "brand")
    day = models.DateField()
    operator = models.ForeignKey(Operator, models.PROTECT, **_UNLOCKED)
    provider = models.ForeignKey(Provider, models.PROTECT, **_UNLOCKED)
    game = models.ForeignKey(Game, models.PROTECT, **_UNLOCKED)
    currency = models.TextField(db_collation="C")
    brand = models.TextField(db_collation="C")  # empty for none
    category = models.TextField(null=True)  # the game's, once the month is closed

    rounds = models.BigIntegerField()  # those whose first paid bet was confirmed on this day
    stakes = AmountField()
    wins = AmountField()  # The next three are parts of it.
    jackpot_wins = AmountField()
    promo_wins = AmountField()
    free_round_wins = AmountField()
    jackpot_contributions = AmountField()


class TotalsWatermark(models.Model):
    """How much of an operator's ledger is in the daily totals."""

    operator = models.OneToOneField(Operator, models.PROTECT, primary_key=True, db_constraint=False, related_name="+")
    through = models.DateTimeField()
    time_zone = models.TextField()  # If the operator's is another now, the totals of its open days are stale.
