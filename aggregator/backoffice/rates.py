"""Stores exchange rates, with their entry in the audit log."""

from aggregator.backoffice import audit
from aggregator.backoffice.models import Staff
from aggregator.billing.rates import storing
from wallet.protocol import wire

MOST_LISTED, MAX_SOURCE_LENGTH, MAX_TEXT_LENGTH = 20, 200, 4000


def store_and_record(found: storing.Changes, source: str, staff: Staff | None = None) -> None:
    """Call it in the transaction that found them."""
    if not found.new:
        return
    source = wire.storable(source, MAX_SOURCE_LENGTH)
    storing.store(found, source)
    days = [given.day for given in found.new]
    listed = ", ".join(f"{given.currency} {given.rate:f} on {given.day}" for given in found.new[:MOST_LISTED])
    lines = [
        f"From {source}: {found.counts}.",
        f"{listed}." if len(found.new) <= MOST_LISTED else f"They are for {min(days)} to {max(days)}.",
        *found.replaced_lines(),
        *(f"Confirmed in {line}" for line in found.jump_lines()),
    ]
    audit.record(staff, "added rates", wire.storable(" ".join(lines), MAX_TEXT_LENGTH))
