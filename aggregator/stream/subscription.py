"""What one client follows, and the cursors that belong to it."""

import re
from collections.abc import Callable, Iterable
from hashlib import blake2b

import msgspec

from aggregator.stream.closing import unavailable
from aggregator.stream.deltas import Delta, Position
from aggregator.stream.models import Channel
from aggregator.stream.rights import Rights, restricted

_CURSOR = re.compile(r"([0-9a-f]{12})\.([0-9]{1,15})\.([0-9]{1,15})\.([0-9a-z]+)")
_AFTER_A_GAP = "gap"


class CannotResume(Exception):
    """Its text is the `fallback_reason`."""


class Subscription:
    def __init__(self, rights: Rights, given: Callable[[str], Iterable[str]]) -> None:
        """`given` has the values of a parameter, each of which may be a list with commas."""

        def names(parameter: str) -> set[str]:
            return {name.strip() for value in given(parameter) for name in value.split(",")} - {""}

        asked = (names("channels") | names("channel")) & set(Channel.values) or rights.channels
        self.rights = rights
        self.channels = [channel for channel in Channel.values if channel in asked]
        self._tables, self._games = names("table"), names("game")
        self.require(rights)
        # A replay is of no use to a client whose state came from another subscription.
        identity = (rights.key_id, rights.sees_tables, self.channels, self.filters, *sorted(rights.withheld_tables))
        self._tag = blake2b(msgspec.json.encode(identity), digest_size=6).hexdigest()

    @property
    def filters(self) -> dict[str, list[str]]:
        return {name: sorted(values) for name, values in (("table", self._tables), ("game", self._games)) if values}

    def require(self, rights: Rights) -> None:
        if lacking := [channel for channel in self.channels if channel not in rights.channels]:
            raise restricted(f"the key may not read {', '.join(lacking)}")
        if self.rights.sees_tables and not rights.sees_tables and self.channels != [Channel.TRANSACTIONS]:
            raise restricted("the operator may no longer offer live tables")
        if rights.withheld_tables != self.rights.withheld_tables and self.channels != [Channel.TRANSACTIONS]:
            raise unavailable("the operator's tables have changed")  # Its client connects again, and gets a snapshot.

    def wants(self, delta: Delta) -> bool:
        if delta.channel not in self.channels:
            return False
        return delta.operator_id == self.rights.operator_id if delta.table is None else self.shows_table(delta)

    def shows_table(self, delta: Delta) -> bool:
        return (
            self.rights.sees_tables
            and delta.table not in self.rights.withheld_tables
            and (not self._tables or delta.table in self._tables)
            and (not self._games or delta.game in self._games)
        )

    def cursor(self, position: Position, *, after_a_gap: bool) -> str:
        return f"{position}.{_AFTER_A_GAP if after_a_gap else self._tag}"

    def position(self, cursor: str) -> Position:
        if not (parts := _CURSOR.fullmatch(cursor)):
            raise CannotResume("invalid_cursor")
        if parts[4] != self._tag:
            raise CannotResume("gap" if parts[4] == _AFTER_A_GAP else "other_subscription")
        return Position(parts[1], int(parts[2]), int(parts[3]))
