import hashlib

from django.db import models

from wallet.models import Operator

MOST_SLOTS = 100_000


class Channel(models.TextChoices):
    ODDS = "odds"
    TABLES = "tables"
    ROUNDS = "rounds"
    TRANSACTIONS = "transactions"


def digest_of(key: str) -> str:
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class StreamKey(models.Model):
    """It reads, and moves no money. Only its digest is kept."""

    operator = models.ForeignKey(Operator, models.PROTECT, db_index=False, related_name="stream_keys")
    name = models.TextField()
    digest = models.TextField(unique=True)
    channels = models.JSONField()
    slots = models.PositiveIntegerField(default=1)  # how many streams it may have open at once
    enabled = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["operator", "name"], name="stream_key_name")]

    def __str__(self) -> str:
        return self.name
