"""A provider's list of games in JSON, decoded one game at a time, since the whole would take ten times its size."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import msgspec
from msgspec import Raw, Struct

from wallet.errors import Code, Refusal

MAX_MIB = 128
MAX_BYTES = MAX_MIB * 1024**2
MAX_ENTRY_BYTES = 64 * 1024
MOST_GAMES = 100_000
TOO_MANY_GAMES = f"has more than the limit of {MOST_GAMES:,} games"
MOST_OBJECTS = 20 * MOST_GAMES
DEADLINE_S = 60
LIMITS = f"It must be one answer, of up to {MOST_GAMES:,} games and {MAX_MIB} MiB, within {DEADLINE_S} s."

Entry = dict[str, Any]  # one game, by the names of the native format. A number with a fraction is a Decimal.

_decoder = msgspec.json.Decoder(Entry, float_hook=Decimal)


class _Wrapped(Struct):
    games: Raw


class _Skipped(Struct, gc=False):
    """Any object."""


def entries(document: bytes) -> Iterator[Entry]:
    """Of an array, which is bare or under the key `games`. Raises Refusal."""
    if document.count(b"{") > MOST_OBJECTS:
        raise Refusal(Code.TOO_LARGE, f"has more than the limit of {MOST_OBJECTS:,} JSON objects")
    at = ""
    try:
        array: Any = memoryview(document)[len(BOM_UTF8) * document.startswith(BOM_UTF8) :]
        if bytes(array[:1024]).lstrip().startswith(b"{"):
            array = msgspec.json.decode(array, type=_Wrapped).games
        # As objects, so that the count above bounds the memory that this takes.
        if len(msgspec.json.decode(array, type=list[_Skipped])) > MOST_GAMES:
            raise Refusal(Code.TOO_LARGE, TOO_MANY_GAMES)
        for number, raw in enumerate(msgspec.json.decode(array, type=list[Raw]), start=1):
            at = f"game {number}: "
            if len(raw) > MAX_ENTRY_BYTES:
                raise Refusal(Code.TOO_LARGE, f"{at}is over the limit of 64 KiB")
            yield _decoder.decode(raw)
    except (msgspec.DecodeError, UnicodeError, RecursionError, ArithmeticError) as error:
        cause = error if isinstance(error, msgspec.DecodeError) else type(error).__name__
        raise Refusal(Code.INVALID_REQUEST, f"{at}is not a list of games in JSON and UTF-8 ({cause})") from None
