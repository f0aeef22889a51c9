"""What a stream key may read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from aggregator.stream.closing import CloseCode, StreamClosed
from aggregator.stream.models import StreamKey, digest_of
from settlement import lobby
from settlement.models import Table, allows_live_tables
from wallet.configuration import configuration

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
    withheld_tables: frozenset[str]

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
    found, withheld = {}, cache(_withheld_tables)
    for id, digest, name, operator_id, channels, providers in rows:
        tables = allows_live_tables(providers), withheld(operator_id)
        found[digest] = Rights(id, digest, name, operator_id, frozenset(channels), *tables)
    return found


def _withheld_tables(operator_id: int) -> frozenset[str]:
    config = configuration.current()
    if operator_id not in config.operators:
        config = configuration.reload()
    operator = config.operators[operator_id]
    if not (operator.restrictions.jurisdiction or operator.restrictions.blocked_games):
        return frozenset()  # It saves a query. A brand can only add to what its operator is shown.
    ids = Table.objects.values_list("pk", flat=True)
    return frozenset(table.code for table in lobby.withheld_tables(config, operator, ids))


def invalid_key(reason: str = UNKNOWN_KEY) -> StreamClosed:
    return StreamClosed(CloseCode.FORBIDDEN, reason, INVALID_API_KEY)


def restricted(reason: str) -> StreamClosed:
    return StreamClosed(CloseCode.FORBIDDEN, reason, TIER_RESTRICTED)
