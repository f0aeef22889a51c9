"""The cells of a statement, as people and spreadsheets write them. Each reader raises ValueError."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from functools import cache, lru_cache
from typing import NamedTuple
from unicodedata import normalize

from babel.numbers import list_currencies
from dateutil import parser as dates

from aggregator.reconciliation import cells
from settlement.stakes import COMMON_CRYPTOCURRENCIES
from wallet.protocol import wire

SPREADSHEET_DIGITS = 15
SYMBOLS = {"€": "EUR"}  # The only one that names one currency.

TYPES = {
    "bet": ("bet", "bets", "stake", "wager", "b"),
    "win": (
        *("win", "wins", "payout", "prize", "winnings", "w"),
        *("jackpot", "jackpotwin", "promo", "promowin", "promopayout", "freeroundwin", "bonuswin", "result"),
    ),
    "rollback": ("rollback", "refund", "reversal", "reverse", "cancel", "cancellation", "void", "r"),
    "free-bet": ("freebet", "freeroundbet"),
    "bet-rollback": ("betrollback", "rollbackbet"),
    "win-rollback": ("winrollback", "rollbackwin"),
    "round-close": ("roundclose", "close", "endround", "roundend"),
    # These say only which way the player's balance went.
    "debit": ("debit", "dr"),
    "credit": ("credit", "cr"),
}
# "Cancelled", "void" and "pending" are left out: each is used both of money that moved and of money that did not.
STATUSES = {
    "applied": (
        *("applied", "ok", "success", "successful", "succeeded", "complete", "completed", "confirmed", "done"),
        *("approved", "accepted", "processed", "settled", "posted", "booked", "paid", "true"),
    ),
    "failed": (
        *("failed", "fail", "failure", "error", "declined", "rejected", "refused", "denied", "unsuccessful"),
        *("insufficientfunds", "false"),
    ),
}

_UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)
_PLAIN_ID = re.compile(rf"[-.:\w]{{1,{wire.MAX_ID_LENGTH}}}", re.ASCII)  # It needs no further look.
# Not an exponent's, nor the dash that stands for no cents in "10.-".
_MINUS = re.compile(r"(?<![0-9][Ee.,])[-\u2212\u2013]|\([^)]*[0-9]")
_SIDE = re.compile(r"(?<![A-Za-z])(?:(D[Rr])|C[Rr])(?![A-Za-z])")
# dateutil takes GMT+1 for an hour behind, as POSIX does. JavaScript adds the zone's name in brackets.
_NAMED_OFFSET = re.compile(r"\(?(?:GMT|UTC) ?([-+][0-9:]+)\)?(?: \([^()]*\))?")
_PLAIN = re.compile(r"-?([0-9]{1,15}(?:\.(?:[0-9]{1,2}|[0-9]{4,30}))?)")
_DECORATION = (
    r"(?:[-+\u2212\u2013()\s$€£¥₿₹₽₩₺₴₪₫฿']|[mku]?[A-Z]{3,5}(?![a-zA-Z])|[A-Z]{1,2}\$|CR|DR|kr\.?|zł|Kč|Ft|lei|Cr|Dr)*"
)
_DECORATED = re.compile(rf"{_DECORATION}([0-9.,][0-9.,'\u2019\s]*?)(?:[Ee]([-+][0-9]{{1,2}}))?{_DECORATION}")
_CURRENCY = re.compile(r"€|(?<![A-Za-z])[mku]?[A-Z]{3,5}(?![A-Za-z])")
_ROUNDED = re.compile(r"-?[0-9]([.,][0-9]+)?[Ee]\+([0-9]{2,3})")
_BY_MARK = {
    mark: re.compile(
        rf"([0-9]*|[1-9][0-9]{{0,2}}([{other}'\u2019\s])(?:[0-9]{{2,3}}\2)*[0-9]{{3}})(?:[{mark}]([0-9]*))?"
    )
    for mark, other in (".,", ",.")
}
_NUMERIC_DATE = re.compile(r"(\d\d?)([-./])(\d\d?)\2(\d{4}|\d\d)(?:,? +(\d\d?):(\d\d)(?::(\d\d))?)?")
DAY_AND_MONTH = re.compile(r"(\d\d?)[-./](\d\d?)[-./]")  # in either order
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_UNIX_TIME = re.compile(r"1[0-9]{9}([0-9]{3})?")
_SPREADSHEET_DAYS = re.compile(r"[3-7][0-9]{4}([.,][0-9]+)?")

# A statement of a million lines has few different stakes, and fewer currencies.
_remembered = lru_cache(maxsize=8192, typed=True)


class Amount(NamedTuple):
    """Its size if the decimal mark is a point, and if it is a comma. None where it cannot be read that way."""

    with_point: Decimal | None
    with_comma: Decimal | None


def word(cell: object) -> str:
    """A header or a type, without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", str(cell).casefold())


def label(cell: object) -> str:
    """A type or a status. One with no letters keeps its punctuation, since -1 is not 1."""
    text = "" if cell is None else str(cell).strip()
    return word(text) if any(map(str.isalpha, text)) else text


def is_same_name(one: str, other: str) -> bool:
    """An accent may be part of its letter, or follow it."""
    return one == other or normalize("NFC", one) == normalize("NFC", other)


