from django.db import models
from django.db.models import Q


class Alert(models.Model):
    """Something that needs a person. One is open for each cause and party, however many transactions share it."""

    kind = models.TextField()
    party = models.TextField()
    text = models.TextField()
    transaction_id = models.UUIDField(null=True)
    round_key = models.TextField(null=True)
    raised_at = models.DateTimeField()
    cleared_at = models.DateTimeField(null=True)
    post_attempts = models.PositiveIntegerField(default=0)
    next_post_at = models.DateTimeField(null=True)  # null once posted, or with nowhere to post

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "party"], condition=Q(cleared_at=None), name="alert_one_open"),
        ]
        indexes = [models.Index(fields=["next_post_at"], condition=Q(next_post_at__isnull=False), name="alert_due")]


class Heartbeat(models.Model):
    """When a worker last ran a sweep. The web processes take over one that has gone quiet."""

    sweep = models.TextField(primary_key=True)
    beat_at = models.DateTimeField()


class Total(models.Model):
    """A counter to which every process adds, so that it is the same from all of them and outlives each."""

    key = models.TextField(primary_key=True)  # a JSON list: its name, and then its labels
    value = models.BigIntegerField()


class RecentCalls(models.Model):
    """How the latest calls to an operator's wallet ended, whichever process made them."""

    operator_id = models.IntegerField(primary_key=True)
    outcomes = models.TextField()  # oldest first: "." for a definite answer, and "x" for none
    last_at = models.DateTimeField()
