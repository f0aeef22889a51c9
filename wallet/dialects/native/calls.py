"""Builds each call to a wallet, and reads its answer."""

from codecs import BOM_UTF8
from contextlib import suppress
from decimal import Decimal
from typing import Annotated, Any, NotRequired, TypedDict

import msgspec
from msgspec import UNSET, Struct, UnsetType

from wallet.auth import signing
from wallet.dialects.interface import url_of
from wallet.errors import Refusal
from wallet.protocol import wire
from wallet.protocol.bodies import AmountText, BalanceText, CurrencyOrUnit, UuidText, about
from wallet.protocol.requests import INDEFINITE_STATUSES, Outgoing
from wallet.rules.commands import MAX_DETAIL_LENGTH, Reply, WalletCall
from wallet.rules.config import OperatorConfig, WalletTraits
from wallet.rules.records import Kind, Operation, Verdict

TRAITS = WalletTraits(
    places=wire.MAX_PLACES,
    largest_amount=Decimal(f"{'9' * wire.MAX_WHOLE_DIGITS}.{'9' * wire.MAX_PLACES}"),
    close_needs_bet=False,
)


class _Optional(Struct, kw_only=True):
    """Each is left out when it has no value, so that a call first made by an earlier release is retried as it was."""

    brand: Annotated[str, about("Only if the launch named one.")] | UnsetType = UNSET
    grant_id: Annotated[str, about("Only if it is part of free rounds that you granted.")] | UnsetType = UNSET
    campaign: Annotated[str, about("Only if that grant, or a prize, has one.")] | UnsetType = UNSET
    jackpot_contribution: Annotated[AmountText, about("Only on a bet. It is part of `amount`.")] | UnsetType = UNSET


class WalletBalance(_Optional):
    player: str
    currency: CurrencyOrUnit
    session: str
    token: Annotated[str | None, about("The operator's own, from the launch.")]
    provider: str
    game: str


class WalletClose(WalletBalance):
    transaction_id: Annotated[UuidText, about("Every attempt has the same id and the same body.")]
    round_id: UuidText
    provider_transaction_id: Annotated[str | None, about("Null if Croupier began the operation.")]


class WalletBet(WalletClose):
    amount: AmountText
    kind: Annotated[Kind, about("A `free_round` bet debits nothing, and its rollback credits nothing.")]
    round_closed: bool


class WalletWinOrRollback(WalletBet):
    refers_to_transaction_id: Annotated[UuidText | None, about("The bet, or what to undo. Null for a win with no bet.")]


class WalletYes(TypedDict):
    balance: BalanceText


class WalletNo(TypedDict):
    code: str
    message: NotRequired[str]
    balance: NotRequired[BalanceText]


def request(call: WalletCall) -> Outgoing:
    path, body = _path_and_body(call)
    body.brand = call.brand or UNSET
    if asked := call.instruction:
        body.grant_id, body.campaign = asked.grant_id or UNSET, asked.campaign or UNSET
        body.jackpot_contribution = wire.plain(asked.jackpot_contribution) or UNSET
    return Outgoing(url_of(call.operator.wallet_url, path), msgspec.json.encode(body))


def _path_and_body(call: WalletCall) -> tuple[str, WalletBalance]:
    session, asked = call.session, call.instruction
    fields: tuple[Any, ...]
    fields = (session.player, call.currency, session.token, session.operator_token, call.provider, call.game)
    if asked is None:
        return "balance", WalletBalance(*fields)
    fields += (asked.transaction_id, asked.round_id, asked.provider_transaction_id)
    if asked.operation is Operation.CLOSE:
        return asked.operation, WalletClose(*fields)
    fields += (wire.plain(asked.amount), asked.kind, asked.round_closed)
    if asked.operation is Operation.BET:
        return asked.operation, WalletBet(*fields)
    fields += (asked.refers_to_transaction_id,)
    return asked.operation, WalletWinOrRollback(*fields)


def sign(operator: OperatorConfig, unsigned: Outgoing) -> Outgoing:
    headers = signing.sign(operator.secrets[0], "POST", unsigned.url.raw_path_qs, unsigned.body)
    return Outgoing(unsigned.url, unsigned.body, headers | {"X-Operator-Id": operator.code})


def reply(call: WalletCall, status: int, body: bytes) -> Reply:
    if status != 200:
        return refusal(status, body)
    try:
        balance = wire.Fields.parse(body.removeprefix(BOM_UTF8)).required("balance", wire.balance)
    except Refusal as unreadable:
        return Reply(verdict=Verdict.UNKNOWN, status=status, detail=unreadable.message)
    return Reply(verdict=Verdict.APPLIED, status=status, balance=balance)


def refusal(status: int, body: bytes) -> Reply:
    """Reads an answer other than 200. It is REFUSED only if it proves that the call was judged."""
    if not 400 <= status < 500 or status in INDEFINITE_STATUSES:
        return Reply(verdict=Verdict.UNKNOWN, status=status)
    try:
        fields = wire.Fields.parse(body.removeprefix(BOM_UTF8))
    except Refusal as unreadable:
        return Reply(verdict=Verdict.UNKNOWN, status=status, detail=unreadable.message)
    code, message = fields.values.get("code"), fields.values.get("message")
    if not isinstance(code, str):
        return Reply(verdict=Verdict.UNKNOWN, status=status, detail="code: must be a string")
    balance = None
    with suppress(Refusal):  # A refusal stands without one.
        balance = fields.optional("balance", wire.balance)
    code = wire.storable(code, MAX_DETAIL_LENGTH)
    said = wire.storable(f"{code}: {message}" if isinstance(message, str) else code, MAX_DETAIL_LENGTH)
    return Reply(verdict=Verdict.REFUSED, status=status, code=code, balance=balance, said=said)
