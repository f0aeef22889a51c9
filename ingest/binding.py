"""Binds streams to public tables."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from ingest import events, messages, streams
from ingest.models import Source, Stream
from settlement import dealing
from settlement.models import Table
from settlement.reports import Report, Resulted, Trust
from wallet import shapes
from wallet.database import Lock

CATCH_UP = timedelta(hours=24)

# A source, and its name for a table.
StreamName = tuple[Source, str]


class AlreadyBound(Exception):
    def __init__(self, table: Table, stream: StreamName, holder: Table) -> None:
        super().__init__(f"{stream[1]} of {stream[0]} is bound to table {holder}")
        self.table = table


@transaction.atomic
def bind(wanted: Mapping[Table, Mapping[StreamName, int]]) -> set[Table]:
    """Gives each table exactly these streams, at these priorities, and returns the tables that changed.

    A stream that is new to its table has its last 24 hours applied, before any live event.
    """
    bound = Stream.objects.filter(feed__table__in=wanted).select_related("source", "feed__table")
    before: dict[Table, dict[StreamName, int]] = {table: {} for table in wanted}
    for stream in bound:
        assert stream.feed.table is not None
        before[stream.feed.table][stream.source, stream.name] = stream.feed.priority
    changed = {table for table in wanted if wanted[table] != before[table]}
    Lock.SOURCE.take(source.id for table in changed for source, _ in (*wanted[table], *before[table]))
    Lock.TABLE.take(table.pk for table in changed)
    for table in changed:
        for source, name in before[table].keys() - wanted[table].keys():
            _unbind(streams.find(source, [name])[name])
    for table in changed:
        for (source, name), priority in sorted(wanted[table].items(), key=lambda item: item[1]):
            stream = streams.find_or_create(source, [name])[name]
            holder = stream.feed.table
            if holder is not None and holder != table:
                raise AlreadyBound(table, (source, name), holder)
            stream.feed.table, stream.feed.priority = table, priority
            stream.feed.save(update_fields=["table", "priority"])
            if holder is None:
                _catch_up(stream, table)
    return changed


def _unbind(stream: Stream) -> None:
    stream.unbound_from_id, stream.unbound_at_seq = stream.feed.table_id, stream.last_seq
    stream.save(update_fields=["unbound_from_id", "unbound_at_seq"])
    stream.feed.table = None
    stream.feed.save(update_fields=["table"])


def _catch_up(stream: Stream, table: Table) -> None:
    seq = stream.unbound_at_seq if stream.unbound_from_id == table.pk else 0
    recent = stream.events.filter(received_at__gte=timezone.now() - CATCH_UP).order_by("seq")
    while page := list(recent.filter(seq__gt=seq).values_list("seq", "content", "problem")[: messages.MAX_BATCH]):
        reports: list[Report] = []
        for _, content, problem in page:
            with suppress(shapes.BadShape):  # It was of another game.
                _, report = events.read(json.loads(content), table.game)
                if report is not None:
                    reports.append(replace(report, problem=problem) if isinstance(report, Resulted) else report)
        dealing.apply({stream.feed: reports}, Trust(stream.source.trust))
        seq = page[-1][0]
