"""A new client's snapshot. It shows the state at one position in the log, so later deltas miss and undo nothing."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from tempfile import SpooledTemporaryFile
from typing import IO

import msgspec
from django.db import transaction
from django.db.models import Q
from msgspec import Raw, Struct

from aggregator.resources import rendering
from aggregator.stream.deltas import MAX_ROWS, Delta, Kind, Position
from aggregator.stream.hub import Gap, Hub
from aggregator.stream.lobby import LOBBY_CHANNELS
from aggregator.stream.models import Channel
from aggregator.stream.subscription import Subscription
from wallet.database import Threads
from wallet.models.ledger import ANY_PENDING
from wallet.rules.records import State

IN_MEMORY_BYTES = 32 * 1024

_reading = Threads("stream-snapshots", 2)


@dataclass
class Snapshot:
    position: Position
    chunks: Iterator[Delta]


class _Stated(Struct):
    state: str


@asynccontextmanager
async def taken(hub: Hub, subscription: Subscription) -> AsyncIterator[Snapshot]:
    if Channel.TRANSACTIONS not in subscription.channels:
        yield Snapshot(hub.position, _lobby_chunks(hub, subscription))
        return
    # The database is ahead of the log. So wait for the log to catch up, and prefer its version of any row that changed.
    while True:
        start = hub.position
        with await _reading.run(_open_transactions, subscription.rights.operator_id) as file, suppress(Gap):
            await hub.catch_up()
            end, lobby_chunks = hub.position, _lobby_chunks(hub, subscription)
            since: dict[str, Raw] = {}
            async for entry in hub.between(start, end):
                if entry.delta.operator_id == subscription.rights.operator_id:
                    since |= entry.delta.rows
            yield Snapshot(end, chain(lobby_chunks, _transaction_chunks(file, since)))
            return


def _lobby_chunks(hub: Hub, subscription: Subscription) -> Iterator[Delta]:
    chunks = []
    for channel in LOBBY_CHANNELS:
        if channel in subscription.channels:
            wanted = [chunk for chunk in hub.lobby.chunks(channel) if subscription.wants(chunk)]
            chunks += wanted or [Delta.of(Kind.SNAPSHOT, channel, {})]
    return iter(chunks)


@transaction.atomic  # Its cursor lasts only as long.
def _open_transactions(operator_id: int) -> IO[bytes]:
    """Spools unfinished transactions to a file, one per line, id first. An outage can leave any number of them."""
    is_open = ANY_PENDING | Q(state=State.ATTENTION)
    file = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
    for row in rendering.transactions().filter(is_open, operator=operator_id).iterator():
        file.write(f"{row.id} ".encode() + msgspec.json.encode({**rendering.transaction(row), "id": row.id}) + b"\n")
    file.seek(0)
    return file


def _transaction_chunks(file: IO[bytes], since: dict[str, Raw]) -> Iterator[Delta]:
    read = ((id.decode(), Raw(row)) for id, row in (line.rstrip().split(b" ", 1) for line in file))
    rows = chain(
        ((id, row) for id, row in read if id not in since),
        ((id, row) for id, row in since.items() if _is_open(row)),
    )
    yield Delta.of(Kind.SNAPSHOT, Channel.TRANSACTIONS, dict(islice(rows, MAX_ROWS)))  # even if there are none
    while part := dict(islice(rows, MAX_ROWS)):
        yield Delta.of(Kind.SNAPSHOT, Channel.TRANSACTIONS, part)


def _is_open(row: Raw) -> bool:
    return msgspec.json.decode(row, type=_Stated).state in (State.PENDING, State.ATTENTION)
