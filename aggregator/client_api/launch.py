"""Launching a game: a session, and the URL to send the player to."""

import logging
import re
from datetime import datetime
from ipaddress import ip_address
from typing import Annotated, Any, Literal, TypedDict

import msgspec
from msgspec import Struct
from starlette.responses import Response
from yarl import URL

from wallet import database, sessions
from wallet.auth import keys
from wallet.auth.authentication import Incoming, spend_nonce
from wallet.configuration import configuration
from wallet.delivery.http import HttpClient, NoAnswer
from wallet.dialects import hub88_terms
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import MAX_LONG_TEXT, Currency, Id, Token, about, schema, text
from wallet.protocol.responses import json_response
from wallet.rules.config import OperatorConfig, ProviderConfig

MAX_URL_LENGTH = 8192
GAME_URL_DEADLINE_MS = 3000

logger = logging.getLogger(__name__)


def _ip(value: object) -> str:
    address = wire.text(value, 45)
    try:
        return str(ip_address(address))
    except ValueError:
        raise ValueError("must be an IPv4 or IPv6 address") from None


def _web_address(value: object) -> str:
    if not re.match(r"https?://", address := wire.text(value, MAX_URL_LENGTH), re.IGNORECASE):
        raise ValueError("must begin with http:// or https://")
    return address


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


class Hub88Launch(TypedDict):
    user: Annotated[str | None, about("Null for a demo, as is `token`. Two operators may have the same.")]
    token: str | None
    operator_id: Annotated[str, about("The operator's code.")]
    platform: Literal["GPL_DESKTOP", "GPL_MOBILE"]
    game_code: str
    currency: Annotated[str, about("`XXX` for a demo.")]
    country: str
    lang: str
    lobby_url: str | None
    ip: str | None


class Hub88GameUrl(Struct):
    url: Annotated[str, _web_address]


async def respond(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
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
    token = expires_at = None
    if launch.mode == "real":
        details = {
            name: getattr(launch, name) for name in ("player", "currency", "language", "country", "platform", "ip")
        }
        session = await database.in_thread(sessions.launch, operator, game, operator_token=launch.token, **details)
        token, expires_at = session.token, session.expires_at
    if (provider := config.providers[game.provider_id]).game_url:
        url: str | None = await _ask_for_url(provider, _in_hub88(launch, operator, token), state["dispatcher"].http)
    else:
        url = sessions.launch_url(provider.launch_url, session=token, **msgspec.structs.asdict(launch))
    return json_response(Launched(session=token, launch_url=url, expires_at=expires_at), 201 if token else 200)


def _in_hub88(launch: Launch, operator: OperatorConfig, token: str | None) -> Hub88Launch:
    return Hub88Launch(
        user=token and launch.player,
        token=token,
        operator_id=operator.code,
        platform="GPL_MOBILE" if launch.platform == "mobile" else "GPL_DESKTOP",
        game_code=launch.game,
        currency=(token and launch.currency) or "XXX",
        country=launch.country or "XX",
        lang=launch.language or "en",
        lobby_url=launch.return_url,
        ip=launch.ip,
    )


async def _ask_for_url(provider: ProviderConfig, launch: Hub88Launch, http: HttpClient) -> str:
    body = msgspec.json.encode(launch)
    headers = {hub88_terms.SIGNATURE: keys.sign(provider.private_key, body)}
    try:
        status, answer = await http.post(URL(provider.game_url), headers, body, GAME_URL_DEADLINE_MS)
        if status == 200:
            return bodies.read(wire.Fields.parse(answer), Hub88GameUrl).url
        cause = f"HTTP {status}"
    except (NoAnswer, Refusal) as failure:
        cause = str(failure)
    logger.warning("Provider %s gave no launch URL: %s", provider.code, cause)
    raise Refusal(Code.UNAVAILABLE, f"provider {provider.code} gave no launch URL ({cause}); launch again")
