"""Reads a provider's calls, and writes the answers."""

import hmac
import re
from contextlib import suppress
from decimal import ROUND_FLOOR, Decimal
from enum import StrEnum
from functools import partial
from typing import Annotated, TypedDict
from urllib.parse import unquote, unquote_plus

from msgspec import Raw
from msgspec.structs import replace
from starlette.responses import Response

from aggregator.providers import derived_ids
from aggregator.providers.evolution import shapes
from aggregator.providers.interface import BalanceRequest, Callback, Exchange, Route
from wallet.auth import authentication
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import about, schema
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import json_response
from wallet.rules import units
from wallet.rules.commands import Answer
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation

NAME = "evolution"
PLACES = 6
JACKPOT = "JackpotWin"

_AUTH_TOKEN = re.compile(r"[?&]authToken=([^&]*)")


class EvolutionStatus(StrEnum):
    OK = "OK"
    BET_ALREADY_SETTLED = "BET_ALREADY_SETTLED"
    BET_DOES_NOT_EXIST = "BET_DOES_NOT_EXIST"
    INSUFFICIENT_FUNDS = "INSUFFICIENT_FUNDS"
    ACCOUNT_LOCKED = "ACCOUNT_LOCKED"
    FINAL_ERROR_ACTION_FAILED = "FINAL_ERROR_ACTION_FAILED"
    INVALID_SID = "INVALID_SID"
    INVALID_PARAMETER = "INVALID_PARAMETER"
    INVALID_TOKEN_ID = "INVALID_TOKEN_ID"
    TEMPORARY_ERROR = "TEMPORARY_ERROR"


Status = EvolutionStatus

# A reused id is never BET_ALREADY_EXIST, on which a studio plays the round.
_STATUSES = {
    Code.BET_NOT_FOUND: Status.BET_DOES_NOT_EXIST,
    Code.INSUFFICIENT_FUNDS: Status.INSUFFICIENT_FUNDS,
    Code.PLAYER_DISABLED: Status.ACCOUNT_LOCKED,
    Code.INVALID_SESSION: Status.INVALID_SID,
    Code.SESSION_EXPIRED: Status.INVALID_SID,
    Code.INVALID_REQUEST: Status.INVALID_PARAMETER,
    Code.TOO_LARGE: Status.INVALID_PARAMETER,
    Code.CURRENCY_MISMATCH: Status.INVALID_PARAMETER,
    Code.PLAYER_NOT_FOUND: Status.INVALID_PARAMETER,
    Code.DUPLICATE_TRANSACTION: Status.INVALID_PARAMETER,
    Code.UNAUTHORIZED: Status.INVALID_TOKEN_ID,
    Code.WALLET_UNAVAILABLE: Status.TEMPORARY_ERROR,
}
# A studio shows the player the balance that comes with these.
_WITH_BALANCE = {
    *(Status.OK, Status.BET_ALREADY_SETTLED, Status.BET_DOES_NOT_EXIST),
    *(Status.INSUFFICIENT_FUNDS, Status.FINAL_ERROR_ACTION_FAILED),
}


class EvolutionCheckAnswer(TypedDict):
    status: EvolutionStatus
    sid: str | None
    uuid: str | None


class EvolutionAnswer(TypedDict):
    status: EvolutionStatus
    uuid: str | None
    balance: Annotated[
        Raw, about(f"Rounded down to {PLACES} places. Null if the wallet gave none."), schema(type=["number", "null"])
    ]
    bonus: Annotated[int, about("Always 0.")]


def path(method: str) -> str:
    return f"/{NAME}/{{provider}}/{method}"


def number(amount: Decimal) -> Raw:
    return Raw(wire.plain(amount))


def authenticate(request: Incoming, config: ConfigSnapshot) -> ProviderConfig:
    provider = config.providers_by_code.get(request.target.split("/")[2])
    if provider and provider.dialect != NAME:  # Its secret must only ever sign, and it may have no `allowed_ips`.
        provider = None
    return authentication.verified("provider", provider, request, partial(_matching_secret, provider, request))


def _matching_secret(provider: ProviderConfig | None, request: Incoming) -> str:
    if (found := _AUTH_TOKEN.search(request.target)) and provider:
        # A secret that was pasted into a URL keeps its plus signs.
        for given in (unquote(found[1]), unquote_plus(found[1])):
            for secret in provider.secrets:
                if hmac.compare_digest(given.encode(errors="surrogateescape"), secret.encode()):
                    return secret
    raise Refusal(Code.UNAUTHORIZED, "does not match any secret of the provider named", field="authToken")


def _check(request: Incoming, provider: ProviderConfig) -> BalanceRequest:
    body = bodies.read(wire.Fields.parse(request.body), shapes.EvolutionCheck)
    return BalanceRequest(body.sid, body.user_id)


