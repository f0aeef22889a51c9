"""Time-ordered UUIDs (version 7), so that the ledger's indexes grow at one end."""

import os
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count
from uuid import UUID

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def ids_at(now: datetime) -> Iterator[str]:
    """Ids stamped `now`, in rising order. After the microsecond come a counter and 46 random bits."""
    milliseconds, microseconds = divmod((now - _EPOCH) // timedelta(microseconds=1), 1000)
    head = f"{milliseconds >> 16:08x}-{milliseconds & 0xFFFF:04x}-7{microseconds * 4:03x}"
    for number in count():
        tail = f"{0b10 << 62 | (number & 0xFFFF) << 46 | int.from_bytes(os.urandom(6)) >> 2:016x}"
        yield f"{head}-{tail[:4]}-{tail[4:]}"


def id_range_at(moment: datetime) -> tuple[UUID, UUID]:
    """The bounds of the ids stamped in that millisecond: the first is inclusive, the second exclusive."""
    milliseconds = max(0, (moment - _EPOCH) // timedelta(milliseconds=1))
    return UUID(int=milliseconds << 80), UUID(int=(milliseconds + 1) << 80)
