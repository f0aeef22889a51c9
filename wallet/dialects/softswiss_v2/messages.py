"""The four calls of the second form, and their answers. A provider sends them to Croupier, and Croupier to a wallet."""

import re
from decimal import ROUND_FLOOR, Context, Decimal
from typing import Annotated, Literal, NotRequired, TypedDict, TypeVar

from msgspec import Meta, Struct

from wallet.dialects.softswiss_v2 import protocol
from wallet.dialects.softswiss_v2.protocol import ApiCode
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import AmountText, BalanceText, CurrencyOrUnit, Id, about, schema
from wallet.rules.commands import Answer
from wallet.rules.plays import MOST_OPERATIONS

BALANCE_PLACES = 16
NO_BONUS = "0.00"

_WIDE = Context(prec=2 * wire.MAX_BALANCE_DIGITS, rounding=ROUND_FLOOR)
_PADDED = re.compile(rf"([0-9]+\.[0-9]{{{wire.MAX_PLACES}}})0+")
_SEVERAL = Meta(min_length=1, max_length=MOST_OPERATIONS)


def _read_amount(value: object) -> Decimal:
    """The protocol has more places than the ledger, and a partner may fill them with zeros."""
    if not isinstance(value, str):
        raise ValueError('must be a string such as "12.50"')
    padded = _PADDED.fullmatch(value)
    if not (amount := wire.amount(padded[1] if padded else value)):
        raise ValueError("must be above zero")
    return amount


def _read_session(value: object) -> str | None:
    """Some programs write an empty string for a field that has no value."""
    return None if value == "" else wire.text(value, bodies.MAX_LONG_TEXT)


PositiveAmount = Annotated[
    Decimal, _read_amount, about("Above zero."), schema(pattern=r"^[0-9]+(\.[0-9]+)?$", examples=["12.50"])
]
SessionId = Annotated[str | None, _read_session, about("The one that was given at the launch.")]


class Call(Struct, kw_only=True):
    account_id: Id
    currency: CurrencyOrUnit
    session_id: SessionId = None


class SoftswissV2Balance(Call, kw_only=True):
    """It must have no `transactions` and no `round_id`."""

    game_id: Id


class SoftswissV2BetOrWin(Struct, kw_only=True):
    id_provider: Id
    type: Literal["bet", "win"]
    amount: PositiveAmount


class SoftswissV2BetWin(Call, kw_only=True):
    game_id: Id
    round_id: Id
    finished: bool = False
    transactions: Annotated[list[SoftswissV2BetOrWin], _SEVERAL]


class SoftswissV2Reversal(Struct, kw_only=True):
    id_provider: Id
    type: Literal["rollback"]
    original_id_provider: Annotated[Id, about("The bet or win to undo.")]


class SoftswissV2Rollback(Call, kw_only=True):
    game_id: Id | None = None
    round_id_provider: Id
    finished: bool = False
    transactions: Annotated[list[SoftswissV2Reversal], _SEVERAL]


class SoftswissV2Finish(Call, kw_only=True):
    """It must have no `transactions`."""

    round_id: Id


class SoftswissV2Receipt(TypedDict):
    id_provider: str
    id: Annotated[str, about("The receiver's own. It is empty for a rollback that found nothing to undo.")]
    bonus_amount: NotRequired[AmountText]


class SoftswissV2Yes(TypedDict):
    balance: BalanceText


class SoftswissV2Receipts(SoftswissV2Yes):
    round_id: str
    transactions: list[SoftswissV2Receipt]


class SoftswissV2Cause(TypedDict):
    api_code: Annotated[str, schema(examples=["100"])]
    api_message: str
    balance: NotRequired[BalanceText]


class SoftswissV2Error(TypedDict):
    code: Literal["invalid_argument", "internal"]
    msg: str
    meta: SoftswissV2Cause


Message = TypeVar("Message", bound=Call)

PATHS: dict[type[Call], str] = {
    SoftswissV2Balance: "balance",
    SoftswissV2BetWin: "betwin",
    SoftswissV2Rollback: "rollback",
    SoftswissV2Finish: "finish",
}
SUMMARIES: dict[type[Call], str] = {
    SoftswissV2Balance: "Read the player's balance",
    SoftswissV2BetWin: "Take stakes and pay wins",
    SoftswissV2Rollback: "Undo bets or wins",
    SoftswissV2Finish: "Close a round",
}
_OF_OTHER_CALLS: dict[type[Call], tuple[str, ...]] = {
    SoftswissV2Balance: ("transactions", "round_id"),
    SoftswissV2Finish: ("transactions",),
}


def read(body: bytes, shape: type[Message]) -> Message:
    """The signature does not cover the path, so no body may be good for two calls."""
    fields = wire.Fields.parse(body)
    for name in _OF_OTHER_CALLS.get(shape, ()):
        if fields.values.get(name) is not None:
            raise Refusal(Code.INVALID_REQUEST, f"is not a field of {PATHS[shape]}", field=name)
    return bodies.read(fields, shape)


def answers(shape: type[Call]) -> dict[int | str, object]:
    """For the API reference."""
    has_receipts = "transactions" in shape.__struct_fields__
    return {200: SoftswissV2Receipts if has_receipts else SoftswissV2Yes, 400: SoftswissV2Error, 500: SoftswissV2Error}


def balance_text(balance: Decimal) -> str:
    if -int(balance.as_tuple().exponent) > BALANCE_PLACES:
        balance = _WIDE.quantize(balance, Decimal(1).scaleb(-BALANCE_PLACES))
    return wire.plain(balance)


def error(refused: Answer) -> tuple[int, SoftswissV2Error]:
    """The HTTP status, and the body."""
    number, message = protocol.api_code(refused), refused.message or str(refused.code)
    meta: SoftswissV2Cause = {"api_code": str(number), "api_message": message}
    if refused.balance is not None:
        meta["balance"] = balance_text(refused.balance)
    if number is ApiCode.SEND_AGAIN:
        return 500, {"code": "internal", "msg": message, "meta": meta}
    return 400, {"code": "invalid_argument", "msg": message, "meta": meta}
