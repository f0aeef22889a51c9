"""Which of a key's connections may stay. They are rows, so that all processes agree whatever happens to Redis."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from django.db.models import F, Window
from django.db.models.functions import Now, RowNumber

from aggregator.stream.models import Slot
from wallet.database import prepared

RENEW_EVERY_S = 3
_EXPIRY = Now() + timedelta(seconds=10)  # how long a dead process's connections still count


def draw_id() -> int:
    """Allocates a connection id, in order of arrival."""
    return int(next(prepared("SELECT nextval(pg_get_serial_sequence('stream_slot', 'id'))"))[0])


def take(id: int, key_id: int) -> None:
    Slot.objects.bulk_create([Slot(id=id, key_id=key_id, expires_at=_EXPIRY)], ignore_conflicts=True)


def give_back(id: int) -> None:
    Slot.objects.filter(id=id).delete()


def renew(key_ids_by_slot: Mapping[int, int]) -> None:
    if Slot.objects.filter(id__in=key_ids_by_slot).update(expires_at=_EXPIRY) < len(key_ids_by_slot):
        # Some expired while the database was away. They come back in their old places.
        slots = (Slot(id=id, key_id=key_id, expires_at=_EXPIRY) for id, key_id in key_ids_by_slot.items())
        Slot.objects.bulk_create(slots, ignore_conflicts=True)


def displaced(key_ids: Collection[int]) -> list[int]:
    newest_first = Window(RowNumber(), partition_by="key", order_by="-id")
    held = Slot.objects.filter(key__in=key_ids, expires_at__gt=Now()).annotate(place=newest_first)
    return list(held.filter(place__gt=F("key__slots")).values_list("id", flat=True))


def forget_expired() -> None:
    Slot.objects.filter(expires_at__lt=Now()).delete()
