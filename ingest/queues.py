"""Group commit for the feed: a source's batches that arrive during one commit all go into the next."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from psycopg.errors import DeadlockDetected, LockNotAvailable

from ingest import messages, pipeline
from ingest.access import threads
from ingest.models import Source
from ingest.pipeline import Batch
from ingest.verdicts import BatchCheck
from wallet import database
from wallet.errors import Refusal

T = TypeVar("T")

_Waiting = dict[asyncio.Future[BatchCheck], Batch]


class SourceQueues:
    """One for each process. A source's commits are serialised anyway, so a busy one need not hold every thread."""

    def __init__(self) -> None:
        self._locks: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._waiting: dict[int, _Waiting] = defaultdict(dict)
        self._committers: dict[int, asyncio.Task[None]] = {}

    async def run(self, source: Source, work: Callable[[], T]) -> T:
        async with self._locks[source.id]:
            return await threads.run(work)

    def receive(self, source: Source, batch: Batch) -> asyncio.Future[BatchCheck]:
        """Resolves after the commit, or raises Refusal. Batches are judged in the order of these calls."""
        waiting, answer = self._waiting[source.id], asyncio.get_running_loop().create_future()
        waiting[answer] = batch
        answer.add_done_callback(lambda _: waiting.pop(answer, None))  # Its caller may give up before its turn.
        if source.id not in self._committers:
            self._committers[source.id] = asyncio.create_task(self._commit_all(source, waiting))
        return answer

    async def _commit_all(self, source: Source, waiting: _Waiting) -> None:
        try:
            while waiting:
                async with self._locks[source.id]:
                    if group := _take_group(waiting):
                        await _commit(source, group)
        finally:
            del self._committers[source.id]


def _take_group(waiting: _Waiting) -> _Waiting:
    """No more than one batch may be, so that no commit holds its tables for longer."""
    group: _Waiting = {}
    events = size_bytes = 0
    for answer, batch in waiting.items():
        events, size_bytes = events + batch.weight, size_bytes + len(batch.body)
        if group and (events > messages.MAX_BATCH or size_bytes > messages.MAX_BYTES):
            break
        group[answer] = batch
    for answer in group:
        del waiting[answer]
    return group


async def _commit(source: Source, group: _Waiting) -> None:
    for answer, batch in group.items():
        # A gap in a later message would otherwise be accepted, and the failed one could never be sent again.
        if batch.session and batch.session.has_failed:
            _resolve(answer, database.unavailable())
    if not (group := {answer: batch for answer, batch in group.items() if not answer.done()}):
        return
    outcomes: list[BatchCheck | Exception]
    try:
        outcomes = [*await threads.run(pipeline.receive, source, list(group.values()))]
    except Exception as error:
        # One batch's fault, or its locked table, must not fail the others.
        if len(group) > 1 and not _is_outage(error):
            for answer, batch in group.items():
                await _commit(source, {answer: batch})
            return
        outcomes = [error] * len(group)
        for session in filter(None, (batch.session for batch in group.values())):
            session.has_failed = True
    for answer, outcome in zip(group, outcomes, strict=True):
        _resolve(answer, outcome)


def _is_outage(error: Exception) -> bool:
    from_driver = error.__cause__ and error.__cause__.__cause__
    return isinstance(error, Refusal) and not isinstance(from_driver, LockNotAvailable | DeadlockDetected)


def _resolve(answer: asyncio.Future[BatchCheck], outcome: BatchCheck | Exception) -> None:
    if answer.done():
        return
    if isinstance(outcome, Exception):
        answer.set_exception(outcome)
    else:
        answer.set_result(outcome)
