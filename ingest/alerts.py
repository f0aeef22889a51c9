from collections.abc import Iterator

from django.db.models import Exists, OuterRef
from django.utils import timezone

from ingest.models import Source, Stream
from wallet.monitoring.alerts import Cause

MAX_CLOCK_OFFSET_MS = 500


def causes() -> Iterator[Cause]:
    now = timezone.now()
    is_needed = Exists(Stream.objects.filter(source=OuterRef("id"), feed__table__entry__enabled=True))
    sources = Source.objects.filter(enabled=True)
    for code in sources.filter(is_needed, pulse__alive_until__lte=now).values_list("code", flat=True):
        yield Cause("source_lost", code, f"Source {code} has fallen silent, and its tables take no bets")
    for code, offset_ms in sources.filter(pulse__alive_until__gt=now).values_list("code", "pulse__clock_offset_ms"):
        if offset_ms is not None and abs(offset_ms) > MAX_CLOCK_OFFSET_MS:
            way = "ahead of" if offset_ms > 0 else "behind"
            yield Cause("source_clock", code, f"The clock of source {code} is {abs(offset_ms)} ms {way} Croupier's")
