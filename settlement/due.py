"""The sweeps that end rounds: paying those that are decided, and voiding those whose time is up."""

import asyncio
import logging
import time
from contextlib import suppress
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from settlement import payouts, store
from settlement.models import Table, TableRound
from wallet import database
from wallet.archive_keys import Archived
from wallet.delivery.dispatcher import WalletDispatcher
from wallet.errors import Refusal

# A sweep stays with a payout for several ticks, so that the paying never pauses and other workers join in.
STAY_S = 0.8
# A chunk waits for the last one's calls, so that it is within the concurrency limit and is sent at once. A slow wallet
# is not waited for: its wins are recorded all the same, and left to the sweep for deliveries.
LONGEST_PAUSE_S = 0.1
POLL_S = 0.02
VOIDS_PER_COMMIT = 500

_threads = database.Threads("settlement", 2)
_restoring: set[UUID] = set()

logger = logging.getLogger(__name__)


async def pay_owed(dispatcher: WalletDispatcher) -> None:
    """Gives each round a chunk in turn, so that a small table never waits for a full one."""
    stay_until = time.monotonic() + STAY_S
    while True:
        finished = [await _pay_some(id, dispatcher) for id in await _threads.run(payouts.rounds_owed)]
        if all(finished) or time.monotonic() > stay_until:
            return
        pause_until = time.monotonic() + LONGEST_PAUSE_S
        await asyncio.sleep(POLL_S)
        while dispatcher.in_flight > payouts.CHUNK_BETS and time.monotonic() < pause_until:  # noqa: ASYNC110
            await asyncio.sleep(POLL_S)


async def void_overdue() -> None:
    for table in await _threads.run(overdue_tables):
        with suppress(Refusal):  # One locked table must not hold up the others.
            await _threads.run(void_overdue_at, table)


async def _pay_some(round_id: UUID, dispatcher: WalletDispatcher) -> bool:
    """Whether this sweep is done with the round. One round's trouble must not keep the others unpaid."""
    try:
        progress = await _threads.run(payouts.pay_some, round_id, dispatcher.concurrency)
    except Archived as archived:
        if round_id not in _restoring:
            _restoring.add(round_id)
            dispatcher.run_beside(_restore(round_id, archived, dispatcher))
        return True
    except Refusal:
        return True
    except Exception:
        logger.exception("Table round %s could not be paid", round_id)
        return True
    for attempt in progress.attempts:
        dispatcher.begin(attempt)
    return progress.is_finished


async def _restore(round_id: UUID, archived: Archived, dispatcher: WalletDispatcher) -> None:
    """A later sweep pays the round. This one does not wait, or a slow archive would delay every table."""
    try:
        with suppress(Refusal):
            await dispatcher.restorer.bring_back(archived, None)
    finally:
        _restoring.remove(round_id)


def overdue_tables() -> list[Table]:
    return list(Table.objects.filter(pk__in=TableRound.objects.filter(void_at__lte=timezone.now()).values("table")))


def void_overdue_at(table: Table) -> None:
    with store.changing([table]) as rounds:
        oldest = TableRound.objects.filter(table=table, void_at__lte=rounds.now).order_by("void_at")
        for play in rounds.load(Q(id__in=oldest[:VOIDS_PER_COMMIT])):
            play.time_out()
