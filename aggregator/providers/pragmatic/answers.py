"""Writes the answers to a provider's calls."""

from decimal import ROUND_FLOOR, Decimal
from enum import IntEnum
from typing import Annotated, Required, TypedDict

import msgspec
from starlette.responses import Response

from aggregator.providers.interface import BalanceRequest, Callback, Exchange, Several
from aggregator.providers.pragmatic.callbacks import PATHS
from aggregator.providers.pragmatic.ids import User
from settlement import stakes
from wallet import countries
from wallet.errors import Code
from wallet.protocol.bodies import about
from wallet.protocol.responses import json_response
from wallet.rules import units
from wallet.rules.commands import Answer
from wallet.rules.records import Operation

FEWEST_PLACES = 2  # of a balance


class Error(IntEnum):
    NONE = 0
    FUNDS = 1
    PLAYER_UNKNOWN = 2
    BET_NOT_ALLOWED = 3
    TOKEN = 4
    HASH = 5
    PLAYER_FROZEN = 6
    PARAMETERS = 7
    GAME_DISABLED = 8
    LIMIT = 50
    TRY_AGAIN = 100
    FINAL = 120
    TRY_END_ROUND_AGAIN = 130


# Any other code is TRY_AGAIN, on which a provider refunds a bet and repeats all else.
CODES = {
    Error.FUNDS: (Code.INSUFFICIENT_FUNDS,),
    Error.PLAYER_UNKNOWN: (Code.PLAYER_NOT_FOUND,),
    Error.BET_NOT_ALLOWED: (
        *(Code.ROUND_CLOSED, Code.BETTING_CLOSED, Code.OPERATOR_DISABLED, Code.COUNTRY_BLOCKED),
        *(Code.GRANT_UNAVAILABLE, Code.WALLET_REFUSED),
    ),
    Error.TOKEN: (Code.INVALID_SESSION, Code.SESSION_EXPIRED),
    Error.HASH: (Code.UNAUTHORIZED,),
    Error.PLAYER_FROZEN: (Code.PLAYER_DISABLED,),
    Error.PARAMETERS: (Code.INVALID_REQUEST, Code.CURRENCY_MISMATCH, Code.TOO_LARGE),
    Error.GAME_DISABLED: (Code.GAME_DISABLED,),
    Error.LIMIT: (Code.PLAYER_LIMIT_REACHED, Code.STAKE_OUT_OF_LIMITS),
    Error.FINAL: (Code.DUPLICATE_TRANSACTION, Code.BET_NOT_FOUND, Code.NOT_FOUND),
}
_ERRORS = {code: error for error, codes in CODES.items() for code in codes}

# Its names for the native fields.
_FIELDS = {
    "session": "token",
    "player_id": "userId",
    "transaction_id": "reference",
    "refers_to_transaction_id": "reference",
    "operations": "promoWinAmount",
    "round_id": "roundId",
    "game": "gameId",
    "grant": "bonusCode",
}


class PragmaticAnswer(TypedDict, total=False):
    error: Required[int]
    description: Required[str]
    transactionId: Annotated[str, about("Croupier's id of a payment or refund.")]
    userId: Annotated[str, about("For `authenticate`, as is `country`.")]
    country: str
    currency: str
    cash: Annotated[float, about("The balance, as an exact decimal that is rounded down.")]
    bonus: Annotated[int, about("Always 0, as is `usedPromo`.")]
    usedPromo: int
    croupierCode: Annotated[Code, about("Croupier's addition to an error, for your log.")]


def needs_balance(exchange: Exchange, answer: Answer) -> bool:
    return answer.code is None and exchange.route.operation is not Operation.ROLLBACK


def render(exchange: Exchange, answer: Answer) -> Response:
    body: dict[str, object] = {"error": _error(exchange, answer), "description": _description(answer)}
    body |= {"croupierCode": answer.code} if answer.code else _of_success(exchange, answer)
    # What has been paid is a success even if the wallet gives no balance, and a success must have a number.
    if (session := exchange.session) and (answer.balance is not None or needs_balance(exchange, answer)):
        currency = answer.currency or session.provider_currency
        body |= {"currency": currency, "cash": _cash(answer.balance or Decimal(0), currency), "bonus": 0}
    return json_response(body)


def _error(exchange: Exchange, answer: Answer) -> Error:
    if answer.code is None:
        return Error.NONE
    if answer.field == "game":
        return Error.GAME_DISABLED
    first = exchange.asked.callbacks[0] if isinstance(exchange.asked, Several) else exchange.asked
    if isinstance(first, Callback) and first.operation is Operation.WIN:
        if answer.code is Code.WALLET_REFUSED:  # A win gets this only once staff have cancelled it.
            return Error.FINAL
        if first.is_grant_total and answer.code is Code.DUPLICATE_TRANSACTION:
            return Error.TRY_AGAIN  # It may have the reference of one of its rounds, and still be owed.
    if isinstance(first, Callback) and first.is_adjustment and answer.code is Code.WALLET_UNAVAILABLE:
        return Error.FINAL  # No repeat can take the money now, and staff have been alerted.
    error = _ERRORS.get(answer.code, Error.TRY_AGAIN)
    is_close = exchange.route.operation is Operation.CLOSE
    return Error.TRY_END_ROUND_AGAIN if error is Error.TRY_AGAIN and is_close else error


def _description(answer: Answer) -> str:
    name, colon, cause = (answer.message or answer.code or "Success").partition(":")
    return _FIELDS.get(name, name) + colon + cause


def _of_success(exchange: Exchange, answer: Answer) -> dict[str, object]:
    asked, session, path = exchange.asked, exchange.session, exchange.route.path
    if path == PATHS["authenticate"] and session:
        country = {"country": place[:2]} if (place := countries.code(session.country)) else {}
        return {"userId": User(session.player_id, session.provider_currency).id, **country}
    if isinstance(asked, BalanceRequest) or path == PATHS["endRound"]:
        return {}
    id = answer.transaction_ids[0] if answer.transaction_ids else answer.transaction_id
    if id is None and isinstance(asked, Callback):  # A total that moves nothing has no transaction.
        id = asked.transaction_id
    return {"transactionId": id, "usedPromo": 0} if path == PATHS["bet"] else {"transactionId": id}


def _cash(balance: Decimal, currency: str) -> msgspec.Raw:
    places = max(FEWEST_PLACES, stakes.usual_places(currency))
    return msgspec.Raw(f"{units.rounded(balance, places, ROUND_FLOOR):f}")
