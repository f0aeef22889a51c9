"""Checks a parsed document against a type, and names the field that is wrong.

Request bodies, feed events, game results and the provisioning file all go through `convert`. A type is a msgspec
Struct, a list, a dict, a Literal or a scalar, or any of those or None. `Annotated` adds to it either a `msgspec.Meta`
with bounds, or a function that reads the value in its place and raises ValueError to say what is wrong.
"""

from collections.abc import Callable
from datetime import datetime
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct, structs

from wallet.protocol import wire

MAX_KEY_LENGTH = 200  # of an unknown key, as an error quotes it

T = TypeVar("T")
Reader = Callable[[Any], Any]


class InvalidField(ValueError):
    """`field` is a path, such as `data.cards.P1` or `operators[0].code`. It is empty for the whole document."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(f"{field}: {cause}" if field else cause)
        self.field, self.cause = field, cause


def convert(document: object, shape: type[T], at: str = "") -> T:
    """Raises InvalidField for the first field that is wrong. `at` is the path of the document itself."""
    try:
        converted: T = _reader(shape)(document)  # type: ignore[arg-type]
    except ValueError as error:
        raise _inside(at, error) from None
    return converted


def _inside(parent: str, error: ValueError) -> InvalidField:
    if not isinstance(error, InvalidField):
        return InvalidField(parent, str(error))
    dot = "." if parent and error.field and not error.field.startswith("[") else ""
    return InvalidField(f"{parent}{dot}{error.field}", error.cause)


@cache
def _reader(kind: Any) -> Reader:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Annotated:
        base, *notes = arguments
        return next(filter(callable, notes), None) or _bounded(_reader(base), notes)
    if origin in (Union, UnionType):
        [read] = (_reader(member) for member in arguments if member is not NoneType)
        return lambda value: None if value is None else read(value)
    if origin is Literal:
        return wire.one_of(arguments)
    if origin is list:
        return _list_of(_reader(arguments[0]))
    if origin is dict:
        return _dict_of(*map(_reader, arguments))
    return _SCALARS.get(kind) or _struct(kind)


def _struct(shape: type[Struct]) -> Reader:
    fields = [(field.name, field.encode_name, _reader(field.type), field.required) for field in structs.fields(shape)]
    known_keys = set(shape.__struct_encode_fields__) if shape.__struct_config__.forbid_unknown_fields else None

    def read_struct(value: object) -> Struct:
        given = _object(value)
        # Unknown keys first: a misspelt key says more than the required one that is missing because of it.
        if known_keys and (unknown := [key for key in given if key not in known_keys]):
            raise InvalidField(wire.storable(unknown[0], MAX_KEY_LENGTH), "is not a known key")
        values = {}
        for name, key, read, is_required in fields:
            if key in given:
                try:
                    values[name] = read(given[key])
                except ValueError as error:
                    raise _inside(key, error) from None
            elif is_required:
                raise InvalidField(key, "is required")
        return shape(**values)

    return read_struct


def _list_of(read_item: Reader) -> Reader:
    def read_list(value: object) -> list[Any]:
        if not isinstance(value, list | tuple):
            raise ValueError("must be a list")
        items: list[Any] = []
        try:
            for item in value:
                items.append(read_item(item))
        except ValueError as error:
            raise _inside(f"[{len(items)}]", error) from None
        return items

    return read_list


def _dict_of(read_key: Reader, read_item: Reader) -> Reader:
    def read_dict(value: object) -> dict[Any, Any]:
        items = {}
        for key, item in _object(value).items():
            try:
                checked_key = read_key(key)
                items[checked_key] = read_item(item)
            except ValueError as error:
                raise _inside(wire.storable(key, MAX_KEY_LENGTH), error) from None
        return items

    return read_dict


def _bounded(read: Reader, notes: list[Meta]) -> Reader:
    def bound(name: str) -> Any:
        return next((given for note in notes if (given := getattr(note, name)) is not None), None)

    least, most, fewest, longest = map(bound, ("ge", "le", "min_length", "max_length"))
    if least is most is fewest is longest is None:
        return read

    def read_bounded(value: Any) -> Any:
        if isinstance(value, list | tuple | dict):  # before its items are read, so that a huge one is refused quickly
            if fewest is not None and len(value) < fewest:
                raise ValueError(f"must have at least {fewest} {'item' if fewest == 1 else 'items'}")
            if longest is not None and len(value) > longest:
                raise ValueError(f"must have at most {longest} items")
        checked = read(value)
        if least is not None and not checked >= least:  # written so that NaN fails
            raise ValueError(f"must be at least {least}")
        if most is not None and checked > most:
            raise ValueError(f"must be at most {most}")
        return checked

    return read_bounded


def _object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("must be an object")
    return value


def _exactly(*kinds: type, otherwise: str) -> Reader:
    """By `type`, since `isinstance` would take true for an integer."""

    def read_scalar(value: object) -> object:
        if type(value) not in kinds:
            raise ValueError(otherwise)
        return value

    return read_scalar


def _time(value: object) -> datetime:
    try:
        moment = msgspec.convert(value, datetime)
    except ValueError:
        moment = None
    # The year keeps out what would overflow a date.
    if moment is None or moment.tzinfo is None or not 1970 <= moment.year < 3000:
        raise ValueError("must be a time with its offset, such as 2027-03-01T12:00:00Z, in a year from 1970 to 2999")
    return moment


_SCALARS: dict[object, Reader] = {
    Any: lambda value: value,
    bool: wire.flag,
    datetime: _time,
    float: _exactly(int, float, otherwise="must be a number"),
    int: _exactly(int, otherwise="must be a whole number"),
    str: _exactly(str, otherwise="must be a string"),
}
