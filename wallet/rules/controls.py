"""An operator's controls on a bet or a win: blocks, ended sessions, limits, holds and maintenance."""

from datetime import datetime
from decimal import Decimal

from wallet.errors import Code, Refusal
from wallet.rules.batch import LoadedRound
from wallet.rules.config import OperatorConfig
from wallet.rules.records import Block, Flag, Kind, Session, State, TransactionRecord

# The codes on a win that went to `attention` without a wallet call.
WIN_HELD = "WIN_HELD"
GRANT_ALREADY_PAID = "GRANT_ALREADY_PAID"
USUAL_MAX_MULTIPLIER = 1_000_000


def objection_to_player(block: Block | None, now: datetime) -> Refusal | None:
    """Its reason is the operator's own business, and a provider would show it to anybody."""
    if block and block.applies_at(now):
        return Refusal(Code.PLAYER_DISABLED, "the operator has blocked this player")
    return None


def objection_to_stake(operator: OperatorConfig, session: Session, stake: Decimal) -> Refusal | None:
    brand, currency = operator.brands.get(session.brand or ""), session.currency
    for limit in session.max_bet, operator.max_bet.get(currency), brand.max_bet.get(currency) if brand else None:
        if limit is not None and stake > limit:
            return Refusal(Code.STAKE_OUT_OF_LIMITS, f"is over the largest bet, {limit:f} {currency}", field="amount")
    return None


def maintenance_notice(operator: OperatorConfig, now: datetime) -> str | None:
    if operator.is_in_maintenance(now):
        return f"operator {operator.code} is in maintenance until {operator.maintenance_until:%Y-%m-%dT%H:%M:%SZ}"
    return None


def flags_of_win(loaded: LoadedRound, amount: Decimal, kind: Kind, game_id: int) -> list[Flag]:
    """For one that is about to be recorded. It is decided once, so no later setting or rollback changes it."""
    round, flags = loaded.round, []
    if amount and round.won is not None and round.staked is not None:
        limit = loaded.operator.hold_wins_over.get(round.currency)
        if limit is not None and round.won + amount > limit:
            flags.append(Flag.HELD)
        multiplier = loaded.batch.config.games[game_id].max_multiplier or USUAL_MAX_MULTIPLIER
        if kind is Kind.NORMAL and amount > round.staked * multiplier:
            flags.append(Flag.LARGE)
    return flags


def hold_if_flagged(loaded: LoadedRound, win: TransactionRecord) -> None:
    if win.flags and Flag.GRANT_PAID in win.flags:
        message = "the win was held, and not sent: its free rounds may be paid twice, as a total and by the round"
        loaded.conclude(win, State.ATTENTION, GRANT_ALREADY_PAID, message)
    elif win.flags and Flag.HELD in win.flags:
        message = "the win was held, and not sent: it takes its round's wins past the operator's limit"
        loaded.conclude(win, State.ATTENTION, WIN_HELD, message)
