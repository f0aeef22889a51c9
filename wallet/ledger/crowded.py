"""What the rules need to know of the open transactions that a crowded round did not load.

None of them can change in this commit, so each question is asked at most once, and only if a rule needs it.
"""

import math
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any

import msgspec

from wallet.database import prepared
from wallet.rules.batch import LoadedRound, Unloaded
from wallet.rules.plays import MOST_OPERATIONS
from wallet.rules.records import Operation, TransactionRecord

_NOT_LOADED = """
    txn.round_id = %(round)s::uuid
    AND txn.id NOT IN (SELECT value::uuid FROM json_array_elements_text(%(loaded)s::json))"""

_FIRST_PENDING = f"""
    SELECT min(first.position)
    FROM (VALUES ('bet'), ('win'), ('rollback'), ('round-close'), ('zero-bet')) AS wanted (operation), LATERAL (
        SELECT position FROM wallet_transaction AS txn
        WHERE {_NOT_LOADED} AND state = 'pending' AND operation = wanted.operation ORDER BY position LIMIT 1
    ) AS first"""

_FIRST_ROLLBACK = f"""
    SELECT min(first.position) FROM (VALUES ('pending'), ('attention')) AS wanted (state), LATERAL (
        SELECT position FROM wallet_transaction AS txn
        WHERE {_NOT_LOADED} AND state = wanted.state AND operation = 'rollback'
          AND (SELECT operation FROM wallet_transaction WHERE id = txn.target_id) = %(of)s
        ORDER BY position LIMIT 1
    ) AS first"""

# No index leads from a bet to its wins, so this reads all that is open in the round. Only a bet's rollback asks.
# IS TRUE makes the list of bets a hash table, and not one side of a nested loop.
_FIRST_PAYOUTS = f"""
    SELECT payout.target_id::text, min(payout.position)
    FROM (VALUES ('pending'), ('attention')) AS wanted (state), LATERAL (
        SELECT operation, target_id, position FROM wallet_transaction AS txn
        WHERE {_NOT_LOADED} AND state = wanted.state OFFSET 0
    ) AS open, LATERAL (
        SELECT open.target_id, open.position
        WHERE open.operation = 'win' OR open.operation = 'round-close' AND wanted.state = 'pending'
        UNION ALL
        SELECT target_id, position FROM wallet_transaction WHERE id = open.target_id AND open.operation = 'rollback'
        OFFSET 0
    ) AS payout
    WHERE payout.target_id IN (SELECT value::uuid FROM json_array_elements_text(%(bets)s::json)) IS TRUE
    GROUP BY 1"""

# A play's transactions have neighbouring positions.
_EARLIER_WIN_OF_PLAY = f"""
    SELECT 1 FROM wallet_transaction AS txn
    WHERE {_NOT_LOADED} AND state = 'pending' AND operation = 'win' AND play_bet_ids = %(bets)s::uuid[]
      AND position BETWEEN %(position)s::int - {MOST_OPERATIONS} AND %(position)s::int LIMIT 1"""


class StoredRest(Unloaded):
    def __init__(self, loaded: LoadedRound) -> None:
        txns = loaded.transactions.values()
        self._round = {"round": loaded.round.id, "loaded": _ids([txn.id for txn in txns if txn.is_open])}
        self._bets = _ids([txn.id for txn in txns if txn.operation is Operation.BET])
        self._ask = cache(self._query)

    def first_pending(self) -> float:
        return self._ask(_FIRST_PENDING)[0][0] or math.inf

    def first_rollback_of(self, operation: Operation) -> float:
        return self._ask(_FIRST_ROLLBACK, of=operation.value)[0][0] or math.inf

    def first_payouts(self) -> Mapping[str, int]:
        return self._payouts

    def has_earlier_win_of_play(self, win: TransactionRecord) -> bool:
        bets = f"{{{','.join(win.play_bet_ids or ())}}}"
        return bool(self._ask(_EARLIER_WIN_OF_PLAY, bets=bets, position=str(win.position)))

    @cached_property
    def _payouts(self) -> dict[str, int]:
        return dict(self._query(_FIRST_PAYOUTS, bets=self._bets))

    def _query(self, statement: str, **parameters: str) -> list[tuple[Any, ...]]:
        return prepared(statement, **self._round, **parameters).fetchall()


def _ids(ids: list[str]) -> str:
    return msgspec.json.encode(ids).decode()
