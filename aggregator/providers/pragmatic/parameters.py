"""What each method takes. Other parameters are hashed, and then ignored."""

import re
from decimal import Decimal
from typing import Annotated

from msgspec import Struct, field

from wallet.protocol import wire
from wallet.protocol.bodies import CurrencyOrUnit, about, schema

_ANOTHER_PARAMETER = re.compile("&.*=")


def _id(value: str) -> str:
    """The hash is of decoded text. So `reference=1&roundDetails=spin` also signs a new reference that holds both."""
    if _ANOTHER_PARAMETER.search(id := wire.identifier(value)):
        raise ValueError("must not hold another parameter")
    return id


def _amount(value: str) -> Decimal:
    return wire.amount(wire.Number(value))  # A large one may come as 1.0E7.


def _signed_amount(value: str) -> Decimal:
    return _amount(value[1:]).copy_negate() if value.startswith("-") else _amount(value)


_Id = Annotated[str, _id, schema(minLength=1, maxLength=wire.MAX_ID_LENGTH, examples=["a1"])]
_Amount = Annotated[Decimal, _amount, schema(examples=["12.50"])]
_Token = Annotated[_Id, about("The session, from the launch.")]


class _Signed(Struct, kw_only=True, rename="camel"):
    hash: Annotated[str, about("The hex MD5 of the other parameters and the secret.")]


class PragmaticAuthenticate(_Signed, kw_only=True):
    token: _Token


class PragmaticBalance(_Signed, kw_only=True):
    user_id: Annotated[_Id, about("As `authenticate` gave it.")]
    token: _Token | None = None


class PragmaticRefund(PragmaticBalance, kw_only=True):
    reference: Annotated[_Id, about("The bet's.")]
    amount: Annotated[_Amount | None, about("It is not used: the whole stake goes back.")] = None


class PragmaticEndRound(PragmaticBalance, kw_only=True):
    game_id: _Id
    round_id: _Id


class Payment(PragmaticBalance, kw_only=True):
    reference: Annotated[_Id, about("The provider's own id, unique across all methods for ever.")]
    amount: _Amount


class InRound(Payment, kw_only=True):
    game_id: _Id
    round_id: _Id
    timestamp: _Id
    round_details: Annotated[str | None, about("Kept for staff to read.")] = None
    bonus_code: Annotated[_Id | None, about("The grant, on a free round.")] = None


class PragmaticBet(InRound, kw_only=True):
    jackpot_contribution: Annotated[_Amount | None, about("The part of `amount` that goes to a pool.")] = None


class PragmaticResult(InRound, kw_only=True):
    promo_win_amount: Annotated[_Amount | None, about("A promotion's win, which is paid beside `amount`.")] = None
    promo_win_reference: Annotated[_Id | None, about("Required if that is above zero.")] = None
    promo_campaign_id: _Id | None = field(default=None, name="promoCampaignID")


class PragmaticJackpotWin(InRound, kw_only=True):
    jackpot_id: _Id


class PragmaticAdjustment(InRound, kw_only=True):
    amount: Annotated[Decimal, _signed_amount, about("Below zero, it is taken back."), schema(examples=["-2.50"])]


class PragmaticPromoWin(Payment, kw_only=True):
    currency: CurrencyOrUnit
    campaign_id: _Id


class PragmaticBonusWin(Payment, kw_only=True):
    bonus_code: Annotated[_Id, about("The grant, of which `amount` is all the winnings.")]
