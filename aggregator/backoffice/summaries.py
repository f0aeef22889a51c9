"""A player's round in one line: what was staked, what is due back, what has been paid back, and what is amiss."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from django.db import connection
from django.db.models import prefetch_related_objects

from aggregator.backoffice import work
from aggregator.backoffice.models import Dispute
from settlement.models import LIVE, TableRound
from wallet.accounting import IN_DOUBT, IS_UNDONE, UNDOES, Movement, due_back, ggr_of, is_booked, movement
from wallet.models import Round
from wallet.rules.records import Operation, State

_SUMS = f"""
    SELECT round_id, operation, kind, state, resolution, {UNDOES}, {IS_UNDONE},
           state = 'attention' AND {IN_DOUBT}, attempts > 0, code IN {work.HOLDS} AND attempts = 0, sum(amount)
    FROM wallet_transaction AS txn WHERE round_id = ANY(%s) GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10"""


class Stuck(NamedTuple):
    operation: str
    is_in_doubt: bool
    was_sent: bool
    was_held: bool


@dataclass
class Summary:
    round: Round
    staked: Decimal = Decimal(0)  # as the wallet confirmed
    # Each of these is the wins, and the stakes that were rolled back.
    due: Decimal = Decimal(0)  # once every recorded operation has gone through
    confirmed: Decimal = Decimal(0)  # by the wallet
    settled_outside: Decimal = Decimal(0)
    in_attention: set[Stuck] = field(default_factory=set)
    marks: set[str] = field(default_factory=set)

    @property
    def paid(self) -> Decimal:
        return self.confirmed + self.settled_outside

    @property
    def owed(self) -> Decimal:
        """To the player. It is negative while a win has yet to be taken back."""
        return self.due - self.paid

    def add(
        self,
        operation: str,
        kind: str,
        state: str,
        resolution: str | None,
        undoes: str | None,
        is_undone: bool,
        is_in_doubt: bool,
        was_sent: bool,
        was_held: bool | None,
        amount: Decimal,
    ) -> None:
        self.due += due_back(operation, kind, state, resolution, is_undone, amount)
        if state in (State.PENDING, State.ATTENTION):
            self.marks.add("win_held" if was_held else state)
        if state == State.ATTENTION:
            self.in_attention.add(Stuck(operation, is_in_doubt, was_sent, bool(was_held)))
            if is_in_doubt and operation == Operation.WIN:
                self.marks.add("may_have_been_paid")
        elif is_booked(state, resolution):
            moved = movement(operation, kind, state, undoes)
            if moved is Movement.BET:
                self.staked += amount
            elif state == State.CONFIRMED:
                self.confirmed -= ggr_of(moved, amount)
            else:
                self.settled_outside -= ggr_of(moved, amount)


def summarised(found: Iterable[Round]) -> list[Summary]:
    """In a fixed number of queries."""
    rounds = list(found)
    prefetch_related_objects(rounds, *work.parties("operator", "provider"), "game")
    summaries = {round.id: Summary(round) for round in rounds}
    with connection.cursor() as cursor:
        for id, *group in cursor.execute(_SUMS, [list(summaries)]):
            summaries[id].add(*group)
    for id in Dispute.objects.filter(round__in=rounds).values_list("round", flat=True):
        summaries[id].marks.add("disputed")
    live = {round.id: table_and_key(round) for round in rounds if round.provider.code == LIVE}
    waiting = TableRound.objects.filter(work.ANY_TABLE_ROUND, key__in={key for _, key in live.values()})
    marks = {(dealt.table_id, dealt.key): work.marks_of(dealt) for dealt in waiting}
    for id, place in live.items():
        summaries[id].marks.update(marks.get(place, ()))
    return list(summaries.values())


def table_and_key(round: Round) -> tuple[int, str]:
    """Of a player's part in a table round. A table's code has no slash in it."""
    return round.game_id, round.provider_round_id.partition("/")[2]
