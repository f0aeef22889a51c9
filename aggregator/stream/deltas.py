"""What travels from the relay to the clients."""

import zlib
from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Any, Self

import msgspec
from msgspec import Raw, Struct

MAX_ROWS = 100  # in one delta

_decode_rows = msgspec.json.Decoder(dict[str, Raw]).decode


class Kind(StrEnum):
    SNAPSHOT = "snapshot"
    UPDATE = "update"
    REMOVED = "removed"
    MARKER = "mark"  # for a hub, not for clients: all that was committed before it has been published


class Position(Struct, frozen=True, array_like=True):
    """A position in the log. A new epoch begins whenever anything may have been lost."""

    epoch: str
    at_ms: int
    seq: int  # counts from zero in each epoch, with no holes

    def __str__(self) -> str:
        return f"{self.epoch}.{self.at_ms}.{self.seq}"

    def follows(self, other: "Position") -> bool:
        return self.epoch == other.epoch and self.seq == other.seq + 1


class Delta(Struct, frozen=True, dict=True):
    """Rows of one channel, all about one table or all for one operator, so that a client takes all or none."""

    kind: Kind
    channel: str
    packed_rows: bytes
    table: str | None = None
    game: str | None = None
    operator_id: int | None = None

    @classmethod
    def of(cls, kind: Kind, channel: str, rows: Mapping[str, object], **audience: Any) -> Self:
        return cls(kind, channel, zlib.compress(msgspec.json.encode(rows), 1), **audience)

    @cached_property
    def rows(self) -> dict[str, Raw]:
        """Each as JSON, by id. A round is under its time-ordered id, and a removed row is only its id."""
        return _decode_rows(zlib.decompress(self.packed_rows))

    @cached_property
    def listed(self) -> str:
        """The rows as a JSON array. Every client's message is built round this one string."""
        return f"[{b','.join(self.rows.values()).decode()}]"
