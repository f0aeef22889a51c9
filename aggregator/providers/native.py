"""Croupier's own provider protocol."""

from typing import Annotated, Literal, TypedDict

from msgspec import Struct, structs
from starlette.responses import Response

from aggregator.providers.dialect import Callback
from wallet.auth import authentication
from wallet.auth.authentication import Incoming
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import Amount, BalanceText, Currency, Id, UuidText, about
from wallet.protocol.responses import error_response, json_response
from wallet.rules.commands import Answer, WalletCall
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation, Session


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
    currency: Currency
    round_closed: bool = False
    game: Annotated[Id | None, about("Another of this provider's games than the session's.")] = None


class Bet(_Money, kw_only=True):
    kind: Literal["normal", "free_round"] = "normal"


class Win(_Money, kw_only=True):
    kind: Annotated[Literal["normal", "free_round", "jackpot", "promo"], about("Only `normal` needs a bet.")] = "normal"
    refers_to_transaction_id: Annotated[Id | None, about("The bet. If null, any in the round will do.")] = None


class Confirmation(TypedDict):
    transaction_id: Annotated[UuidText | None, about("Croupier's own, which the wallet sees.")]
    balance: Annotated[BalanceText | None, about("As it was then. Null if the wallet gave none.")]
    currency: str | None


class PlayerBalance(TypedDict):
    balance: BalanceText | None
    currency: str
    player: str
    operator: str
    game: str


BODIES: dict[Operation, type[Close]] = {
    Operation.BET: Bet,
    Operation.WIN: Win,
    Operation.ROLLBACK: Rollback,
    Operation.CLOSE: Close,
}
PATHS = {operation: f"/provider/v1/{operation or 'balance'}" for operation in (None, *BODIES)}


def authenticate(request: Incoming, config: ConfigSnapshot) -> ProviderConfig:
    return authentication.authenticate(request, "X-Provider-Id", config.providers_by_code)


def read_session(request: Incoming) -> str:
    return bodies.read(wire.Fields.parse(request.body), Balance).session


def read_callback(request: Incoming, operation: Operation) -> Callback:
    fields = structs.asdict(bodies.read(wire.Fields.parse(request.body), BODIES[operation]))
    return Callback(kind=Kind(fields.pop("kind", Kind.NORMAL)), **fields)


def render(request: Incoming, answer: Answer, session: Session | None) -> Response:
    balance = wire.plain(answer.balance)
    if answer.code is not None:
        return error_response(answer.code, answer.message, reason=answer.reason, balance=balance)
    return json_response(Confirmation(transaction_id=answer.transaction_id, balance=balance, currency=answer.currency))


def render_balance(request: Incoming, answer: Answer, call: WalletCall) -> Response:
    if answer.code is not None:
        return render(request, answer, call.session)
    balance, player, operator = wire.plain(answer.balance), call.session.player, call.operator.code
    return json_response(
        PlayerBalance(balance=balance, currency=call.currency, player=player, operator=operator, game=call.game)
    )
