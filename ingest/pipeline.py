"""The way in for events, over either transport: check them, store them and tell `settlement`, in one commit."""

from typing import Any

from django.utils import timezone

from ingest import events, messages, streams
from ingest.models import Event, Message, Source, Stream
from ingest.strands import load
from ingest.streams import Link
from ingest.verdicts import Judgement, Stop, Strand
from settlement import dealing
from settlement.models import Feed
from settlement.reports import Trust
from wallet.errors import Refusal


def receive(source: Source, link: Link | None, body: bytes, document: dict[str, Any] | None = None) -> Judgement:
    """When it returns, the events are applied. A batch that is refused as a whole is archived too."""
    try:
        documents = _batch(source, body, document)
        with streams.locked(source):
            source.require_enabled()
            judgement = _judge(source, link, documents)
            _store(source, _archive(source, link, body, judgement.verdicts), list(judgement.strands.values()))
    except Refusal as refusal:
        archive_refused(source, link, body, refusal)
        raise
    return judgement


def rehearse(source: Source, body: bytes) -> Judgement:
    """What `receive` would answer, with nothing stored."""
    return _judge(source, None, _batch(source, body, None))


def archive_refused(source: Source, link: Link | None, body: bytes, refusal: Refusal) -> None:
    _archive(source, link, body, [{"table": None, "seq": None, "verdict": refusal.code, "message": refusal.message}])


def _batch(source: Source, body: bytes, document: dict[str, Any] | None) -> list[Any]:
    source.require_enabled()
    return messages.read_batch(body, document)


def _judge(source: Source, link: Link | None, documents: list[Any]) -> Judgement:
    def require_right(strand: Strand) -> None:
        if not source.may_publish(strand.name):
            raise Stop("TABLE_NOT_ALLOWED", "table: is not among the tables of this source")
        if link is None:
            return
        if strand.name not in link.tables:
            raise Stop("TABLE_NOT_ALLOWED", "table: was not named in this connection's hello")
        if strand.stream is None or strand.stream.owner_id != link.id:
            raise Stop("STREAM_TAKEN_OVER", "table: another connection has taken this stream over")

    return Judgement(documents, load(source, documents), require_right)


def _store(source: Source, message: Message, strands: list[Strand]) -> None:
    new = streams.create(source, [strand.name for strand in strands if strand.accepted and not strand.stream])
    advanced = {strand.stream or new[strand.name]: strand for strand in strands if strand.accepted}
    for stream, strand in advanced.items():
        for event in strand.accepted:
            event.stream, event.message, event.received_at = stream, message, message.received_at
        unknown = stream.unknown_events + sum(event.type not in events.SHAPES for event in strand.accepted)
        Stream.objects.filter(pk=stream.pk).update(last_seq=strand.last_seq, unknown_events=unknown)
    Event.objects.bulk_create(event for strand in advanced.values() for event in strand.accepted)
    if any(strand.is_heard for strand in strands):
        streams.keep_alive(source)
    # An event that was turned away shows only that the stream is behind, which is no reason to take bets again.
    if recovered := [s.stream.pk for s in strands if s.is_acked and s.stream and s.stream.feed.is_cut_off]:
        Feed.objects.filter(id__in=recovered).update(is_cut_off=False)
    live = {stream.feed: strand.reports for stream, strand in advanced.items() if stream.feed.caught_up_to is None}
    dealing.apply(live, Trust(source.trust))


def _archive(source: Source, link: Link | None, body: bytes, verdicts: list[dict[str, Any]]) -> Message:
    connection_id = link.id if link else None
    return Message.objects.create(
        source=source, connection_id=connection_id, received_at=timezone.now(), body=body, verdicts=verdicts
    )
