"""A provider's amount on its way to the ledger, and from there to a wallet. Nothing is rounded in silence."""

from decimal import ROUND_DOWN, ROUND_UP, Decimal
from typing import NamedTuple

from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.rules import units
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import Submit
from wallet.rules.config import OperatorConfig
from wallet.rules.records import Operation, Session, State, TransactionRecord
from wallet.rules.units import Unit

# The code on a win that went to `attention` without a wallet call.
AMOUNT_NOT_CARRIED = "AMOUNT_NOT_CARRIED"


class Money(NamedTuple):
    """What a call says, in the ledger's terms."""

    amount: Decimal
    currency: str
    as_sent: str | None = None  # if `amount` had to be rounded up
    jackpot_contribution: Decimal | None = None


def read(loaded: LoadedRound, call: Submit, session: Session) -> Money:
    """`session` is the one whose units the round has, or is about to take. Raises Refusal."""
    config = loaded.batch.config
    if call.currency is not None:
        currency, unit = call.currency, config.units.get(call.currency)
    elif session.currency == call.session.currency:
        currency, unit = session.currency, config.unit(session.provider_unit)
    else:  # It will be refused for its currency.
        currency, unit = call.session.currency, config.unit(call.session.provider_unit)
    if unit is None:
        return Money(call.amount, currency, None, call.jackpot_contribution)
    exact = unit.to_currency(call.amount)
    kept = units.rounded(exact, wire.MAX_PLACES, ROUND_UP)
    if kept.adjusted() >= wire.MAX_WHOLE_DIGITS:
        cause = f"must have at most {wire.MAX_WHOLE_DIGITS} digits before the point in {unit.currency}"
        raise Refusal(Code.INVALID_REQUEST, cause, field="amount")
    as_sent = None if kept == exact else f"{unit.from_currency(exact):f} {unit.code}"
    if part := call.jackpot_contribution:  # It moves no money, so no bet is refused for a fine one.
        part = units.rounded(unit.to_currency(part), wire.MAX_PLACES, ROUND_DOWN)
    return Money(kept, unit.currency, as_sent, part)


def require_carried(operator: OperatorConfig, unit: Unit | None, stake: Money) -> None:
    """For a bet. A win is owed whether or not it can be carried."""
    if stake.as_sent:
        cause = f"{stake.as_sent} needs more than {wire.MAX_PLACES} digits after the point in {stake.currency}"
        raise Refusal(Code.INVALID_REQUEST, cause, field="amount")
    if cause := why_not_carried(operator, unit, stake.amount):
        raise Refusal(Code.INVALID_REQUEST, cause, field="amount")


def hold_unless_carried(loaded: LoadedRound, win: TransactionRecord) -> None:
    """Staff decide what becomes of it. Their reissue of one that was rounded up pays the rounded amount."""
    assert win.operation is Operation.WIN
    if win.amount_as_sent:
        cause = f"{win.amount_as_sent} is finer than the ledger, so it was rounded up to {win.amount:f} {win.currency}"
    else:
        cause = why_not_carried(loaded.operator, loaded.wallet_unit(), win.amount)
    if cause:
        loaded.conclude(win, State.ATTENTION, AMOUNT_NOT_CARRIED, f"the win was not sent: {cause}")


def why_not_carried(operator: OperatorConfig, unit: Unit | None, amount: Decimal) -> str:
    """Empty if the wallet's dialect can carry it."""
    if (wallet := operator.wallet).can_hold(unit.from_currency(amount) if unit else amount):
        return ""
    limits = f"{wallet.places} digits after the point, and amounts up to {wallet.largest_amount}"
    return f"the wallet of operator {operator.code} takes {limits}{f', in {unit.code}' if unit else ''}"
