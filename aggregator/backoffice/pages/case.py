"""All that one member of staff may see of one round. Its page and its evidence both read it from here."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from django.db.models import Case as Choose
from django.db.models import F, Func, Q, QuerySet, TextField, Value, When

from aggregator.archive.feed import reading as feed
from aggregator.backoffice import work
from aggregator.backoffice.access import visible
from aggregator.backoffice.decisions import waiting
from aggregator.backoffice.decisions.steps import Subject
from aggregator.backoffice.models import AuditEntry, Proposal, Staff
from aggregator.backoffice.summaries import table_and_key
from aggregator.reconciliation import scope
from ingest.models import Event, Stream
from settlement.models import LIVE, Bet, Note, TableRound
from settlement.store import public_id
from wallet.archive_keys import Key
from wallet.models import Round, Transaction


@dataclass(frozen=True)
class Case:
    staff: Staff
    round: Round | None
    table_round: TableRound | None

    @classmethod
    def of_round(cls, staff: Staff, round: Round) -> Self:
        table, key = table_and_key(round)
        dealt = TableRound.objects.select_related("table__entry").filter(table=table, key=key)
        return cls(staff, round, dealt.first() if round.provider.code == LIVE else None)

    @property
    def subject(self) -> Subject:
        return Subject(self.round, self.table_round)

    def archive_keys(self) -> list[str]:
        """Those of `rounds`. A player whose every bet was refused has a round too."""
        if self.round:
            return [Key.OWN_ID.of(self.round.id)]
        assert self.table_round is not None
        table = self.table_round.table
        return [Key.ANY_PLAYERS_ROUND.of(table.entry.provider_id, public_id(str(table), self.table_round.key))]

    def rounds(self) -> QuerySet[Round]:
        if self.round:
            return Round.objects.filter(id=self.round.id)
        assert self.table_round is not None
        name = public_id(str(self.table_round.table), self.table_round.key)
        return visible(self.staff, Round).filter(provider_round_id=name, game=self.table_round.table_id)

    def transactions(self) -> QuerySet[Transaction]:
        # A `zero-bet` has its win's position, and goes before it.
        return Transaction.objects.filter(round__in=self.rounds()).order_by(
            "created_at", "position", "-operation", "id"
        )

    def bets(self) -> QuerySet[Bet]:
        if self.table_round is None:
            return Bet.objects.none()
        bets = visible(self.staff, Bet).filter(round=self.table_round).order_by("player_round_id", "transaction_id")
        return bets.filter(player_round_id=self.round.id) if self.round else bets

    def events(self) -> QuerySet[Event]:
        """Also those of the table's other streams, which had no effect but may bear witness."""
        if (round := self.table_round) is None:
            return Event.objects.none()
        return Event.objects.filter(stream__in=self._stream_ids, round_key=round.key).order_by("received_at", "seq")

    def snapshot_with_events(self) -> AbstractContextManager[bool]:
        """In it, `events` has the archived ones too. It yields whether there are any, and raises Refusal."""
        return feed.including(scope.snapshot, self._stream_ids, self.table_round.key if self.table_round else "")

    @cached_property
    def _stream_ids(self) -> list[int]:
        if (round := self.table_round) is None:
            return []
        streams = Stream.objects.filter(Q(feed=round.feed_id) | Q(feed__table=round.table_id))
        return list(streams.values_list("pk", flat=True))

    def notes(self) -> QuerySet[Note, Any]:
        """Without the reason for a ruling, which may speak of any operator's players. The audit log has it."""
        verb = Func("text", Value(":"), Value(1), function="split_part", output_field=TextField())
        said = Choose(When(code=Note.Code.DECIDED_BY_STAFF, then=verb), default=F("text"))
        notes = self.table_round.notes.all() if self.table_round else Note.objects.none()
        return notes.order_by("id").values("created_at", "code", said=said)

    def staff_actions(self) -> QuerySet[AuditEntry]:
        about = Q(round=self.round) if self.round else Q(table_round=self.table_round)
        if self.round and self.table_round:
            about |= Q(table_round=self.table_round, round=None)
        return visible(self.staff, AuditEntry).filter(about).order_by("id")

    def waiting_proposals(self) -> QuerySet[Proposal]:
        """For the round or its refused operations. Some may be about other operators too, and not for these staff."""
        about = Q(table_round=self.table_round) if self.table_round else Q(round=self.round)
        remedies = waiting.remedy_of_each(self.transactions().filter(work.REFUSED)).values()
        return Proposal.objects.filter(about | Q(id__in={each.id for each in remedies}), state=Proposal.State.WAITING)
