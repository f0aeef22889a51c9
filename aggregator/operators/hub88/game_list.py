"""The games that an operator may launch. The protocol has no pages, so one array is sent a part at a time."""

from collections.abc import AsyncIterator
from datetime import date
from typing import Annotated, Any, Literal, TypedDict

import msgspec
from django.db.models import Q
from starlette.responses import Response, StreamingResponse

from aggregator.client_api import games
from aggregator.client_api.shares import READS
from aggregator.operators.hub88 import access
from settlement.models import LIVE
from wallet import database
from wallet.dialects.hub88 import protocol
from wallet.protocol.bodies import Id, about, schema
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import errors_as_refusals
from wallet.rules.config import OperatorConfig

PATH = f"{access.BASE}/{protocol.LIST_PATH}"
GAMES_IN_A_PART = 500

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
    wanted = ~Q(provider__code=LIVE)  # A table has no address to send a player to.
    if product := access.read(request, Hub88OperatorGameList).product_code:
        wanted &= Q(studio=product) | Q(provider__code=product)

    async def part_after(code: str) -> tuple[bytes, str | None]:
        """Each has a turn of its own, so that a slow reader holds no turn and no connection."""
        async with errors_as_refusals(), state["shares"].turn(READS, f"operator {operator.code}"):
            return await database.in_thread(_part, operator, wanted, code)

    async def array(part: bytes, last_code: str | None) -> AsyncIterator[bytes]:
        """A failure breaks the connection before the closing bracket, so no reader takes a part for the whole."""
        yield b"[" + part
        while last_code is not None:
            part, last_code = await part_after(last_code)
            yield part and b"," + part
        yield b"]"

    return StreamingResponse(array(*await part_after("")), media_type="application/json")


def _part(operator: OperatorConfig, wanted: Q, after: str) -> tuple[bytes, str | None]:
    """Items of the array, and the code of the last if more may follow."""
    found = games.offered_after(operator, wanted, after, GAMES_IN_A_PART)
    items = msgspec.json.encode([_translated(game) for game in found])[1:-1]
    return items, found[-1]["code"] if len(found) == GAMES_IN_A_PART else None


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