def identifier(cell: object) -> str:
    if isinstance(cell, str) and _PLAIN_ID.fullmatch(cell):
        return cell
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        if abs(cell) >= 10**SPREADSHEET_DIGITS or cell != int(cell):
            raise ValueError(f"{cell} is held as a number, which has lost digits; export the column as text")
        return str(int(cell))
    if not isinstance(cell, str):
        raise ValueError(f"the spreadsheet has turned it into {cell}; export the column as text")
    if _ROUNDED.fullmatch(cell):
        raise ValueError(f"a spreadsheet has rounded it to {cell}; export it again, with the column as text")
    if not cell.isascii() and any("\udc80" <= character <= "\udcff" for character in cell):
        raise ValueError("is in another encoding; name it with --encoding, such as cp1252")
    return wire.identifier(cells.from_text(cell))


def croupier_id(text: str) -> str | None:
    text = text.strip("'{}")
    return text if _UUID.fullmatch(text) else None


@_remembered
def currency(cell: object) -> str:
    return wire.currency(SYMBOLS.get(str(cell), str(cell).upper()))


@cache
def well_known_currencies() -> set[str]:
    return list_currencies() | COMMON_CRYPTOCURRENCIES


@_remembered
def currency_beside(cell: object) -> str | None:
    """The one that is written in an amount's cell, or in brackets in its header."""
    found = _CURRENCY.search(cell) if isinstance(cell, str) else None
    return found and SYMBOLS.get(found[0], found[0].upper())


@_remembered
def is_negative(cell: object) -> bool:
    """Of a cell that `amount` has read."""
    return _MINUS.search(str(cell)) is not None


@_remembered
def side_beside(cell: object) -> str | None:
    """The DR or CR in an amount's cell."""
    found = _SIDE.search(cell) if isinstance(cell, str) else None
    return found and ("debit" if found[1] else "credit")


@_remembered
def amount(cell: object) -> Amount:
    """Without its sign."""
    if isinstance(cell, int | float) and not isinstance(cell, bool):
        # A workbook holds a binary number. These are the digits that it shows.
        number = _checked(abs(Decimal(f"{cell:.{SPREADSHEET_DIGITS}g}")))
        return Amount(number, number)
    text = cells.from_text(str(cell))
    if plain := _PLAIN.fullmatch(text):
        number = Decimal(plain[1])
        return Amount(number, None if "." in text else number)
    if text in ("-", "\u2013"):  # An accountant's zero.
        return Amount(Decimal(0), Decimal(0))
    if (scientific := _ROUNDED.fullmatch(text)) and len(scientific[1] or ".") - 1 < int(scientific[2]):
        raise ValueError(f"a spreadsheet may have rounded it to {text}; widen the column, and export it again")
    if len(text) <= 60 and (parts := _DECORATED.fullmatch(text)):
        readings = Amount(*(_reading(parts[1], parts[2], mark) for mark in ".,"))
        if readings != (None, None):
            return readings
    raise ValueError(f"{quoted(cell)} is not an amount")


def moments(cell: object) -> list[datetime]:
    """Each time that it may stand for: 01/02/2027 has two. One with no offset is naive."""
    if isinstance(cell, date):
        return [_sane(cell if isinstance(cell, datetime) else datetime.combine(cell, time()))]
    text = str(cell)
    if _UNIX_TIME.fullmatch(text):
        return [_EPOCH + timedelta(milliseconds=int(text.ljust(13, "0")))]
    if _SPREADSHEET_DAYS.fullmatch(text):
        return [datetime(1899, 12, 30) + timedelta(days=float(text.replace(",", ".")))]  # noqa: DTZ001
    try:
        return [_sane(datetime.fromisoformat(text))]
    except ValueError:
        readings = []
    for day_first in (True, False):
        with suppress(ValueError, OverflowError):
            readings.append(_sane(_written_out(text, day_first)))
    if not readings:
        raise ValueError(f"{quoted(cell)} is not a time; --column time= leaves the column out")
    return list(dict.fromkeys(readings))


def quoted(cell: object) -> str:
    return f'"{wire.storable(str(cell), 60)}"'


def _reading(digits: str, exponent: str | None, mark: str) -> Decimal | None:
    parts = _BY_MARK[mark].fullmatch(digits)
    if not parts or not (parts[1] or parts[3]):
        return None
    whole = parts[1].replace(parts[2], "") if parts[2] else parts[1]
    return _checked(Decimal(f"{whole}.{parts[3] or ''}E{exponent or 0}"))


def _checked(number: Decimal) -> Decimal:
    if not number.is_finite() or number.adjusted() >= wire.MAX_WHOLE_DIGITS:
        raise ValueError(f"has more than {wire.MAX_WHOLE_DIGITS} digits before the point")
    return number


def _written_out(text: str, day_first: bool) -> datetime:
    if parts := _NUMERIC_DATE.fullmatch(text):  # The usual form, read ten times as fast as dateutil does.
        first, second, year, *clock = (int(parts[n] or 0) for n in (1, 3, 4, 5, 6, 7))
        day, month = (first, second) if day_first else (second, first)
        return datetime.combine(date(year if year > 99 else 2000 + year, month, day), time(*clock))  # type: ignore[arg-type]
    if len(text) > 120:
        raise ValueError("too long")
    text = _NAMED_OFFSET.sub(r" \1", text)
    # With a year that it cannot be, so that a missing one shows. A zone's abbreviation is ambiguous, and is dropped.
    day_first = day_first and not text[:4].isdigit()
    return dates.parse(text, dayfirst=day_first, default=datetime.min, tzinfos=lambda name, offset: offset)  # noqa: DTZ901


def _sane(moment: datetime) -> datetime:
    if not 1970 <= moment.year < 3000:
        raise ValueError("must be in a year from 1970 to 2999")
    moment.utcoffset()  # Raises if it is a day or more.
    return moment
