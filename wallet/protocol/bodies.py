"""Bodies and queries, declared as types. The one declaration reads a request and describes it in the API reference."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.validation import InvalidField, convert

MAX_LONG_TEXT = 2048
MAX_URL_LENGTH = 8192

Body = TypeVar("Body", bound=Struct)


def about(description: str) -> Meta:
    return Meta(description=description)


def schema(**keywords: object) -> Meta:
    return Meta(extra_json_schema=keywords)


def text(max_length: int) -> Callable[[object], str]:
    return partial(wire.text, max_length=max_length)


def _token(value: object) -> str:
    return wire.identifier(value) if isinstance(value, wire.Number) else wire.text(value, MAX_LONG_TEXT)


def _in_utc(value: object) -> datetime:
    """RFC 3339 allows offsets of up to 24 hours, and PostgreSQL refuses one of 16 or more."""
    return convert(value, datetime).astimezone(UTC)


def _web_address(value: object) -> str:
    if not re.match(r"https?://", address := wire.text(value, MAX_URL_LENGTH), re.IGNORECASE):
        raise ValueError("must begin with http:// or https://")
    return address


_AMOUNT_PATTERN = rf"^[0-9]{{1,{wire.MAX_WHOLE_DIGITS}}}(\.[0-9]{{1,{wire.MAX_PLACES}}})?$"

# What Croupier reads.
Id = Annotated[str, wire.identifier, schema(minLength=1, maxLength=wire.MAX_ID_LENGTH, examples=["a1"])]
Token = Annotated[str, _token, schema(minLength=1, maxLength=MAX_LONG_TEXT)]
Amount = Annotated[Decimal, wire.amount, schema(pattern=_AMOUNT_PATTERN, examples=["12.50"])]
Currency = Annotated[str, wire.currency, schema(pattern=f"^{wire.CURRENCY.pattern}$", examples=["EUR"])]
CurrencyOrUnit = Annotated[
    str,
    wire.currency_or_unit,
    about("A currency, or a unit of one, such as `mBTC`."),
    schema(pattern=f"^{wire.CURRENCY_OR_UNIT.pattern}$", examples=["EUR"]),
]
Time = Annotated[datetime, _in_utc, schema(examples=["2027-03-01T12:00:00Z"])]
WebAddress = Annotated[str, _web_address]

# What it writes.
AmountText = Annotated[str, schema(pattern=r"^[0-9]+(\.[0-9]+)?$", examples=["12.50"])]
BalanceText = Annotated[str, schema(pattern=r"^-?[0-9]+(\.[0-9]+)?$", examples=["87.50"])]
UuidText = Annotated[str, schema(format="uuid")]


def read(fields: wire.Fields, shape: type[Body]) -> Body:
    """Raises Refusal for the first field that is wrong. A null is the same as no value."""
    try:
        return convert(without_nulls(fields.values), shape)
    except InvalidField as error:
        raise Refusal(Code.INVALID_REQUEST, error.cause, field=error.field) from None


def without_nulls(value: object) -> object:
    """`read` does this at the top level. A dialect may do it for an object that is nested."""
    return {key: item for key, item in value.items() if item is not None} if isinstance(value, dict) else value
