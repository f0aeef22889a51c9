"""Launching a game: a session, and the URL to send the player to."""

import math
from collections.abc import Awaitable, Callable
from datetime import datetime
from ipaddress import ip_address
from typing import Annotated, Any, Literal, TypedDict

from django.db import transaction
from django.utils import timezone
from msgspec import Struct
from msgspec.structs import asdict
from starlette.responses import Response

from aggregator.client_api.shares import LAUNCHES
from aggregator.providers import outbound
from aggregator.providers.interface import GameLaunch
from aggregator.providers.registry import dialect_of
from wallet import controls, database, names, sessions, upgrades
from wallet.auth.authentication import spend_nonce
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import MAX_LONG_TEXT, Amount, Currency, Id, Token, about, schema, text
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import json_response
from wallet.rules import markets
from wallet.rules.config import ConfigSnapshot, GameConfig, OperatorConfig
from wallet.rules.controls import maintenance_notice
from wallet.rules.markets import Audience


def _ip(value: object) -> str:
    address = wire.text(value, 45)
    try:
        return str(ip_address(address))
    except ValueError:
        raise ValueError("must be an IPv4 or IPv6 address") from None


LONGEST_RETRY_AFTER_S = 600
_PASSED_ON = ("player", "language", "country", "platform", "ip")  # to the session, and to the provider
Tag = Annotated[str, text(35), schema(minLength=1, maxLength=35)]
IpAddress = Annotated[str, _ip, schema(examples=["192.0.2.1"])]
ReturnUrl = Annotated[str, text(MAX_LONG_TEXT), schema(minLength=1, maxLength=MAX_LONG_TEXT)]


class Launch(Struct, kw_only=True):
    game: Id
    mode: Literal["real", "demo"] = "real"
    player: Annotated[Id | None, about("Required in `real` mode.")] = None
    currency: Annotated[Currency | None, about("Required in `real` mode.")] = None
    token: Annotated[Token | None, about("Sent back in every call to the wallet.")] = None
    brand: Annotated[Any, about("Ignored if the operator has no brands."), schema(type=["string", "null"])] = None
    language: Tag | None = None
    country: Annotated[Tag | None, about("Such as `DE` or `US-NJ`. Required if any country is blocked.")] = None
    platform: Literal["desktop", "mobile"] | None = None
    ip: IpAddress | None = None
    max_bet: Annotated[
        Amount | None, about("In `currency`. A lower limit of your own or the brand's still applies.")
    ] = None
    return_url: ReturnUrl | None = None


class Launched(TypedDict):
    session: Annotated[str | None, about("Null for a demo.")]
    launch_url: Annotated[str | None, about("Null for a live table, or a provider that has none.")]
    expires_at: datetime | None


async def respond(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
    async def read() -> Launch:
        await database.in_thread(spend_nonce, f"operator:{operator.code}", request)
        return _read(request)

    launched = await start(operator, read, state)
    return json_response(launched, 201 if launched["session"] else 200)


async def start(operator: OperatorConfig, read: Callable[[], Awaitable[Launch]], state: dict[str, Any]) -> Launched:
    """For a launch in any dialect. `read` runs in the operator's turn. Raises Refusal."""
    # The turn ends before the provider is asked, so that a slow one does not hold up launches of the others' games.
    async with state["shares"].turn(LAUNCHES, f"operator {operator.code}"):
        launch, config = await read(), await configuration.acurrent()
        try:
            game, brand = _allowed(launch, operator.id, config)
        except Refusal:  # The list of games is read from the database, and may be a moment ahead of this copy.
            game, brand = _allowed(launch, operator.id, config := await configuration.afresh())
        provider = config.providers[game.provider_id]
        dialect = dialect_of(provider)  # An unknown one is refused before a session is stored.
        session = await database.in_thread(_record, config, config.operators[operator.id], game, launch, brand)
    told = GameLaunch(
        **{name: getattr(launch, name) for name in _PASSED_ON},
        operator=operator.code,
        brand=brand,
        game=game.provider_game_code,
        session=session.token if session else None,
        player_id=session.player_id if session else None,
        currency=launch.currency and provider.units.get(launch.currency, launch.currency),
        return_url=launch.return_url,
    )
    url: str | None
    if call := dialect.launch(provider, told):
        url = await outbound.ask(state["dispatcher"].http, provider, call, "launch URL")
    else:
        url = sessions.filled_url(provider.launch_url, mode=launch.mode, **asdict(told))
    return Launched(session=told.session, launch_url=url, expires_at=session.expires_at if session else None)


@transaction.atomic
def _record(
    config: ConfigSnapshot, operator: OperatorConfig, game: GameConfig, launch: Launch, brand: str | None
) -> sessions.PlayerSession | None:
    """A demo has no session. Raises Refusal."""
    if launch.player is not None:
        names.require_real(operator.id, launch.player)
        names.hold(operator.id, [launch.player], wait=False)
        controls.require_unblocked(operator.id, launch.player)
    if launch.mode == "demo":
        return None
    if launch.max_bet is not None:
        upgrades.require_finished()
    details = {name: getattr(launch, name) for name in (*_PASSED_ON, "currency", "max_bet")}
    return sessions.launch(config, operator, game, operator_token=launch.token, brand=brand, **details)


def _read(request: Incoming) -> Launch:
    launch = bodies.read(wire.Fields.parse(request.body), Launch)
    for name in ("player", "currency") if launch.mode == "real" else ():
        if getattr(launch, name) is None:
            raise Refusal(Code.INVALID_REQUEST, "is required", field=name)
    return launch


def _allowed(launch: Launch, operator_id: int, config: ConfigSnapshot) -> tuple[GameConfig, str | None]:
    """The game and the brand. Raises Refusal."""
    operator, game = config.operators[operator_id], config.games_by_code.get(launch.game)
    if game is None:
        raise Refusal(Code.NOT_FOUND, f"there is no game {launch.game}", field="game")
    # It is read only here, because release 0.1.0 ignored whatever was sent under this name.
    brand = wire.Fields({"brand": markets.brand_of(operator, launch.brand)}).optional("brand", wire.identifier)
    audience = Audience(
        brand=brand,
        country=launch.country,
        currency=launch.currency,
        platform=launch.platform,
        is_demo=launch.mode == "demo",
        needs_country=True,
    )
    if refusal := markets.objection(config, operator, game, audience):
        raise refusal
    if (notice := maintenance_notice(operator, now := timezone.now())) and operator.maintenance_until:
        # It may be ended early, so the caller is not sent away for hours.
        wait_s = min(math.ceil((operator.maintenance_until - now).total_seconds()), LONGEST_RETRY_AFTER_S)
        raise Refusal(Code.UNAVAILABLE, notice, retry_after_s=wait_s)
    return game, brand
