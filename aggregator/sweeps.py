"""The background work. Workers run it at beat's prompting; when they fall silent, the web processes do."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils import timezone

from aggregator.backoffice import once, work
from aggregator.backoffice.decisions import proposals
from aggregator.backoffice.jobs import queue as jobs
from aggregator.billing import archiving
from aggregator.billing import daily as daily_totals
from aggregator.billing.rates import fetching as rate_fetches
from aggregator.catalogue import daily as game_syncs
from aggregator.erasure import due as erasures
from aggregator.promotions import delivery as grants
from aggregator.providers import game_endings
from aggregator.stream import outbox, slots
from ingest import alerts as source_alerts
from ingest import binding
from ingest.models import Source
from settlement import alerts as round_alerts
from settlement.due import pay_owed, void_overdue
from wallet import database, upgrades
from wallet.auth import authentication
from wallet.delivery.dispatcher import WalletDispatcher
from wallet.delivery.due import deliver_due
from wallet.errors import Refusal
from wallet.models import Heartbeat, Operator, Provider
from wallet.monitoring import alerts, counters, operator_alerts, signatures
from wallet.monitoring.alerts import Cause

# How late a sweep may be before the web processes take it over.
TAKEOVER_AFTER_S = 1.5
# A prompt through Celery costs several times what a look does. So one prompt begins all the looks of this long.
SHORTEST_PROMPT_PERIOD_S = 1.0

_BEAT = """
    INSERT INTO wallet_heartbeat (sweep, beat_at) VALUES (%s, %s)
    ON CONFLICT (sweep) DO UPDATE SET beat_at = excluded.beat_at"""

logger = logging.getLogger(__name__)

_totals_thread = database.Threads("daily-totals", 1)  # Catching up may hold it for 20 s.


@dataclass(frozen=True)
class Sweep:
    """A look for rows that are due. Running one twice, or in two places at once, is harmless."""

    name: str
    period_s: float
    run: Callable[[WalletDispatcher], Awaitable[None]]

    @property
    def prompt_period_s(self) -> float:
        return max(self.period_s, SHORTEST_PROMPT_PERIOD_S)


class _StalledWorkers:
    """Finds that no worker is sweeping. It must find so again and again, since a start or an outage looks the same."""

    LOOKS = 3
    _looks = 0

    def causes(self) -> Iterator[Cause]:
        is_stalled = not all(_until_takeover_s(SWEEPS[name]) for name in ("deliveries", "payouts", "timeouts"))
        self._looks = self._looks + 1 if is_stalled else 0
        if self._looks >= self.LOOKS or (is_stalled and alerts.is_raised("stalled_worker", "")):
            text = (
                "No worker is running the sweeps: beat, Redis or every worker has stalled. The web processes stand in"
            )
            yield Cause("stalled_worker", "", text)


def _refused_signatures() -> Iterator[Cause]:
    if upgrades.is_finished():  # The last release would clear an alert whose cause it does not know.
        yield from signatures.alert_causes(Operator, Provider, Source)


async def _deliver_to_wallets_and_providers(dispatcher: WalletDispatcher) -> None:
    await asyncio.gather(
        deliver_due(dispatcher), grants.tell_providers(dispatcher), game_endings.ask_providers(dispatcher)
    )


_ALERT_FINDERS = (
    operator_alerts.causes,
    round_alerts.causes,
    source_alerts.causes,
    work.alert_causes,
    game_syncs.alert_causes,
    rate_fetches.alert_causes,
    archiving.alert_causes,
    grants.alert_causes,
    erasures.alert_causes,
    _StalledWorkers().causes,
    _refused_signatures,
)

SWEEPS = {
    sweep.name: sweep
    for sweep in (
        Sweep("deliveries", 0.5, _deliver_to_wallets_and_providers),
        Sweep("payouts", 0.25, pay_owed),
        Sweep("timeouts", 1, lambda _: void_overdue()),
        Sweep("alerts", 5, lambda _: alerts.review(*_ALERT_FINDERS)),
        Sweep("jobs", 1, lambda _: database.in_thread(_start_background_commands)),
        Sweep("outbox", 5, lambda _: database.in_thread(outbox.trim)),
        Sweep("bindings", 10, lambda _: database.in_thread(binding.catch_up)),
        Sweep("takings", 30, lambda _: _totals_thread.run(daily_totals.catch_up)),  # 0.1.0's beat uses this name.
        Sweep("tidying", 60, lambda _: database.in_thread(_forget_what_has_expired)),
    )
}


async def run_in_worker(sweep: Sweep, dispatcher: WalletDispatcher) -> None:
    for look in range(1, round(sweep.prompt_period_s / sweep.period_s)):
        dispatcher.run_beside(_run_after(look * sweep.period_s, sweep, dispatcher))
    with suppress(Refusal):  # Any other failure is the task's, so that the worker's health check sees it.
        await sweep.run(dispatcher)
        await database.in_thread(_beat, sweep)


async def stand_by(sweep: Sweep, dispatcher: WalletDispatcher) -> None:
    wait_s = 0.0
    while True:
        await asyncio.sleep(wait_s or sweep.period_s)
        with _outliving_failure(sweep):
            if not (wait_s := await database.in_thread(_until_takeover_s, sweep)):
                await sweep.run(dispatcher)


async def _run_after(wait_s: float, sweep: Sweep, dispatcher: WalletDispatcher) -> None:
    await asyncio.sleep(wait_s)
    with _outliving_failure(sweep):
        await sweep.run(dispatcher)


@contextmanager
def _outliving_failure(sweep: Sweep) -> Iterator[None]:
    try:
        yield
    except Refusal:
        pass  # The database is away, which is logged already. The next look tries again.
    except Exception:
        logger.exception("The %s sweep failed", sweep.name)


def _start_background_commands() -> None:
    jobs.start_due()
    game_syncs.start_due()
    rate_fetches.start_due()
    archiving.start_due()
    erasures.start_due()


def _forget_what_has_expired() -> None:
    authentication.forget_old_nonces()
    counters.forget_old_batches()
    signatures.forget_old_alerts()
    jobs.forget_old()
    proposals.end_outdated()
    once.forget_old()
    slots.forget_expired()
    SessionStore.clear_expired()
    erasures.clear_old_addresses()


def _beat(sweep: Sweep) -> None:
    with connection.cursor() as cursor:
        cursor.execute(_BEAT, [sweep.name, timezone.now()])


def _until_takeover_s(sweep: Sweep) -> float:
    """How long until the workers are late with it. Zero if they are."""
    beat_at = Heartbeat.objects.filter(sweep=sweep.name).values_list("beat_at", flat=True).first()
    age_s = max(0, (timezone.now() - beat_at).total_seconds()) if beat_at else math.inf
    return max(0, sweep.period_s + TAKEOVER_AFTER_S - age_s)
