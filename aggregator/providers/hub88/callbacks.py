"""Reads a provider's calls, and writes the answers."""

from functools import partial
from typing import Annotated, TypedDict

from msgspec.structs import replace
from starlette.responses import Response

from aggregator.providers import details
from aggregator.providers.interface import BalanceRequest, Callback, Exchange, Route
from wallet.auth import authentication
from wallet.dialects.hub88 import protocol
from wallet.errors import Code
from wallet.protocol import bodies
from wallet.protocol.bodies import UuidText, about, schema
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import json_response
from wallet.rules.commands import Answer
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation

PATHS = {operation: f"/hub88/{{provider}}/supplier/generic/v2/{path}" for operation, path in protocol.PATHS.items()}

# The dialect has no status for these two. Any but a definite one would have the provider roll back and try again.
_LIMIT_REACHED = protocol.STATUSES[Code.PLAYER_LIMIT_REACHED]
STATUSES = protocol.STATUSES | {Code.STAKE_OUT_OF_LIMITS: _LIMIT_REACHED, Code.GRANT_UNAVAILABLE: _LIMIT_REACHED}

# Its names for the native fields.
_FIELDS = {
    "session": "token",
    "transaction_id": "transaction_uuid",
    "round_id": "round",
    "refers_to_transaction_id": "reference_transaction_uuid",
    "game": "game_code",
    "grant": "reward_uuid",
}


class Hub88Answer(TypedDict):
    """`croupier_code`, `croupier_transaction_id` and `message` are Croupier's additions, for the provider's log."""

    user: str | None
    status: Annotated[str, schema(enum=[protocol.OK, *protocol.CODES, protocol.UNKNOWN])]
    request_uuid: str | None
    currency: str | None
    balance: Annotated[int | None, about("In 1/100,000 of a unit, rounded down. Null if the wallet gave none.")]
    croupier_transaction_id: UuidText | None
    croupier_code: Code | None
    message: str | None


def authenticate(request: Incoming, config: ConfigSnapshot) -> ProviderConfig:
    provider = config.providers_by_code.get(request.target.split("/")[2])
    # An unknown provider, or one of another dialect, has no key, and fails as a wrong signature does.
    verify = partial(protocol.verify, provider.public_key if provider else "", request.headers, request.body)
    return authentication.verified("provider", provider, request, verify)


def read(operation: Operation | None, request: Incoming, provider: ProviderConfig) -> Callback | BalanceRequest:
    given, meta = details.fields_with("meta", request.body)
    if operation is None:
        return BalanceRequest(bodies.read(given, protocol.Hub88Balance).token)
    body = protocol.read_transaction(given, operation)
    callback = Callback(
        operation=operation,
        session=body.token,
        transaction_id=body.transaction_uuid,
        round_id=body.round,
        round_closed=body.round_closed,
        refers_to_transaction_id=getattr(body, "reference_transaction_uuid", None),
        details=meta,
    )
    if isinstance(body, protocol.Hub88Rollback):
        return callback
    is_promo = isinstance(body, protocol.Hub88Win) and body.is_supplier_promo
    kind = Kind.FREE_ROUND if body.is_free else Kind.PROMO if is_promo else Kind.NORMAL
    grant = given.values.get("reward_uuid")  # Release 0.1.0 ignored it, so no value is an error.
    money = {"amount": protocol.from_units(body.amount), "currency": body.currency}
    return replace(callback, **money, kind=kind, game=body.game_code, grant=None if grant is None else str(grant))


def render(exchange: Exchange, answer: Answer) -> Response:
    request, session, provider = exchange.request, exchange.session, exchange.provider
    user = None
    if session and provider:
        user = session.player_id if provider.opaque_players else session.player
    # The dialect has one status for a game that is unknown and one that is disabled.
    code = Code.GAME_DISABLED if answer.field == "game" else answer.code
    status = protocol.OK if code is None else STATUSES.get(code, protocol.UNKNOWN)
    return json_response(
        Hub88Answer(
            user=user,
            status=status,
            request_uuid=protocol.request_uuid(request.body),
            currency=answer.currency or (session.provider_currency if session else None),
            balance=None if answer.balance is None else protocol.to_units(answer.balance),
            croupier_transaction_id=answer.transaction_id,
            croupier_code=answer.code,
            message=answer.message and _with_our_field_name(answer.message),
        )
    )


def _with_our_field_name(message: str) -> str:
    """Only the wording. A stored refusal has no `field`, and its message begins with the native name."""
    name, colon, cause = message.partition(":")
    return _FIELDS.get(name, name) + colon + cause


ROUTES = [Route(path, operation, partial(read, operation)) for operation, path in PATHS.items()]