def _balance(request: Incoming, provider: ProviderConfig) -> BalanceRequest:
    body = bodies.read(wire.Fields.parse(request.body), shapes.EvolutionBalance)
    return BalanceRequest(body.sid, body.user_id, body.currency)


def _debit(request: Incoming, provider: ProviderConfig) -> Callback:
    body = bodies.read(wire.Fields.parse(request.body), shapes.EvolutionDebit)
    if body.game.details is None:  # It would be booked to the session's game, and escape its own table's rules.
        raise Refusal(Code.INVALID_REQUEST, "is required", field="game.details")
    return _callback(Operation.BET, body)


def _credit(request: Incoming, provider: ProviderConfig) -> Callback:
    return _callback(Operation.WIN, bodies.read(_owed_fields(request), shapes.EvolutionSettlement))


def _cancel(request: Incoming, provider: ProviderConfig) -> Callback:
    debit = _callback(Operation.ROLLBACK, bodies.read(_owed_fields(request), shapes.EvolutionSettlement))
    return replace(
        debit,
        transaction_id=derived_ids.rollback_of(debit.transaction_id),
        refers_to_transaction_id=debit.transaction_id,
        amount=Decimal(0),
        undoes_only_bets=True,
    )


def _callback(operation: Operation, body: shapes.EvolutionDebit | shapes.EvolutionSettlement) -> Callback:
    return Callback(
        operation=operation,
        session=body.sid,
        player_id=body.user_id,
        transaction_id=derived_ids.own(body.transaction.id),
        bet_key=body.transaction.ref_id,
        round_id=body.game.id,
        amount=body.transaction.amount,
        currency=body.currency,
        game=_table(body.game),
        game_may_be_unlisted=True,
    )


def _promo_payout(request: Incoming, provider: ProviderConfig) -> Callback:
    body = bodies.read(_owed_fields(request), shapes.EvolutionPromoPayout)
    return Callback(
        operation=Operation.WIN,
        session=body.sid,
        player_id=body.user_id,
        transaction_id=derived_ids.own(body.promo_transaction.id),
        round_id=body.game.id if body.game else None,
        round_closed=body.game is None,
        amount=body.promo_transaction.amount,
        currency=body.currency,
        kind=Kind.JACKPOT if body.promo_transaction.type == JACKPOT else Kind.PROMO,
        game=_table(body.game),
        game_may_be_unlisted=True,
    )


def _owed_fields(request: Incoming) -> wire.Fields:
    """A studio that has lost the session may send an empty one."""
    fields = wire.Fields.parse(request.body)
    if fields.values.get("sid") == "":
        del fields.values["sid"]
    return fields


def _table(game: shapes.EvolutionGame | None) -> str | None:
    return game.details.table.id if game and game.details else None


def status_of(operation: object, answer: Answer) -> Status:
    if answer.code is None:
        if operation is Operation.BET:
            return Status.OK
        if answer.is_skipped:  # It found no debit to return, and a repeat is told so again.
            return Status.BET_DOES_NOT_EXIST
        return Status.BET_ALREADY_SETTLED if answer.is_repeat else Status.OK
    if answer.code.status >= 500:
        return Status.TEMPORARY_ERROR
    if answer.is_rolled_back:
        return Status.FINAL_ERROR_ACTION_FAILED
    return _STATUSES.get(answer.code, Status.FINAL_ERROR_ACTION_FAILED)


def needs_balance(exchange: Exchange, answer: Answer) -> bool:
    return status_of(exchange.route.operation, answer) in _WITH_BALANCE


def render(exchange: Exchange, answer: Answer) -> Response:
    status, uuid = status_of(exchange.route.operation, answer), None
    with suppress(Refusal):
        uuid = wire.Fields.parse(exchange.request.body).optional("uuid", wire.identifier)
    if exchange.route.read is _check:
        sid = exchange.session.token if exchange.session and status is Status.OK else None
        return json_response(EvolutionCheckAnswer(status=status, sid=sid, uuid=uuid))
    balance = Raw(b"null") if answer.balance is None else number(units.rounded(answer.balance, PLACES, ROUND_FLOOR))
    return json_response(EvolutionAnswer(status=status, uuid=uuid, balance=balance, bonus=0))


ROUTES = [
    Route(path("check"), None, _check),
    Route(path("balance"), None, _balance),
    Route(path("debit"), Operation.BET, _debit),
    Route(path("credit"), Operation.WIN, _credit),
    Route(path("cancel"), Operation.ROLLBACK, _cancel),
    Route(path("promo_payout"), Operation.WIN, _promo_payout),
]
