"""Runs `fetch-rates` daily, in a process of its own, and alerts while it fails. No message quotes the URL."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from subprocess import DEVNULL
from tempfile import NamedTemporaryFile

from django.conf import settings
from django.db import connection
from yarl import URL

from aggregator.billing.models import RateFetch
from aggregator.billing.rates import reading
from aggregator.reconciliation.statement.sheets import Unreadable
from aggregator.server.background import BackgroundCommands
from wallet import upgrades
from wallet.delivery.event_loop import EventLoop
from wallet.delivery.http import HttpClient, NoAnswer
from wallet.monitoring.alerts import Cause
from wallet.protocol.requests import Outgoing

DEADLINE_S = 60

_commands = BackgroundCommands(1)


def start_due() -> None:
    if settings.CROUPIER_RATES_URL and RateFetch.is_due() and upgrades.is_finished():
        _commands.start(lambda: ["fetch_rates", "--daily"] if RateFetch.claim() else None, stdout=DEVNULL)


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


def alert_causes() -> Iterator[Cause]:
    if settings.CROUPIER_RATES_URL and upgrades.is_finished() and (failure := RateFetch.last_failure()):
        yield Cause("rates", "", f"The exchange rates at CROUPIER_RATES_URL were not stored: {failure}")


async def _download(url: URL) -> tuple[int, bytes]:
    http = HttpClient()
    try:
        return await http.send(Outgoing(url, b"", method="GET"), 1000 * DEADLINE_S, reading.MAX_BYTES)
    finally:
        await http.close()
