"""Asks a provider that has an `api_url` for each launch's URL."""

from functools import partial
from typing import Annotated
from urllib.parse import quote, urljoin
from uuid import uuid4

import msgspec
from msgspec import Struct

from aggregator.providers.evolution.shapes import EvolutionGameDetails, EvolutionTable
from aggregator.providers.interface import LOGIN, GameLaunch, ProviderCall
from wallet.dialects.interface import url_of
from wallet.dialects.settings import Need, Setting
from wallet.errors import Code, Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import MAX_URL_LENGTH, WebAddress, about, text
from wallet.protocol.requests import Outgoing
from wallet.protocol.validation import convert
from wallet.rules.config import ProviderConfig

PATH = "ua/v1/{login}/{api_token}"
API_TOKEN = Setting(
    "api_token", Annotated[str, text(1024)], "Croupier's token at the provider's API", Need.WITH_API_URL, is_secret=True
)


class EvolutionSession(Struct, omit_defaults=True):
    id: str
    ip: str | None = None


class EvolutionPlayer(Struct, kw_only=True, omit_defaults=True):
    id: Annotated[str, about("The `player_id`.")]
    update: bool
    country: str | None = None
    language: str
    currency: str
    session: EvolutionSession


class EvolutionChannel(Struct):
    wrapped: bool
    mobile: bool


class EvolutionUrls(Struct):
    lobby: str


class EvolutionConfig(Struct, omit_defaults=True):
    game: EvolutionGameDetails
    channel: EvolutionChannel
    urls: EvolutionUrls | None = None


class EvolutionLaunch(Struct):
    uuid: str
    player: EvolutionPlayer
    config: EvolutionConfig


class EvolutionEntry(Struct):
    entry: Annotated[str, text(MAX_URL_LENGTH), about("It may be relative to `api_url`.")]


def call(provider: ProviderConfig, launch: GameLaunch) -> ProviderCall[str] | None:
    if not provider.api_url:
        return None
    if not (launch.session and launch.player_id and launch.currency):
        raise Refusal(Code.GAME_DISABLED, "this provider's protocol has no demo", field="mode")
    credentials = {key: quote(provider.settings.get(key, ""), safe="") for key in (LOGIN.key, API_TOKEN.key)}
    if not all(credentials.values()):
        raise Refusal(Code.UNAVAILABLE, f"provider {provider.code} needs a login and an api_token for its api_url")
    player = EvolutionPlayer(
        id=launch.player_id,
        update=True,
        country=launch.country and launch.country.partition("-")[0].upper(),
        language=launch.language or "en",
        currency=launch.currency,
        session=EvolutionSession(launch.session, launch.ip),
    )
    config = EvolutionConfig(
        EvolutionGameDetails(EvolutionTable(launch.game)),
        EvolutionChannel(wrapped=False, mobile=launch.platform == "mobile"),
        EvolutionUrls(launch.return_url) if launch.return_url else None,
    )
    body = msgspec.json.encode(EvolutionLaunch(str(uuid4()), player, config))
    request = Outgoing(url_of(provider.api_url, PATH.format(**credentials)), body)
    return ProviderCall(request, partial(_read_url, provider.api_url))


def _read_url(api_url: str, answer: bytes) -> str:
    entry = bodies.read(wire.Fields.parse(answer), EvolutionEntry).entry
    try:
        # Not against the URL that was called, which has the token in it.
        return convert(urljoin(f"{api_url.rstrip('/')}/", entry), WebAddress)
    except ValueError:
        raise Refusal(Code.INVALID_REQUEST, "must be a web address, or a path", field="entry") from None
