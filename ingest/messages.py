"""What passes between a source and Croupier, apart from the events themselves, and its limits."""

import json
from datetime import datetime
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from msgspec import Meta, Struct

from wallet.errors import Code, Refusal
from wallet.protocol import validation, wire
from wallet.protocol.bodies import about, schema

VERSION = 1
MAX_BYTES = 1024 * 1024
MAX_BATCH = 500
MAX_TABLES = 1000  # named in one hello or heartbeat

Time = Annotated[datetime, Meta(tz=True)]


def identifier(value: object) -> str:
    return wire.identifier(str(value) if type(value) is int else value)


# It is read as a string. Declared as `str`, its schema could not also allow an integer.
Id = Annotated[Any, identifier, schema(type=["string", "integer"], minLength=1, maxLength=wire.MAX_ID_LENGTH)]


class Hello(Struct, kw_only=True):
    v: Literal[1]
    source: Id
    agent: str | None = None
    tables: Annotated[list[Id], Meta(max_length=MAX_TABLES)]
    capabilities: dict[str, Any] | None = None


class Heartbeat(Struct):
    ts: Time
    tables: Annotated[dict[Id, Literal["ok", "degraded", "down"]], Meta(max_length=MAX_TABLES)] = {}


class Nack(TypedDict):
    code: Annotated[str, about("Such as `INVALID_EVENT` or `SEQ_CONFLICT`.")]
    table: str | None
    seq: int | None
    message: str
    accepted: NotRequired[Annotated[bool, about("True on a warning: the event was stored and acked.")]]


Resync = TypedDict("Resync", {"table": str, "from": Annotated[int, about("Send again all that follows this seq.")]})


class FeedAnswer(TypedDict):
    acks: Annotated[dict[str, int], about("The last accepted seq, by table.")]
    nacks: list[Nack]
    resync: list[Resync]


class ResumePoints(TypedDict):
    resume: Annotated[dict[str, int], about("The last accepted seq, by table. 0 for a new stream.")]


def _number(digits: str) -> int | float:
    """1.0 and 1 are the same JSON number. None here is money."""
    number = float(digits)
    return int(number) if number.is_integer() and abs(number) <= 2**53 else number


_decoder = json.JSONDecoder(parse_float=_number)
canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


def parse(body: bytes) -> dict[str, Any]:
    """Raises ValueError."""
    return wire.json_object(body, _decoder)


def read_batch(body: bytes, document: dict[str, Any] | None = None) -> list[Any]:
    """`document` is the body, if that has been parsed."""
    try:
        documents = (parse(body) if document is None else document).get("events")
    except ValueError as error:
        raise Refusal(Code.INVALID_EVENT, str(error)) from None
    if not isinstance(documents, list):
        raise Refusal(Code.INVALID_EVENT, "must be a list", field="events")
    if len(documents) > MAX_BATCH:
        raise Refusal(Code.TOO_LARGE, f"over the limit of {MAX_BATCH} in a batch", field="events")
    return documents


def read_heartbeat(document: dict[str, Any]) -> Heartbeat:
    return validation.convert(document, Heartbeat)
