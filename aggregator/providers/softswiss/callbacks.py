"""Reads a provider's calls, and writes the answers."""

from decimal import ROUND_DOWN, Decimal
from functools import partial
from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.responses import Response

from aggregator.providers import derived_ids
from aggregator.providers.interface import PLAY, Asked, BalanceRequest, Callback, Exchange, OfGrant, Route, Several
from aggregator.providers.softswiss import minor_units
from wallet.auth import authentication
from wallet.dialects.softswiss_v2 import protocol
from wallet.dialects.softswiss_v2.protocol import ApiCode
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import CurrencyOrUnit, Id, about, schema
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import json_response, retry_headers
from wallet.rules import units
from wallet.rules.commands import Answer
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.plays import MOST_OPERATIONS
from wallet.rules.records import Kind, Operation
from wallet.sessions import GrantHolder

NAME = "softswiss"
HTTP_STATUSES = {ApiCode.BAD_SIGNATURE: 403, ApiCode.NO_FUNDS: 412, ApiCode.SEND_AGAIN: 500}  # Any other has 400.

_Count = Annotated[int, wire.whole_number(0, 2**63 - 1), about("In the minor unit."), schema(minimum=0)]
_Balance = Annotated[int | None, about("In the minor unit, rounded down. Null if none could be had.")]

# Its names for the native fields.
_FIELDS = {
    "player_id": "user_id",
    "round_id": "game_id",
    "transaction_id": "action_id",
    "refers_to_transaction_id": "original_action_id",
    "grant": "issue_id",
}


class SoftswissAction(Struct):
    action: Literal["bet", "win"]
    action_id: Id
    amount: _Count
    jackpot_contribution: Annotated[
        Annotated[Decimal, wire.balance, schema(type="number")] | None,
        about("Of a bet, in the minor unit. It may have a fraction."),
    ] = None


class SoftswissRollbackAction(Struct):
    action: Literal["rollback"]
    action_id: Id
    original_action_id: Id


class _OfRound(Struct, kw_only=True):
    user_id: Annotated[Id, about("The `player_id`.")]
    currency: CurrencyOrUnit
    game: Id | None = None
    game_id: Annotated[Id | None, about("The round. A bet, win or close must have it, and a bet its `game`.")] = None
    finished: bool = False


class SoftswissPlay(_OfRound, kw_only=True):
    """With no actions it is a balance, or if `finished` a close."""

    actions: Annotated[list[SoftswissAction], Meta(max_length=MOST_OPERATIONS)] = []


class SoftswissRollback(_OfRound, kw_only=True):
    actions: Annotated[list[SoftswissRollbackAction], Meta(min_length=1, max_length=MOST_OPERATIONS)]


class SoftswissFreespins(Struct):
    issue_id: Id
    status: Annotated[Literal["active", "played", "expired"], about("The first `played` or `expired` pays.")]
    total_amount: Annotated[_Count | None, about("Required, unless it is `active`.")] = None


class SoftswissTransaction(TypedDict):
    action_id: str
    tx_id: Annotated[str, about("Croupier's id. It is empty for a rollback that had nothing to undo.")]


class SoftswissAnswer(TypedDict):
    balance: _Balance
    game_id: NotRequired[str | None]
    transactions: NotRequired[list[SoftswissTransaction]]


class SoftswissError(TypedDict):
    code: Annotated[int, schema(enum=[code.value for code in ApiCode])]
    message: str
    balance: NotRequired[int]


def path(method: str) -> str:
    return f"/{NAME}/{{provider}}/{method}"


def authenticate(request: Incoming, config: ConfigSnapshot) -> ProviderConfig:
    provider = config.providers_by_code.get(request.target.split("/")[2])
    if provider and provider.dialect != NAME:  # The second form has the same signature, and other amounts.
        provider = None
    verify = partial(protocol.verify, provider.secrets if provider else (), request.headers, request.body)
    return authentication.verified("provider", provider, request, verify)


def _play(request: Incoming, provider: ProviderConfig) -> Asked:
    body = bodies.read(wire.Fields.parse(request.body), SoftswissPlay)
    if not body.actions and not body.finished:
        minor_units.required_digits(provider.settings, body.currency)
        return BalanceRequest(None, body.user_id, body.currency)
    if body.game_id is None:
        raise Refusal(Code.INVALID_REQUEST, "is required", field="game_id")
    if not body.actions:
        return _callback(body, Operation.CLOSE, derived_ids.close_of(body.user_id, body.game_id))
    has_bet = any(action.action == "bet" for action in body.actions)
    if has_bet and body.game is None:
        raise Refusal(Code.INVALID_REQUEST, "is required", field="game")
    digits = minor_units.required_digits(provider.settings, body.currency, is_owed=not has_bet)
    return Several([_bet_or_win(body, action, digits) for action in body.actions], body.finished)


