from django.db import models

from aggregator.backoffice.models.staff import Staff
from wallet.models import Operator


class Job(models.Model):
    """Work that is too long for a web process, such as a report or an uploaded file. It is a row that a sweep finds."""

    class Kind(models.TextChoices):
        REPORT = "report"
        STATEMENT = "statement"
        IMPORT_GAMES = "import_games"
        CAMPAIGN = "campaign"
        MONTH_END = "month_end"
        RATES = "rates"

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    id = models.UUIDField(primary_key=True)
    kind = models.TextField(choices=Kind)
    title = models.TextField()
    options = models.JSONField()
    asked_by = models.ForeignKey(Staff, models.PROTECT, related_name="+")
    asked_at = models.DateTimeField()
    operator = models.ForeignKey(Operator, models.PROTECT, null=True, related_name="+")  # whose staff asked

    state = models.TextField(choices=State, default=State.WAITING)
    runs = models.IntegerField(default=0)
    lease_until = models.DateTimeField(null=True)
    progress = models.TextField(default="Waiting for a worker")  # or why it failed
    percent = models.IntegerField(null=True)
    outcome = models.JSONField(null=True)  # what its page shows

    class Meta:
        verbose_name = "report or statement"
        verbose_name_plural = "reports and statements"

    def __str__(self) -> str:
        return self.title


class Chunk(models.Model):
    """Part of a job's file. Web processes and workers share the database, and perhaps no disk."""

    job = models.ForeignKey(Job, models.CASCADE, related_name="chunks")
    name = models.TextField()
    content = models.BinaryField()
