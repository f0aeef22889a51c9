"""The feed's two tables in the archive, and their conversion. docs/archive.md describes them."""

from collections.abc import Collection
from pathlib import Path

from aggregator.archive import parquet
from aggregator.archive.schema import BIGINT, ID, INTEGER, TEXT, TIME, Table, Type

BYTES = Type("unhex(substr({0}, 3)) AS {0}", "'\\x' || hex({0})")
# A message of 2 MiB takes twice that as hex, and has its verdicts beside it.
LONGEST_ROW_BYTES = 16 << 20

MESSAGES = Table(
    "feed_messages",
    "ingest_message",
    "",
    {"id": BIGINT, "source_id": INTEGER, "connection_id": ID, "received_at": TIME, "body": BYTES, "verdicts": TEXT},
    ("source",),
)
EVENTS = Table(
    "feed_events",
    "ingest_event",
    "",
    dict.fromkeys(["stream_id", "seq", "message_id", "rev"], BIGINT)
    | {"received_at": TIME}
    | dict.fromkeys(["type", "content", "round_key", "position", "card", "problem"], TEXT),
    ("source", "stream"),
)
TABLES = (MESSAGES, EVENTS)


def from_csv(folder: Path) -> None:
    with parquet.engine() as db:
        for table in TABLES:
            options = f"max_line_size = {LONGEST_ROW_BYTES}, buffer_size = {2 * LONGEST_ROW_BYTES}"
            parquet.save(db, parquet.csv_rows(folder, table, options), parquet.parquet_of(folder, table))


def to_csv(folder: Path, *, keys: Collection[str] | None = None) -> set[str]:
    """Of all messages, or of the events of the rounds with these keys and their messages. Returns the keys found."""
    with parquet.engine() as db:
        messages, events = (f"read_parquet({parquet.literal(parquet.parquet_of(folder, table))})" for table in TABLES)
        found = set()
        if keys is not None:
            wanted = "round_key IN (SELECT unnest(?::TEXT[]))"
            db.execute(f"CREATE TABLE own AS FROM {events} WHERE {wanted}", [list(keys)])
            messages, events = f"{messages} WHERE id IN (SELECT message_id FROM own)", "own"
            found = {key for (key,) in db.execute("SELECT DISTINCT round_key FROM own").fetchall()}
        parquet.save_csv(db, MESSAGES, messages, folder)
        parquet.save_csv(db, EVENTS, events, folder)
        return found
