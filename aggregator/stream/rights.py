"""What a stream key may read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from aggregator.stream.closing import CloseCode, StreamClosed
from aggregator.stream.models import StreamKey, digest_of
from settlement.models import allows_live_tables

UNKNOWN_KEY = "the stream key is not known, or is disabled"
INVALID_API_KEY, TIER_RESTRICTED = "invalid_api_key", "tier_restricted"


@dataclass(frozen=True, slots=True)
class Rights:
    key_id: int
    digest: str
    name: str
    operator_id: int
    channels: frozenset[str]
    sees_tables: bool  # whether its operator may offer live tables

    def narrowed(self, now: "Rights | None") -> "Rights":
        """The rights held both at connection time and now. New rights need a new connection."""
        if now is None or now.key_id != self.key_id:
            raise invalid_key()
        return replace(now, channels=self.channels & now.channels, sees_tables=self.sees_tables and now.sees_tables)


def digest_given(query: Mapping[str, Any], headers: Mapping[str, str]) -> str | None:
    scheme, _, bearer = headers.get("authorization", "").partition(" ")
    key = query.get("api_key", bearer.strip() if scheme.lower() == "bearer" else None)
    return None if key is None else digest_of(key)


def read(digests: Collection[str]) -> dict[str, Rights]:
    keys = StreamKey.objects.filter(digest__in=digests, enabled=True, operator__enabled=True)
    rows = keys.values_list("id", "digest", "name", "operator_id", "channels", "operator__providers")
    return {
        digest: Rights(id, digest, name, operator_id, frozenset(channels), allows_live_tables(providers))
        for id, digest, name, operator_id, channels, providers in rows
    }


def invalid_key(reason: str = UNKNOWN_KEY) -> StreamClosed:
    return StreamClosed(CloseCode.FORBIDDEN, reason, INVALID_API_KEY)


def restricted(reason: str) -> StreamClosed:
    return StreamClosed(CloseCode.FORBIDDEN, reason, TIER_RESTRICTED)
