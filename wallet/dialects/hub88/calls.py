"""Builds each call to a wallet, and reads its answer."""

import math
import re
from codecs import BOM_UTF8
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, NotRequired, TypedDict
from uuid import uuid4

import msgspec
from msgspec import UNSET, Struct, UnsetType

from wallet.dialects.hub88 import protocol
from wallet.dialects.interface import url_of
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.bodies import CurrencyOrUnit, Id, about
from wallet.protocol.requests import Outgoing
from wallet.rules.commands import MAX_DETAIL_LENGTH, Reply, WalletCall
from wallet.rules.config import OperatorConfig, WalletTraits
from wallet.rules.records import Kind, Operation, Verdict

TRAITS = WalletTraits(
    places=protocol.PLACES,
    largest_amount=protocol.from_units(protocol.MOST_UNITS),
    close_needs_bet=True,
    win_needs_bet=True,
)

_Token = Annotated[str, about("The operator's own from the launch, or else Croupier's session.")]
_Brand = Annotated[str, about("The brand. Left out unless the launch named one.")] | UnsetType
_Grant = Annotated[str, about("Your `grant_id`. Left out unless it is part of free rounds.")] | UnsetType
_SupplierId = Annotated[str, about("The provider's id, or `transaction_uuid` again if Croupier began the operation.")]


class Hub88WalletBalance(protocol.Hub88Balance, kw_only=True):
    token: _Token
    game_code: Id
    user: str
    sub_partner_id: _Brand = UNSET
    currency: CurrencyOrUnit


class Hub88WalletBet(protocol.Hub88Bet, kw_only=True):
    token: _Token
    user: str
    sub_partner_id: _Brand = UNSET
    supplier_transaction_id: _SupplierId
    reward_uuid: _Grant = UNSET
    is_supplier_promo: Annotated[bool, about("Only on the bet of zero before a win with no bet.")] | UnsetType = UNSET


class Hub88WalletWin(protocol.Hub88Win, kw_only=True):
    token: _Token
    game_code: Id
    user: str
    sub_partner_id: _Brand = UNSET
    supplier_transaction_id: _SupplierId
    reward_uuid: _Grant = UNSET


class Hub88WalletRollback(protocol.Hub88Rollback, kw_only=True):
    token: _Token
    game_code: Id
    user: str
    sub_partner_id: _Brand = UNSET
    supplier_transaction_id: _SupplierId
    reward_uuid: _Grant = UNSET
    currency: CurrencyOrUnit


class Hub88WalletAnswer(TypedDict):
    status: Annotated[
        str, about(f"One of {', '.join((protocol.OK, *protocol.CODES))}. Any other is an unknown outcome.")
    ]
    balance: NotRequired[Annotated[int | None, about("In 1/100,000 of a unit. Required with `RS_OK`.")]]
    user: NotRequired[str | None]
    request_uuid: NotRequired[str | None]
    currency: NotRequired[str | None]


def request(call: WalletCall) -> Outgoing:
    path, body = _path_and_body(call)
    return Outgoing(url_of(call.operator.wallet_url, path), msgspec.json.encode(body))


def _path_and_body(call: WalletCall) -> tuple[str, Struct]:
    session, asked = call.session, call.instruction
    fields: dict[str, Any] = {
        "user": session.player,
        "token": session.operator_token or session.token,
        "request_uuid": str(uuid4()),
        "game_code": call.game,
        "currency": call.currency,
        "sub_partner_id": call.brand or UNSET,
    }
    if asked is None:
        return protocol.PATHS[None], Hub88WalletBalance(**fields)
    is_close, reference = asked.operation is Operation.CLOSE, asked.refers_to_transaction_id
    fields |= {
        "transaction_uuid": asked.transaction_id,
        "supplier_transaction_id": asked.provider_transaction_id or asked.transaction_id,
        "round": asked.round_id,
        "reward_uuid": asked.grant_id or UNSET,
        "round_closed": asked.round_closed or is_close,
    }
    if asked.operation is Operation.ROLLBACK:
        assert reference is not None
        return protocol.PATHS[asked.operation], Hub88WalletRollback(**fields, reference_transaction_uuid=reference)
    # The ledger records neither, unless the operator had another dialect then.
    if not TRAITS.can_hold(asked.amount) or (is_close and reference is None):
        raise Refusal(Code.INVALID_REQUEST, f"the hub88 dialect cannot carry this {asked.operation}; it was not sent")
    # Release 0.1.0 sent a promotion's win without `is_free`, and a retry must not differ from the first attempt.
    is_free = asked.kind is Kind.FREE_ROUND or (asked.kind is Kind.PROMO and asked.is_paired)
    fields |= {"amount": protocol.to_units(asked.amount), "is_free": is_free}
    if asked.operation is Operation.BET:
        return protocol.PATHS[asked.operation], Hub88WalletBet(**fields, is_supplier_promo=asked.is_paired or UNSET)
    is_promo = asked.kind is Kind.PROMO or reference is None or asked.follows_zero_bet
    win = Hub88WalletWin(**fields, reference_transaction_uuid=reference, is_supplier_promo=is_promo)
    return protocol.PATHS[Operation.WIN], win


def sign(operator: OperatorConfig, unsigned: Outgoing) -> Outgoing:
    return protocol.signed(operator.private_key, unsigned)


def _read_balance(units: object) -> int:
    """The dialect has integers. But a wallet that prints one otherwise has still applied the call."""
    return math.floor(wire.balance(units))


def reply(call: WalletCall, status: int, body: bytes) -> Reply:
    if status != 200:
        return Reply(verdict=Verdict.UNKNOWN, status=status)
    try:
        fields = wire.Fields.parse(body.removeprefix(BOM_UTF8))
        said = fields.required("status", partial(wire.text, max_length=MAX_DETAIL_LENGTH))
        if said == protocol.OK:
            balance = protocol.from_units(fields.required("balance", _read_balance))
            return Reply(verdict=Verdict.APPLIED, status=status, balance=balance)
    except Refusal as unreadable:
        return Reply(verdict=Verdict.UNKNOWN, status=status, detail=unreadable.message)
    code = protocol.CODES.get(said)
    if code is None or code is Code.UNAUTHORIZED:
        detail = said if re.fullmatch("RS_[A-Z_]+", said) else "status: is not one of the dialect's"
        return Reply(verdict=Verdict.UNKNOWN, status=status, detail=detail, said=said)
    given = None
    with suppress(Refusal):  # A refusal stands without one.
        given = protocol.from_units(fields.required("balance", _read_balance))
    if code is Code.BET_NOT_FOUND and call.instruction and call.instruction.target_in_doubt:
        return Reply(verdict=Verdict.APPLIED, status=status, balance=given, said=said)  # Its target never got there.
    return Reply(verdict=Verdict.REFUSED, status=status, code=code, balance=given, said=said)
