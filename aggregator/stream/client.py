"""One client's stream, on either transport: `connected`, a snapshot or a replay, and then the live deltas."""

import asyncio
import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any, Protocol

from django.utils import timezone
from redis.exceptions import RedisError

from aggregator.stream import snapshot
from aggregator.stream.backlog import BACKPRESSURE, GAP, LOSSES, MAX_AGE, Backlog
from aggregator.stream.closing import NO_DATABASE, REDIS_IS_AWAY, StreamClosed, unavailable
from aggregator.stream.deltas import Delta, Kind, Position
from aggregator.stream.hub import Gap, Hub
from aggregator.stream.log import LogEntry, stop
from aggregator.stream.models import Channel
from aggregator.stream.subscription import CannotResume, Subscription
from wallet.errors import Refusal

HEARTBEAT_EVERY = timedelta(seconds=30)
RESUME_TERMS = {"durable": False, "enabled": True, "scope": "cluster", "resumable_channels": Channel.values}

logger = logging.getLogger(__name__)


class Transport(Protocol):
    """How a transport words its messages, and sends them."""

    def message(self, type: str, body: dict[str, Any], cursor: str | None = None) -> str: ...
    def rows(self, delta: Delta, cursor: str | None) -> str: ...
    def heartbeat(self, seq: int, cursor: str, table_updated_ms: Callable[[], dict[str, int]]) -> str: ...
    async def send(self, messages: list[str]) -> None: ...


