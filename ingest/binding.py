"""Binds streams to public tables."""

import json
import logging
from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from msgspec.structs import replace

from ingest import events, messages, streams
from ingest.models import Source, Stream
from settlement import dealing
from settlement.models import Table
from settlement.reports import Report, Resulted, Trust
from wallet.database import Lock
from wallet.protocol import validation

CATCH_UP = timedelta(hours=24)

# A source, and its name for a table.
StreamName = tuple[Source, str]

logger = logging.getLogger(__name__)


class AlreadyBound(Exception):
    def __init__(self, table: Table, stream: StreamName, holder: Table) -> None:
        super().__init__(f"{stream[1]} of {stream[0]} is bound to table {holder}")
        self.table = table


@transaction.atomic
def bind(wanted: Mapping[Table, Mapping[StreamName, int]]) -> set[Table]:
    """Gives each table exactly these streams, at these priorities, and returns the tables that changed.

    A stream that is new to its table takes no bets until its last 24 hours, and all since, have been applied.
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
            if holder is None:
                stream.feed.caught_up_to = _start_of_catching_up(stream, table)
            stream.feed.save(update_fields=["table", "priority", "caught_up_to"])
    transaction.on_commit(catch_up, robust=True)  # If this process dies first, a sweep does it.
    return changed


def catch_up() -> None:
    """Applies the past of each newly bound stream, a batch to a commit, so that its source's other tables play on."""
    for stream in Stream.objects.filter(feed__caught_up_to__isnull=False).select_related("source"):
        while _apply_a_batch(stream.source, stream.name):
            pass


def _unbind(stream: Stream) -> None:
    feed = stream.feed
    stream.unbound_from_id = feed.table_id
    stream.unbound_at_seq = stream.last_seq if feed.caught_up_to is None else feed.caught_up_to
    stream.save(update_fields=["unbound_from_id", "unbound_at_seq"])
    feed.table = feed.caught_up_to = None
    feed.save(update_fields=["table", "caught_up_to"])


def _start_of_catching_up(stream: Stream, table: Table) -> int:
    recent = stream.events.filter(received_at__gte=timezone.now() - CATCH_UP).order_by("received_at", "seq")
    first_seq = recent.values_list("seq", flat=True).first()
    applied_seq = stream.unbound_at_seq if stream.unbound_from_id == table.pk else 0
    return max(applied_seq, stream.last_seq if first_seq is None else first_seq - 1)


def _apply_a_batch(source: Source, name: str) -> bool:
    """Whether there is more."""
    with streams.locked(source):
        stream = streams.find(source, [name])[name]
        feed = stream.feed
        if feed.table is None or feed.caught_up_to is None:
            return False
        later = stream.events.filter(seq__gt=feed.caught_up_to).order_by("seq")
        batch = list(later.values_list("seq", "content", "problem")[: messages.MAX_BATCH])
        reports: list[Report] = []
        foreign = 0
        for _, content, problem in batch:
            try:
                _, report = events.read(json.loads(content), feed.table.game)
            except validation.InvalidField:
                foreign += 1
            else:
                if report is not None:
                    reports.append(replace(report, problem=problem) if isinstance(report, Resulted) else report)
        if foreign:
            logger.warning("%d past events of %s are not of %s, and are left out", foreign, name, feed.table.game)
        dealing.apply({feed: reports}, Trust(source.trust))
        feed.caught_up_to = batch[-1][0] if len(batch) == messages.MAX_BATCH else None
        feed.save(update_fields=["caught_up_to"])
        return feed.caught_up_to is not None
