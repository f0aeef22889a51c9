"""When a worker next runs a daily command, and how the last run went."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import models, transaction
from django.db.models import Q
from django.utils import timezone

from wallet.protocol import wire

PERIOD = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)
MOST_UNFINISHED_RUNS = 2


class DailyRun(models.Model):
    """Its table has one row, which the workers of all machines share."""

    id = models.IntegerField(primary_key=True, default=1)
    due_at = models.DateTimeField()
    unfinished_runs = models.IntegerField(default=0)  # since the last that ended, well or badly
    failure = models.TextField(default="")  # While there is one, an alert is open.

    class Meta:
        abstract = True

    @classmethod
    def is_due(cls, **task: Any) -> bool:
        """`task` has columns that say what a run is to do. When they change, it is due once no run is under way."""
        return not cls._default_manager.exclude(_due(task)).exists()

    @classmethod
    def claim(cls, **task: Any) -> bool:
        """Whether the caller is to start the run. It is due again in an hour, unless that run says otherwise."""
        with transaction.atomic():
            cls._default_manager.bulk_create([cls(due_at=timezone.now())], ignore_conflicts=True)
            if (due := cls._default_manager.filter(_due(task)).select_for_update(skip_locked=True).first()) is None:
                return False
            if due.unfinished_runs >= MOST_UNFINISHED_RUNS:
                due.failure = f"the run was cut short {due.unfinished_runs} times. The worker's log may say why"
            cls._default_manager.update(
                due_at=timezone.now() + RETRY_AFTER,
                unfinished_runs=due.unfinished_runs + 1,
                failure=due.failure,
                **task,
            )
        return True

    @classmethod
    def note_progress(cls) -> None:
        """A long run calls it now and then, so that no worker starts a second."""
        until = timezone.now() + RETRY_AFTER
        cls._default_manager.filter(due_at__lt=until).update(due_at=until)

    @classmethod
    def note_success(cls, **also: Any) -> None:
        cls._note(PERIOD, failure="", **also)

    @classmethod
    def note_failure(cls, cause: str) -> None:
        first, *others = cause.splitlines()
        cls._note(RETRY_AFTER, failure=wire.storable(first, 500) + " (and more)" * bool(others))

    @classmethod
    def last_failure(cls) -> str | None:
        return cls._default_manager.values_list("failure", flat=True).first()

    @classmethod
    def _note(cls, due_after: timedelta, **outcome: Any) -> None:
        outcome |= {"due_at": timezone.now() + due_after, "unfinished_runs": 0}
        cls._default_manager.update_or_create(defaults=outcome)


def _due(task: Mapping[str, Any]) -> Q:
    on_time = Q(due_at__lte=timezone.now())
    return on_time | (Q(unfinished_runs=0) & ~Q(**task)) if task else on_time
