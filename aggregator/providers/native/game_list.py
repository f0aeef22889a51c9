"""Asks a provider that has an `api_url` for its games. The answer is read as a studio's JSON file is."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated, Literal, Required, TypedDict

from aggregator.providers import game_lists
from aggregator.providers.game_lists import Entry
from aggregator.providers.interface import ProviderCall
from wallet.auth import signing
from wallet.dialects.interface import url_of
from wallet.protocol.bodies import Id, about, schema
from wallet.protocol.requests import Outgoing
from wallet.rules.config import ProviderConfig

PATH = "games"


class ProvidersGame(TypedDict, total=False):
    """A key that is left out or null keeps its stored value. An empty string or list clears it."""

    id: Required[Annotated[Id, about("Your own, as launches and callbacks name the game.")]]
    name: str
    studio: str
    category: Literal["slots", "live", "table", "crash", "instant", "lottery", "virtual", "other"]
    tags: list[str]
    rtp: Annotated[str, about("A percentage."), schema(examples=["96.5"])]
    volatility: Literal["low", "medium", "high"]
    max_multiplier: Annotated[str, about("The largest win, as a multiple of the stake."), schema(examples=["5000"])]
    thumbnail_url: str
    released_on: date
    platforms: Annotated[list[Literal["desktop", "mobile"]], about("Empty means all.")]
    languages: Annotated[list[str], about("Such as `de` or `pt-BR`. Empty means all.")]
    currencies: Annotated[list[str], about("Currencies, or your units of them. Empty means all.")]
    demo: bool
    free_rounds: bool
    blocked_countries: Annotated[list[str], about("Such as `US` or `CA-ON`.")]
    jurisdictions: Annotated[list[str], about("Where it is certified, such as `MT` or `CA-ON`.")]


class ProvidersGames(TypedDict):
    games: Annotated[list[ProvidersGame], about("All of them. One that is left out is retired.")]


def call(provider: ProviderConfig) -> ProviderCall[Iterator[Entry | None]]:
    url = url_of(provider.api_url, PATH)
    headers = signing.sign(provider.secrets[0], "GET", url.raw_path_qs, b"") | {"X-Provider-Id": provider.code}
    return ProviderCall(Outgoing(url, b"", headers, "GET"), game_lists.entries)
