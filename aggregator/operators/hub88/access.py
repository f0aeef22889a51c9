"""What every call shares: who it is from, how its body is read, and the shape of an error."""

from functools import partial
from typing import Annotated, TypedDict, TypeVar

from msgspec import Struct
from starlette.responses import Response

from wallet.auth import authentication
from wallet.dialects.hub88 import protocol
from wallet.dialects.hub88.settings import LARGEST_ID, OPERATOR_ID, PUBLIC_KEY
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import about, schema
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import json_response, retry_headers
from wallet.rules.config import ConfigSnapshot, OperatorConfig

BASE = "/operator/generic/v2"

# Its names for the native fields.
_FIELDS = {"game": "game_code", "brand": "sub_partner_id", "player": "user"}
_KEPT_STATUSES = (401, 404, 503)  # Any other refusal is a 400.


def _operator_id(value: object) -> int:
    """A client that reads it from its settings may send it as text."""
    return wire.whole_number(1, LARGEST_ID)(wire.Number(value) if isinstance(value, str) else value)


class Hub88OperatorCall(Struct, kw_only=True):
    operator_id: Annotated[int, _operator_id, about("From provisioning."), schema(minimum=1, maximum=LARGEST_ID)]


class Hub88Error(TypedDict):
    error: Annotated[str, about("Names the field or the cause.")]


Call = TypeVar("Call", bound=Hub88OperatorCall)


def read(request: Incoming, shape: type[Call]) -> Call:
    """Empty text counts as no value, as a null does."""
    given = wire.Fields.parse(request.body, "meta").values
    return bodies.read(wire.Fields({name: value for name, value in given.items() if value != ""}), shape)


def authenticate(request: Incoming, config: ConfigSnapshot) -> OperatorConfig:
    id = read(request, Hub88OperatorCall).operator_id
    operator = next((one for one in config.operators.values() if one.settings.get(OPERATOR_ID.key) == id), None)
    if operator is None:
        raise Refusal(Code.NOT_FOUND, "is not the id of any operator", field="operator_id")
    verify = partial(protocol.verify, operator.settings.get(PUBLIC_KEY.key, ""), request.headers, request.body)
    return authentication.verified("operator", operator, request, verify)


def refuse(refusal: Refusal) -> Response:
    name, colon, cause = refusal.message.partition(":")
    status = refusal.code.status if refusal.code.status in _KEPT_STATUSES else 400
    error = Hub88Error(error=_FIELDS.get(name, name) + colon + cause)
    return json_response(error, status, retry_headers(refusal.code, refusal.retry_after_s))
