"""Asks a provider that has a `game_url` for each launch's URL, and one with an `api_url` for a replay's."""

import re
from typing import Annotated, Literal, NotRequired

import pycountry
from msgspec import Struct
from yarl import URL

from aggregator.providers.hub88 import api
from aggregator.providers.interface import GameLaunch, ProviderCall, RoundToReplay
from wallet import countries
from wallet.dialects.hub88 import protocol
from wallet.dialects.interface import url_of
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import WebAddress, about
from wallet.rules.config import ProviderConfig


class Hub88Launch(api.Hub88Caller):
    user: NotRequired[
        Annotated[str, about("Left out of a demo, as is `token`. With `opaque_players`, the `player_id`.")]
    ]
    token: NotRequired[str]
    platform: Literal["GPL_DESKTOP", "GPL_MOBILE"]
    game_code: str
    currency: Annotated[str, about("`XXX` for a demo.")]
    country: Annotated[str, about("Two letters. `XX` if it is not known.")]
    lang: Annotated[str, about("Two letters. `en` if it is not known.")]
    lobby_url: NotRequired[str]
    ip: NotRequired[str]


class Hub88Replay(api.Hub88Caller):
    user: str
    round: str


class Hub88GameUrl(Struct):
    url: WebAddress


def call(provider: ProviderConfig, launch: GameLaunch) -> ProviderCall[str] | None:
    if not provider.game_url:
        return None
    body = api.caller(provider, launch.operator) | {
        "user": launch.session and (launch.player_id if provider.opaque_players else launch.player),
        "token": launch.session,
        "platform": "GPL_MOBILE" if launch.platform == "mobile" else "GPL_DESKTOP",
        "game_code": launch.game,
        "currency": (launch.session and launch.currency) or protocol.DEMO_CURRENCY,
        "country": _country(launch.country or ""),
        "lang": _language(launch.language or ""),
        "lobby_url": launch.return_url,
        "ip": launch.ip,
    }
    return ProviderCall(api.request(provider, URL(provider.game_url), bodies.without_nulls(body)), _read_url)


def replay(provider: ProviderConfig, round: RoundToReplay) -> ProviderCall[str] | None:
    if not provider.api_url:
        return None
    user = round.player_id if provider.opaque_players else round.player
    body = Hub88Replay(**api.caller(provider, round.operator), user=user, round=round.round_id)
    return ProviderCall(api.request(provider, url_of(provider.api_url, protocol.REPLAY_PATH), body), _read_url)


def _country(given: str) -> str:
    """`US` for `us-nj` or `USA`."""
    if len(given) == 3 and (found := pycountry.countries.get(alpha_3=given)):
        return str(found.alpha_2)
    return (countries.code(given) or protocol.UNKNOWN_COUNTRY)[:2]


def _language(tag: str) -> str:
    """`pt` for `pt-BR`, `pt_BR` or `por`."""
    code = re.split("[-_]", tag.lower())[0]
    if len(code) == 3:
        code = getattr(pycountry.languages.get(alpha_3=code), "alpha_2", "")
    return code if re.fullmatch("[a-z]{2}", code) else "en"


def _read_url(answer: bytes) -> str:
    return bodies.read(wire.Fields.parse(answer), Hub88GameUrl).url
