"""A player's transactions on their way to the stream's clients: in the outbox, and in the log in Redis."""

import time

import msgspec
from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError

from aggregator.stream import log
from aggregator.stream.models import Channel, Watermark
from wallet.errors import Code, Refusal
from wallet.ledger import changes
from wallet.models import Change

RELAY_WAIT_S = 5
POLL_S = 0.05
PAGE_ENTRIES = 1000


class _Row(msgspec.Struct):
    player: str


def erase(operator_id: int, name: str) -> None:
    """After the ledger's commit. Raises Refusal."""
    _empty_outbox()
    if settings.REDIS_URL:
        try:
            _delete_entries(operator_id, name)
        except RedisError as error:
            raise Refusal(Code.UNAVAILABLE, "Redis cannot be reached") from error


def _empty_outbox() -> None:
    """The relay may have read a row already, so it is of no use to edit one. A row goes once it is in Redis."""
    last_id = Change.objects.order_by("-id").values_list("id", flat=True).first() or 0
    earlier = Change.objects.filter(id__lte=last_id, topic=changes.TOPIC)
    if not (settings.CROUPIER_STREAM and settings.REDIS_URL):
        with transaction.atomic():
            earlier.delete()
            Watermark.objects.all().delete()
    give_up_at = time.monotonic() + RELAY_WAIT_S
    while earlier.exists():
        if time.monotonic() > give_up_at:
            raise Refusal(Code.UNAVAILABLE, "the stream has not yet published its latest changes")
        time.sleep(POLL_S)


def _delete_entries(operator_id: int, name: str) -> None:
    """A client that would resume across one is told of a gap, and starts from a snapshot."""
    timeouts = {"socket_timeout": log.DEADLINE_S, "socket_connect_timeout": log.DEADLINE_S}
    with Redis.from_url(log.redis_url(), protocol=2, **timeouts) as redis:
        after = b"0"
        while page := _page(redis, after):
            if theirs := [id for id, fields in page if _names(fields[b"entry"], operator_id, name)]:
                redis.xdel(log.ENTRIES, *theirs)
            if len(page) < PAGE_ENTRIES:
                return
            after = page[-1][0]


def _page(redis: Redis, after: bytes) -> list[tuple[bytes, dict[bytes, bytes]]]:
    return redis.xrange(log.ENTRIES, b"(" + after, count=PAGE_ENTRIES)  # type: ignore[return-value]


def _names(entry: bytes, operator_id: int, name: str) -> bool:
    delta = msgspec.msgpack.decode(entry, type=log.LogEntry).delta
    if (delta.channel, delta.operator_id) != (Channel.TRANSACTIONS, operator_id):
        return False
    return any(msgspec.json.decode(row, type=_Row).player == name for row in delta.rows.values())
