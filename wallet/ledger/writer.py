"""Group commit: one thread writes whatever queued up during its last commit."""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any, Protocol

from django.db import connection

from wallet import database
from wallet.archive_keys import Archived
from wallet.errors import Code, Refusal
from wallet.ledger import commit
from wallet.ledger.restorer import Restorer
from wallet.rules.commands import Attempt, RecordOutcome, Result
from wallet.rules.records import RoundKey

MAX_BATCH = 256
# Of a batch. Each may begin a wallet call, whose deadline runs while the event loop works through the others.
MAX_INTENTS = 64
MAX_QUEUED = 4096
# Under a second's work. The rest of the queue is kept for money that is owed.
OVERLOADED_AT = 512
# By now its caller has nearly given up, and a bet begun this late would be answered to nobody.
MAX_QUEUE_WAIT_S = 2.0
# A round that was brought back for a command may be archived again before the command's turn.
MOST_RESTORATIONS = 3

logger = logging.getLogger(__name__)


class Write(Protocol):
    """Makes one commit, as `commit.write` does."""

    def __call__(
        self, commands: Sequence[Any], concurrency: commit.Concurrency, /, *, wait: bool
    ) -> list[Result | None]: ...


@dataclass(slots=True)
class _Job:
    command: object
    round_key: RoundKey
    future: asyncio.Future[Result]
    queued_at: float
    restorations: int = 0


_Done = list[tuple[_Job, Result | Refusal]]


class _Queue:
    """Outcomes go first and are never turned away: the limit on wallet calls already bounds them."""

    def __init__(self) -> None:
        self._outcomes: deque[_Job] = deque()
        self._others: deque[_Job] = deque()
        self._changed = threading.Condition()
        self._closed = False

    def put(self, job: _Job) -> bool:
        with self._changed:
            if isinstance(job.command, RecordOutcome):
                self._outcomes.append(job)
            elif len(self._others) < MAX_QUEUED:
                self._others.append(job)
            else:
                return False
            self._changed.notify()
        return True

    def take(self, *, of_one_round: bool) -> list[_Job]:
        """Waits for work. Empty only once the queue is closed and drained."""
        with self._changed:
            self._changed.wait_for(lambda: self._outcomes or self._others or self._closed)
            jobs: list[_Job] = []
            for queue, limit in ((self._outcomes, MAX_BATCH), (self._others, MAX_INTENTS)):
                room = min(MAX_BATCH, len(jobs) + limit)
                passed_over: list[_Job] = []
                while queue and len(jobs) < room:
                    job = queue.popleft()
                    is_wanted = not (of_one_round and jobs) or job.round_key == jobs[0].round_key
                    (jobs if is_wanted else passed_over).append(job)
                queue.extendleft(reversed(passed_over))
            return jobs

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()


