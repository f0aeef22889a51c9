"""Asks a provider that has an `api_url` to launch a game, to end one, or to show a round again."""

from functools import partial
from typing import Annotated, Literal, NotRequired, TypedDict

from msgspec import field

from aggregator.providers.interface import GameLaunch, ProviderCall, ProvidersPlayer, RoundToReplay
from aggregator.providers.pragmatic import api, ids
from aggregator.providers.pragmatic.ids import User
from wallet import countries
from wallet.protocol import bodies, wire
from wallet.protocol.bodies import WebAddress, about
from wallet.rules.config import ProviderConfig

LAUNCH_PATH = f"{api.BASE}CasinoGameAPI/game/url/"
END_PATH = f"{api.BASE}CasinoGameAPI/game/session/terminate/"
REPLAY_PATH = f"{api.BASE}HistoryAPI/OpenHistoryExtended/"


class PragmaticLaunch(TypedDict):
    symbol: str
    language: str
    platform: Literal["WEB", "MOBILE"]
    playMode: Literal["REAL", "DEMO"]
    token: NotRequired[Annotated[str, about("Left out of a demo, as is `externalPlayerId`.")]]
    externalPlayerId: NotRequired[Annotated[str, about("The `userId`.")]]
    currency: NotRequired[str]
    country: NotRequired[str]
    lobbyUrl: NotRequired[str]


class PragmaticTerminate(TypedDict):
    externalPlayerId: Annotated[str, about("The `userId`.")]


class PragmaticReplay(TypedDict):
    playerId: str
    gameId: str
    roundId: str


class PragmaticGameUrl(api.PragmaticOutcome, kw_only=True):
    url: WebAddress = field(name="gameURL")


class PragmaticReplayUrl(api.PragmaticOutcome, kw_only=True):
    url: WebAddress


def launch(provider: ProviderConfig, launch: GameLaunch) -> ProviderCall[str] | None:
    if not provider.api_url:
        return None
    asked = PragmaticLaunch(
        symbol=launch.game,
        language=(launch.language or "en").replace("_", "-").partition("-")[0].lower(),
        platform="MOBILE" if launch.platform == "mobile" else "WEB",
        playMode="REAL" if launch.session else "DEMO",
        token=launch.session or "",
        externalPlayerId=User(launch.player_id, launch.currency).id if launch.player_id and launch.currency else "",
        currency=launch.currency or "",
        country=(countries.code(launch.country) or "")[:2],
        lobbyUrl=launch.return_url or "",
    )
    return ProviderCall(api.post(provider, LAUNCH_PATH, asked), partial(_read_url, PragmaticGameUrl))


def end(provider: ProviderConfig, player: ProvidersPlayer) -> ProviderCall[object]:
    asked = PragmaticTerminate(externalPlayerId=User(player.player_id, player.currency).id)
    return ProviderCall(api.post(provider, END_PATH, asked), lambda answer: api.successful(wire.Fields.parse(answer)))


def replay(provider: ProviderConfig, round: RoundToReplay) -> ProviderCall[str] | None:
    if not provider.api_url or not (parts := ids.parts_of_round(round.round_id)):
        return None
    asked = PragmaticReplay(playerId=User(round.player_id, round.currency).id, gameId=parts[0], roundId=parts[1])
    return ProviderCall(api.post(provider, REPLAY_PATH, asked), partial(_read_url, PragmaticReplayUrl))


def _read_url(shape: type[PragmaticGameUrl | PragmaticReplayUrl], answer: bytes) -> str:
    found: PragmaticGameUrl | PragmaticReplayUrl = bodies.read(api.successful(wire.Fields.parse(answer)), shape)
    return found.url
