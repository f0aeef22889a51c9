"""A player's round in one line: what was staked, what came back, and whether anything is amiss."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from django.db import connection
from django.db.models import prefetch_related_objects

from aggregator.backoffice import work
from aggregator.backoffice.models import Dispute
from settlement.models import LIVE, TableRound
from wallet.accounting import UNDOES, Movement, ggr_of, is_booked, movement
from wallet.models import Round
from wallet.rules.records import State

_SUMS = f"""
    SELECT round_id, operation, kind, state, resolution, {UNDOES}, sum(amount)
    FROM wallet_transaction AS txn WHERE round_id = ANY(%s) GROUP BY 1, 2, 3, 4, 5, 6"""


@dataclass
class Summary:
    round: Round
    staked: Decimal = Decimal(0)
    net: Decimal = Decimal(0)  # the player's gain, counted as reports count
    marks: set[str] = field(default_factory=set)


def summarised(found: Iterable[Round]) -> list[Summary]:
    """In a fixed number of queries."""
    rounds = list(found)
    prefetch_related_objects(rounds, *work.parties("operator", "provider"), "game")
    summaries = {round.id: Summary(round) for round in rounds}
    with connection.cursor() as cursor:
        for id, operation, kind, state, resolution, undoes, amount in cursor.execute(_SUMS, [list(summaries)]):
            summary = summaries[id]
            if state in (State.PENDING, State.ATTENTION):
                summary.marks.add(state)
            elif is_booked(state, resolution):
                moved = movement(operation, kind, state, undoes)
                summary.net -= ggr_of(moved, amount)
                summary.staked += amount if moved is Movement.BET else 0
    for id in Dispute.objects.filter(round__in=rounds).values_list("round", flat=True):
        summaries[id].marks.add("disputed")
    live = {round.id: table_and_key(round) for round in rounds if round.provider.code == LIVE}
    waiting = TableRound.objects.filter(work.ANY_TABLE_ROUND, key__in=[key for _, key in live.values()])
    marks = {(dealt.table_id, dealt.key): work.marks_of(dealt) for dealt in waiting}
    for id, place in live.items():
        summaries[id].marks.update(marks.get(place, ()))
    return list(summaries.values())


def table_and_key(round: Round) -> tuple[int, str]:
    """Of a player's part in a table round. A table's code has no slash in it."""
    return round.game_id, round.provider_round_id.partition("/")[2]