class Writer:
    """The ledger, as an event loop uses it.

    A command whose round is locked elsewhere, or whose batch failed, goes through a second thread, which commits one
    round at a time, so that it holds up nobody else. Each attempt that a commit grants is handed to `begin`, whether or
    not its caller still waits. A command that needs the archive waits for it outside both queues.
    """

    def __init__(
        self,
        concurrency: commit.Concurrency,
        begin: Callable[[Attempt], None],
        restorer: Restorer,
        write: Write = commit.write,
        round_of: Callable[[Any], RoundKey] = attrgetter("round_key"),
    ) -> None:
        self.unfinished = 0
        self._write, self._round_of = write, round_of
        self._concurrency = concurrency
        self._begin, self._restorer = begin, restorer
        self._restoring: set[asyncio.Task[None]] = set()
        self._loop = asyncio.get_running_loop()
        self._batched, self._single = _Queue(), _Queue()
        self._threads = {
            self._batched: self._start("ledger", self._batched, self._commit_batch),
            self._single: self._start("ledger-single", self._single, self._commit_round),
        }

    def write(self, command: object) -> asyncio.Future[Result]:
        """Resolves after the commit. If it raises Refusal, nothing is promised, and no wallet is called."""
        job = _Job(command, self._round_of(command), self._loop.create_future(), time.monotonic())
        self._enqueue(job)
        return job.future

    def admit_bet(self) -> None:
        """Raises Refusal under overload. An endpoint asks first, so that shedding a bet costs next to nothing."""
        if self.unfinished >= OVERLOADED_AT:
            raise _overloaded()

    async def close(self) -> None:
        for task in self._restoring:
            task.cancel()
        for queue, thread in self._threads.items():
            queue.close()
            await asyncio.to_thread(thread.join)

    def _enqueue(self, job: _Job) -> None:
        if self._batched.put(job):
            self.unfinished += 1
        else:
            job.future.set_exception(_overloaded())

    def _start(self, name: str, queue: _Queue, write: Callable[[list[_Job]], _Done]) -> threading.Thread:
        def run() -> None:
            database.use_own_connection()
            is_taken = threading.Semaphore(0)
            while jobs := queue.take(of_one_round=queue is self._single):
                cutoff = time.monotonic() - MAX_QUEUE_WAIT_S
                live: list[_Job] = []
                done: _Done = []
                for job in jobs:
                    if job.queued_at < cutoff and not isinstance(job.command, RecordOutcome):
                        done.append((job, _overloaded()))
                    else:
                        live.append(job)
                self._loop.call_soon_threadsafe(self._finish, done + write(live) if live else done, is_taken)
                # The loop is the slower of the two. Work that it has no time for stays here, where it can be counted.
                is_taken.acquire()
            connection.close()

        thread = threading.Thread(target=run, name=name, daemon=True)
        thread.start()
        return thread

    def _commit_batch(self, jobs: list[_Job]) -> _Done:
        try:
            results = self._commit(jobs, wait=False)
        except Exception as error:
            logger.warning("A batch of %d failed: %s", len(jobs), str(error).partition("\n")[0])
            if connection.connection is None:
                return [(job, database.unavailable()) for job in jobs]
            results = [None] * len(jobs)
        done: _Done = []
        for job, result in zip(jobs, results, strict=True):
            if result is not None:
                done.append((job, result))
            elif not self._single.put(job):
                done.append((job, _overloaded()))
        return done

    def _commit_round(self, jobs: list[_Job]) -> _Done:
        try:
            results = self._commit(jobs, wait=True)
        except Archived as archived:
            return [(job, archived) for job in jobs]
        except Exception as error:
            is_bug = not isinstance(error, database.OUTAGES)
            if is_bug and len(jobs) > 1:  # One command's fault must not fail the others.
                return [done for job in jobs for done in self._commit_round([job])]
            for job in jobs:
                _log_failure(job.command, error, is_bug)
            return [(job, database.unavailable()) for job in jobs]
        return [(job, result) for job, result in zip(jobs, results, strict=True) if result is not None]

    def _commit(self, jobs: list[_Job], *, wait: bool) -> list[Result | None]:
        write = partial(self._write, [job.command for job in jobs], self._concurrency, wait=wait)
        # Writing again after a commit of unknown fate is safe: a bet that did get in is then a repeat, and is not sent.
        return database.reconnecting(partial(commit.again_if_id_taken, write))

    def _finish(self, done: _Done, is_taken: threading.Semaphore) -> None:
        is_taken.release()
        self.unfinished -= len(done)
        for job, outcome in done:
            if isinstance(outcome, Archived) and job.restorations < MOST_RESTORATIONS:
                task = asyncio.create_task(self._restore_for(job, outcome))
                self._restoring.add(task)
                task.add_done_callback(self._restoring.discard)
                continue
            if isinstance(outcome, Refusal):
                if not job.future.done():
                    job.future.set_exception(outcome)
                continue
            for attempt in outcome.attempts:
                self._begin(attempt)
            if not job.future.done():
                job.future.set_result(outcome)

    async def _restore_for(self, job: _Job, archived: Archived) -> None:
        try:
            await self._restorer.bring_back(archived, job.round_key.provider_id)
        except BaseException as error:  # Whatever it was, the caller must not be left waiting.
            if not job.future.done():
                job.future.set_exception(error if isinstance(error, Refusal) else archived)
            if not isinstance(error, Refusal):
                raise
        if not job.future.done():
            job.queued_at, job.restorations = time.monotonic(), job.restorations + 1
            self._enqueue(job)


def _log_failure(command: object, error: Exception, is_bug: bool) -> None:
    facts = {name: getattr(command, name, None) for name in ("transaction_id", "provider_transaction_id")}
    name, cause = type(command).__name__, str(error).partition("\n")[0]
    logger.error("A %s could not be written: %s", name, cause, exc_info=is_bug, extra={"facts": facts})


def _overloaded() -> Refusal:
    return Refusal(Code.UNAVAILABLE, "too many requests are waiting; send this one again")
