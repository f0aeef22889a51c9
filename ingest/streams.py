"""Who owns each stream, and whether it is alive. A source's streams change only under its lock."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone

from ingest import messages
from ingest.models import Connection, Source, Stream
from settlement.models import Feed, Pulse
from wallet.database import Lock
from wallet.protocol import wire

SILENCE_LIMIT = timedelta(seconds=15)
MAX_AGENT_LENGTH = 200


@dataclass
class SocketSession:
    """A WebSocket, and the tables that its hello named."""

    id: UUID = field(default_factory=uuid4)
    tables: frozenset[str] = frozenset()
    has_failed: bool = False  # A batch of it could not be stored, so no later one may be.


@contextmanager
def locked(source: Source) -> Iterator[None]:
    with transaction.atomic():
        Lock.SOURCE.take([source.id])
        # It may have been disabled, or lost trust, since it was let in.
        source.refresh_from_db(fields=["enabled", "trust", "tables"])
        yield


def find(source: Source, names: Iterable[str]) -> dict[str, Stream]:
    return {stream.name: stream for stream in source.streams.filter(name__in=names).select_related("feed__table")}


def create(source: Source, names: Collection[str]) -> dict[str, Stream]:
    feeds = Feed.objects.bulk_create(Feed(pulse_id=source.pulse_id) for _ in names)
    streams = [Stream(feed=feed, source=source, name=name) for feed, name in zip(feeds, names, strict=True)]
    return {stream.name: stream for stream in Stream.objects.bulk_create(streams)}


def find_or_create(source: Source, names: Collection[str]) -> dict[str, Stream]:
    streams = find(source, names)
    return streams | create(source, [name for name in names if name not in streams])


def resume_points(source: Source, names: Collection[str] | None = None) -> dict[str, int]:
    """Without `names`, those of every stream that the source has, is bound on or is allowed."""
    streams = source.streams.all() if names is None else source.streams.filter(name__in=names)
    return dict.fromkeys(source.tables if names is None else names, 0) | dict(streams.values_list("name", "last_seq"))


def take_over(source: Source, session: SocketSession, hello: messages.Hello, address: str) -> None:
    details = {
        "agent": hello.agent and wire.storable(hello.agent, MAX_AGENT_LENGTH),
        "capabilities": messages.canonical(hello.capabilities or {}),
    }
    opening = {"source": source, "address": address, "opened_at": timezone.now()}
    with locked(source):
        source.require_enabled()
        names = frozenset(name for name in hello.tables if source.may_publish(name))
        Connection.objects.update_or_create(id=session.id, defaults=details, create_defaults=details | opening)
        _cut_off(Stream.objects.filter(owner=session.id).exclude(name__in=names).values_list("pk", flat=True))
        Stream.objects.filter(pk__in=[stream.pk for stream in find_or_create(source, names).values()]).update(
            owner=session.id
        )
    session.tables = names


def release(source: Source, session: SocketSession) -> None:
    """The tables that a closed connection still owned stop taking bets."""
    with locked(source):
        _cut_off(Stream.objects.filter(owner=session.id).values_list("pk", flat=True))
        Connection.objects.filter(id=session.id).update(closed_at=timezone.now())


def beat(source: Source, session: SocketSession | None, heartbeat: messages.Heartbeat, received_at: datetime) -> None:
    """Over HTTPS it speaks for the tables that it names, and over a WebSocket for those that its connection owns."""
    with locked(source):
        source.require_enabled()
        if session is None:
            streams = find_or_create(source, [name for name in heartbeat.tables if source.may_publish(name)])
        else:
            streams = {stream.name: stream for stream in Stream.objects.filter(owner=session.id).select_related("feed")}
            if session.tables and not streams:
                return
        changed = []
        for name, stream in streams.items():
            feed, reported = stream.feed, heartbeat.tables.get(name, stream.feed.reported)
            if feed.is_cut_off or feed.reported != reported:
                feed.is_cut_off, feed.reported = False, reported
                changed.append(feed)
        Feed.objects.bulk_update(changed, ["is_cut_off", "reported"])
        keep_alive(source, clock_offset_ms=(heartbeat.ts - received_at) // timedelta(milliseconds=1))


def keep_alive(source: Source, **also: int) -> None:
    Pulse.objects.filter(id=source.pulse_id).update(alive_until=timezone.now() + SILENCE_LIMIT, **also)


def silence(source: Source) -> None:
    """Its tables stop at once, as if it had been lost."""
    with locked(source):
        Pulse.objects.filter(id=source.pulse_id).update(alive_until=None)


def _cut_off(stream_ids: Iterable[int]) -> None:
    stream_ids = list(stream_ids)
    Feed.objects.filter(id__in=stream_ids).update(is_cut_off=True)
    Stream.objects.filter(pk__in=stream_ids).update(owner=None)
