"""Taking changes out of the outbox, in such a way that a loss always shows."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from aggregator.stream.log import Progress
from aggregator.stream.models import Watermark
from wallet import database
from wallet.models import Change

MARKER = "mark"  # the topic of a hub's marker event, whose body is a token
PAGE_ROWS = 100
# With no relay at work, no more than this is kept.
MAX_AGE, MAX_ROWS = timedelta(minutes=5), 20_000

# These run twenty times a second, in a process that takes bets.
_NEXT_PAGE = f"""
    SELECT seq, page.* FROM stream_watermark LEFT JOIN (
        SELECT id, topic, body FROM wallet_change WHERE id <> ALL (%(published)s::bigint[])
        ORDER BY id LIMIT {PAGE_ROWS}
    ) AS page ON true
    WHERE epoch = %(epoch)s ORDER BY page.id"""
_RAISE_WATERMARK = "UPDATE stream_watermark SET seq = %(seq)s WHERE epoch = %(epoch)s AND seq < %(seq)s"
_DELETE = "DELETE FROM wallet_change WHERE id = ANY (%(published)s::bigint[])"


def add_marker(token: str) -> None:
    Change.objects.create(topic=MARKER, body=token, created_at=timezone.now())


def next_page(progress: Progress) -> list[Change] | None:
    """The oldest changes that Redis lacks, or None if it lacks some that are gone."""
    head = progress.head
    rows = database.prepared(_NEXT_PAGE, epoch=head.epoch, published=progress.published_outbox_ids).fetchall()
    if not rows or rows[0][0] > head.seq:
        return None
    if rows[0][0] < head.seq:
        database.prepared(_RAISE_WATERMARK, epoch=head.epoch, seq=head.seq)
    if progress.published_outbox_ids:
        database.prepared(_DELETE, published=progress.published_outbox_ids)
    return [Change(id=id, topic=topic, body=body) for _, id, topic, body in rows if id is not None]


def begin_epoch() -> str:
    """Every client will start over from a snapshot, so the backlog is of no use."""
    watermark = Watermark(epoch=secrets.token_hex(6), seq=0)
    with transaction.atomic():
        Change.objects.all().delete()
        Watermark.objects.bulk_create(
            [watermark], update_conflicts=True, unique_fields=["id"], update_fields=["epoch", "seq"]
        )
    return watermark.epoch


def trim() -> None:
    newest_id = Change.objects.order_by("-id").values_list("id", flat=True).first() or 0
    excess = Change.objects.filter(Q(created_at__lt=timezone.now() - MAX_AGE) | Q(id__lte=newest_id - MAX_ROWS))
    with transaction.atomic():
        deleted, _ = excess.delete()
        if deleted or not settings.CROUPIER_STREAM:  # While it is off, changes are not even written.
            Watermark.objects.all().delete()