class Client:
    def __init__(self, hub: Hub, transport: Transport, subscription: Subscription) -> None:
        self.hub, self.subscription = hub, subscription
        self.ended: asyncio.Future[StreamClosed] = asyncio.get_running_loop().create_future()
        self._transport, self._backlog, self._has_work = transport, Backlog(), asyncio.Event()
        self._sent_count = 0
        self._sent_to = hub.position  # The last log position sent to this client.
        self._has_gap = False
        self._sending_since: datetime | None = None
        self._heartbeat_at = timezone.now() + HEARTBEAT_EVERY
        self._task: asyncio.Task[None] | None = None

    def start(self, cursor: str | None) -> None:
        self._task = asyncio.create_task(self._run(cursor))

    async def stop(self) -> None:
        if self._task:
            await stop(self._task)

    def end(self, closed: StreamClosed) -> None:
        if not self.ended.done():
            self.ended.set_result(closed)

    def offer(self, entry: LogEntry, now: datetime) -> None:
        if self.subscription.wants(entry.delta):
            self._backlog.add(entry, now)
            self._has_work.set()

    def note_gap(self) -> None:
        self._backlog.discard(GAP)
        self._has_work.set()

    def check_pace(self, now: datetime) -> None:
        if closed := self._backlog.judge(self._sending_since, now):
            logger.info("A slow stream of key %s is dropped", self.subscription.rights.name)
            self.end(closed)
        elif now >= self._heartbeat_at:
            self._has_work.set()

    async def _run(self, cursor: str | None) -> None:
        self._has_gap = False
        try:
            await self._begin(cursor)
            while True:
                await self._send_next()
        except StreamClosed as closed:
            self.end(closed)
        except RedisError:
            self.end(unavailable(REDIS_IS_AWAY))
        except Refusal:
            self.end(unavailable(NO_DATABASE))
        except Exception:
            logger.exception("A stream failed")
            self.end(unavailable("Croupier failed"))
        finally:
            self.hub.listeners.discard(self)
            self._backlog.discard(None)

    async def _begin(self, cursor: str | None) -> None:
        if cursor is None:
            await self._greet(resumed=False)
            return await self._send_snapshot()
        try:
            self._sent_to = self.subscription.position(cursor)
            await self.hub.require_replay_from(self._sent_to)
        except CannotResume as reason:
            await self._greet(resumed=False, fallback_reason=str(reason))
            return await self._send_snapshot(mode="full_resync")
        await self._greet(resumed=True)
        await self._replay_and_listen()
        return await self._say("snapshot:complete", {"mode": "resume", "gap_detected": self._has_gap}, self._cursor())

    async def _greet(self, **outcome: object) -> None:
        subscription = self.subscription
        granted = {"tier": subscription.rights.name, "channels": subscription.channels, "filters": subscription.filters}
        await self._say("connected", {**granted, "resume": RESUME_TERMS, **outcome})

    async def _send_snapshot(self, **outcome: object) -> None:
        async with snapshot.taken(self.hub, self.subscription) as taken:
            for chunk in taken.chunks:
                await self._send([self._transport.rows(chunk, None)])
                await asyncio.sleep(0)  # A long snapshot for a quick reader must not hold up the loop.
            self._sent_to = taken.position
        await self._say("snapshot:complete", outcome, self._cursor())
        if loss := await self._replay_and_listen(give_up_at=timezone.now() + MAX_AGE):
            self._backlog.discard(loss)

    async def _replay_and_listen(self, give_up_at: datetime | None = None) -> str | None:
        """Replays missed deltas, and returns the reason if any were skipped.

        The first pass may be long, so live deltas are queued only from the second.
        """
        loss = await self._replay(give_up_at)
        self.hub.listeners.add(self)
        if loss:
            self._sent_to = self.hub.position
        return loss or await self._replay(give_up_at)

    async def _replay(self, give_up_at: datetime | None) -> str | None:
        end, loss = self.hub.position, None
        try:
            async for entry in self.hub.between(self._sent_to, end):
                if not self.subscription.wants(entry.delta):
                    continue
                if give_up_at and timezone.now() >= give_up_at:
                    loss = BACKPRESSURE
                    break
                await self._send_entries([entry])
                if timezone.now() >= self._heartbeat_at:
                    await self._send_heartbeat()
        except Gap:
            loss = GAP
        self._sent_to, self._has_gap = end, self._has_gap or bool(loss)
        return loss

    async def _send_next(self) -> None:
        if loss := self._backlog.loss:
            self._backlog.discard(None)
            self._has_gap = True
            await self._say("resync_required", {"reason": loss, "message": LOSSES[loss]})
        elif timezone.now() >= self._heartbeat_at:
            if not self._backlog:
                self._sent_to = self.hub.position
            await self._send_heartbeat()
        elif self._backlog:
            await self._send_entries(self._backlog.take())
        else:
            self._has_work.clear()
            await self._has_work.wait()

    async def _send_heartbeat(self) -> None:
        self._heartbeat_at = timezone.now() + HEARTBEAT_EVERY
        await self._send([self._transport.heartbeat(self._sent_count, self._cursor(), self._table_activity)])

    def _table_activity(self) -> dict[str, int]:
        shown = (
            table_rows
            for table_rows in self.hub.lobby.by_table.values()
            if self.subscription.shows_table(table_rows.chunk)
        )
        return {
            str(table_rows.chunk.table): table_rows.changed_at_ms
            for table_rows in sorted(shown, key=lambda s: s.changed_at_ms)
        }

    def _cursor(self, position: Position | None = None) -> str:
        return self.subscription.cursor(position or self._sent_to, after_a_gap=self._has_gap)

    async def _send_entries(self, entries: list[LogEntry]) -> None:
        await self._send(
            [
                self._transport.rows(e.delta, None if e.delta.kind is Kind.SNAPSHOT else self._cursor(e.position))
                for e in entries
            ]
        )
        self._sent_to = entries[-1].position

    async def _say(self, type: str, body: dict[str, Any], cursor: str | None = None) -> None:
        await self._send([self._transport.message(type, body, cursor)])

    async def _send(self, messages: list[str]) -> None:
        """Blocks only on a full socket, which `keep_time` detects as a stall."""
        self._sending_since = timezone.now()
        try:
            await self._transport.send(messages)
        finally:
            self._sending_since = None
        self._sent_count += len(messages)
