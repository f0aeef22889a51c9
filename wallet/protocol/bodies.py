"""Bodies and queries, declared as types. The one declaration reads a request and describes it in the API reference.

A field's type is `Annotated` with the function that reads it. A `bool` or a `Literal` needs none.
"""

from collections.abc import Callable
from decimal import Decimal
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from msgspec import Meta, Struct, structs

from wallet.protocol import wire

MAX_LONG_TEXT = 2048

Body = TypeVar("Body", bound=Struct)


def about(description: str) -> Meta:
    return Meta(description=description)


def schema(**keywords: object) -> Meta:
    return Meta(extra_json_schema=keywords)


def text(max_length: int) -> Callable[[object], str]:
    return partial(wire.text, max_length=max_length)


def _token(value: object) -> str:
    return wire.identifier(value) if isinstance(value, wire.Number) else wire.text(value, MAX_LONG_TEXT)


_AMOUNT_PATTERN = rf"^[0-9]{{1,{wire.MAX_WHOLE_DIGITS}}}(\.[0-9]{{1,{wire.MAX_PLACES}}})?$"

# What Croupier reads.
Id = Annotated[str, wire.identifier, schema(minLength=1, maxLength=wire.MAX_ID_LENGTH, examples=["a1"])]
Token = Annotated[str, _token, schema(minLength=1, maxLength=MAX_LONG_TEXT)]
Amount = Annotated[Decimal, wire.amount, schema(pattern=_AMOUNT_PATTERN, examples=["12.50"])]
Currency = Annotated[str, wire.currency, schema(pattern=f"^{wire.CURRENCY.pattern}$", examples=["EUR"])]

# What it writes.
AmountText = Annotated[str, schema(pattern=r"^[0-9]+(\.[0-9]+)?$", examples=["12.50"])]
BalanceText = Annotated[str, schema(pattern=r"^-?[0-9]+(\.[0-9]+)?$", examples=["87.50"])]
UuidText = Annotated[str, schema(format="uuid")]


def read(fields: wire.Fields, shape: type[Body]) -> Body:
    """Raises Refusal for the first field that is wrong. A null is the same as no value."""
    values = {}
    for name, key, reader, is_required in _plan(shape):
        if (value := (fields.required if is_required else fields.optional)(key, reader)) is not None:
            values[name] = value
    return shape(**values)


@cache
def _plan(shape: type[Struct]) -> list[tuple[str, str, Callable[[Any], Any], bool]]:
    return [(field.name, field.encode_name, _reader(field.type), field.required) for field in structs.fields(shape)]


def _reader(kind: Any) -> Callable[[Any], Any]:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is bool:
        return wire.flag
    if origin is Literal:
        return wire.one_of(arguments)
    if origin in (Union, UnionType):
        [kind] = (member for member in arguments if member is not NoneType)
        return _reader(kind)
    return next(filter(callable, arguments[1:]), None) or _reader(arguments[0])
