"""Reads a provider's calls, and writes the answers."""

from functools import partial
from typing import Annotated, Literal, TypedDict

from msgspec import Struct, structs
from starlette.responses import Response

from aggregator.providers.interface import BalanceRequest, Callback, Exchange, Route
from aggregator.resources.records import Confirmation
from wallet.auth import authentication
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import Amount, BalanceText, CurrencyOrUnit, Id, about
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import error_response, json_response
from wallet.rules.commands import Answer
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation


class Balance(Struct, kw_only=True):
    session: Annotated[Id, about("From the launch URL.")]


class Close(Balance, kw_only=True):
    transaction_id: Annotated[Id, about("The provider's own, unique across all four operations for ever.")]
    round_id: Id


class Rollback(Close, kw_only=True):
    refers_to_transaction_id: Annotated[Id, about("The provider's id of the bet or win to undo.")]
    round_closed: bool = False


class _Money(Close, kw_only=True):
    amount: Amount
    currency: CurrencyOrUnit
    round_closed: bool = False
    game: Annotated[Id | None, about("The provider's own id, if it is another game than the session's.")] = None


class Bet(_Money, kw_only=True):
    kind: Literal["normal", "free_round"] = "normal"


class Win(_Money, kw_only=True):
    kind: Annotated[Literal["normal", "free_round", "jackpot", "promo"], about("Only `normal` needs a bet.")] = "normal"
    refers_to_transaction_id: Annotated[Id | None, about("The bet. If null, any in the round will do.")] = None


class PlayerBalance(TypedDict):
    balance: BalanceText | None
    currency: str
    player: Annotated[str, about("The operator's name for the player. Two operators may have the same.")]
    operator: str
    game: Annotated[str, about("The provider's own id.")]
    player_id: Annotated[str, about("Croupier's id for the player. It never changes, and no other player has it.")]


BODIES: dict[Operation, type[Close]] = {
    Operation.BET: Bet,
    Operation.WIN: Win,
    Operation.ROLLBACK: Rollback,
    Operation.CLOSE: Close,
}
PATHS = {operation: f"/provider/v1/{operation or 'balance'}" for operation in (None, *BODIES)}


def authenticate(request: Incoming, config: ConfigSnapshot) -> ProviderConfig:
    return authentication.authenticate(request, "X-Provider-Id", config.providers_by_code)


def read(operation: Operation | None, request: Incoming) -> Callback | BalanceRequest:
    given = wire.Fields.parse(request.body)
    if operation is None:
        return BalanceRequest(bodies.read(given, Balance).session)
    fields = structs.asdict(bodies.read(given, BODIES[operation]))
    return Callback(operation=operation, kind=Kind(fields.pop("kind", Kind.NORMAL)), **fields)


def render(exchange: Exchange, answer: Answer) -> Response:
    balance = wire.plain(answer.balance)
    if answer.code is not None:
        return error_response(answer.code, answer.message, reason=answer.reason, balance=balance)
    if isinstance(exchange.asked, BalanceRequest) and (session := exchange.session) and (config := exchange.config):
        return json_response(
            PlayerBalance(
                balance=balance,
                currency=session.provider_currency,
                player=session.player,
                operator=config.operators[session.operator_id].code,
                game=config.games[session.game_id].provider_game_code,
                player_id=session.player_id,
            )
        )
    return json_response(Confirmation(transaction_id=answer.transaction_id, balance=balance, currency=answer.currency))


ROUTES = [Route(path, operation, partial(read, operation)) for operation, path in PATHS.items()]
