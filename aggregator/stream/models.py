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


class Slot(models.Model):
    """An open stream. Its process keeps renewing it. Among a key's, the highest ids win."""

    key = models.ForeignKey(StreamKey, models.DO_NOTHING, db_constraint=False, related_name="+")
    expires_at = models.DateTimeField()  # by the database's clock


class Watermark(models.Model):
    """One row: how far the log in Redis must reach, if it holds all that has left the outbox.

    Whoever discards a change removes or replaces this row in the same commit. Like the outbox it is unlogged, so a
    crash that empties one empties both.
    """

    id = models.SmallIntegerField(primary_key=True, default=1)
    epoch = models.TextField()
    seq = models.BigIntegerField()
