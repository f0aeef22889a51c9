"""The `tables`, `odds` and `rounds` channels as of one position in the log."""

from collections.abc import Iterable, Iterator, Mapping

import msgspec
from msgspec import Raw, Struct

from aggregator.stream.deltas import Delta, Kind
from aggregator.stream.models import Channel

ROUNDS_KEPT = 100  # for each table
LOBBY_CHANNELS = (Channel.TABLES, Channel.ODDS, Channel.ROUNDS)


class TableRows(Struct, frozen=True):
    """One table's rows in one channel."""

    chunk: Delta  # these rows, as a snapshot delta
    changed_at_ms: int


class Lobby:
    """The relay and each hub keep one, and feed it the same deltas."""

    def __init__(self, by_table: Iterable[TableRows] = ()) -> None:
        self.by_table = {(table_rows.chunk.channel, table_rows.chunk.table): table_rows for table_rows in by_table}

    def chunks(self, channel: str) -> list[Delta]:
        chunks = (table_rows.chunk for table_rows in self.by_table.values() if table_rows.chunk.channel == channel)
        return sorted(chunks, key=lambda chunk: chunk.table or "")

    def has(self, table: str | None) -> bool:
        return (Channel.TABLES, table) in self.by_table

    def changes(self, channel: str, table: str, game: str, rows: Mapping[str, object]) -> Iterator[Delta]:
        """The deltas that bring a client these rows, if it lacks any."""
        held = self._rows(channel, table)
        encoded = {id: Raw(msgspec.json.encode(row)) for id, row in rows.items()}
        if news := {id: row for id, row in encoded.items() if held.get(id) != row}:
            if not held and channel != Channel.ROUNDS:  # Some clients update only the rows that they hold.
                yield Delta.of(Kind.SNAPSHOT, channel, news, table=table, game=game)
            yield Delta.of(Kind.UPDATE, channel, news, table=table, game=game)

    def removals(self, remaining_tables: set[str]) -> Iterator[Delta]:
        for channel in (Channel.ODDS, Channel.TABLES):
            for chunk in self.chunks(channel):
                if chunk.table not in remaining_tables:
                    ids = {id: id for id in chunk.rows}
                    yield Delta.of(Kind.REMOVED, channel, ids, table=chunk.table, game=chunk.game)

    def apply(self, delta: Delta, at_ms: int) -> None:
        channel, table = delta.channel, delta.table
        if delta.kind is Kind.REMOVED:
            self.by_table.pop((channel, table), None)
            self.by_table.pop((Channel.ROUNDS, table), None)
        elif delta.kind is Kind.UPDATE and (channel == Channel.TABLES or self.has(table)):
            rows = self._rows(channel, table) | delta.rows
            if channel == Channel.ROUNDS:
                rows = {id: rows[id] for id in sorted(rows)[-ROUNDS_KEPT:]}
            chunk = Delta.of(Kind.SNAPSHOT, channel, rows, table=table, game=delta.game)
            self.by_table[channel, table] = TableRows(chunk, at_ms)

    def _rows(self, channel: str, table: str | None) -> dict[str, Raw]:
        table_rows = self.by_table.get((channel, table))
        return table_rows.chunk.rows if table_rows else {}
