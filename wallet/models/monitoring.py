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
