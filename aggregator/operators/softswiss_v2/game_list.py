"""The games that an operator may launch."""

from decimal import Decimal
from functools import partial
from typing import Annotated, Any, TypedDict

from msgspec import Struct
from starlette.responses import Response

from aggregator.operators import game_lists
from wallet.protocol.bodies import Id, about, schema
from wallet.protocol.requests import Incoming
from wallet.rules.config import OperatorConfig

PATH = "/api/v1/operator/games"


class SoftswissV2GameQuery(Struct):
    operator: Annotated[Id, about("The operator's code.")]


class SoftswissV2Countries(TypedDict):
    blacklist: list[str]


class SoftswissV2Restrictions(TypedDict):
    default: SoftswissV2Countries


class SoftswissV2Game(TypedDict):
    identifier: Annotated[str, about("The `game` of a launch.")]
    title: str
    provider: str
    category: str
    payout: Annotated[Any, about("The return to player, as a percentage."), schema(type=["number", "null"])]
    volatility_rating: str | None
    has_freespins: bool
    demo_available: bool
    thumbnail: str | None
    currencies: list[str]
    restrictions: SoftswissV2Restrictions


class SoftswissV2Games(TypedDict):
    games: list[SoftswissV2Game]


async def respond(operator: OperatorConfig, request: Incoming, state: dict[str, Any]) -> Response:
    return await game_lists.respond(operator, state, partial(_translated, operator), (b'{"games":[', b"]}"))


def _translated(operator: OperatorConfig, game: dict[str, Any]) -> SoftswissV2Game:
    currencies = operator.currencies.intersection(game["currencies"] or operator.currencies)
    blocked = operator.restrictions.blocked_countries.union(game["blocked_countries"])
    return SoftswissV2Game(
        identifier=game["code"],
        title=game["name"],
        provider=game["provider"],
        category=game["category"],
        payout=game["rtp"] and Decimal(game["rtp"]),
        volatility_rating=game["volatility"],
        has_freespins=game["free_rounds"],
        demo_available=game["demo"],
        thumbnail=game["thumbnail_url"],
        currencies=sorted(operator.units.get(code, code) for code in currencies),
        restrictions={"default": {"blacklist": sorted(blocked)}},
    )
