"""Asks a provider that has a `game_url` for each launch's URL, and one with an `api_url` for a replay's."""

from typing import Annotated, Literal, TypedDict

import msgspec
from msgspec import Struct
from yarl import URL

from aggregator.providers.interface import GameLaunch, ProviderCall, RoundToReplay
from wallet.dialects.hub88 import protocol
from wallet.dialects.interface import url_of
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import WebAddress, about
from wallet.protocol.requests import Outgoing
from wallet.rules.config import ProviderConfig

REPLAY_PATH = "game/round"


class Hub88Launch(TypedDict):
    user: Annotated[
        str | None,
        about("Null for a demo, as is `token`. With `opaque_players`, the `player_id`."),
    ]
    token: str | None
    operator_id: Annotated[str, about("The operator's code.")]
    platform: Literal["GPL_DESKTOP", "GPL_MOBILE"]
    game_code: str
    currency: Annotated[str, about("`XXX` for a demo.")]
    country: str
    lang: str
    lobby_url: str | None
    ip: str | None


class Hub88Replay(TypedDict):
    operator_id: Annotated[str, about("The operator's code.")]
    user: str
    round: str


class Hub88GameUrl(Struct):
    url: WebAddress


def call(provider: ProviderConfig, launch: GameLaunch) -> ProviderCall[str] | None:
    if not provider.game_url:
        return None
    body = Hub88Launch(
        user=launch.session and (launch.player_id if provider.opaque_players else launch.player),
        token=launch.session,
        operator_id=launch.operator,
        platform="GPL_MOBILE" if launch.platform == "mobile" else "GPL_DESKTOP",
        game_code=launch.game,
        currency=(launch.session and launch.currency) or "XXX",
        country=launch.country or "XX",
        lang=launch.language or "en",
        lobby_url=launch.return_url,
        ip=launch.ip,
    )
    request = Outgoing(URL(provider.game_url), msgspec.json.encode(body))
    return ProviderCall(protocol.signed(provider.private_key, request), _read_url)


def replay(provider: ProviderConfig, round: RoundToReplay) -> ProviderCall[str] | None:
    if not provider.api_url:
        return None
    user = round.player_id if provider.opaque_players else round.player
    body = msgspec.json.encode(Hub88Replay(operator_id=round.operator, user=user, round=round.round_id))
    request = Outgoing(url_of(provider.api_url, REPLAY_PATH), body)
    return ProviderCall(protocol.signed(provider.private_key, request), _read_url)


def _read_url(answer: bytes) -> str:
    return bodies.read(wire.Fields.parse(answer), Hub88GameUrl).url
