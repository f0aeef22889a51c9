"""The only code that changes table rounds: lock their tables, load them, let the rules play, store.

A bet holds its table's lock shared, and everything here holds it alone. So a bet is recorded wholly before a close,
card, result or void, or wholly after it.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from operator import attrgetter
from typing import Any
from uuid import UUID

import msgspec
from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.db.models.expressions import RawSQL
from django.utils import timezone

from settlement.models import Note, Payout, Revision, Table, TableRound
from settlement.play import Play
from wallet import ledger
from wallet.database import Lock, Threads
from wallet.errors import Code
from wallet.ids import ids_at
from wallet.models import Change, Transaction
from wallet.rules.commands import Cancel
from wallet.rules.records import Operation, RoundKey, State

TOPIC = "table rounds"  # in the outbox, with a list of the ids of those that changed
CANCELS_PER_COMMIT = 500

_apart = Threads("cancellations", 1)

_CHANGING = [
    *("is_current", "state", "flagged", "disputed", "cards", "rev", "result", "complete"),
    *("refund_bets_after", "void_at", "first_settled_at"),
]
_changing_fields = attrgetter(*_CHANGING)

# Each reads one round's bets by their index. Written with EXISTS or a join, they may be planned as a scan of every bet.
_IS_STAKED = """
    SELECT true FROM settlement_bet WHERE round_id = settlement_tableround.id ORDER BY player_round_id LIMIT 1"""
_LAST_BET_AT = """
    SELECT placed_at FROM (
        SELECT placed_at, transaction_id FROM settlement_bet WHERE round_id = settlement_tableround.id
        ORDER BY placed_at DESC OFFSET 0
    ) AS bet
    WHERE (SELECT state FROM wallet_transaction WHERE id = bet.transaction_id) IN ('pending', 'confirmed')
    ORDER BY placed_at DESC LIMIT 1"""


def public_id(table_code: str, round_key: str) -> str:
    """Also the `provider_round_id` of its players' rounds in the ledger."""
    return f"{table_code}/{round_key}"


class Rounds:
    """The rounds that one commit works on."""

    def __init__(self, tables: Iterable[Table]) -> None:
        self.tables = {table.pk: table for table in tables}
        Lock.TABLE.take(self.tables)
        self.now = timezone.now()
        self.plays: dict[tuple[int, str], Play] = {}
        self._as_loaded: dict[UUID, tuple[Any, ...]] = {}
        self._staked: set[UUID] = set()  # those that have a bet, in any state
        self._ids = ids_at(self.now)

    def load(self, wanted: Q, *, with_revisions: bool = False) -> list[Play]:
        rounds = TableRound.objects.filter(wanted, table__in=self.tables).annotate(
            last_bet_at=RawSQL(_LAST_BET_AT, []), is_staked=RawSQL(_IS_STAKED, [])
        )
        plays = {}
        for round in rounds:
            plays[round.id] = play = self._hold(round)
            play.last_bet_at = max(filter(None, [round.last_bet_at, round.last_archived_bet_at]), default=None)
            self._as_loaded[round.id] = _changing_fields(round)
            if round.is_staked or round.archived_bets:
                self._staked.add(round.id)
        for revision in Revision.objects.filter(round__in=plays) if with_revisions else ():
            plays[revision.round_id].revisions[revision.rev] = revision
        return list(plays.values())

    def add(self, **fields: Any) -> Play:
        return self._hold(TableRound(id=UUID(next(self._ids)), created_at=self.now, **fields))

    def void_after(self, table_id: int) -> timedelta:
        return timedelta(seconds=self.tables[table_id].void_after_seconds)

    def save(self) -> None:
        plays = self.plays.values()
        changed = [
            play.round
            for play in plays
            if play.new_notes
            or play.new_revisions
            or self._as_loaded.get(play.round.id) != _changing_fields(play.round)
        ]
        for round in changed:
            round.version += 1
        TableRound.objects.bulk_create(
            changed, update_conflicts=True, unique_fields=["id"], update_fields=["version", *_CHANGING]
        )
        Revision.objects.bulk_create(revision for play in plays for revision in play.new_revisions)
        Note.objects.bulk_create(note for play in plays for note in play.new_notes)
        if changed and settings.CROUPIER_STREAM:
            ids = msgspec.json.encode([round.id for round in changed]).decode()
            Change.objects.create(topic=TOPIC, body=ids, created_at=self.now)
        staked = [play for play in plays if play.round.id in self._staked]
        Payout.objects.bulk_create(Payout(round=play.round, created_at=self.now) for play in staked if play.owes_payout)
        self._cancel([cancel for play in staked for cancel in self._cancellations(play)])

    def _hold(self, round: TableRound) -> Play:
        play = self.plays[round.table_id, round.key] = Play(round, self.now, self.void_after(round.table_id))
        return play

    def _cancel(self, cancellations: list[Cancel]) -> None:
        """Each takes a lock until its commit. So all but the last few go ahead, in commits of their own.

        If this commit then fails, those bets were refused for nothing, and their stakes are returned.
        """
        while len(cancellations) > CANCELS_PER_COMMIT:
            _apart.wait_for(ledger.apply, cancellations[:CANCELS_PER_COMMIT])
            del cancellations[:CANCELS_PER_COMMIT]
            Lock.TABLE.take(self.tables)  # Any statement would do: a transaction that stays idle is cut off.
        if cancellations:
            ledger.apply(cancellations)

    def _cancellations(self, play: Play) -> Iterator[Cancel]:
        """The ledger looks at each again under its own lock, and one that was confirmed meanwhile stands."""
        if play.cancel_pending_after is None:
            return
        round = play.round
        pending = Transaction.objects.filter(
            operation=Operation.BET,
            state=State.PENDING,
            game=round.table_id,
            created_at__gt=play.cancel_pending_after,
            round__provider_round_id=public_id(str(self.tables[round.table_id]), round.key),
        )
        message = "betting ended before the wallet answered; the bet is refused and will be rolled back"
        for id, *key in sorted(pending.values_list("id", *(f"round__{name}" for name in RoundKey._fields))):
            yield Cancel(RoundKey(*key), str(id), Code.BETTING_CLOSED, message)


@contextmanager
def changing(tables: Iterable[Table]) -> Iterator[Rounds]:
    with transaction.atomic(savepoint=False):
        rounds = Rounds(tables)
        yield rounds
        rounds.save()
