"""The catalogue. A game is disabled, never deleted: the ledger names it for ever."""

from django.db import models
from django.db.models.functions import Collate

from wallet.models.config_changes import last_change
from wallet.models.fields import AmountField, texts
from wallet.models.parties import Provider


class Game(models.Model):
    class Category(models.TextChoices):
        SLOTS = "slots"
        LIVE = "live"
        TABLE = "table"
        CRASH = "crash"
        INSTANT = "instant"
        LOTTERY = "lottery"
        VIRTUAL = "virtual"
        OTHER = "other"

    class Volatility(models.TextChoices):
        LOW = "low"
        MEDIUM = "medium"
        HIGH = "high"

    class DisabledAs(models.TextChoices):
        NEW = "new"  # The daily run found it, and staff have yet to review it.
        RETIRED = "retired"  # It has left its provider's list.

    id = models.AutoField(primary_key=True)
    code = models.TextField(unique=True)
    name = models.TextField()
    provider = models.ForeignKey(Provider, models.PROTECT, related_name="games")
    provider_game_code = models.TextField(default="", db_default="")  # The database fills an empty one with `code`.
    enabled = models.BooleanField(default=True)
    disabled_as = models.TextField(null=True, choices=DisabledAs)  # The database clears it when the game is enabled.
    change = last_change()

    # What a lobby shows.
    studio = models.TextField(null=True)
    category = models.TextField(choices=Category, default=Category.OTHER.value, db_default=Category.OTHER.value)
    tags = texts()
    rtp = AmountField(null=True)  # a percentage
    volatility = models.TextField(null=True, choices=Volatility)
    max_multiplier = AmountField(null=True)
    thumbnail_url = models.TextField(null=True)
    released_on = models.DateField(null=True)
    languages = texts()
    free_rounds = models.BooleanField(default=False, db_default=False)

    # Where it may be played. `wallet.rules.markets` applies these.
    demo = models.BooleanField(default=True, db_default=True)
    platforms = texts()
    currencies = texts()
    blocked_countries = texts()
    jurisdictions = texts()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["provider", "provider_game_code"], name="game_provider_key")]
        indexes = [
            models.Index(Collate("code", "C"), name="game_in_order"),
            models.Index(fields=["change"], name="game_by_change"),
            models.Index(fields=["name", "id"], name="game_by_name"),
        ]

    def __str__(self) -> str:
        return self.code
