"""What stood open at an instant. Only what had happened by then counts, so a later event never changes it."""

from collections import defaultdict
from datetime import datetime
from decimal import Decimal

from aggregator.reconciliation import scope
from aggregator.reconciliation.scope import Parties
from wallet.accounting import BOOKED_STAKE, Movement, booked_before, movement
from wallet.ids import id_range_at
from wallet.models.ledger import PROMPTLY
from wallet.rules.records import State

# Anything that was open at the instant was made just before it, or was slow. Each has an index.
_JUST_BEFORE = "id >= %(recent_id)s AND id < %(next_id)s"
_LONG_ROUND = f"closed_at - created_at > interval '{PROMPTLY.total_seconds():.0f} s'"

# A bet of this round that the wallet had confirmed by `at`, and had not yet given back.
STANDING_STAKE = f"""
    bet.round_id = round.id AND {BOOKED_STAKE} AND bet.decided_at < %(at)s
    AND NOT EXISTS (SELECT FROM wallet_transaction WHERE root_id = bet.id AND {booked_before("%(at)s")} OFFSET 0)"""


def open_stakes(parties: Parties, at: datetime) -> dict[str, Decimal]:
    still_open = ("closed_at IS NULL", *(f"closed_at >= %(at)s AND {each}" for each in (_LONG_ROUND, _JUST_BEFORE)))
    statement = f"""
        SELECT bet.currency, sum(bet.amount) FROM ({_union("wallet_round", still_open)}) AS round, LATERAL (
            SELECT currency, amount FROM wallet_transaction AS bet WHERE {STANDING_STAKE} OFFSET 0
        ) AS bet
        WHERE {parties.own("round")} AND round.created_at < %(at)s
        GROUP BY 1"""
    return dict(scope.few_rows(statement, _parameters(at)))


def undelivered(parties: Parties, at: datetime) -> dict[str, Decimal]:
    """Wins, and the rollbacks of stakes that were really taken."""
    still_open = (
        "state = 'pending' AND operation <> 'bet'",
        "state = 'attention'",
        "resolved_at >= %(at)s",
        f"decided_at >= %(at)s AND {scope.SLOW}",
        f"decided_at >= %(at)s AND {_JUST_BEFORE}",
    )
    statement = f"""
        SELECT currency, operation, kind, CASE WHEN operation = 'rollback' THEN (
            SELECT operation FROM wallet_transaction WHERE id = txn.target_id AND {booked_before("%(at)s")}
        ) END, sum(amount)
        FROM ({_union("wallet_transaction", still_open)}) AS txn
        WHERE {parties.own("txn")} AND created_at < %(at)s GROUP BY 1, 2, 3, 4"""
    owed: dict[str, Decimal] = defaultdict(Decimal)
    for currency, operation, kind, undoes, amount in scope.few_rows(statement, _parameters(at)):
        if movement(operation, kind, State.PENDING, undoes) in (Movement.WIN, Movement.BET_ROLLBACK):
            owed[currency] += amount
    return owed


def _union(table: str, conditions: tuple[str, ...]) -> str:
    """Where OR would read the whole table, this takes each condition to its own index."""
    return " UNION ".join(f"(SELECT * FROM {table} WHERE {condition} OFFSET 0)" for condition in conditions)


def _parameters(at: datetime) -> dict[str, object]:
    return {"at": at, "recent_id": id_range_at(at - PROMPTLY)[0], "next_id": id_range_at(at)[1]}
