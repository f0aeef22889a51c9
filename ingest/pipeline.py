"""The way in for events, over either transport: check them, store them and tell `settlement`, in one commit."""

from typing import Any

from django.utils import timezone

from ingest import events, messages, streams
from ingest.models import Event, Message, Source, Stream
from ingest.stream_states import load
from ingest.streams import SocketSession
from ingest.verdicts import BatchCheck, EventRejected, StreamState
from settlement import dealing
from settlement.models import Feed
from settlement.reports import Trust
from wallet.errors import Refusal


def receive(
    source: Source, session: SocketSession | None, body: bytes, document: dict[str, Any] | None = None
) -> BatchCheck:
    """When it returns, the events are applied. A batch that is refused as a whole is stored too."""
    try:
        documents = _batch(source, body, document)
        with streams.locked(source):
            source.require_enabled()
            checked = _judge(source, session, documents)
            _store(source, _store_message(source, session, body, checked.verdicts), list(checked.states.values()))
    except Refusal as refusal:
        store_refused(source, session, body, refusal)
        raise
    return checked


def dry_run(source: Source, body: bytes) -> BatchCheck:
    """What `receive` would answer, with nothing stored."""
    return _judge(source, None, _batch(source, body, None))


def store_refused(source: Source, session: SocketSession | None, body: bytes, refusal: Refusal) -> None:
    _store_message(
        source, session, body, [{"table": None, "seq": None, "verdict": refusal.code, "message": refusal.message}]
    )


def _batch(source: Source, body: bytes, document: dict[str, Any] | None) -> list[Any]:
    source.require_enabled()
    return messages.read_batch(body, document)


def _judge(source: Source, session: SocketSession | None, documents: list[Any]) -> BatchCheck:
    def require_right(state: StreamState) -> None:
        if not source.may_publish(state.name):
            raise EventRejected("TABLE_NOT_ALLOWED", "table: is not among the tables of this source")
        if session is None:
            return
        if state.name not in session.tables:
            raise EventRejected("TABLE_NOT_ALLOWED", "table: was not named in this connection's hello")
        if state.stream is None or state.stream.owner_id != session.id:
            raise EventRejected("STREAM_TAKEN_OVER", "table: another connection has taken this stream over")

    return BatchCheck(documents, load(source, documents), require_right)


def _store(source: Source, message: Message, states: list[StreamState]) -> None:
    new = streams.create(source, [state.name for state in states if state.accepted and not state.stream])
    advanced = {state.stream or new[state.name]: state for state in states if state.accepted}
    for stream, state in advanced.items():
        for event in state.accepted:
            event.stream, event.message, event.received_at = stream, message, message.received_at
        unknown = stream.unknown_events + sum(event.type not in events.SHAPES for event in state.accepted)
        Stream.objects.filter(pk=stream.pk).update(last_seq=state.last_seq, unknown_events=unknown)
    Event.objects.bulk_create(event for state in advanced.values() for event in state.accepted)
    if any(state.is_heard for state in states):
        streams.keep_alive(source)
    # An event that was turned away shows only that the stream is behind, which is no reason to take bets again.
    if recovered := [s.stream.pk for s in states if s.is_acked and s.stream and s.stream.feed.is_cut_off]:
        Feed.objects.filter(id__in=recovered).update(is_cut_off=False)
    live = {stream.feed: state.reports for stream, state in advanced.items() if stream.feed.caught_up_to is None}
    dealing.apply(live, Trust(source.trust))


def _store_message(
    source: Source, session: SocketSession | None, body: bytes, verdicts: list[dict[str, Any]]
) -> Message:
    connection_id = session.id if session else None
    return Message.objects.create(
        source=source, connection_id=connection_id, received_at=timezone.now(), body=body, verdicts=verdicts
    )
