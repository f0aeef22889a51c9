from typing import Any

from django.utils import timezone

from aggregator.backoffice.models import AuditEntry, Staff


def entry(staff: Staff | None, action: str, text: str = "", **about: Any) -> AuditEntry:
    """`about` may name a `round_id`, `table_round_id` or `proposal`, and the `operator_id` whose staff may read it."""
    about.setdefault("operator_id", staff and staff.operator_id)
    return AuditEntry(at=timezone.now(), staff=staff, action=action, text=text, **about)


def record(staff: Staff | None, action: str, text: str = "", **about: Any) -> None:
    """Call it in the commit that does the deed."""
    entry(staff, action, text, **about).save()
