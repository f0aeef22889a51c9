"""What the stream keeps in Redis: the recent deltas, and the state that they lead to."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.conf import settings
from msgspec import Struct, msgpack
from redis.asyncio import BlockingConnectionPool, Redis

from aggregator.stream.deltas import Delta, Position
from aggregator.stream.lobby import Lobby, TableRows

ENTRIES = "croupier:stream:log"
# One hash holds the progress and the whole lobby, so that Redis cannot evict a part of it.
STATE = "croupier:stream:state"
_PROGRESS = b"progress"

WINDOW_MS = 6 * 60_000  # Five minutes are promised. The sixth allows for our machines' clocks.
MAX_ENTRIES = 200_000
PAGE_ENTRIES = 50
DEADLINE_S = 2


class Progress(Struct, frozen=True):
    head: Position
    # The last batch, whose rows may not have been deleted yet. Redis holds it under the name that 0.1.0 reads.
    published_outbox_ids: list[int] = msgspec.field(name="spent")


class LogEntry(Struct, frozen=True):
    position: Position
    delta: Delta


@dataclass
class Publication:
    progress: Progress
    entries: Sequence[LogEntry] = ()
    by_table: dict[tuple[str, str | None], TableRows | None] = field(default_factory=dict)  # None removes one


class Log:
    def __init__(self, max_connections: int) -> None:
        pool = BlockingConnectionPool.from_url(
            redis_url(),
            max_connections=max_connections,
            timeout=10,
            socket_timeout=DEADLINE_S,
            socket_connect_timeout=DEADLINE_S,
            protocol=2,
        )
        self.redis: Any = Redis.from_pool(pool)

    async def progress(self) -> Progress | None:
        return _progress(await self.redis.hget(STATE, _PROGRESS))

    async def state(self) -> tuple[Progress | None, Lobby]:
        fields = await self.redis.hgetall(STATE)
        progress = _progress(fields.pop(_PROGRESS, None))
        return progress, Lobby(msgpack.decode(table_rows, type=TableRows) for table_rows in fields.values())

    async def forget(self) -> None:
        """The relay then begins a new epoch."""
        await self.redis.unlink(STATE)

    async def after(self, position: Position, wait_ms: int | None = None) -> list[LogEntry]:
        """The next page. The caller must check that it follows on."""
        found = await self.redis.xread({ENTRIES: _id(position)}, count=PAGE_ENTRIES, block=wait_ms)
        return [msgpack.decode(fields[b"entry"], type=LogEntry) for _, page in found for _, fields in page]

    async def publish(self, publication: Publication, after: Progress | None) -> bool:
        """Publishes atomically, unless Redis has moved past `after`. So two relays at once do no harm."""
        head = publication.progress.head
        async with self.redis.pipeline() as commands:
            await commands.watch(STATE)
            if _progress(await commands.hget(STATE, _PROGRESS)) != after:
                return False
            commands.multi()
            if after is None or after.head.epoch != head.epoch:
                commands.unlink(ENTRIES, STATE)
            for entry in publication.entries:
                commands.xadd(ENTRIES, {"entry": msgpack.encode(entry)}, _id(entry.position), maxlen=MAX_ENTRIES)
            commands.xtrim(ENTRIES, minid=head.at_ms - WINDOW_MS, approximate=False)
            commands.pexpire(ENTRIES, WINDOW_MS)  # A Redis that is full refuses the trim with the rest.
            for (channel, table), table_rows in publication.by_table.items():
                if table_rows:
                    commands.hset(STATE, f"{channel} {table}", msgpack.encode(table_rows))
                else:
                    commands.hdel(STATE, f"{channel} {table}")
            commands.hset(STATE, _PROGRESS, msgpack.encode(publication.progress))
            await commands.execute()
        return True


def redis_url() -> str:
    """REDIS_URL, with what Celery spells in its own way as redis-py spells it."""
    url = settings.REDIS_URL.replace("redis+socket://", "unix://", 1)
    return re.sub(r"(?<=ssl_cert_reqs=)CERT_([A-Z]+)", lambda found: found[1].lower(), url)


async def stop(task: asyncio.Task[None]) -> None:
    """For a task that uses the log. redis-py sends with `wait_for`, which in Python 3.11 can swallow a cancellation."""
    while not task.done():
        task.cancel()
        await asyncio.wait([task], timeout=0.1)


def _progress(stored: bytes | None) -> Progress | None:
    return None if stored is None else msgpack.decode(stored, type=Progress)


def _id(position: Position) -> str:
    return f"{position.at_ms}-{position.seq}"
