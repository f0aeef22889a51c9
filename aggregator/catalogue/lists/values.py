"""The cells of a game list, as studios write them. Each reader raises ValueError."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, NamedTuple

import pycountry
from babel import Locale

from aggregator.catalogue.lists import countries
from aggregator.provisioning import catalogue
from aggregator.provisioning import values as checks
from aggregator.reconciliation import cells
from aggregator.reconciliation.statement import values as statement
from aggregator.reconciliation.statement.values import quoted, word

KEEP = object()  # The cell does not say, so the game keeps what it has.

_NONE = {"none", "-", "--", "\u2013", "\u2014", "no restrictions", "no restriction", "unrestricted"}
_NOT_AVAILABLE = {"n/a", "n.a."}  # but NA is Namibia
_NOT_YET_KNOWN = {"tba", "tbc", "tbd", "unknown", "?", "coming soon"}
_ALL = {"all", "any", "both", "allcurrencies", "alllanguages", "allplatforms", "alldevices"}
_YES = {"yes", "y", "x", "true", "1", "✓", "✔", "✔️", "✅", "available", "supported"}
_NO = {"no", "n", "false", "0", "not available", "not supported", "unavailable"}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_SPREADSHEET_ERROR = re.compile(r"#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!|#{2,})")
_UNDECODED = re.compile("[\udc80-\udcff]")
# The first that matches: "Live Roulette" is live, and "Virtual Roulette" is a table game.
_CATEGORIES = {
    "live": r"\blive(?:casino|dealers?|games?)?\b|game ?show",
    "slots": r"slot|megaways|fruit machine|pokie",
    "crash": r"crash",
    "table": r"table|roulette|blackjack|baccarat|poker|(?<!scratch )\bcards?\b|craps|sic ?bo",
    "lottery": r"lott[eo]|keno|bingo",
    "instant": r"instant|scratch|arcade|mines|plinko|dice|mini ?game|casual",
    "virtual": r"virtual",
    "other": r"^others?$",
}
_VOLATILITIES = {
    "low": ("low", "verylow", "l"),
    "medium": ("medium", "med", "mid", "middle", "moderate", "m", "lowmedium", "mediumlow", "lowmed", "medlow"),
    "high": ("high", "veryhigh", "extreme", "extrahigh", "h", "mediumhigh", "highmedium", "medhigh", "midhigh"),
}
_PLATFORMS = {
    "desktop": ("desktop", "pc", "computer", "web", "windows", "mac", "html5"),
    "mobile": ("mobile", "phone", "smartphone", "tablet", "ios", "android", "html5"),
}
_TEST_LABS = re.compile(r"gli[0-9]*|bmm(testlabs)?|ecogra|itech(labs)?|nmi|quinel|rng")
_TOO_LARGE = Decimal(10) ** 16  # for any field, and still small enough to round
_NUMBER = r"[0-9]{1,15}(?:[.,][0-9]{1,30})?"


class Nested(NamedTuple):
    """A JSON value that no cell could hold."""

    json: str


class Day(NamedTuple):
    """As it reads with the day first, and with the month first. None where it cannot be read that way."""

    day_first: date | None
    month_first: date | None


def text(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, Nested):
        raise ValueError("must be text, a number or a list of texts")
    if isinstance(cell, float):  # A workbook holds a binary number. These are the digits that it shows.
        return f"{Decimal(f'{cell:.{statement.SPREADSHEET_DIGITS}g}'):f}"
    if not isinstance(cell, str | int):
        raise ValueError(f"the spreadsheet has turned it into {cell}; format the column as text, and enter it again")
    if _UNDECODED.search(written := str(cell)):
        raise ValueError("is in another encoding; name it with --encoding, such as cp1252")
    if _SPREADSHEET_ERROR.fullmatch(written):
        raise ValueError(f"holds the spreadsheet's error {written}")
    return cells.from_text((written if written.isascii() else written.translate(_INVISIBLE)).strip())


def identifier(cell: object) -> str:
    written = text(cell) if isinstance(cell, str | Nested | None) else cell
    if isinstance(written, str) and written.casefold() in ("", "-", "n/a"):
        raise ValueError("is empty")
    return checks.game_code(statement.identifier(written))


def is_flag(cell: object) -> bool:
    return str(cell).casefold() in _YES | _NO


def says_nothing(cell: object) -> bool:
    return str(cell).casefold() in _NONE | _NOT_AVAILABLE


def read(field: str, cell: object) -> Any:
    """The field's value, or KEEP. A list is a tuple."""
    if field == "released_on" and isinstance(cell, date):
        cell = f"{cell.year:04}-{cell.month:02}-{cell.day:02}"
    written = text(cell)
    return _read(field, written) if field in ("name", "thumbnail_url") else _read_repeated(field, written)


