"""The Hub88-compatible dialect, from a provider."""

from typing import Annotated, TypedDict

from msgspec.structs import replace
from starlette.responses import Response

from aggregator.providers.dialect import Callback
from wallet.auth import authentication
from wallet.auth.authentication import Incoming
from wallet.dialects import hub88_terms as terms
from wallet.errors import Code
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import UuidText, about, schema
from wallet.protocol.responses import json_response
from wallet.rules.commands import Answer, WalletCall
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation, Session

PATHS = {operation: f"/hub88/{{provider}}/supplier/generic/v2/{path}" for operation, path in terms.PATHS.items()}

# The core's messages begin with its own name for the field at fault.
_FIELDS = {
    "session": "token",
    "transaction_id": "transaction_uuid",
    "round_id": "round",
    "refers_to_transaction_id": "reference_transaction_uuid",
    "game": "game_code",
}


class Hub88Answer(TypedDict):
    """`croupier_code`, `croupier_transaction_id` and `message` are Croupier's additions, for the provider's log."""

    user: str | None
    status: Annotated[str, schema(enum=[terms.OK, *terms.CODES, terms.UNKNOWN])]
    request_uuid: str | None
    currency: str | None
    balance: Annotated[int | None, about("In 1/100,000 of a unit, rounded down. Null if the wallet gave none.")]
    croupier_transaction_id: UuidText | None
    croupier_code: Code | None
    message: str | None


def authenticate(request: Incoming, config: ConfigSnapshot) -> ProviderConfig:
    provider = config.providers_by_code.get(request.target.split("/")[2])
    # An unknown provider, or one of another dialect, has no key, and fails as a wrong signature does.
    terms.verify(provider.public_key if provider else "", request.headers, request.body)
    assert provider is not None
    authentication.require_allowed_address(provider, request)
    return provider


def read_session(request: Incoming) -> str:
    return bodies.read(wire.Fields.parse(request.body), terms.Hub88Balance).token


def read_callback(request: Incoming, operation: Operation) -> Callback:
    body = terms.read_transaction(wire.Fields.parse(request.body), operation)
    callback = Callback(
        session=body.token,
        transaction_id=body.transaction_uuid,
        round_id=body.round,
        round_closed=body.round_closed,
        refers_to_transaction_id=getattr(body, "reference_transaction_uuid", None),
        is_game_a_hint=operation is Operation.WIN,  # It cannot be left out here, and the money is owed all the same.
    )
    if isinstance(body, terms.Hub88Rollback):
        return callback
    is_promo = isinstance(body, terms.Hub88Win) and body.is_supplier_promo
    kind = Kind.FREE_ROUND if body.is_free else Kind.PROMO if is_promo else Kind.NORMAL
    return replace(
        callback, amount=terms.from_units(body.amount), currency=body.currency, kind=kind, game=body.game_code
    )


def render(request: Incoming, answer: Answer, session: Session | None) -> Response:
    field, colon, cause = (answer.message or "").partition(":")
    code = (
        Code.GAME_DISABLED if field == "game" else answer.code
    )  # The dialect has one status for unknown and disabled.
    return json_response(
        Hub88Answer(
            user=session.player if session else None,
            status=terms.OK if code is None else terms.STATUSES.get(code, terms.UNKNOWN),
            request_uuid=terms.request_uuid(request.body),
            currency=answer.currency or (session.currency if session else None),
            balance=None if answer.balance is None else terms.to_units(answer.balance),
            croupier_transaction_id=answer.transaction_id,
            croupier_code=answer.code,
            message=_FIELDS.get(field, field) + colon + cause or None,
        )
    )


def render_balance(request: Incoming, answer: Answer, call: WalletCall) -> Response:
    return render(request, answer, call.session)
