"""What the archive holds. `wallet.models.IndexPage` says which part has each id."""

from typing import Any

from django.db import models
from django.db.models import Q

from aggregator.server.schedule import DailyRun
from ingest.models import Source
from wallet.models import Operator, Round
from wallet.models.fields import AmountField

_UNLOCKED: dict[str, Any] = {"db_constraint": False, "db_index": False, "related_name": "+"}


class Part(models.Model):
    """Some of the rounds that one operator began in one month, with a file for each table. No round changes part."""

    id = models.AutoField(primary_key=True)
    operator = models.ForeignKey(Operator, models.PROTECT, **_UNLOCKED)
    month = models.DateField()  # in UTC
    version = models.IntegerField(default=1)  # It rises whenever a file is replaced.
    # Its rounds' ids and nearly all their transactions' lie between these. The index has the others.
    first_id = models.UUIDField()
    last_id = models.UUIDField()
    # Everything in it happened between these.
    first_at = models.DateTimeField()
    last_at = models.DateTimeField()
    rounds = models.IntegerField()
    transactions = models.IntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["operator", "last_at"], name="part_by_time"),
            models.Index(fields=["last_id", "first_id"], name="part_by_ids"),
        ]

    @classmethod
    def of_operator(cls, operator_id: int | None) -> "models.QuerySet[Part]":
        """None means of every operator."""
        return cls.objects.all() if operator_id is None else cls.objects.filter(operator=operator_id)


class File(models.Model):
    """The row is added before the file is written, so a crash leaves no file that nobody knows of."""

    class State(models.TextChoices):
        UNVERIFIED = "unverified"
        CURRENT = "current"
        DISCARDED = "discarded"  # It is to be deleted from the store, and then from here.

    path = models.TextField(unique=True)
    table = models.TextField()
    sha256 = models.TextField()
    size_bytes = models.BigIntegerField()
    state = models.TextField(choices=State, default=State.UNVERIFIED)
    part = models.ForeignKey(Part, models.PROTECT, null=True, db_index=False, related_name="files")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["part", "table"], condition=Q(state="current"), name="file_one_current")
        ]
        indexes = [models.Index(fields=["state"], condition=~Q(state="current"), name="file_leftover")]


class Copy(models.Model):
    """A round that is both in the ledger and in a part: it is about to be removed, or it was brought back.

    The ledger's is the one that counts.
    """

    round = models.OneToOneField(Round, models.PROTECT, primary_key=True, related_name="+")
    part = models.ForeignKey(Part, models.PROTECT, related_name="+")
    checksum = AmountField(null=True)  # of its rows as they were read back from the files. Without it, it stays.


class FeedPart(models.Model):
    """Some of the messages that one source sent in one month, with their events. Its files are never replaced."""

    id = models.AutoField(primary_key=True)
    source = models.ForeignKey(Source, models.PROTECT, **_UNLOCKED)
    month = models.DateField()  # in UTC
    messages_file = models.OneToOneField(File, models.PROTECT, related_name="+")
    events_file = models.OneToOneField(File, models.PROTECT, related_name="+")
    messages = models.IntegerField()
    events = models.IntegerField()
    checksum = AmountField()  # of its rows as they were read back from the files


class ArchiveRun(DailyRun):
    """Of what CROUPIER_KEEP_MONTHS asks for."""

    through = models.DateField(null=True)  # the last month of the latest run
    succeeded_at = models.DateTimeField(null=True)
