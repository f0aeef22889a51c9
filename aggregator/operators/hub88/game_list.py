"""The games that an operator may launch."""

from datetime import date
from typing import Annotated, Any, Literal, TypedDict

from django.db.models import Q
from starlette.responses import Response

from aggregator.operators import game_lists
from aggregator.operators.hub88 import access
from wallet.dialects.hub88 import protocol
from wallet.protocol.bodies import Id, about, schema
from wallet.protocol.requests import Incoming
from wallet.rules.config import OperatorConfig

PATH = f"{access.BASE}/{protocol.LIST_PATH}"

_VOLATILITIES = {"low": 2, "medium": 4, "high": 6}


class Hub88OperatorGameList(access.Hub88OperatorCall, kw_only=True):
    product_code: Annotated[Id | None, about("Only the games of this `product`, or of this provider.")] = None


class Hub88OfferedGame(TypedDict):
    game_code: str
    name: str
    product: Annotated[str, about("The studio, or else the provider's code.")]
    category: str
    url_thumb: str | None
    url_background: Annotated[str | None, about("The same picture as `url_thumb`.")]
    platforms: list[Literal["GPL_DESKTOP", "GPL_MOBILE"]]
    enabled: Annotated[bool, about("Always true: a game that cannot be launched is left out.")]
    freebet_support: bool
    demo_game_support: bool
    rtp: Annotated[str, schema(examples=["96.5"])] | None
    volatility: Annotated[int, about("2 is low, 4 medium and 6 high."), schema(minimum=1, maximum=6)] | None
    release_date: date | None
    blocked_countries: list[str]
    certifications: Annotated[list[str], about("Jurisdictions, such as `MT`.")]
    languages: list[str]


async def respond(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
    product = access.read(request, Hub88OperatorGameList).product_code
    wanted = Q(studio=product) | Q(provider__code=product) if product else None
    return await game_lists.respond(operator, state, _translated, wanted=wanted)


def _translated(game: dict[str, Any]) -> Hub88OfferedGame:
    platforms = game["platforms"] or protocol.PLATFORMS.values()
    return Hub88OfferedGame(
        game_code=game["code"],
        name=game["name"],
        product=game["studio"] or game["provider"],
        category=game["category"],
        url_thumb=game["thumbnail_url"],
        url_background=game["thumbnail_url"],
        platforms=["GPL_MOBILE" if platform == "mobile" else "GPL_DESKTOP" for platform in platforms],
        enabled=True,
        freebet_support=game["free_rounds"],
        demo_game_support=game["demo"],
        rtp=game["rtp"],
        volatility=_VOLATILITIES.get(game["volatility"]),
        release_date=game["released_on"],
        blocked_countries=game["blocked_countries"],
        certifications=game["jurisdictions"],
        languages=game["languages"],
    )
