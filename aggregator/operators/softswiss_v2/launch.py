"""Launching a game."""

from typing import Any

from starlette.responses import Response

from aggregator.client_api import launch as native
from aggregator.providers.softswiss_v2 import launch as spoken
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import json_response
from wallet.rules.config import OperatorConfig

REAL_PATH, DEMO_PATH = (f"/api/v1/softswiss/{path}" for path in (spoken.REAL_PATH, spoken.DEMO_PATH))


async def real(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
    body = bodies.read(wire.Fields.parse(request.body), spoken.SoftswissV2RealLaunch)
    account = body.account
    fields = {"mode": "real", "player": account.id, "token": body.session_id, "country": account.country}
    return await _start(operator, body, account.currency, fields, state)


async def demo(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
    """The signature does not cover the path, so no body may be good for both launches."""
    given = wire.Fields.parse(request.body)
    if given.values.get("account") is not None:
        raise Refusal(Code.INVALID_REQUEST, "a demo must have none", field="account")
    body = bodies.read(given, spoken.SoftswissV2DemoLaunch)
    return await _start(operator, body, body.currency, {"mode": "demo", "country": body.jurisdiction}, state)


async def _start(
    operator: OperatorConfig,
    body: spoken.SoftswissV2RealLaunch | spoken.SoftswissV2DemoLaunch,
    currency_or_unit: str | None,
    fields: dict[str, str | None],
    state: dict[str, Any],
) -> Response:
    async def read() -> native.Launch:
        currency = next((code for code, unit in operator.units.items() if unit == currency_or_unit), currency_or_unit)
        given = fields | {"game": body.game, "currency": currency, "language": body.locale, "ip": body.ip}
        given |= {"platform": body.client_type, "return_url": body.urls.return_url if body.urls else None}
        # Some programs write an empty string for a field that has no value.
        return bodies.read(wire.Fields({name: value or None for name, value in given.items()}), native.Launch)

    if (url := (await native.start(operator, read, state))["launch_url"]) is None:
        raise Refusal(Code.GAME_DISABLED, "has no launch URL, and so needs the native launch", field="game")
    return json_response(spoken.SoftswissV2Launched(url))
