"""Free rounds that an operator has granted. `wallet.rules.grants` says how one changes."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import F, Q

from wallet.models.fields import AmountField
from wallet.models.parties import Operator, Provider
from wallet.models.sessions import Player
from wallet.rules.grants import OVERDUE_AFTER_ATTEMPTS

_UNLOCKED: dict[str, Any] = {"db_constraint": False, "db_index": False, "related_name": "+"}


class Grant(models.Model):
    # What was asked. None of this ever changes.
    id = models.UUIDField(primary_key=True)  # time-ordered; the id that the provider sees
    operator = models.ForeignKey(Operator, models.PROTECT, **_UNLOCKED)
    grant_id = models.TextField(db_collation="C")  # the operator's own, by which transactions name it
    player = models.TextField(db_collation="C")
    opaque_player = models.ForeignKey(Player, models.PROTECT, **_UNLOCKED)
    provider = models.ForeignKey(Provider, models.PROTECT, **_UNLOCKED)
    games = ArrayField(models.TextField())  # their codes
    currency = models.TextField()
    count = models.IntegerField()
    stake = AmountField()
    starts_at = models.DateTimeField(null=True)
    expires_at = models.DateTimeField()
    campaign = models.TextField(null=True)
    brand = models.TextField(null=True)
    country = models.TextField(null=True)
    created_at = models.DateTimeField()
    # As they were then, so that every attempt tells the provider the same.
    provider_game_codes = ArrayField(models.TextField())
    provider_unit = models.TextField(null=True)
    expects_total = models.BooleanField(default=False, db_default=False)  # Its winnings come in one call, at its end.

    used = models.IntegerField(default=0)  # Only the ledger changes it, in the commit that takes or returns a round.
    stage = models.TextField()
    reason = models.TextField(null=True)  # the provider's, for refusing it
    paid_by = models.TextField(null=True)  # `wallet.rules.grants.PaidBy`, on one that expects a total
    stated_total = AmountField(null=True)  # its winnings, by its provider's latest count
    stated_at = models.DateTimeField(null=True)
    won_in_archive = AmountField(null=True)  # the sum of its wins that stand, and have left the ledger

    # The call that the provider is owed.
    owed_call = models.TextField(null=True)
    attempts = models.IntegerField(default=0)  # of that call
    next_attempt_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["operator", "grant_id"], name="grant_key"),
            models.CheckConstraint(condition=Q(used__gte=0, used__lte=F("count")), name="grant_within_count"),
        ]
        indexes = [
            models.Index(fields=["stated_at"], condition=Q(stated_at__isnull=False), name="grant_stated"),
            models.Index(fields=["operator", "id"], name="grant_by_operator"),
            models.Index(fields=["player", "id"], name="grant_by_player"),
            models.Index(
                fields=["operator", "campaign", "id"], condition=Q(campaign__isnull=False), name="grant_in_campaign"
            ),
            models.Index(
                fields=["provider", "operator", "next_attempt_at"],
                condition=Q(next_attempt_at__isnull=False),
                name="grant_owed",
            ),
            models.Index(
                fields=["provider"],
                condition=Q(next_attempt_at__isnull=False, attempts__gte=OVERDUE_AFTER_ATTEMPTS),
                name="grant_overdue",
            ),
        ]

    def __str__(self) -> str:
        return self.grant_id
