"""Asks a provider that has an `api_url` for its games, and gives them the native format's names."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated, Literal, Required, TypedDict

from aggregator.providers import game_lists
from aggregator.providers.game_lists import Entry
from aggregator.providers.hub88 import api
from aggregator.providers.interface import ProviderCall
from wallet.dialects.hub88 import protocol
from wallet.dialects.interface import url_of
from wallet.errors import Code, Refusal
from wallet.protocol.bodies import Id, about, schema
from wallet.rules.config import ProviderConfig

_NATIVE_NAMES = {
    "game_code": "id",
    "product": "studio",
    "url_thumb": "thumbnail_url",
    "freebet_support": "free_rounds",
    "demo_game_support": "demo",
    "release_date": "released_on",
    "certifications": "jurisdictions",
    **{key: key for key in ("name", "category", "platforms", "rtp", "volatility", "blocked_countries", "languages")},
}
_VOLATILITIES = {"1": "low", "2": "low", "3": "medium", "4": "medium", "5": "high", "6": "high"}


class Hub88GameListRequest(TypedDict, total=False):
    """Croupier asks for every product."""

    operator_id: api.Login


class Hub88ListedGame(TypedDict, total=False):
    """A key that is left out or null keeps its stored value. Other keys are ignored."""

    game_code: Required[Id]
    name: str
    product: Annotated[str, about("The studio.")]
    category: str
    url_thumb: str
    platforms: list[Literal["GPL_DESKTOP", "GPL_MOBILE"]]
    enabled: Annotated[bool, about("If false, the game counts as missing from the list, and is retired.")]
    freebet_support: bool
    demo_game_support: bool
    rtp: Annotated[str, schema(examples=["96.5"])]
    volatility: Annotated[int, about("1 and 2 are low, 3 and 4 medium, 5 and 6 high."), schema(minimum=1, maximum=6)]
    release_date: date
    blocked_countries: list[str]
    certifications: Annotated[list[str], about("Jurisdictions, by country or regulator, such as `MGA`.")]
    languages: list[str]


def call(provider: ProviderConfig) -> ProviderCall[Iterator[Entry | None]]:
    if not provider.private_key:
        raise Refusal(Code.UNAVAILABLE, "the provider has no private_key, with which to sign the call")
    body = {} if (login := api.login(provider)) is None else {"operator_id": login}
    return ProviderCall(api.request(provider, url_of(provider.api_url, protocol.LIST_PATH), body), _read)


def _read(answer: bytes) -> Iterator[Entry | None]:
    for number, theirs in enumerate(game_lists.entries(answer), start=1):
        if not isinstance(enabled := theirs.get("enabled"), bool | None):
            raise Refusal(Code.INVALID_REQUEST, f"game {number}: enabled must be true or false")
        yield None if enabled is False else _translated(theirs)


def _translated(theirs: Entry) -> Entry:
    game = {ours: theirs.get(key) for key, ours in _NATIVE_NAMES.items()}
    game["volatility"] = _VOLATILITIES.get(str(game["volatility"]), game["volatility"])
    if isinstance(game["platforms"], list):
        game["platforms"] = [protocol.PLATFORMS.get(str(platform), platform) for platform in game["platforms"]]
    return game
