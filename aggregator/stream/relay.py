"""Moves changes from the outbox to Redis. Every web process has a relay, and the one with the lease does the work."""

import asyncio
import logging
from contextlib import suppress

from django.conf import settings
from django.utils import timezone
from redis.exceptions import LockError, RedisError, WatchError

from aggregator.stream import outbox
from aggregator.stream.delta_builder import DeltaBuilder
from aggregator.stream.deltas import Position
from aggregator.stream.lobby import Lobby
from aggregator.stream.log import Log, LogEntry, Progress, Publication, stop
from wallet.database import Threads
from wallet.errors import Refusal

LEASE = "croupier:stream:relay"
LEASE_S = 2
TICK_S = 0.05
STAND_BY_S = 0.25

logger = logging.getLogger(__name__)


class Relay:
    def __init__(self) -> None:
        self._thread = Threads("relay", 1)
        self._task: asyncio.Task[None] | None = None

    async def start(self) -> None:
        if settings.CROUPIER_STREAM and settings.REDIS_URL:
            self._task = asyncio.create_task(_RelayLoop(self._thread).run())
        else:
            with suppress(Refusal):
                await self._thread.run(outbox.trim)

    async def stop(self) -> None:
        if self._task:
            await stop(self._task)


class _RelayLoop:
    def __init__(self, thread: Threads) -> None:
        self._thread, self._log = thread, Log(max_connections=1)
        self._lease = self._log.redis.lock(LEASE, timeout=LEASE_S, blocking=False, thread_local=False)
        self._delta_builder = DeltaBuilder(Lobby())
        self._progress: Progress | None = None  # where Redis stood when the builder's lobby was last known to match
        self._is_redis_away = False

    async def run(self) -> None:
        try:
            while True:
                rest_s = await self._try_tick()
                await asyncio.sleep(rest_s)
        finally:
            with suppress(RedisError):
                await self._lease.release()
            await self._log.redis.aclose()

    async def _try_tick(self) -> float:
        """Returns the seconds until the next tick."""
        try:
            rest_s = await self._tick() if await self._holds_lease() else STAND_BY_S
        except (Refusal, WatchError):  # The database is away, or another relay got in first.
            return STAND_BY_S
        except RedisError as error:
            if not self._is_redis_away:
                logger.error("The stream cannot publish to Redis: %s", error)
            self._is_redis_away = True
            return STAND_BY_S
        except Exception:  # such as a change or a state that another version wrote
            logger.exception("The stream's relay failed; its clients will start over")
            with suppress(RedisError):
                await self._log.forget()
            return LEASE_S / 2
        self._is_redis_away = False
        return rest_s

    async def _holds_lease(self) -> bool:
        try:
            return bool(await self._lease.reacquire())
        except LockError:
            return bool(await self._lease.acquire())

    async def _tick(self) -> float:
        known, self._progress = self._progress, None  # If this tick fails, the next reads the lobby again.
        progress = await self._log.progress()
        if progress != known:
            progress, lobby = await self._log.state()
            self._delta_builder = DeltaBuilder(lobby)
        preparing = asyncio.create_task(self._thread.run(self._prepare, progress))
        try:
            # A new epoch can take seconds. If the lease ran out meanwhile, two relays would undo each other for ever.
            while not (await asyncio.wait([preparing], timeout=LEASE_S / 4))[0]:
                await self._holds_lease()
        finally:
            preparing.cancel()
        publication = preparing.result()
        if publication.progress == progress or await self._log.publish(publication, after=progress):
            self._progress = publication.progress
        return 0 if len(publication.progress.published_outbox_ids) == outbox.PAGE_ROWS else TICK_S

    def _prepare(self, progress: Progress | None) -> Publication:
        now_ms = int(timezone.now().timestamp() * 1000)
        page = outbox.next_page(progress) if progress else None
        if progress is None or page is None:
            head, self._delta_builder = Position(outbox.begin_epoch(), now_ms, 0), DeltaBuilder(Lobby())
            for delta in self._delta_builder.deltas([]):
                self._delta_builder.lobby.apply(delta, now_ms)
            return Publication(Progress(head, []), by_table={**self._delta_builder.lobby.by_table})

        head, lobby, entries = progress.head, self._delta_builder.lobby, []
        before = lobby.by_table.copy()
        for delta in self._delta_builder.deltas(page):
            head = Position(head.epoch, max(now_ms, head.at_ms), head.seq + 1)
            entries.append(LogEntry(head, delta))
            lobby.apply(delta, head.at_ms)
        changed = (key for key in before | lobby.by_table if before.get(key) is not lobby.by_table.get(key))
        by_table = {key: lobby.by_table.get(key) for key in changed}
        return Publication(Progress(head, [change.id for change in page]), entries, by_table)
