"""Sources, their streams, and all that they have sent."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from settlement.models import Feed, Pulse
from wallet.errors import Code, Refusal
from wallet.models.parties import Party


class Transport(models.TextChoices):
    HTTPS = "https"
    WEBSOCKET = "websocket"


class Source(Party):
    """A studio's feeder."""

    trust = models.TextField()
    transports = models.JSONField()
    tables = models.JSONField()  # the names that it may publish; empty allows all
    pulse = models.OneToOneField(Pulse, models.PROTECT, related_name="+")

    def may_publish(self, table: str) -> bool:
        return not self.tables or table in self.tables

    def require_enabled(self) -> None:
        if not self.enabled:
            raise Refusal(Code.SOURCE_DISABLED, f"source {self.code} is disabled")


class Connection(models.Model):
    """A WebSocket that said hello."""

    id = models.UUIDField(primary_key=True)  # the `session` of its welcome
    source = models.ForeignKey(Source, models.PROTECT, related_name="connections")
    address = models.TextField()
    agent = models.TextField(null=True)
    capabilities = models.TextField()  # JSON
    opened_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True)


class Stream(models.Model):
    """One table of one source. Its feed holds its binding and its health."""

    feed = models.OneToOneField(Feed, models.PROTECT, primary_key=True, related_name="stream")
    source = models.ForeignKey(Source, models.PROTECT, db_index=False, related_name="streams")
    name = models.TextField(db_collation="C")
    last_seq = models.BigIntegerField(default=0)
    owner = models.ForeignKey(Connection, models.PROTECT, null=True, related_name="+")
    unknown_events = models.BigIntegerField(default=0)  # of types that have no effect
    # Where it was last unbound from, and at which seq, so that binding it there again applies nothing twice.
    unbound_from_id = models.IntegerField(null=True)
    unbound_at_seq = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "name"], name="stream_name")]


class Message(models.Model):
    """What a source sent as events, byte for byte."""

    source = models.ForeignKey(Source, models.PROTECT, db_index=False, related_name="+")
    connection_id = models.UUIDField(null=True)  # null over HTTPS
    received_at = models.DateTimeField()
    body = models.BinaryField()
    # For each event in order: `table`, `seq`, `verdict` and perhaps `message`. One, if it was refused as a whole.
    verdicts = models.JSONField()

    class Meta:
        indexes = [models.Index(fields=["source", "id"], name="message_by_source")]


class Event(models.Model):
    """An event that was accepted."""

    pk = models.CompositePrimaryKey("stream", "seq")
    stream = models.ForeignKey(Stream, models.PROTECT, db_index=False, related_name="events")
    seq = models.BigIntegerField()
    message = models.ForeignKey(Message, models.PROTECT, db_index=False, related_name="+")
    received_at = models.DateTimeField()
    type = models.TextField()
    content = models.TextField()  # JSON with sorted keys; jsonb would refuse some of it
    round_key = models.TextField(null=True, db_collation="C")
    # What the check of a later result looks at.
    position = models.TextField(null=True)
    card = models.TextField(null=True)
    rev = models.BigIntegerField(null=True)
    problem = models.TextField(null=True)  # how its result failed that check

    class Meta:
        indexes = [
            models.Index(fields=["stream", "round_key"], condition=Q(round_key__isnull=False), name="event_in_round"),
            models.Index(fields=["stream", "received_at"], name="event_by_time"),
            models.Index(fields=["message"], name="event_by_message"),
        ]


class ArchivedEvents(models.Model):
    """The hashes of a stream's events that went to the archive, so that a repeat is told from a conflict at once."""

    SEQS_PER_PAGE = 128  # `archive_remove_feed` writes these rows, and has the same number.

    pk = models.CompositePrimaryKey("stream", "page", "part_id")
    stream = models.ForeignKey(Stream, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    page = models.BigIntegerField()
    part_id = models.IntegerField()
    offsets = ArrayField(models.SmallIntegerField())  # of each seq within the page
    hashes = ArrayField(models.BigIntegerField())  # of each content


class ArchivedRound(models.Model):
    """What the check of a late event needs to know of a round's archived ones, and which files have them."""

    pk = models.CompositePrimaryKey("stream", "round_key", "part_id")
    stream = models.ForeignKey(Stream, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    round_key = models.TextField(db_collation="C")
    part_id = models.IntegerField()
    is_past_betting = models.BooleanField()
    revs = ArrayField(models.BigIntegerField())
    cards = models.JSONField()  # pairs of a position and a card. Only a first result is held against them.
