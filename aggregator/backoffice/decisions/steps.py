"""What one person may do alone, since it changes nothing that anybody is owed. Each may raise Refusal."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from aggregator.backoffice import audit, work
from aggregator.backoffice.decisions import proposals
from aggregator.backoffice.models import Dispute, Staff
from settlement import rulings
from settlement.models import LIVE, TableRound
from wallet import ledger
from wallet.archive_keys import Archived, Key
from wallet.errors import Code, Refusal
from wallet.models import Round, Transaction
from wallet.rules.commands import RetryNow

TRIES_PER_COMMIT = 250


class Subject(NamedTuple):
    """A provider's round, a table round, or one player's part in a table round."""

    round: Round | None
    table_round: TableRound | None

    @property
    def about(self) -> dict[str, Any]:
        about: dict[str, Any] = {"table_round_id": self.table_round.id} if self.table_round else {}
        return about | ({"round_id": self.round.id, "operator_id": self.round.operator_id} if self.round else {})


def annotate(staff: Staff, subject: Subject, text: str) -> None:
    audit.record(staff, "noted", text, **subject.about)


@transaction.atomic
def dispute(staff: Staff, subject: Subject, reason: str) -> None:
    if subject.table_round:
        rulings.dispute(subject.table_round)
    elif subject.round and subject.round.provider.code == LIVE:
        raise Refusal(Code.INVALID_REQUEST, "the table has dealt no such round, so no money moved in it")
    else:
        assert subject.round is not None
        if not Round.objects.select_for_update(no_key=True).filter(id=subject.round.id).exists():
            raise Archived([Key.OWN_ID.of(subject.round.id)])
        Dispute.objects.get_or_create(round=subject.round, defaults={"raised_at": timezone.now()})
    audit.record(staff, "raised a dispute", reason, **subject.about)


@transaction.atomic
def uphold(staff: Staff, subject: Subject, reason: str) -> None:
    _begin_decision(staff, subject)
    if subject.table_round and work.needs_ruling(subject.table_round):
        rulings.uphold(subject.table_round, reason)
    elif not Dispute.objects.filter(round=subject.round).delete()[0]:
        raise Refusal(Code.INVALID_REQUEST, "the round is not disputed")
    audit.record(staff, "upheld", reason, **subject.about)


@transaction.atomic
def close(staff: Staff, subject: Subject, reason: str) -> None:
    if subject.round is None or not work.is_stale(subject.round):
        raise Refusal(Code.INVALID_REQUEST, "the round is not stale")
    _begin_decision(staff, subject)
    ledger.close(subject.round)
    audit.record(staff, "closed", reason, **subject.about)


def _begin_decision(staff: Staff, subject: Subject) -> None:
    """Ends any proposal that waits, and refuses a stale page. A ruling checks a table round's version itself."""
    round, dealt = subject
    proposals.overrule(staff, Q(table_round=dealt) if dealt else Q(round=round))
    if round and not dealt and not Round.objects.filter(id=round.id, last_position=round.last_position).exists():
        raise Refusal(Code.INVALID_REQUEST, "the round has changed since it was read; look at it again")


def try_now(staff: Staff, txns: Sequence[Transaction]) -> None:
    for start in range(0, len(txns), TRIES_PER_COMMIT):
        chunk = txns[start : start + TRIES_PER_COMMIT]
        with transaction.atomic():
            ledger.remedy_all(RetryNow, chunk)
            only = {"round_id": chunk[0].round_id} if len(chunk) == 1 else {}
            for operator_id, count in Counter(txn.operator_id for txn in chunk).items():
                audit.record(staff, "tried now", f"pending operations: {count}", operator_id=operator_id, **only)
