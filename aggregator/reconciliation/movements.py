"""What a transaction counts as. The totals, the lines behind them and the matching all go by this."""

from decimal import Decimal
from enum import StrEnum

from settlement.stakes import usual_places
from wallet.rules.records import Kind, Operation, State

# For a rollback, what it undoes: 'bet', 'win', 'cancelled' or 'tombstone'.
UNDOES = """
    CASE WHEN txn.operation = 'rollback' THEN (
        SELECT CASE WHEN state = 'cancelled' THEN state ELSE operation END
        FROM wallet_transaction WHERE id = txn.target_id
    ) END"""


class Movement(StrEnum):
    """Each is named for its column of the report."""

    BET = "bets"
    WIN = "wins"
    BET_ROLLBACK = "bet_rollbacks"
    WIN_ROLLBACK = "win_rollbacks"
    FREE_ROUND_BET = "free_round_bets"
    CANCELLED_BET = "cancelled_bets"


_TO_THE_HOUSE = {Movement.BET: 1, Movement.WIN: -1, Movement.BET_ROLLBACK: -1, Movement.WIN_ROLLBACK: 1}


def movement(operation: str, kind: str, state: str, undoes: str | None) -> Movement | None:
    """None for a close, and for the rollback of a bet that moved no money."""
    if operation == Operation.BET:
        if state == State.CANCELLED:
            return Movement.CANCELLED_BET
        return Movement.FREE_ROUND_BET if kind == Kind.FREE_ROUND else Movement.BET
    if operation == Operation.WIN:
        return Movement.WIN
    if undoes == Operation.WIN:
        return Movement.WIN_ROLLBACK
    return Movement.BET_ROLLBACK if undoes == Operation.BET and kind != Kind.FREE_ROUND else None


def ggr_of(moved: Movement | None, amount: Decimal) -> Decimal:
    return amount * _TO_THE_HOUSE[moved] if moved in _TO_THE_HOUSE and amount else Decimal(0)


def in_currency(amount: Decimal, currency: str | None) -> Decimal:
    """The same amount, with its currency's usual digits after the point, or more if it needs them."""
    whole, _, fraction = f"{amount:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(usual_places(currency) if currency else 0, "0")
    return Decimal(f"{whole if amount else 0}.{fraction}")