def _read(field: str, written: str) -> Any:
    reader, if_empty = _READERS[field]
    folded = written.casefold()
    if not folded or folded in _NONE:
        return if_empty
    # A new game whose blocks are yet to be confirmed must not arrive with none.
    if folded in _NOT_AVAILABLE or (folded in _NOT_YET_KNOWN and field not in ("blocked_countries", "jurisdictions")):
        return KEEP
    return reader(written)


_read_repeated = lru_cache(maxsize=4096)(_read)  # Many games have the same long lists, and then share one copy.


def _name(written: str) -> str:
    return checks.name(" ".join(written.replace("_x000D_", " ").split()))


def _category(written: str) -> str | None:
    """None for a word that is not known."""
    words = re.sub(r"[\W_]+", " ", written.casefold())
    return next((category for category, pattern in _CATEGORIES.items() if re.search(pattern, words)), None)


def _rtp(written: str) -> Decimal:
    if not (parts := re.fullmatch(rf"({_NUMBER}(?:[Ee][-+]?0?[0-9])?)\s*(%?)", written)):
        if len(re.findall(_NUMBER, written)) > 1:
            raise ValueError(f"{quoted(written)} has several variants; keep the one that you are served")
        raise ValueError(f"{quoted(written)} is not a percentage such as 96.5")
    number = Decimal(parts[1].replace(",", "."))
    if not parts[2] and number <= 2:  # A percentage cell holds 0.965, and no game returns as little as 2%.
        number *= 100
    try:
        return catalogue.rtp(_plain(number))
    except ValueError:
        raise ValueError(f"{quoted(written)} is not a percentage such as 96.5") from None


