"""Which of an operator's rounds may leave the ledger."""

from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date, datetime
from enum import StrEnum
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection, transaction

from aggregator.archive.models import Copy
from aggregator.archive.staging import array
from wallet.accounting import BOOKED_BY_WALLET, RESOLVED_IN_DOUBT
from wallet.ids import id_range_at

PAGE_ROUNDS = 5000
# Of a part. Bringing one round back reads its whole part, and each part adds some kilobytes to its files.
MOST_TRANSACTIONS = 20_000


class Stays(StrEnum):
    """Why a round stays."""

    UNFINISHED = "with money that is pending, in attention or in doubt"
    DISPUTED = "disputed, or waiting for staff or for a payout"
    OPEN = "never closed"
    LATER = "active in a later month"


UNDECIDED_TABLE_ROUNDS = """
    SELECT id FROM settlement_tableround WHERE disputed
    UNION SELECT id FROM settlement_tableround WHERE void_at IS NOT NULL
    UNION SELECT round_id FROM settlement_payout
    UNION SELECT table_round_id FROM backoffice_proposal WHERE state = 'waiting'"""

# For a row of wallet_round named round.
WAITS_FOR_STAFF = f"""(
    round.id IN (SELECT round_id FROM backoffice_dispute)
    OR round.id IN (SELECT round_id FROM backoffice_proposal WHERE state = 'waiting' AND round_id IS NOT NULL)
    OR round.id IN (
        SELECT player_round_id FROM ({UNDECIDED_TABLE_ROUNDS}) AS dealt,
        LATERAL (SELECT player_round_id FROM settlement_bet WHERE round_id = dealt.id OFFSET 0) AS bet
    ))"""

# An open round with money in it is part of every later report's balances. One whose bets all failed is not.
_JUDGE = f"""
    SELECT round.id, date_trunc('month', round.created_at AT TIME ZONE 'UTC')::date, own.count, CASE
        WHEN own.is_unfinished THEN '{Stays.UNFINISHED}'
        WHEN {WAITS_FOR_STAFF} THEN '{Stays.DISPUTED}'
        WHEN closed_at IS NULL AND (own.has_money OR auto_close_at IS NOT NULL) THEN '{Stays.OPEN}'
        WHEN greatest(closed_at, own.last_at) >= %(before)s THEN '{Stays.LATER}'
    END
    FROM ({{rounds}}) AS round, LATERAL (
        SELECT count(*), max(greatest(created_at, decided_at, resolved_at)) AS last_at,
               bool_or(state IN ('pending', 'attention') OR {RESOLVED_IN_DOUBT}) AS is_unfinished,
               bool_or({BOOKED_BY_WALLET} AND operation IN ('bet', 'win')) AS has_money
        FROM wallet_transaction AS txn WHERE round_id = round.id
    ) AS own ORDER BY round.id"""
_NEW = f"""
    SELECT * FROM wallet_round AS round WHERE operator_id = %(operator)s AND id > %(after)s AND id < %(before_id)s
    AND NOT EXISTS (SELECT FROM archive_copy WHERE round_id = round.id OFFSET 0)
    ORDER BY operator_id, id LIMIT {PAGE_ROUNDS}"""
_COPIED = "SELECT * FROM wallet_round WHERE id = ANY (%(ids)s::uuid[])"


class Chosen(NamedTuple):
    """The rounds for one part."""

    round_ids: list[UUID]
    month: date
    part_id: int | None = None  # if they are in one already


class _Judged(NamedTuple):
    id: UUID
    month: date
    transactions: int
    stays: str | None


def choose(operator_id: int, before: datetime, staying: Counter[str]) -> Iterator[Chosen]:
    """Those that were over by then. The others that began by then are counted in `staying`."""
    copies = Copy.objects.filter(round__operator=operator_id)
    for part_id, month in list(copies.values_list("part", "part__month").order_by("part").distinct()):
        ids = copies.filter(part=part_id).values_list("round", flat=True)
        if over := _over(_judge(_COPIED, before=before, ids=array(ids)), staying):
            yield Chosen([round.id for round in over], month, part_id)
    chosen, count, after = None, 0, UUID(int=0)
    bounds = {"operator": operator_id, "before": before, "before_id": id_range_at(before)[0]}
    while page := _judge(_NEW, after=after, **bounds):
        for round in _over(page, staying):
            if chosen is None or chosen.month != round.month or count + round.transactions > MOST_TRANSACTIONS:
                yield from filter(None, [chosen])
                chosen, count = Chosen([], round.month), 0
            chosen.round_ids.append(round.id)
            count += round.transactions
        after = page[-1].id
    yield from filter(None, [chosen])


def still_over(round_ids: Collection[UUID], before: datetime) -> list[UUID]:
    """A late call may have come since they were chosen. Its month is open, and is billed from the ledger alone."""
    return [round.id for round in _judge(_COPIED, before=before, ids=array(round_ids)) if not round.stays]


def _judge(rounds: str, **parameters: Any) -> list[_Judged]:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off; SET LOCAL jit = off")
        return [_Judged(*row) for row in cursor.execute(_JUDGE.format(rounds=rounds), parameters)]


def _over(rounds: Collection[_Judged], staying: Counter[str]) -> list[_Judged]:
    staying.update(round.stays for round in rounds if round.stays)
    return [round for round in rounds if not round.stays]