def _bet_or_win(body: SoftswissPlay, action: SoftswissAction, digits: int) -> Callback:
    callback = _callback(body, Operation(action.action), derived_ids.own(action.action_id))
    part = action.jackpot_contribution if callback.operation is Operation.BET else None
    if part is not None:
        if not 0 <= part <= action.amount:
            raise Refusal(Code.INVALID_REQUEST, "must be from zero to the amount", field="jackpot_contribution")
        part = units.rounded(part.scaleb(-digits), wire.MAX_PLACES, ROUND_DOWN)
    return replace(callback, amount=minor_units.to_amount(action.amount, digits), jackpot_contribution=part)


def _rollback(request: Incoming, provider: ProviderConfig) -> Asked:
    body = bodies.read(wire.Fields.parse(request.body), SoftswissRollback)
    ids = [(derived_ids.own(one.action_id), derived_ids.own(one.original_action_id)) for one in body.actions]
    return Several([_callback(body, Operation.ROLLBACK, id, target) for id, target in ids], body.finished)


def _callback(body: _OfRound, operation: Operation, id: str, refers_to: str | None = None) -> Callback:
    return Callback(
        operation=operation,
        session=None,
        player_id=body.user_id,
        transaction_id=id,
        refers_to_transaction_id=refers_to,
        round_id=body.game_id,
        currency=body.currency,
        game=body.game,
    )


def _freespins(request: Incoming, provider: ProviderConfig) -> Asked:
    body = bodies.read(wire.Fields.parse(request.body), SoftswissFreespins)

    def of_holder(holder: GrantHolder) -> Callback | BalanceRequest:
        if body.status == "active":
            return BalanceRequest(None, holder.player_id, holder.currency)
        if body.total_amount is None:
            raise Refusal(Code.INVALID_REQUEST, "is required", field="total_amount")
        digits = minor_units.required_digits(provider.settings, holder.currency, is_owed=True)
        return Callback(
            operation=Operation.WIN,
            session=None,
            player_id=holder.player_id,
            transaction_id=body.issue_id,
            round_id=None,
            round_closed=True,
            amount=minor_units.to_amount(body.total_amount, digits),
            currency=holder.currency,
            game=holder.games[0],
            kind=Kind.FREE_ROUND,
            grant=body.issue_id,
            is_grant_total=True,
        )

    return OfGrant(body.issue_id, of_holder)


def _api_code(exchange: Exchange, answer: Answer) -> ApiCode | None:
    """None for a success."""
    if answer.code is None:
        return None
    if exchange.route.read is _freespins:
        if answer.code is Code.DUPLICATE_TRANSACTION and not answer.is_rolled_back:
            return None  # A later total. The first stands.
        if answer.code in (Code.PLAYER_NOT_FOUND, Code.SESSION_EXPIRED, Code.PLAYER_DISABLED):
            # Many grants expire with no launch. One that has won can be paid as soon as there is a session.
            return ApiCode.SEND_AGAIN if isinstance(exchange.asked, Callback) and exchange.asked.amount else None
    is_unknown_game = answer.field == "game" and exchange.asked is not None
    return ApiCode.GAME_FORBIDDEN if is_unknown_game else protocol.api_code(answer)


def needs_balance(exchange: Exchange, answer: Answer) -> bool:
    return _api_code(exchange, answer) in (None, *protocol.WITH_BALANCE)


def render(exchange: Exchange, answer: Answer) -> Response:
    code, balance = _api_code(exchange, answer), _balance(exchange, answer)
    if code is None:
        return json_response(_success(exchange, answer, balance))
    name, colon, cause = (answer.message or "").partition(":")
    error = SoftswissError(code=code.value, message=_FIELDS.get(name, name) + colon + cause)
    if balance is not None:
        error["balance"] = balance
    return json_response(error, HTTP_STATUSES.get(code, 400), retry_headers(answer.code) if answer.code else None)


def _balance(exchange: Exchange, answer: Answer) -> int | None:
    if exchange.provider is None or answer.balance is None or answer.currency is None:
        return None
    digits = minor_units.digits_of(exchange.provider.settings, answer.currency)
    return None if digits is None else minor_units.to_count(answer.balance, digits)


def _success(exchange: Exchange, answer: Answer, balance: int | None) -> SoftswissAnswer:
    """The ids are echoed as they were sent, which is not always as they are stored."""
    if exchange.route.read is _freespins:
        return SoftswissAnswer(balance=balance)
    sent = wire.Fields.parse(exchange.request.body)
    transactions = [
        SoftswissTransaction(action_id=wire.identifier(action["action_id"]), tx_id=id or "")
        for action, id in zip(sent.values.get("actions") or (), answer.transaction_ids, strict=True)
    ]
    return SoftswissAnswer(
        balance=balance, game_id=sent.optional("game_id", wire.identifier), transactions=transactions
    )


ROUTES = [
    Route(path("play"), PLAY, _play),
    Route(path("rollback"), Operation.ROLLBACK, _rollback),
    Route(path("freespins"), Operation.WIN, _freespins),
]
