"""Temporary tables through which the feed's rows go to the files and come back. They last until the commit."""

from collections.abc import Collection
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from django.db import connection

from aggregator.archive import staging
from aggregator.archive.feed.schema import EVENTS, MESSAGES, TABLES
from aggregator.archive.parquet import csv_of

_FROM_DATABASE = f"""
    WITH message AS (INSERT INTO {MESSAGES.staged} SELECT * FROM ingest_message WHERE id = ANY (%(ids)s::bigint[]))
    INSERT INTO {EVENTS.staged} SELECT * FROM ingest_event WHERE message_id = ANY (%(ids)s::bigint[])"""
_LABELLED = {
    MESSAGES.name: f"""
        SELECT {{}}, source.code FROM {MESSAGES.staged} AS own
        JOIN ingest_source AS source ON source.id = source_id ORDER BY own.id""",
    EVENTS.name: f"""
        SELECT {{}}, source.code, stream.name FROM {EVENTS.staged} AS own
        JOIN ingest_stream AS stream ON feed_id = stream_id JOIN ingest_source AS source ON source.id = source_id
        ORDER BY stream_id, seq""",
}
# `archive_remove_feed` works out the same checksum of the rows that it deletes.
_CONTENTS = f"""
    SELECT message.count, event.count, message.sum + event.sum
    FROM (SELECT count(*), sum(hashtextextended(own::text, 0)) FROM {MESSAGES.staged} AS own) AS message,
    (SELECT count(*), coalesce(sum(hashtextextended(own::text, 0)), 0) AS sum FROM {EVENTS.staged} AS own) AS event"""


class Contents(NamedTuple):
    messages: int
    events: int
    checksum: Decimal | None


def copy_from_database(message_ids: Collection[int]) -> None:
    _create()
    with connection.cursor() as cursor:
        cursor.execute(_FROM_DATABASE, {"ids": staging.array(message_ids)})


def write_csv(folder: Path) -> None:
    for table in TABLES:
        columns = ", ".join(f"own.{name}" for name in table.columns)
        staging.copy_out(_LABELLED[table.name].format(columns), csv_of(folder, table))


def copy_from_csv(*folders: Path) -> None:
    _create()
    for folder in folders:
        staging.copy_in(folder, TABLES)


def contents() -> Contents:
    with connection.cursor() as cursor:
        return Contents(*cursor.execute(_CONTENTS).fetchone())


def _create() -> None:
    tables = (f"CREATE TEMPORARY TABLE {table.staged} (LIKE {table.source}) ON COMMIT DROP" for table in TABLES)
    staging.run("SET LOCAL jit = off", "SET LOCAL work_mem = '32MB'", *tables)