def _volatility(written: str) -> str:
    if (score := re.fullmatch(r"([1-9]|10) ?(?:/|of|out of) ?([3-9]|10)", written)) and int(score[1]) <= int(score[2]):
        return list(_VOLATILITIES)[3 * (2 * int(score[1]) - 1) // (2 * int(score[2]))]
    said = word(re.sub(r"\bto\b|volatility|variance", "", written.casefold()))
    for volatility, synonyms in _VOLATILITIES.items():
        if said in synonyms:
            return volatility
    cause = "is not low, medium, high or a score such as 4/5; --column volatility= leaves the column out"
    raise ValueError(f"{quoted(written)} {cause}")


def _max_multiplier(written: str) -> Decimal:
    digits = re.sub(r"^[x\u00d7]|[x\u00d7]\s?(bet|stake)?$", "", written.casefold()).strip()
    if re.fullmatch(r"[0-9][0-9.,'\u2019\s]*", digits):
        with suppress(ValueError):
            # "5,000" and "5.000" are both five thousand: no studio gives a multiple to three places.
            return catalogue.max_multiplier(_plain(max(size for size in statement.amount(digits) if size is not None)))
    cause = "is not a multiple of the stake such as 5000x; --column max_multiplier= leaves the column out"
    raise ValueError(f"{quoted(written)} {cause}")


def _plain(number: Decimal) -> str:
    return f"{round(min(number, _TOO_LARGE), 8).normalize():f}"


def _day(written: str) -> Day:
    try:
        days = [moment.date() for moment in statement.moments(written)] if len(written) > 4 else []
    except ValueError:
        days = []
    if not days:
        raise ValueError(f"{quoted(written)} is not a date such as 2027-03-01")
    if not (parts := re.match(r"([0-9]{1,2})([-./])[0-9]{1,2}\2", written)) or days[0].day == days[0].month:
        return Day(days[0], days[0])
    if len(days) == 1:
        return Day(days[0], None) if days[0].day == int(parts[1]) else Day(None, days[0])
    return Day(days[0], None if parts[2] == "." else days[1])  # Nobody puts the month first between points.


def _flag(written: str) -> bool:
    if not is_flag(written):
        raise ValueError(f"{quoted(written)} is not yes or no")
    return written.casefold() in _YES


def _list_of(read_item: Callable[[str], Iterable[str]], *, may_be_all: bool = False) -> Callable[[str], Any]:
    def read_list(written: str) -> Any:
        if may_be_all and word(written) in _ALL:
            return ()
        found = tuple(dict.fromkeys(value for item in countries.items(written) for value in read_item(item)))
        if len(found) > catalogue.MOST_ITEMS:
            raise ValueError(f"has more than the limit of {catalogue.MOST_ITEMS} items")
        return found or KEEP

    return read_list


def _blocked_countries(written: str) -> Any:
    if written == "No":
        raise ValueError('"No" could be Norway or no country; write NO or None')
    return _list_of(countries.codes)(written)


def _jurisdictions(item: str) -> Iterable[str]:
    return () if _TEST_LABS.fullmatch(word(item)) else countries.jurisdictions(item)


def _platforms(item: str) -> Iterable[str]:
    for name in re.findall(r"[^\s/&+()]+", item.casefold()):
        found = [platform for platform, synonyms in _PLATFORMS.items() if name in synonyms]
        if not found and name not in ("and", "only"):
            raise ValueError(f"{quoted(item)} is not desktop or mobile")
        yield from found


@lru_cache(maxsize=4096)
def _languages(item: str) -> Iterable[str]:
    if known := _language_names().get(word(item)):
        return [known]
    return [catalogue.language(code) for code in (item.split() if re.fullmatch(r"\w\w( \w\w)+", item) else [item])]


@lru_cache(maxsize=4096)
def _currencies(item: str) -> Iterable[str]:
    codes = item.split() if re.fullmatch(r"([a-z]?[A-Z]{3,4} ?)+", item) else [item]
    try:
        return [statement.currency(code) for code in codes]
    except ValueError:
        raise ValueError(f"{quoted(item)} is not the code of a currency, such as EUR") from None


@cache
def _language_names() -> dict[str, str]:
    # A name as short as a code is left out: "Ga" is a language, and `ga` is Irish.
    names = {word(name): catalogue.language(code) for code, name in Locale("en").languages.items() if len(name) > 3}
    for language in pycountry.languages:
        if hasattr(language, "alpha_2"):
            names |= dict.fromkeys([language.alpha_3, getattr(language, "bibliographic", "")], language.alpha_2)
    return {name: code for name, code in names.items() if name}


# For each field its reader, and what an empty cell means.
_READERS: dict[str, tuple[Callable[[str], Any], Any]] = {
    "name": (_name, KEEP),
    "studio": (_name, None),
    "category": (_category, KEEP),
    "tags": (_list_of(lambda item: [catalogue.tag(item)]), ()),
    "rtp": (_rtp, None),
    "volatility": (_volatility, None),
    "max_multiplier": (_max_multiplier, None),
    "thumbnail_url": (lambda written: catalogue.thumbnail_url(re.sub(r"(?<=\S) ", "%20", written)), None),
    "released_on": (_day, None),
    "platforms": (_list_of(_platforms, may_be_all=True), ()),
    "languages": (_list_of(_languages, may_be_all=True), ()),
    "currencies": (_list_of(_currencies, may_be_all=True), ()),
    "demo": (_flag, False),
    "free_rounds": (_flag, False),
    "blocked_countries": (_blocked_countries, ()),
    "jurisdictions": (_list_of(_jurisdictions), ()),
}
FIELDS = tuple(_READERS)
