"""A web process's one reader of the log. It keeps the lobby, and hands each delta to the clients that want it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Iterable
from datetime import datetime
from typing import Protocol
from uuid import uuid4

from django.utils import timezone
from redis.exceptions import RedisError

from aggregator.stream import outbox
from aggregator.stream.closing import REDIS_IS_AWAY, StreamClosed, unavailable
from aggregator.stream.deltas import Kind, Position
from aggregator.stream.lobby import Lobby
from aggregator.stream.log import DEADLINE_S, Log, LogEntry, stop
from aggregator.stream.subscription import CannotResume
from wallet.database import Threads
from wallet.errors import Refusal

WAIT_MS = 250  # for an entry, before it makes sure that the log is still the one that it was reading
RETRY_S = 0.1
MARKER_DEADLINE_S = 5
# Through a longer outage, clients would go on showing tables that stand still.
MAX_OUTAGE_S = 10

logger = logging.getLogger(__name__)

_marker_thread = Threads("stream-marks", 1)


class Gap(Exception):
    """The log does not hold all that was asked for."""


class Listener(Protocol):
    def offer(self, entry: LogEntry, now: datetime) -> None: ...
    def note_gap(self) -> None: ...
    def end(self, closed: StreamClosed) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.position, self.lobby = Position("", 0, 0), Lobby()
        self.listeners: set[Listener] = set()
        self._log, self._replays = Log(max_connections=1), Log(max_connections=4)
        self._markers: dict[str, asyncio.Future[bool]] = {}
        self._next_marker: asyncio.Task[bool] | None = None
        self._is_redis_away = False
        self._reading = asyncio.create_task(self._keep_reading())

    async def close(self) -> None:
        await stop(self._reading)
        await self._log.redis.aclose()
        await self._replays.redis.aclose()

    async def catch_up(self) -> None:
        """Returns once `position` and `lobby` take in everything that was committed before the call."""
        if self._is_redis_away:
            raise unavailable(REDIS_IS_AWAY)
        self._next_marker = self._next_marker or asyncio.create_task(self._await_marker())
        if not await asyncio.shield(self._next_marker):
            raise unavailable("the stream's Redis or database is away or behind")

    async def require_replay_from(self, start: Position) -> None:
        if start.epoch != self.position.epoch:
            raise CannotResume("stream_restarted")
        if start.seq >= self.position.seq and start != self.position:
            raise CannotResume("invalid_cursor")
        if start != self.position and not (
            (page := await self._replays.after(start)) and page[0].position.follows(start)
        ):
            raise CannotResume("cursor_expired")

    async def between(self, start: Position, end: Position) -> AsyncIterator[LogEntry]:
        while start != end:
            if start.epoch != end.epoch or not (page := await self._replays.after(start)):
                raise Gap
            for entry in page:
                if not entry.position.follows(start) or entry.position.seq > end.seq:
                    raise Gap
                yield entry
                if (start := entry.position) == end:
                    break

    async def _await_marker(self) -> bool:
        """Puts a marker event in the outbox, and says whether it arrived through the log in time."""
        await asyncio.sleep(0.02)  # Clients that connect together share one marker.
        self._next_marker = None
        token = ""
        try:
            async with asyncio.timeout(MARKER_DEADLINE_S):
                while True:
                    self._markers[token := uuid4().hex] = has_come = asyncio.get_running_loop().create_future()
                    await _marker_thread.run(outbox.add_marker, token)
                    if await has_come:
                        return True
        except (Refusal, TimeoutError):
            return False
        finally:
            self._markers.pop(token, None)

    async def _keep_reading(self) -> None:
        read_at, failures = time.monotonic(), 0
        while True:
            try:
                await self._read()
                read_at, failures, self._is_redis_away = time.monotonic(), 0, False
            except Exception as error:
                failures += 1  # One timeout may only mean that this process was held up.
                self._is_redis_away = failures > 1 and time.monotonic() - read_at > DEADLINE_S
                if not isinstance(error, RedisError):
                    logger.exception("The stream's log could not be read")
                if failures > 1 and time.monotonic() - read_at > MAX_OUTAGE_S:
                    for listener in list(self.listeners):
                        listener.end(unavailable(REDIS_IS_AWAY))
                await asyncio.sleep(RETRY_S)

    async def _read(self) -> None:
        if not self.position.epoch:
            return await self._start_over()
        entries = await self._log.after(self.position, WAIT_MS)
        if not entries:
            progress = await self._log.progress()
            if progress and progress.head == self.position:
                return None
            entries = await self._log.after(self.position)
        if not (entries and entries[0].position.follows(self.position)):
            return await self._start_over()
        now = timezone.now()
        for entry in entries:
            if not entry.position.follows(self.position):  # An erasure has deleted one.
                return await self._start_over()
            self.position = entry.position
            self.lobby.apply(entry.delta, entry.position.at_ms)
            for listener in self.listeners:
                listener.offer(entry, now)
            if entry.delta.kind is Kind.MARKER:
                self._resolve_markers(entry.delta.rows.keys(), has_come=True)
        return None

    async def _start_over(self) -> None:
        progress, lobby = await self._log.state()
        if progress is None:  # Redis is empty, and the relay is about to notice.
            await asyncio.sleep(RETRY_S)
            return
        self.position, self.lobby = progress.head, lobby
        for listener in self.listeners:
            listener.note_gap()
        self._resolve_markers(list(self._markers), has_come=False)

    def _resolve_markers(self, tokens: Iterable[str], *, has_come: bool) -> None:
        for token in tokens:
            if (marker := self._markers.pop(token, None)) and not marker.done():
                marker.set_result(has_come)
