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
    # When to post that it has cleared. Not `next_post_at`, for which release 0.1.0 would post the opening again.
    clearing_post_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["kind", "party"], condition=Q(cleared_at=None), name="alert_one_open"),
        ]
        indexes = [
            models.Index(fields=["next_post_at"], condition=Q(next_post_at__isnull=False), name="alert_due"),
            models.Index(
                fields=["clearing_post_at"], condition=Q(clearing_post_at__isnull=False), name="alert_clearing_due"
            ),
        ]


class Heartbeat(models.Model):
    """When a worker last ran a sweep. The web processes take over one that has gone quiet."""

    sweep = models.TextField(primary_key=True)
    beat_at = models.DateTimeField()


class Total(models.Model):
    """A counter to which every process adds, so that it is the same from all of them and outlives each."""

    key = models.TextField(primary_key=True)  # a JSON list: its name, and then its labels
    value = models.BigIntegerField()


class SavedBatch(models.Model):
    """The last batch of counts that a process saved, so that one which it sends again is not added twice."""

    process_id = models.UUIDField(primary_key=True)
    number = models.BigIntegerField()
    saved_at = models.DateTimeField()


class RecentCalls(models.Model):
    """How the latest calls to an operator's wallet ended, whichever process made them."""

    operator_id = models.IntegerField(primary_key=True)
    outcomes = models.TextField()  # oldest first: "." for a definite answer, and "x" for none
    last_at = models.DateTimeField()


class SigningKeyUse(models.Model):
    """When a party last signed with one of its secrets, or with the private half of one of its public keys."""

    pk = models.CompositePrimaryKey("role", "party_id", "fingerprint")
    role = models.TextField()  # operator, provider or source
    party_id = models.IntegerField()
    fingerprint = models.TextField()
    last_at = models.DateTimeField()


class RefusedSignatures(models.Model):
    """The latest run of calls in a party's name that were refused for their signatures."""

    pk = models.CompositePrimaryKey("role", "party_id")
    role = models.TextField()
    party_id = models.IntegerField()
    count = models.BigIntegerField()
    cause = models.TextField()  # of the last one
    last_at = models.DateTimeField()
