"""Countries as people write them: by a two-letter code, a three-letter code or an English name."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from unicodedata import combining, normalize

import pycountry
from babel import Locale

from aggregator.provisioning import catalogue
from aggregator.reconciliation.statement.values import quoted
from wallet import countries

# Names in common use that neither ISO 3166 nor CLDR has. "Korea" and "Virgin Islands" are left out: each could be two.
_OTHER_NAMES = {
    "AE": ("UAE",),
    "BA": ("Bosnia", "Bosnia Herzegovina"),
    "CD": ("Democratic Republic of the Congo", "Congo, Democratic Republic of", "DR Congo", "DRC", "Congo DR"),
    "CI": ("Ivory Coast",),
    "GB": ("Great Britain", "Britain", "United Kingdom of Great Britain"),
    "HK": ("Hong Kong SAR",),
    "IE": ("Republic of Ireland",),
    "KP": ("DPRK", "Korea, North"),
    "KR": ("Republic of Korea", "Korea, South"),
    "MK": ("Macedonia",),
    "MM": ("Burma",),
    "MO": ("Macau",),
    "NL": ("Holland", "Netherlands, Kingdom of the"),
    "PS": ("Palestine", "Palestinian Territory"),
    "SZ": ("Swaziland",),
    "TL": ("East Timor",),
    "TR": ("Turkey",),
    "VA": ("Vatican", "Holy See"),
    "VI": ("United States Virgin Islands",),
}
_REGULATORS = {"AAMS": "IT", "SGA": "SE", "DGA": "DK", "KSA": "NL", "GGL": "DE", "HGC": "GR", "SRIJ": "PT"}
_SEPARATORS = re.compile(r"[;|\n\r\t•]|_x000D_")  # The last is a carriage return, as Excel stores it.
_NAME_AND_CODE = re.compile(r"([^()]+)\(([^()]+)\)")


def items(text: str) -> Iterator[str]:
    """The parts of a list. A comma parts them too, except within a name such as "Korea, Republic of"."""
    for group in _SEPARATORS.split(text):
        pieces = [piece for piece in map(str.strip, group.split(",")) if piece]
        while pieces:
            is_one_name = len(pieces) > 1 and len(pieces[0]) > 3 and _key(f"{pieces[0]},{pieces[1]}") in _names()
            yield f"{pieces.pop(0)}, {pieces.pop(0)}" if is_one_name else pieces.pop(0)


@lru_cache(maxsize=4096)
def codes(item: str) -> tuple[str, ...]:
    """An item is one country, unless it is as "US FR" or "France and Spain". Raises ValueError."""
    if code := _code(item):
        return (code,)
    if (parts := _NAME_AND_CODE.fullmatch(item)) and (code := _code(parts[1])) and code == _code(parts[2]):
        return (code,)
    words = item.split() if re.fullmatch(r"[A-Z]{2}(\s+[A-Z]{2})+", item) else re.split(r"/|\s(?:and|&)\s", item)
    if len(found := [code for code in map(_code, words) if code]) == len(words):
        return tuple(found)
    raise ValueError(f"{quoted(item)} is not a known country; write its two-letter code, such as DE or US-NJ")


@lru_cache(maxsize=4096)
def jurisdictions(item: str) -> tuple[str, ...]:
    """Also by a regulator, or by the name of a state or province, with or without a remark such as "Malta (MGA)"."""
    parts = _NAME_AND_CODE.fullmatch(item)
    found = {_jurisdiction(text.strip()) for text in (parts.groups() if parts else [item])}
    # Of "Canada (Ontario)", the narrower.
    if None not in found and len({code[:2] for code in found if code}) == 1:
        return (max(filter(None, found), key=len),)
    with suppress(ValueError):
        return codes(item)
    raise ValueError(f"{quoted(item)} is not a known jurisdiction; write its code, such as MT or CA-ON")


def is_country(item: str) -> bool:
    try:
        return bool(codes(item))
    except ValueError:
        return False


def _code(text: str) -> str | None:
    with suppress(ValueError):
        return catalogue.country(text.strip())
    return _names().get(_key(text))


def _jurisdiction(text: str) -> str | None:
    with suppress(ValueError):
        return catalogue.jurisdiction(text)
    return _REGULATORS.get(text.upper()) or _code(text) or _states().get(_key(text))


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    """It keeps commas and the gaps between words, or "PE, RU" would be Peru."""
    plain = "".join(letter for letter in normalize("NFKD", name.casefold()) if not combining(letter))
    words = re.findall(r"[^\s,()\-\u2013]+|,", re.sub(r"[.'\u2019]", "", plain))
    return " ".join({"st": "saint", "&": "and"}.get(word, word) for word in words if word != "the").removesuffix(" ,")


@cache
def _names() -> dict[str, str]:
    named = [(name, code) for code, name in Locale("en").territories.items() if code in countries.all_codes()]
    for country in pycountry.countries:
        kinds = ("alpha_2", "alpha_3", "name", "official_name", "common_name")
        named += [(getattr(country, kind), country.alpha_2) for kind in kinds if hasattr(country, kind)]
    named += [(name, code) for code, names in _OTHER_NAMES.items() for name in names] + [("UK", "GB")]
    return {_key(form): code for name, code in named for form in (name, name.replace(",", " "))}


@cache
def _states() -> dict[str, str]:
    return {_key(region.name): region.code for region in pycountry.subdivisions if region.country_code in ("US", "CA")}
