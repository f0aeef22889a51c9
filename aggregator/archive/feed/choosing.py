"""Which of a source's messages may leave the database. Each goes with all its events, or stays with them."""

from collections.abc import Callable, Collection, Iterator
from datetime import date, datetime
from typing import NamedTuple

from django.db import connection, transaction

from aggregator.archive.choosing import UNDECIDED_TABLE_ROUNDS
from aggregator.archive.staging import array

PAGE_MESSAGES = 5000
# Of a part, which is removed in one commit, and read whole to show one round.
MOST_MESSAGES = 20_000
MOST_BYTES = 16 << 20

_PAGE = f"""
    SELECT id, received_at, octet_length(body) + pg_column_size(verdicts) FROM ingest_message
    WHERE source_id = %s AND id > %s ORDER BY source_id, id LIMIT {PAGE_MESSAGES}"""

# A standby stream's events bear witness to a round too. A stream that is newly bound has events yet to be applied.
_NEEDED = f"""
    SELECT DISTINCT message_id FROM ingest_event AS event JOIN settlement_feed AS feed ON feed.id = stream_id
    WHERE message_id = ANY (%s::bigint[]) AND (seq > caught_up_to OR (stream_id, round_key) IN (
        SELECT witness.id, round.key FROM ({UNDECIDED_TABLE_ROUNDS}) AS unfinished
        JOIN settlement_tableround AS round USING (id)
        JOIN settlement_feed AS witness ON witness.id = round.feed_id OR witness.table_id = round.table_id
    ))"""


class Chosen(NamedTuple):
    """The messages for one part."""

    message_ids: list[int]
    month: date


class _Message(NamedTuple):
    id: int
    received_at: datetime
    size_bytes: int


def choose(source_id: int, before: datetime, count_staying: Callable[[int], object]) -> Iterator[Chosen]:
    """Those that had come by then."""
    chosen, size_bytes, after = None, 0, 0
    while old := [message for message in _page(source_id, after) if message.received_at < before]:
        staying = needed([message.id for message in old])
        count_staying(len(staying))
        for message in (each for each in old if each.id not in staying):
            month, size_bytes = message.received_at.date().replace(day=1), size_bytes + message.size_bytes
            if not chosen or chosen.month != month or size_bytes > MOST_BYTES or len(chosen[0]) == MOST_MESSAGES:
                yield from filter(None, [chosen])
                chosen, size_bytes = Chosen([], month), message.size_bytes
            chosen.message_ids.append(message.id)
        after = old[-1].id
    yield from filter(None, [chosen])


def needed(message_ids: Collection[int]) -> set[int]:
    """Those with an event that is yet to be applied, or is of a round that is disputed or unfinished."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
        return {id for (id,) in cursor.execute(_NEEDED, [array(message_ids)])}


def _page(source_id: int, after: int) -> list[_Message]:
    with connection.cursor() as cursor:
        return [_Message(*row) for row in cursor.execute(_PAGE, [source_id, after])]
