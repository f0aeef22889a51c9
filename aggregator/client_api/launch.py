"""Launching a game: a session, and the URL to send the player to."""

from datetime import datetime
from ipaddress import ip_address
from typing import Annotated, Any, Literal, TypedDict

import msgspec
from msgspec import Struct
from starlette.responses import Response

from aggregator.client_api.shares import LAUNCHES
from aggregator.providers import outbound
from aggregator.providers.interface import GameLaunch
from aggregator.providers.registry import dialect_of
from wallet import database, sessions
from wallet.auth.authentication import spend_nonce
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import MAX_LONG_TEXT, Currency, Id, Token, about, schema, text
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import json_response
from wallet.rules.config import OperatorConfig, ProviderConfig


def _ip(value: object) -> str:
    address = wire.text(value, 45)
    try:
        return str(ip_address(address))
    except ValueError:
        raise ValueError("must be an IPv4 or IPv6 address") from None


_Tag = Annotated[str, text(35), schema(minLength=1, maxLength=35)]


class Launch(Struct, kw_only=True):
    game: Id
    mode: Literal["real", "demo"] = "real"
    player: Annotated[Id | None, about("Required in `real` mode.")] = None
    currency: Annotated[Currency | None, about("Required in `real` mode.")] = None
    token: Annotated[Token | None, about("Sent back in every call to the wallet.")] = None
    language: _Tag | None = None
    country: _Tag | None = None
    platform: Literal["desktop", "mobile"] | None = None
    ip: Annotated[str, _ip, schema(examples=["192.0.2.1"])] | None = None
    return_url: Annotated[str, text(MAX_LONG_TEXT), schema(minLength=1, maxLength=MAX_LONG_TEXT)] | None = None


class Launched(TypedDict):
    session: Annotated[str | None, about("Null for a demo.")]
    launch_url: Annotated[str | None, about("Null for a live table, or a provider that has none.")]
    expires_at: datetime | None


async def respond(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
    # The turn ends before the provider is asked, so that a slow one does not hold up launches of the others' games.
    async with state["shares"].turn(LAUNCHES, f"operator {operator.code}"):
        launch, provider, token, expires_at = await _record(operator, request)
    asked = msgspec.structs.asdict(launch)
    details = {name: asked[name] for name in GameLaunch.__struct_fields__ if name in asked}
    url: str | None
    if call := dialect_of(provider).launch(provider, GameLaunch(operator=operator.code, session=token, **details)):
        url = await outbound.ask(state["dispatcher"].http, provider, call, "launch URL")
    else:
        url = sessions.launch_url(provider.launch_url, session=token, **asked)
    return json_response(Launched(session=token, launch_url=url, expires_at=expires_at), 201 if token else 200)


async def _record(
    operator: OperatorConfig, request: Incoming
) -> tuple[Launch, ProviderConfig, str | None, datetime | None]:
    """Checks the launch, and stores its session. It also returns that session's token and expiry, if it has one."""
    await database.in_thread(spend_nonce, f"operator:{operator.code}", request)
    launch = bodies.read(wire.Fields.parse(request.body), Launch)
    for name in ("player", "currency") if launch.mode == "real" else ():
        if getattr(launch, name) is None:
            raise Refusal(Code.INVALID_REQUEST, "is required", field=name)
    config = await configuration.acurrent()
    game = config.games_by_code.get(launch.game)
    if game is None:
        raise Refusal(Code.NOT_FOUND, f"there is no game {launch.game}", field="game")
    if refusal := config.objection(operator, game, launch.currency):
        raise refusal
    dialect_of(provider := config.providers[game.provider_id])  # An unknown one is refused before a session is stored.
    token = expires_at = None
    if launch.mode == "real":
        details = {
            name: getattr(launch, name) for name in ("player", "currency", "language", "country", "platform", "ip")
        }
        session = await database.in_thread(sessions.launch, operator, game, operator_token=launch.token, **details)
        token, expires_at = session.token, session.expires_at
    return launch, provider, token, expires_at
