"""What the platform tells operators about a table round. The reason for a ruling is not theirs to read, since it may
speak of any operator's players."""

from collections.abc import Collection
from uuid import UUID

from aggregator.backoffice import audit
from aggregator.backoffice.models import AuditEntry, Staff
from settlement.models import Bet, TableRound
from wallet.models import Operator

REPLIED = "replied to"


def readers(round: TableRound) -> dict[str, bool]:
    """The code of each operator with a part in the round, and whether it has a dispute or a note there."""
    entries = AuditEntry.objects.filter(
        table_round=round, operator__isnull=False, action__in=["raised a dispute", "noted"]
    )
    asking = set(entries.values_list("operator__code", flat=True))
    playing = Bet.objects.filter(round=round).values_list("transaction__operator__code", flat=True).distinct()
    return {code: code in asking for code in sorted({*asking, *playing})}


def send(staff: Staff, table_round_id: UUID | None, text: str = "", to: Collection[str] = ()) -> None:
    for id, code in Operator.objects.filter(code__in=to).values_list("id", "code") if text else ():
        audit.record(staff, f"{REPLIED} {code}", text, table_round_id=table_round_id, operator_id=id)
