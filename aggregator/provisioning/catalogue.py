"""Games, brands and units in a provisioning file.

Here None stands for a key that was left out, which keeps its stored value, so that an older file never lifts a block.
An empty list or an empty string clears one.
"""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import cache, partial
from typing import Annotated, Any

import pycountry
from msgspec import Meta, Struct
from msgspec.structs import asdict

from aggregator.provisioning import values
from wallet import countries
from wallet.models import Game
from wallet.protocol import wire
from wallet.sessions import REPLAY_PLACEHOLDERS

MOST_ITEMS = 500  # in a list of tags, countries or the like
MOST_BLOCKED_GAMES = 50_000
PLATFORMS = ("desktop", "mobile")

# Studios and casinos often name a jurisdiction by its regulator.
_REGULATORS = {"MGA": "MT", "UKGC": "GB", "IOM": "IM", "AGCO": "CA-ON", "ADM": "IT", "DGOJ": "ES", "ONJN": "RO"}


def country(text: str) -> str:
    """A country, or a region of one."""
    if (code := countries.code(text)) and (len(code) == 2 or code in _regions()):
        return code
    raise ValueError(f"{wire.storable(text, 40)!r} is not the code of a country or region, such as DE or US-NJ")


def jurisdiction(text: str) -> str:
    return country(_REGULATORS.get(text.upper(), text))


def language(text: str) -> str:
    if not (parts := re.fullmatch(r"([A-Za-z]{2,3})((?:[-_][A-Za-z0-9]{2,8}){0,3})", text)):
        raise ValueError(f"{wire.storable(text, 40)!r} is not the code of a language, such as de or pt-BR")
    subtags = re.split("[-_]", parts[2])[1:]
    return "-".join([parts[1].lower(), *(tag.upper() if len(tag) == 2 else tag.title() for tag in subtags)])


def rtp(value: object) -> Decimal:
    if not 1 < (percentage := Decimal(values.amount(value))) <= 200:
        raise ValueError('must be a percentage such as "96.5"')
    return percentage


def max_multiplier(value: object) -> Decimal:
    if not (multiple := Decimal(values.amount(value))):
        raise ValueError("must be more than zero")
    return multiple


def thumbnail_url(text: str) -> str:
    values.http_url(text)
    return text


def tag(text: str) -> str:
    return wire.text(text, 64)


def _day(value: object) -> date:
    """TOML has dates, and people also put them in quotes."""
    if type(value) is date:
        return value
    try:
        return date.fromisoformat(values.quoted(value))
    except ValueError:
        raise ValueError("must be a date such as 2027-03-01") from None


def _unit_code(text: str) -> str:
    if not wire.CURRENCY_OR_UNIT.fullmatch(text):
        raise ValueError('must be 2 to 12 ASCII letters or digits, such as "mBTC"')
    return text


def _unit_size(value: object) -> Decimal:
    size = Decimal(values.amount(value)).normalize()
    if size.as_tuple().digits != (1,) or size == 1 or size.adjusted() > wire.MAX_PLACES:
        raise ValueError('must be a power of ten from "0.00000001" to "100000000", other than 1')
    return size


def _or_empty(read: Callable[[Any], Any]) -> Callable[[object], Any]:
    return lambda value: "" if value == "" else read(value)


@cache
def _regions() -> frozenset[str]:
    return frozenset(region.code for region in pycountry.subdivisions)


Countries = Annotated[list[Annotated[str, values.text(country)]], Meta(max_length=MOST_ITEMS)]
Jurisdictions = Annotated[list[Annotated[str, values.text(jurisdiction)]], Meta(max_length=MOST_ITEMS)]
Jurisdiction = Annotated[str, _or_empty(values.text(jurisdiction))]
GameCodes = Annotated[list[values.GameCode], Meta(max_length=MOST_BLOCKED_GAMES)]
ThumbnailUrl = Annotated[str, _or_empty(values.text(thumbnail_url))]
ReplayUrl = Annotated[str, _or_empty(values.text(partial(values.url_template, placeholders=REPLAY_PLACEHOLDERS)))]
Amounts = dict[values.Currency, values.Amount]
Rtp = Annotated[Decimal, _or_empty(rtp)]
MaxMultiplier = Annotated[Decimal, _or_empty(max_multiplier)]
ApiUrl = Annotated[str, _or_empty(values.text(values.api_url))]


class GameSpec(Struct, kw_only=True, forbid_unknown_fields=True):
    code: values.GameCode
    provider_game_code: values.GameCode | None = None
    name: values.Name | None = None
    enabled: bool | None = None  # Left out, it is enabled, unless it has been retired or awaits review.
    studio: Annotated[str, _or_empty(values.text(values.name))] | None = None
    category: Annotated[str, wire.one_of(Game.Category.values)] | None = None
    tags: Annotated[list[Annotated[str, values.text(tag)]], Meta(max_length=MOST_ITEMS)] | None = None
    rtp: Rtp | None = None
    volatility: Annotated[str, _or_empty(wire.one_of(Game.Volatility.values))] | None = None
    max_multiplier: MaxMultiplier | None = None
    thumbnail_url: ThumbnailUrl | None = None
    released_on: Annotated[date, _or_empty(_day)] | None = None
    platforms: list[Annotated[str, wire.one_of(PLATFORMS)]] | None = None
    languages: Annotated[list[Annotated[str, values.text(language)]], Meta(max_length=MOST_ITEMS)] | None = None
    currencies: Annotated[list[values.Currency], Meta(max_length=MOST_ITEMS)] | None = None
    demo: bool | None = None
    free_rounds: bool | None = None
    blocked_countries: Countries | None = None
    jurisdictions: Jurisdictions | None = None


class BrandSpec(Struct, kw_only=True, forbid_unknown_fields=True):
    code: values.PartyCode
    name: values.Name | None = None
    enabled: bool | None = None
    jurisdiction: Jurisdiction | None = None
    blocked_countries: Countries | None = None
    blocked_games: GameCodes | None = None
    max_bet: Amounts | None = None


class UnitSpec(Struct, forbid_unknown_fields=True):
    code: Annotated[str, values.text(_unit_code)]
    size: Annotated[Decimal, _unit_size]

    @property
    def exponent(self) -> int:
        return self.size.adjusted()


Units = dict[values.Currency, UnitSpec]


def given(spec: Struct, *names: str) -> dict[str, Any]:
    """Those of its keys, or of these, that were not left out. Each is as its column takes it."""
    stated = {name: value for name, value in asdict(spec).items() if value is not None and (not names or name in names)}
    return {name: _stored(value) for name, value in stated.items()}


def _stored(value: Any) -> Any:
    return list(dict.fromkeys(value)) if isinstance(value, list) else None if value == "" else value
