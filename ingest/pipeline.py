"""The way in for events, over either transport: check them, store them and tell `settlement`, in one commit."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from django.db import connection
from django.utils import timezone

from ingest import events, messages, streams
from ingest.models import Event, Message, Source
from ingest.stream_states import load
from ingest.streams import SocketSession
from ingest.verdicts import BatchCheck, EventRejected, StreamState
from settlement import dealing
from settlement.models import Feed
from settlement.reports import Trust
from wallet.errors import Refusal

_ADVANCE = """
    UPDATE ingest_stream SET last_seq = new.seq, unknown_events = unknown_events + new.unknown
    FROM unnest(%s::bigint[], %s::bigint[], %s::int[]) AS new (id, seq, unknown) WHERE feed_id = new.id"""


@dataclass
class Batch:
    """One message of events."""

    session: SocketSession | None
    body: bytes
    documents: list[Any] = field(default_factory=list)
    refusal: Refusal | None = None  # of it as a whole

    @classmethod
    def read(cls, session: SocketSession | None, body: bytes, document: dict[str, Any] | None = None) -> "Batch":
        try:
            return cls(session, body, messages.read_batch(body, document))
        except Refusal as refusal:
            return cls(session, body, refusal=refusal)

    @property
    def weight(self) -> int:
        """In events. An empty one is stored too."""
        return max(1, len(self.documents))


def receive(source: Source, batches: Sequence[Batch]) -> list[BatchCheck | Refusal]:
    """Judges each as if it had a commit of its own. When it returns, all are stored, and their events are applied."""
    with streams.locked(source):
        try:
            source.require_enabled()
        except Refusal as refusal:
            batches = [Batch(batch.session, batch.body, refusal=refusal) for batch in batches]
        states = load(source, [document for batch in batches for document in batch.documents])
        outcomes = [batch.refusal or _judge(source, batch, states) for batch in batches]
        _store_messages(source, zip(batches, outcomes, strict=True))
        _store_events(source, list(states.values()))
    return outcomes


def dry_run(source: Source, body: bytes) -> BatchCheck:
    """What `receive` would answer, with nothing stored."""
    source.require_enabled()
    batch = Batch(None, body, messages.read_batch(body))
    return _judge(source, batch, load(source, batch.documents))


def store_refused(source: Source, session: SocketSession | None, body: bytes, refusal: Refusal) -> None:
    _store_messages(source, [(Batch(session, body), refusal)])


def _judge(source: Source, batch: Batch, states: dict[str, StreamState]) -> BatchCheck:
    return BatchCheck(batch.documents, states, partial(_require_right, source, batch.session))


def _require_right(source: Source, session: SocketSession | None, state: StreamState) -> None:
    if not source.may_publish(state.name):
        raise EventRejected("TABLE_NOT_ALLOWED", "table: is not among the tables of this source")
    if session is None:
        return
    if state.name not in session.tables:
        raise EventRejected("TABLE_NOT_ALLOWED", "table: was not named in this connection's hello")
    if state.stream is None or state.stream.owner_id != session.id:
        raise EventRejected("STREAM_TAKEN_OVER", "table: another connection has taken this stream over")


def _store_messages(source: Source, judged: Iterable[tuple[Batch, BatchCheck | Refusal]]) -> None:
    rows, now = [], timezone.now()
    for batch, outcome in judged:
        connection_id = batch.session.id if batch.session else None
        rows.append(row := Message(source=source, connection_id=connection_id, received_at=now, body=batch.body))
        if isinstance(outcome, Refusal):
            row.verdicts = [{"table": None, "seq": None, "verdict": outcome.code, "message": outcome.message}]
        else:
            row.verdicts = outcome.verdicts
            for event in outcome.accepted:
                event.message, event.received_at = row, now
    Message.objects.bulk_create(rows)


def _store_events(source: Source, states: list[StreamState]) -> None:
    new = streams.create(source, [state.name for state in states if state.accepted and not state.stream])
    advanced = {state.stream or new[state.name]: state for state in states if state.accepted}
    for stream, state in advanced.items():
        for event in state.accepted:
            event.stream = stream
    if advanced:
        unknown = [sum(event.type not in events.SHAPES for event in state.accepted) for state in advanced.values()]
        seqs = [state.last_seq for state in advanced.values()]
        with connection.cursor() as cursor:
            cursor.execute(_ADVANCE, [[stream.pk for stream in advanced], seqs, unknown])
    Event.objects.bulk_create(event for state in advanced.values() for event in state.accepted)
    if any(state.is_heard for state in states):
        streams.keep_alive(source)
    # An event that was turned away shows only that the stream is behind, which is no reason to take bets again.
    if recovered := [s.stream.pk for s in states if s.is_acked and s.stream and s.stream.feed.is_cut_off]:
        Feed.objects.filter(id__in=recovered).update(is_cut_off=False)
    live = {stream.feed: state.reports for stream, state in advanced.items() if stream.feed.caught_up_to is None}
    dealing.apply(live, Trust(source.trust))
