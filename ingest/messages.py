"""What a source sends, apart from the events themselves: its limits, its JSON, and its hello and heartbeat."""

import json
from datetime import datetime
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from wallet import shapes, wire

VERSION = 1
MAX_BYTES = 1024 * 1024
MAX_BATCH = 500
MAX_TABLES = 1000  # named in one hello or heartbeat

# Read by msgspec, which takes any year. `require_sane` keeps out those that would overflow a date.
Time = Annotated[datetime, Meta(tz=True)]


class Id(shapes.Text):
    schema = {"type": ["string", "integer"], "minLength": 1, "maxLength": wire.MAX_ID_LENGTH}

    def __new__(cls, value: object) -> "Id":
        return super().__new__(cls, str(value) if type(value) is int else value)

    @staticmethod
    def check(value: str) -> str:
        return wire.identifier(value)


class Hello(Struct, kw_only=True):
    v: Literal[1]
    source: Id
    agent: str | None = None
    tables: Annotated[list[Id], Meta(max_length=MAX_TABLES)]
    capabilities: dict[str, Any] | None = None


class Heartbeat(Struct):
    ts: Time
    tables: Annotated[dict[Id, Literal["ok", "degraded", "down"]], Meta(max_length=MAX_TABLES)] = {}


def _number(digits: str) -> int | float:
    """1.0 and 1 are the same JSON number. None here is money."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


_decoder = json.JSONDecoder(parse_float=_number)
canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def parse(body: bytes) -> dict[str, Any]:
    """Raises ValueError."""
    return wire.json_object(body, _decoder)


def read_heartbeat(document: dict[str, Any]) -> Heartbeat:
    heartbeat = shapes.convert(document, Heartbeat)
    require_sane(heartbeat.ts, "ts")
    return heartbeat


def require_sane(moment: datetime, path: str) -> None:
    if not 1970 <= moment.year < 3000:
        raise shapes.BadShape(f"{path}: must be in a year from 1970 to 2999")
