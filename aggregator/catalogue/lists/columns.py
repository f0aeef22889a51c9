"""Which of a game list's columns is which, and whether one that is not known may hold a block."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from aggregator.catalogue.lists import countries, values
from aggregator.reconciliation.statement import headers, hints
from aggregator.reconciliation.statement.sheets import Unreadable
from aggregator.reconciliation.statement.values import currency_beside, quoted, word

IGNORE = "ignore"
SAMPLE_CELLS = 1000

# For each field, the names that it goes by, the likeliest first.
_NAMES = {
    "id": (
        "providergamecode providergameid gameid gamecode gameidentifier launchid launchcode gamesymbol gamekey id "
        "code identifier "
    ),
    "name": "gamename gametitle name title displayname game",
    "studio": "studio gamestudio studioname developer vendor provider gameprovider providername supplier",
    "category": "category gamecategory gametype type genre vertical",
    "tags": "tags tag keywords features themes theme",
    "rtp": "rtp gamertp defaultrtp theoreticalrtp rtppercent rtppercentage returntoplayer payout",
    "volatility": "volatility variance volatilitylevel",
    "max_multiplier": "maxmultiplier maxwinmultiplier maximummultiplier maxwinx maxwinxbet maxwin maximumwin",
    "thumbnail_url": "thumbnailurl thumbnail thumburl imageurl image iconurl icon",
    "released_on": "releasedon releasedate released release launchdate golivedate",
    "platforms": "platforms platform supportedplatforms devices device supporteddevices",
    "languages": "languages language supportedlanguages locales",
    "currencies": "currencies currency supportedcurrencies",
    "demo": "demo demomode demoavailable hasdemo demosupport freeplay funmode",
    "free_rounds": (
        "freerounds freeroundssupport freeroundssupported hasfreerounds freespins freespinssupport freebets frb "
    ),
    "blocked_countries": (
        "blockedcountries restrictedcountries prohibitedcountries excludedcountries bannedcountries "
        "forbiddencountries restrictedterritories blockedterritories prohibitedterritories countryrestrictions "
        "georestrictions "
    ),
    "jurisdictions": (
        "jurisdictions jurisdiction certifiedjurisdictions certifications certification certifiedmarkets "
        "certifiedin licences licenses "
    ),
}
SYNONYMS = {field: names.split() for field, names in _NAMES.items()}

_OF_COUNTRIES = re.compile(r"countr|territor|restrict|blocked|blacklist|blocklist|prohibit|banned|forbid|geoblock")
_OF_ALLOWED = re.compile(r"(?<!not)(?<!un)(?<!dis)(?<!non)(allow|permit|availab|support|accept|whitelist)")
_ONLY_BLOCKS = "Croupier keeps the countries that are blocked, and does not work them out from those that are allowed"


@dataclass(frozen=True)
class Columns(headers.Header):
    unknown: list[int]
    are_keys: bool  # of a JSON object

    @property
    def lacking(self) -> list[str]:
        return [] if "id" in self.places else ["id"]

    def name(self, place: int) -> str:
        if place >= len(self.header):
            return f"column {place + 1}"
        return f"key {quoted(self.header[place])}" if self.are_keys else super().name(place)


def hint(text: str) -> tuple[str, str]:
    """A FIELD=HEADER, as the user gives it. Raises ValueError."""
    return hints.column(re.sub(r"^provider_game_code=", "id=", text), [*SYNONYMS, IGNORE])


def recognise(
    header: Sequence[Any], named: Mapping[str, str], ignored: Collection[str], *, are_keys: bool = False
) -> Columns:
    """`named` has the user's own word for some fields. An empty one leaves that field out."""
    header = ["" if cell is None else cell for cell in header]
    spoken_for = {word(text) for text in (*named.values(), *ignored)} - {""}
    stems = ["" if word(cell) in spoken_for else stem for cell, stem in zip(header, headers.stems(header), strict=True)]
    found: dict[str, list[int]] = {}
    left_out = {place for text in ignored for place in headers.places_of(header, stems, (), text)}
    for field, synonyms in SYNONYMS.items():
        places = headers.places_of(header, stems, synonyms, named.get(field) or None)
        if field == "max_multiplier" and field not in named:  # "Max Win (EUR)" is no multiple.
            places = [n for n in places if not currency_beside(str(header[n]).partition("(")[2])]
        if named.get(field) == "":
            left_out.update(places)
        elif places:
            found[field] = places
    first_places = {field: places[0] for field, places in found.items()}
    unknown = sorted(set(range(len(header))) - left_out - set(first_places.values()))
    columns = Columns(header, first_places, unknown, are_keys)
    columns.refuse_rivals(found)
    place = first_places.get("blocked_countries")
    if place is not None and _OF_ALLOWED.search(word(header[place])):
        raise Unreadable(f"{columns.name(place)} cannot be the blocked_countries: {_ONLY_BLOCKS}")
    return columns


class UnknownColumn:
    """It is judged by its header, and by the first cells that have something in them."""

    def __init__(self, name: str, header: object) -> None:
        self.name, self.header = name, str(header).strip()
        self._flags = self._lists_of_countries = self._others = 0

    @property
    def is_blank(self) -> bool:
        return not (self.header or self._flags or self._lists_of_countries or self._others)

    def see(self, cell: object) -> None:
        if self._lists_of_countries + self._others >= SAMPLE_CELLS or values.says_nothing(cell):
            return
        if values.is_flag(cell):
            self._flags += 1
            return
        if isinstance(cell, values.Nested):
            is_of_countries = bool(_OF_COUNTRIES.search(cell.json.casefold()))
        else:
            found = [countries.is_country(item) for item in countries.items(str(cell)[:500])]
            is_of_countries = 2 * sum(found) > len(found)
        self._lists_of_countries += is_of_countries
        self._others += not is_of_countries

    def objection(self) -> str | None:
        """To pass over a list of countries could leave a game open where its studio forbids it."""
        is_one_country = self._flags and not self._others and countries.is_country(self.header)
        has_countries = self._lists_of_countries and self._lists_of_countries >= self._others
        if not (_OF_COUNTRIES.search(word(self.header)) or has_countries or is_one_country):
            return None
        if not word(self.header):
            return f"{self.name} has no header, and looks like a list of countries"
        ignore = f"--column {IGNORE}={quoted(self.header)}"
        if is_one_country:
            return f"{self.name} is about one country, and the blocked ones must be in one column; or give {ignore}"
        if _OF_ALLOWED.search(word(self.header)):
            return f"{self.name} looks like a list of allowed countries. {_ONLY_BLOCKS}; to skip it, give {ignore}"
        return (
            f"{self.name} is not known, and looks like a list of countries; "
            f"give --column blocked_countries={quoted(self.header)} if they are blocked, or else {ignore}"
        )
