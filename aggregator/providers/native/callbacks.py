"""Reads a provider's calls, and writes the answers."""

from functools import partial
from typing import Annotated, Any, Literal, TypedDict

from msgspec import Meta, Struct, structs
from starlette.responses import Response

from aggregator.providers import derived_ids, details
from aggregator.providers.interface import PLAY, BalanceRequest, Callback, Exchange, Route, Several
from aggregator.resources.records import Confirmation
from wallet.auth import authentication
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import Amount, BalanceText, CurrencyOrUnit, Id, UuidText, about
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import error_response, json_response
from wallet.rules.commands import Answer
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.plays import MOST_OPERATIONS
from wallet.rules.records import Kind, Operation

_Details = Annotated[Any, about(f"Text or JSON about the play, for staff. It is cut at {details.MAX_BYTES} bytes.")]
_Game = Annotated[Id | None, about("The provider's own id, if it is another game than the session's.")]


class Balance(Struct, kw_only=True):
    session: Annotated[Id, about("From the launch URL.")]


class Close(Balance, kw_only=True):
    transaction_id: Annotated[Id, about("The provider's own, unique across all four operations for ever.")]
    round_id: Id
    details: _Details = None


class Rollback(Close, kw_only=True):
    refers_to_transaction_id: Annotated[Id, about("The provider's id of the bet or win to undo.")]
    round_closed: bool = False


class _Money(Close, kw_only=True):
    amount: Amount
    currency: CurrencyOrUnit
    round_closed: bool = False
    game: _Game = None
    grant: Annotated[Any, about("On a `free_round`: the id that Croupier gave its grant.")] = None


class Bet(_Money, kw_only=True):
    kind: Literal["normal", "free_round"] = "normal"
    jackpot_contribution: Annotated[Amount | None, about("The part of `amount` that goes to a pool.")] = None


class Win(_Money, kw_only=True):
    kind: Annotated[Literal["normal", "free_round", "jackpot", "promo"], about("Only `normal` needs a bet.")] = "normal"
    refers_to_transaction_id: Annotated[Id | None, about("The bet. If null, any in the round will do.")] = None


class PlayOperation(Struct, kw_only=True):
    operation: Literal["bet", "win"]
    transaction_id: Id
    amount: Amount
    kind: Annotated[Literal["normal", "free_round", "jackpot", "promo"], about("As for a single bet or win.")] = (
        "normal"
    )
    grant: Annotated[Id | None, about("On a `free_round`: the id that Croupier gave its grant.")] = None
    jackpot_contribution: Amount | None = None


class Play(Balance, kw_only=True):
    round_id: Id
    currency: CurrencyOrUnit
    operations: Annotated[list[PlayOperation], Meta(min_length=1, max_length=MOST_OPERATIONS)]
    round_closed: bool = False
    game: _Game = None
    details: _Details = None


class PlayedOperation(TypedDict):
    provider_transaction_id: str
    transaction_id: Annotated[UuidText | None, about("Croupier's own, which the wallet sees.")]


class Played(TypedDict):
    balance: Annotated[BalanceText | None, about("After the last operation. Null if the wallet gave none.")]
    currency: str | None
    transactions: list[PlayedOperation]


class _OfPrize(Struct, kw_only=True):
    player_id: Annotated[Id, about("From a `balance` answer or a launch URL.")]
    transaction_id: Id
    details: _Details = None


class Prize(_OfPrize, kw_only=True):
    amount: Amount
    currency: CurrencyOrUnit
    kind: Literal["promo", "jackpot"]
    campaign: Annotated[Id | None, about("It is passed to the wallet.")] = None


class PrizeRollback(_OfPrize, kw_only=True):
    refers_to_transaction_id: Id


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
PRIZE_PATH, PLAY_PATH = "/provider/v1/prize", "/provider/v1/play"


def authenticate(request: Incoming, config: ConfigSnapshot) -> ProviderConfig:
    return authentication.authenticate(request, "X-Provider-Id", config.providers_by_code)


def read(operation: Operation | None, request: Incoming, provider: ProviderConfig) -> Callback | BalanceRequest:
    given, text = details.fields_with("details", request.body)
    if operation is None:
        return BalanceRequest(bodies.read(given, Balance).session)
    if operation is Operation.ROLLBACK and given.values.get("session") is None and given.values.get("player_id"):
        undoing = bodies.read(given, PrizeRollback)
        return _callback(
            operation, undoing, text, session=None, round_id=derived_ids.round_of(undoing.refers_to_transaction_id)
        )
    return _callback(operation, bodies.read(given, BODIES[operation]), text)


def read_play(request: Incoming, provider: ProviderConfig) -> Several:
    given, text = details.fields_with("details", request.body)
    if isinstance(listed := given.values.get("operations"), list):
        given.values["operations"] = [bodies.without_nulls(one) for one in listed]
    play, callbacks = bodies.read(given, Play), []
    shared = {"session": play.session, "round_id": play.round_id, "currency": play.currency, "game": play.game}
    for n, one in enumerate(play.operations):
        if one.operation == "bet" and one.kind not in ("normal", "free_round"):
            raise Refusal(Code.INVALID_REQUEST, "must be one of normal, free_round", field=f"operations[{n}].kind")
        callbacks.append(_callback(Operation(one.operation), one, None if n else text, **shared))
    return Several(callbacks, play.round_closed)


def read_prize(request: Incoming, provider: ProviderConfig) -> Callback:
    given, text = details.fields_with("details", request.body)
    round_id = derived_ids.round_of((prize := bodies.read(given, Prize)).transaction_id)
    return _callback(Operation.WIN, prize, text, session=None, round_id=round_id, round_closed=True)


def _callback(operation: Operation, body: Struct, text: str | None, **more: Any) -> Callback:
    fields: dict[str, Any] = structs.asdict(body) | more | {"operation": operation}
    fields["details"], fields["kind"] = text, Kind(fields.get("kind", Kind.NORMAL))
    if fields.get("grant") is not None:
        fields["grant"] = str(fields["grant"])  # Release 0.1.0 ignored it, so no value is an error.
    if operation is not Operation.BET:
        fields.pop("jackpot_contribution", None)
    elif (fields["jackpot_contribution"] or 0) > fields["amount"]:
        raise Refusal(Code.INVALID_REQUEST, "must be at most the amount", field="jackpot_contribution")
    return Callback(**fields)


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
    if isinstance(exchange.asked, Several):
        pairs = zip(exchange.asked.callbacks, answer.transaction_ids, strict=True)
        played = [PlayedOperation(provider_transaction_id=one.transaction_id, transaction_id=id) for one, id in pairs]
        return json_response(Played(balance=balance, currency=answer.currency, transactions=played))
    return json_response(Confirmation(transaction_id=answer.transaction_id, balance=balance, currency=answer.currency))


ROUTES = [Route(path, operation, partial(read, operation)) for operation, path in PATHS.items()]
ROUTES += [Route(PRIZE_PATH, Operation.WIN, read_prize), Route(PLAY_PATH, PLAY, read_play)]
