"""Checks a parsed document against msgspec types, and says where it is wrong."""

import re
from typing import Any, ClassVar, Self, TypeVar

import msgspec

from wallet.protocol import wire

MAX_CAUSE_LENGTH = 300

T = TypeVar("T")

_SURROGATE = re.compile(r"[\ud800-\udfff]")


class BadShape(ValueError):
    """Its message begins with the path of the field, as in "data.cards.P1: …"."""


class Text(str):
    """A string that is checked when it is made. A subclass says how, and what JSON Schema comes closest."""

    schema: ClassVar[dict[str, Any]] = {"type": "string", "minLength": 1, "maxLength": 200}

    def __new__(cls, value: object) -> Self:
        if not isinstance(value, str):
            raise ValueError("must be a string, in quotes")
        return super().__new__(cls, cls.check(value))

    @staticmethod
    def check(value: str) -> str:
        return wire.text(value, 200)


def convert(document: object, shape: type[T], at: str = "") -> T:
    """`at` is the path of the document itself."""
    try:
        return msgspec.convert(document, shape, dec_hook=lambda kind, value: kind(value))
    except msgspec.ValidationError as error:
        raise BadShape(_placed(str(error), at)) from None
    except UnicodeEncodeError:
        # msgspec stumbles on a lone surrogate without saying where. NUL is as unwelcome, and it does say.
        return convert(_surrogates_as_nul(document), shape, at)


def plain(value: msgspec.Struct) -> Any:
    return msgspec.to_builtins(value, enc_hook=str)


def _placed(message: str, at: str) -> str:
    """Rewords msgspec's "Object contains unknown field `x` - at `$.a[0]`" as "a[0].x: is not a known key"."""
    cause, found, inside = message.rpartition(" - at `$")
    cause, place = (cause, at + inside.removesuffix("`")) if found else (message, at)
    if field := re.fullmatch(r"Object (contains unknown|missing required) field `(.*)`", cause, re.DOTALL):
        place = f"{place}.{field[2]}"
        cause = "is not a known key" if field[1] == "contains unknown" else "is required"
    return f"{place.removeprefix('.')}: {cause[0].lower()}{cause[1:MAX_CAUSE_LENGTH]}"


def _surrogates_as_nul(node: Any) -> Any:
    if isinstance(node, dict):
        return {_surrogates_as_nul(key): _surrogates_as_nul(value) for key, value in node.items()}
    if isinstance(node, list):
        return [_surrogates_as_nul(item) for item in node]
    return _SURROGATE.sub("\0", node) if isinstance(node, str) else node
