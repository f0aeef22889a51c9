"""Runs `sync-games` daily for each provider that has a list, each in a process of its own, and alerts on a failure."""

from collections.abc import Iterator
from datetime import timedelta
from subprocess import DEVNULL

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from aggregator.catalogue.models import GameSync
from aggregator.catalogue.sync import with_lists
from aggregator.server.background import BackgroundCommands
from wallet import upgrades
from wallet.models import Provider
from wallet.monitoring.alerts import Cause
from wallet.protocol import wire

AT_ONCE = 4  # in each worker
PERIOD = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)
# Time for whoever has just set the provider up to load its games, which would otherwise all await review.
FIRST_AFTER = timedelta(hours=1)
MOST_UNFINISHED_RUNS = 2

_commands = BackgroundCommands(AT_ONCE)


def start_due() -> None:
    waiting = _providers().filter(Q(game_sync=None) | Q(game_sync__due_at__lte=timezone.now()))
    if (ids := list(waiting.values_list("id", flat=True))) and upgrades.is_finished():
        _enrol(ids)
        while _commands.start(_claim, stdout=DEVNULL):
            pass


def note_success(provider: Provider, *, is_daily: bool = False) -> None:
    due_at = F("due_at") + (PERIOD - RETRY_AFTER if is_daily else timedelta())
    GameSync.objects.filter(provider=provider).update(due_at=due_at, unfinished_runs=0, failure="")


def note_failure(provider: Provider, cause: str) -> None:
    first, *others = cause.splitlines()
    failure = wire.storable(first, 500) + " (and more)" * bool(others)
    _enrol([provider.id])
    GameSync.objects.filter(provider=provider).update(unfinished_runs=0, failure=failure)


def alert_causes() -> Iterator[Cause]:
    for code, failure in _providers().filter(game_sync__failure__gt="").values_list("code", "game_sync__failure"):
        yield Cause("game_list", code, f"Provider {code}'s list of games was not applied: {failure}")


def _providers() -> QuerySet[Provider]:
    return with_lists(Provider.objects.filter(enabled=True))


def _enrol(provider_ids: list[int]) -> None:
    rows = [GameSync(provider_id=id, due_at=timezone.now() + FIRST_AFTER) for id in provider_ids]
    GameSync.objects.bulk_create(rows, ignore_conflicts=True)


@transaction.atomic
def _claim() -> list[str] | None:
    """The command for the next provider. It is due again in an hour, unless that command succeeds."""
    now = timezone.now()
    due = GameSync.objects.filter(provider__in=_providers(), due_at__lte=now).order_by("due_at")
    if (sync := due.select_for_update(skip_locked=True).first()) is None:
        return None
    if sync.unfinished_runs >= MOST_UNFINISHED_RUNS:
        sync.failure = f"the run was cut short {sync.unfinished_runs} times. The worker's log may say why"
    sync.due_at, sync.unfinished_runs = now + RETRY_AFTER, sync.unfinished_runs + 1
    sync.save()
    return ["sync_games", f"--provider={sync.provider.code}", "--daily"]
