"""Countries and their regions, by ISO 3166 codes such as `US` and `US-NJ`."""

import re
from functools import cache

import pycountry

KOSOVO = "XK"  # ISO 3166 has no code for it, and this is the one in general use.

_CODE = re.compile(r"([A-Za-z]{2})(-[A-Za-z0-9]{1,3})?")


def code(text: str | None) -> str | None:
    """In upper case, with `GB` for `UK`. None if it is no country's. The region's part is not looked up."""
    if not (parts := _CODE.fullmatch(text or "")):
        return None
    country = "GB" if parts[1].upper() == "UK" else parts[1].upper()
    return country + (parts[2] or "").upper() if country in all_codes() else None


def blocking(place: str) -> tuple[str, str]:
    """The two entries of a list of blocked countries that would block this place: itself, and its country."""
    return place, place[:2]


@cache
def all_codes() -> frozenset[str]:
    return frozenset({KOSOVO, *(country.alpha_2 for country in pycountry.countries)})
