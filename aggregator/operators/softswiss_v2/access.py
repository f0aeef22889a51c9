"""Which operator is calling, and how it is told no. No answer shows a stranger which operators there are."""

from contextlib import suppress
from functools import partial
from urllib.parse import parse_qsl

from starlette.responses import Response

from aggregator.providers.softswiss_v2.callbacks import refusal_response
from wallet.auth import authentication
from wallet.dialects.softswiss_v2 import protocol
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.requests import Incoming
from wallet.rules.commands import Answer
from wallet.rules.config import ConfigSnapshot, OperatorConfig

# Its names for the native launch's fields.
_FIELDS = {"language": "locale", "return_url": "urls.return_url"}


def by_signature(request: Incoming, config: ConfigSnapshot) -> OperatorConfig:
    operator = _named(wire.Fields.parse(request.body).required("casino_id", wire.identifier), config)
    verify = partial(protocol.verify, operator.secrets if operator else (), request.headers, request.body)
    return authentication.verified("operator", operator, request, verify)


def by_address(request: Incoming, config: ConfigSnapshot) -> OperatorConfig:
    """For a call that is not signed. An empty `allowed_ips` allows nobody here."""
    query = wire.Fields(dict(parse_qsl(request.target.partition("?")[2])))
    operator = _named(query.required("operator", wire.identifier), config)
    if operator and operator.allowed_networks:
        with suppress(Refusal):
            authentication.require_allowed_address(operator, request)
            return operator
    cause = f"must be one of this dialect that has {request.address} among its allowed_ips"
    raise Refusal(Code.UNAUTHORIZED, cause, field="operator")


def refuse(refusal: Refusal) -> Response:
    return refusal_response(Answer.of_refusal(refusal), _FIELDS, refusal.retry_after_s)


def _named(code: str, config: ConfigSnapshot) -> OperatorConfig | None:
    """An operator of another dialect has not chosen a signature that lacks a time and a nonce."""
    operator = config.operators_by_code.get(code)
    return operator if operator and operator.dialect == protocol.NAME else None
