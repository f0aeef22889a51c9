"""What counts as money. Reports, balances, statements, previews and summaries all go by this.

A transaction is *booked* once its money has moved: the wallet confirmed it, or the operator moved it by hand. Its
*movement* says which way, and under which heading. Each rule is here for Python and, where a query needs it, for SQL.
"""

from decimal import Decimal
from enum import StrEnum

from wallet.errors import Code
from wallet.rules.records import Kind, Operation, Resolution, State

# SQL conditions and values, on a row of wallet_transaction.
MAY_MOVE_MONEY = f"operation IN ('{Operation.BET}', '{Operation.WIN}', '{Operation.ROLLBACK}')"
BOOKED_BY_WALLET = f"state = '{State.CONFIRMED}'"  # at `decided_at`
BOOKED_BY_HAND = f"resolution = '{Resolution.SETTLED_OUTSIDE}'"  # at `resolved_at`
BOOKED_STAKE = f"{BOOKED_BY_WALLET} AND operation = '{Operation.BET}' AND kind <> '{Kind.FREE_ROUND}'"
# `wallet.rules.records.is_in_doubt`, for a win that the wallet refused.
IN_DOUBT = f"(attempts > 1 OR code = '{Code.DUPLICATE_TRANSACTION}')"
# 0.1.0 rolled such a win back, or reissued it, with no call to undo it. So the player may have kept the money.
RESOLVED_IN_DOUBT = f"""
    operation = 'win' AND resolution IN ('rolled_back', 'reissued') AND {IN_DOUBT} AND NOT EXISTS (
        SELECT FROM wallet_transaction
        WHERE root_id = coalesce(txn.root_id, txn.id) AND target_id = txn.id AND state <> 'skipped' OFFSET 0
    )"""
# A win in doubt is never booked, so its rollback takes back nothing that was counted.
WIN_IN_DOUBT = "win_in_doubt"
UNDOES_A_WIN = (Operation.WIN, WIN_IN_DOUBT)
# The `undoes` of the functions below, for a row named txn: 'bet', 'win', 'cancelled', 'win_in_doubt', 'tombstone' or
# null.
UNDOES = f"""
    CASE WHEN txn.resolves_as IS NOT NULL THEN '{WIN_IN_DOUBT}' WHEN txn.operation = 'rollback' THEN (
        SELECT CASE
            WHEN state = 'cancelled' THEN state
            WHEN state = 'attention' OR resolution = 'rolled_back' THEN '{WIN_IN_DOUBT}'
            ELSE operation
        END
        FROM wallet_transaction WHERE id = txn.target_id
    ) END"""
# Of a row named txn: a bet's own, or that of the bet that it rolls back.
JACKPOT_CONTRIBUTION = """
    CASE WHEN txn.operation = 'rollback' THEN (
        SELECT jackpot_contribution FROM wallet_transaction WHERE id = txn.target_id
    ) ELSE txn.jackpot_contribution END"""
# Whether a bet or win named txn has a rollback, in whatever state. A remedy's own rollback does not count.
IS_UNDONE = """
    EXISTS (
        SELECT FROM wallet_transaction
        WHERE root_id = coalesce(txn.root_id, txn.id) AND operation = 'rollback' AND resolves_as IS NULL OFFSET 0
    )"""
# Whether a bet or win named txn is, or is still to be, part of its round's outcome. Its reissue is not counted again.
STANDS = f"reissue_of_id IS NULL AND state NOT IN ('{State.REFUSED}', '{State.CANCELLED}') AND NOT {IS_UNDONE}"
# Of a row named bet that came with others in one call: the state of the last bet, by which all stand or are undone.
STATE_OF_ITS_PLAY = "(SELECT state FROM wallet_transaction WHERE id = bet.play_bet_ids[cardinality(bet.play_bet_ids)])"


class Movement(StrEnum):
    """Each is named for its column of the report."""

    BET = "bets"
    WIN = "wins"
    BET_ROLLBACK = "bet_rollbacks"
    WIN_ROLLBACK = "win_rollbacks"
    FREE_ROUND_BET = "free_round_bets"
    CANCELLED_BET = "cancelled_bets"


_TO_THE_HOUSE = {Movement.BET: 1, Movement.WIN: -1, Movement.BET_ROLLBACK: -1, Movement.WIN_ROLLBACK: 1}


def is_booked(state: str, resolution: str | None) -> bool:
    return state == State.CONFIRMED or resolution == Resolution.SETTLED_OUTSIDE


def booked_before(moment: str) -> str:
    """`is_booked` in SQL, as of the time that the SQL expression `moment` gives."""
    return f"({BOOKED_BY_WALLET} AND decided_at < {moment} OR {BOOKED_BY_HAND} AND resolved_at < {moment})"


def won_on(grant: str, condition: str = "true") -> str:
    """SQL for the sum of the wins that stand on the row of wallet_grant with that name, archived or not."""
    return f"""(
        SELECT coalesce({grant}.won_in_archive, 0) + coalesce(sum(amount), 0) FROM wallet_unarchivedwin AS txn
        WHERE txn.operator_id = {grant}.operator_id AND txn.grant_id = {grant}.grant_id AND {STANDS} AND {condition}
    )"""


def is_debit(operation: str, undoes: str | None) -> bool:
    return operation == Operation.BET or undoes in UNDOES_A_WIN


def is_free_stake(operation: str, kind: str, undoes: str | None) -> bool:
    """A free round's bet, or the rollback of one. It has an amount, and moves nothing."""
    return kind == Kind.FREE_ROUND and operation != Operation.WIN and undoes not in UNDOES_A_WIN


def balance_change(operation: str, kind: str, undoes: str | None, amount: Decimal) -> Decimal:
    """What it asks the wallet to add to the player's balance."""
    if is_free_stake(operation, kind, undoes):
        return Decimal(0)
    return -amount if is_debit(operation, undoes) else amount


def movement(operation: str, kind: str, state: str, undoes: str | None) -> Movement | None:
    """None for a close or a bet of zero, and for the rollback of a free or cancelled bet, or of a win in doubt."""
    is_free = is_free_stake(operation, kind, undoes)
    if operation == Operation.BET:
        if state == State.CANCELLED:
            return Movement.CANCELLED_BET
        return Movement.FREE_ROUND_BET if is_free else Movement.BET
    if operation == Operation.WIN:
        return Movement.WIN
    if undoes == Operation.WIN:
        return Movement.WIN_ROLLBACK
    return Movement.BET_ROLLBACK if undoes == Operation.BET and not is_free else None


def due_back(
    operation: str, kind: str, state: str, resolution: str | None, is_undone: bool, amount: Decimal
) -> Decimal:
    """What it adds to the wins and returned stakes that the player has in the end, whatever has been paid so far."""
    if operation == Operation.WIN:
        is_due = state != State.REFUSED and resolution != Resolution.REISSUED and not is_undone
    else:
        is_due = state == State.CONFIRMED and is_undone and movement(operation, kind, state, None) is Movement.BET
    return amount if is_due else Decimal(0)


def ggr_of(moved: Movement | None, amount: Decimal) -> Decimal:
    return amount * _TO_THE_HOUSE[moved] if moved in _TO_THE_HOUSE and amount else Decimal(0)
