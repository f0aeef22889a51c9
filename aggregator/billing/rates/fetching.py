"""Runs `fetch-rates` daily, in a process of its own, and alerts while it fails. No message quotes the URL."""

import asyncio
from collections.abc import Iterator
from datetime import timedelta
from pathlib import Path
from subprocess import DEVNULL
from tempfile import NamedTemporaryFile

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from yarl import URL

from aggregator.billing.models import RateFetch
from aggregator.billing.rates import reading
from aggregator.reconciliation.statement.sheets import Unreadable
from aggregator.server.background import BackgroundCommands
from wallet import upgrades
from wallet.delivery.event_loop import EventLoop
from wallet.delivery.http import HttpClient, NoAnswer
from wallet.monitoring.alerts import Cause
from wallet.protocol import wire
from wallet.protocol.requests import Outgoing

DEADLINE_S = 60
PERIOD = timedelta(days=1)
RETRY_AFTER = timedelta(hours=1)
MOST_UNFINISHED_RUNS = 2

_commands = BackgroundCommands(1)


def start_due() -> None:
    is_due = settings.CROUPIER_RATES_URL and not RateFetch.objects.filter(due_at__gt=timezone.now()).exists()
    if is_due and upgrades.is_finished():
        _commands.start(_claim, stdout=DEVNULL)


def fetch(url: URL) -> reading.RateFile:
    """Call it outside any transaction. Raises Unreadable."""
    connection.close()  # It is not held while the server is waited for.
    try:
        with asyncio.Runner(loop_factory=EventLoop) as runner:
            status, content = runner.run(_download(url))
        if status != 200:
            raise NoAnswer(f"HTTP {status}" + ", and redirects are not followed" * (300 <= status < 400))
    except NoAnswer as failure:
        raise Unreadable(f"could not be fetched: {failure}") from None
    with NamedTemporaryFile(prefix="croupier-rates-") as file:
        file.write(content)
        file.flush()
        return reading.read_file(Path(file.name))


def note_success() -> None:
    _note(PERIOD, "")


def note_failure(cause: str) -> None:
    first, *others = cause.splitlines()
    _note(RETRY_AFTER, wire.storable(first, 500) + " (and more)" * bool(others))


def alert_causes() -> Iterator[Cause]:
    if settings.CROUPIER_RATES_URL and upgrades.is_finished():
        for failure in RateFetch.objects.exclude(failure="").values_list("failure", flat=True):
            yield Cause("rates", "", f"The exchange rates at CROUPIER_RATES_URL were not stored: {failure}")


def _note(due_after: timedelta, failure: str) -> None:
    outcome = {"due_at": timezone.now() + due_after, "unfinished_runs": 0, "failure": failure}
    RateFetch.objects.update_or_create(defaults=outcome)


@transaction.atomic
def _claim() -> list[str] | None:
    """It is due again in an hour, unless the command succeeds."""
    now = timezone.now()
    RateFetch.objects.bulk_create([RateFetch(due_at=now)], ignore_conflicts=True)
    if (due := RateFetch.objects.filter(due_at__lte=now).select_for_update(skip_locked=True).first()) is None:
        return None
    if due.unfinished_runs >= MOST_UNFINISHED_RUNS:
        due.failure = f"the run was cut short {due.unfinished_runs} times. The worker's log may say why"
    due.due_at, due.unfinished_runs = now + RETRY_AFTER, due.unfinished_runs + 1
    due.save()
    return ["fetch_rates", "--daily"]


async def _download(url: URL) -> tuple[int, bytes]:
    http = HttpClient()
    try:
        return await http.send(Outgoing(url, b"", method="GET"), 1000 * DEADLINE_S, reading.MAX_BYTES)
    finally:
        await http.close()
