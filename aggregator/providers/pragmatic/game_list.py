"""Asks a provider that has an `api_url` for its games, and gives them the native format's names."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Annotated, Literal, Required, TypedDict

import msgspec
from msgspec import Raw, Struct

from aggregator.providers import game_lists
from aggregator.providers.game_lists import Entry
from aggregator.providers.interface import ProviderCall
from aggregator.providers.pragmatic import api
from wallet import countries
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.bodies import Id, about, schema
from wallet.rules.config import ProviderConfig

PATH = f"{api.BASE}CasinoGameAPI/getCasinoGames/"

_NATIVE_NAMES = {
    "gameID": "id",
    "gameName": "name",
    "typeDescription": "category",
    "platform": "platforms",
    "demoGameAvailable": "demo",
    "frbAvailable": "free_rounds",
    "jurisdictions": "jurisdictions",
}
_PLATFORMS = {"WEB": "desktop", "MOBILE": "mobile"}
_REGIONS = {"ON": "CA-ON"}


class PragmaticGameListRequest(TypedDict):
    options: Annotated[Literal["GetFrbDetails"], about("It asks for `frbAvailable`.")]


class PragmaticListedGame(TypedDict, total=False):
    """A key that is left out or null keeps its stored value. Other keys are ignored."""

    gameID: Required[Id]
    gameName: str
    typeDescription: Annotated[str, schema(examples=["Video Slots"])]
    platform: Annotated[str, schema(examples=["MOBILE,WEB"])]
    demoGameAvailable: bool
    frbAvailable: bool
    jurisdictions: Annotated[list[str], about("Codes that name no country, such as `99`, are ignored.")]


class PragmaticGameList(api.PragmaticOutcome, kw_only=True):
    games: list[PragmaticListedGame] = msgspec.field(name="gameList")


class _Undecoded(Struct, rename="camel"):
    error: int | str
    game_list: Raw = Raw(b"null")


def call(provider: ProviderConfig) -> ProviderCall[Iterator[Entry | None]]:
    return ProviderCall(api.post(provider, PATH, PragmaticGameListRequest(options="GetFrbDetails")), _read)


def _read(answer: bytes) -> Iterator[Entry | None]:
    try:
        whole = msgspec.json.decode(answer.removeprefix(BOM_UTF8), type=_Undecoded)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise Refusal(Code.INVALID_REQUEST, "is not a JSON object with error and gameList") from None
    api.successful(wire.Fields({"error": whole.error}))
    return map(_translated, game_lists.entries(bytes(whole.game_list)))


def _translated(theirs: Entry) -> Entry:
    game = {ours: theirs.get(key) for key, ours in _NATIVE_NAMES.items()}
    if isinstance(platforms := game["platforms"], str):
        game["platforms"] = [ours for name, ours in _PLATFORMS.items() if name in platforms.upper()]
    if isinstance(listed := game["jurisdictions"], list):
        places = (_REGIONS.get(code) or countries.code(code) for code in map(str, listed))
        game["jurisdictions"] = [place for place in places if place]
    return game
