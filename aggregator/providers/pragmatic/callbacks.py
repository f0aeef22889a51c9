"""Reads a provider's calls."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from aggregator.providers import derived_ids, details
from aggregator.providers.interface import Asked, BalanceRequest, Callback, Route, Several
from aggregator.providers.pragmatic import forms, ids, parameters
from aggregator.providers.pragmatic.ids import User
from wallet.auth import authentication
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.requests import Incoming
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation

_MOVING_MONEY = ("bet", "result", "jackpotWin", "promoWin", "bonusWin", "adjustment", "refund")
# The hash does not cover the method. So a parameter that marks a body as one method's is refused by the others.
_ONLY_FOR = {
    "amount": _MOVING_MONEY,
    "reference": _MOVING_MONEY,
    "promoWinAmount": ("result",),
    "promoWinReference": ("result",),
    "jackpotId": ("jackpotWin", "bet", "refund"),
    "campaignId": ("promoWin",),
    "validBetAmount": ("adjustment",),
    "secureLogin": (),  # Croupier's own calls have the same secret.
}


def authenticate(request: Incoming, config: ConfigSnapshot) -> ProviderConfig:
    provider = config.providers_by_code.get(request.target.split("/")[2])
    # An unknown provider fails as a wrong hash does. So does one of another dialect, which never agreed to MD5.
    secrets = provider.secrets if provider and provider.dialect == "pragmatic" else ()
    verify = partial(forms.verify, secrets, forms.parse(request.body))
    return authentication.verified("provider", provider, request, verify)


def read(name: str, request: Incoming, provider: ProviderConfig) -> Asked:
    form = forms.without_blanks(forms.parse(request.body))
    for mark, methods in _ONLY_FOR.items():
        if mark in form and name not in methods:
            raise Refusal(Code.INVALID_REQUEST, f"is not a parameter of {name}", field=mark)
    given = wire.Fields(form | {"roundDetails": details.kept(form.get("roundDetails"), request.body)})
    return METHODS[name].translate(bodies.read(given, METHODS[name].takes))


def _authenticate(call: parameters.PragmaticAuthenticate) -> BalanceRequest:
    return BalanceRequest(call.token)


def _balance(call: parameters.PragmaticBalance) -> BalanceRequest:
    return BalanceRequest(call.token, *User.named(call.user_id))


def _bet(call: parameters.PragmaticBet) -> Callback:
    bet = _in_round(Operation.BET, call)
    if bet.grant and not bet.amount:
        return replace(bet, omits_stake=True)
    if (call.jackpot_contribution or 0) > call.amount:
        raise Refusal(Code.INVALID_REQUEST, "must be at most the amount", field="jackpotContribution")
    return replace(bet, jackpot_contribution=call.jackpot_contribution)


def _result(call: parameters.PragmaticResult) -> Callback | Several:
    win = _in_round(Operation.WIN, call)
    if not call.promo_win_amount:
        return win
    if call.promo_win_reference is None:
        raise Refusal(Code.INVALID_REQUEST, "is required with promoWinAmount", field="promoWinReference")
    own = {"transaction_id": derived_ids.own(call.promo_win_reference), "amount": call.promo_win_amount}
    promo = replace(win, **own, kind=Kind.PROMO, grant=None, campaign=call.promo_campaign_id, details=None)
    return Several([win, promo])


def _jackpot_win(call: parameters.PragmaticJackpotWin) -> Callback:
    return replace(_in_round(Operation.WIN, call), kind=Kind.JACKPOT, grant=None)


def _promo_win(call: parameters.PragmaticPromoWin) -> Callback:
    prize = _in_own_round(Operation.WIN, call, kind=Kind.PROMO, campaign=call.campaign_id)
    if call.currency != prize.currency:
        raise Refusal(Code.CURRENCY_MISMATCH, f"this userId is in {prize.currency}", field="currency")
    return prize


def _bonus_win(call: parameters.PragmaticBonusWin) -> Callback:
    return _in_own_round(Operation.WIN, call, kind=Kind.FREE_ROUND, grant=call.bonus_code, is_grant_total=True)


def _adjustment(call: parameters.PragmaticAdjustment) -> Callback:
    if call.amount >= 0:
        return _in_round(Operation.WIN, call)
    return _in_own_round(Operation.BET, call, is_adjustment=True, game=call.game_id, details=call.round_details)


def _refund(call: parameters.PragmaticRefund) -> Callback:
    """It goes to its bet's round, whichever it names."""
    bet_id = derived_ids.own(call.reference)
    undoing = {"refers_to_transaction_id": bet_id, "undoes_only_bets": True}
    return _callback(Operation.ROLLBACK, call, derived_ids.rollback_of(bet_id), None, **undoing)


def _end_round(call: parameters.PragmaticEndRound) -> Callback:
    round_id = ids.round_in(call.game_id, call.round_id)
    id = derived_ids.close_of(User.named(call.user_id).player_id, round_id)
    return _callback(Operation.CLOSE, call, id, round_id, game=call.game_id)


def _in_round(operation: Operation, call: parameters.InRound) -> Callback:
    return _callback(
        operation,
        call,
        derived_ids.own(call.reference),
        ids.round_in(call.game_id, call.round_id),
        amount=call.amount.copy_abs(),
        kind=Kind.FREE_ROUND if call.bonus_code else Kind.NORMAL,
        grant=call.bonus_code,
        game=call.game_id,
        details=call.round_details,
    )


def _in_own_round(operation: Operation, call: parameters.Payment, **more: Any) -> Callback:
    id, amount = derived_ids.own(call.reference), call.amount.copy_abs()
    return _callback(operation, call, id, derived_ids.round_of(id), amount=amount, round_closed=True, **more)


def _callback(
    operation: Operation, call: parameters.PragmaticBalance, id: str, round_id: str | None, **more: Any
) -> Callback:
    user = User.named(call.user_id)._asdict()
    return Callback(operation=operation, session=call.token, transaction_id=id, round_id=round_id, **user, **more)


class Method(NamedTuple):
    counts_as: Operation | None
    takes: Any
    translate: Callable[[Any], Asked]


METHODS = {
    "authenticate": Method(None, parameters.PragmaticAuthenticate, _authenticate),
    "balance": Method(None, parameters.PragmaticBalance, _balance),
    "bet": Method(Operation.BET, parameters.PragmaticBet, _bet),
    "result": Method(Operation.WIN, parameters.PragmaticResult, _result),
    "jackpotWin": Method(Operation.WIN, parameters.PragmaticJackpotWin, _jackpot_win),
    "promoWin": Method(Operation.WIN, parameters.PragmaticPromoWin, _promo_win),
    "bonusWin": Method(Operation.WIN, parameters.PragmaticBonusWin, _bonus_win),
    "adjustment": Method(Operation.WIN, parameters.PragmaticAdjustment, _adjustment),  # It is owed, so is never shed.
    "refund": Method(Operation.ROLLBACK, parameters.PragmaticRefund, _refund),
    "endRound": Method(Operation.CLOSE, parameters.PragmaticEndRound, _end_round),
}
PATHS = {name: f"/pragmatic/{{provider}}/{name}.html" for name in METHODS}
ROUTES = [Route(PATHS[name], method.counts_as, partial(read, name)) for name, method in METHODS.items()]
