"""Stores what a game list changes, with its entry in the audit log."""

from itertools import chain, islice

from aggregator.backoffice import audit
from aggregator.backoffice.models import Staff
from aggregator.catalogue import changes
from wallet.protocol import wire

MOST_LINES, MAX_TEXT_LENGTH = 200, 4000


def store_and_record(found: changes.Changes, source: str, staff: Staff | None = None) -> None:
    """Call it in the transaction that found them. Lifted blocks come first, since a long entry is cut."""
    if found:
        changes.store(found)
        heading = f"Provider {found.provider.code}, from {source}: {found.counts}"
        lines = islice(chain([heading], found.lifted_blocks(), found.lines()), MOST_LINES)
        audit.record(staff, "imported games", wire.storable(". ".join(lines), MAX_TEXT_LENGTH))
