"""What grants and table rounds keep of their archived rounds. It changes in the commit in which those move."""

from collections.abc import Collection
from uuid import UUID

from django.db import connection

from aggregator.archive.staging import array
from wallet.accounting import STANDS

_GRANTS = f"""
    UPDATE wallet_grant SET won_in_archive = coalesce(won_in_archive, 0) + %(sign)s * moved.amount FROM (
        SELECT own.id, won.amount FROM (
            SELECT operator_id, grant_id, sum(amount) AS amount FROM wallet_transaction AS txn
            WHERE round_id = ANY (%(ids)s::uuid[]) AND operation = 'win' AND grant_id IS NOT NULL AND {STANDS}
            GROUP BY 1, 2
        ) AS won JOIN wallet_grant AS own USING (operator_id, grant_id) ORDER BY own.id FOR NO KEY UPDATE OF own
    ) AS moved
    WHERE wallet_grant.id = moved.id"""

_TABLE_ROUNDS = """
    UPDATE settlement_tableround SET
        archived_bets = archived_bets + %(sign)s * moved.count,
        last_archived_bet_at = greatest(last_archived_bet_at, moved.last_at)
    FROM (
        SELECT bet.round_id, count(*), max(placed_at) FILTER (WHERE state = 'confirmed') AS last_at
        FROM wallet_transaction AS txn,
        LATERAL (SELECT * FROM settlement_bet WHERE transaction_id = txn.id OFFSET 0) AS bet
        WHERE txn.round_id = ANY (%(ids)s::uuid[]) AND caller_operator_id IS NOT NULL GROUP BY 1
    ) AS moved
    WHERE id = moved.round_id"""


def before_removal(round_ids: Collection[UUID]) -> None:
    _count(round_ids, 1)


def after_restoration(round_ids: Collection[UUID]) -> None:
    _count(round_ids, -1)


def _count(round_ids: Collection[UUID], sign: int) -> None:
    with connection.cursor() as cursor:
        for statement in (_GRANTS, _TABLE_ROUNDS):
            cursor.execute(statement, {"ids": array(round_ids), "sign": sign})
