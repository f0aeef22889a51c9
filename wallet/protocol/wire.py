"""Reads what partners send: JSON bodies, and the ids, amounts and currencies in them.

The standard library's parser is used because it lets NaN, a lone surrogate or 1e999 through to the field that holds
it, so that the error can name that field, and so that a field we do not know is ignored whatever is in it.
"""

import json
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from decimal import ROUND_DOWN, Context, Decimal
from typing import Any, TypeVar, overload

from wallet.errors import Code, Refusal

MAX_BODY_BYTES = 64 * 1024
MAX_NESTING = 32
MAX_ID_LENGTH = 128
MAX_WHOLE_DIGITS = 15
MAX_PLACES = 8
# On each side of the point. A wallet replays its answer, so a balance that we cannot keep would never confirm a win.
MAX_BALANCE_DIGITS = 30

UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
CURRENCY = re.compile(r"[A-Z0-9]{2,12}")
CURRENCY_OR_UNIT = re.compile(r"[A-Za-z0-9]{2,12}")
NOT_A_CURRENCY = 'must be an upper-case code of 2 to 12 letters or digits, such as "EUR"'
_DECIMAL_STRING = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_DECIMAL_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]{1,4})?")
_PRINTED_NUMBER = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]{1,5})?")
_BALANCES = Context(prec=2 * MAX_BALANCE_DIGITS)
_INTEGER = re.compile(r"-?[0-9]+")
_TOO_DEEP = f"body: nested more than {MAX_NESTING} levels deep"

T = TypeVar("T")
Choice = TypeVar("Choice", bound=str | int)


@dataclass(slots=True)
class Number:
    """A JSON number as it was written, so that it never passes through a float."""

    digits: str


_decoder = json.JSONDecoder(parse_float=Number, parse_int=Number, parse_constant=Number)


class Fields:
    """A JSON object. Each reader below takes one of its values and raises ValueError to say what is wrong."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.values = values

    @classmethod
    def parse(cls, body: bytes, free_text: str | None = None) -> "Fields":
        """The field that `free_text` names is only kept as text, so its depth is not limited."""
        try:
            return cls(json_object(body, _decoder, free_text))
        except ValueError as error:
            raise Refusal(Code.INVALID_REQUEST, str(error)) from None

    def required(self, name: str, read: Callable[[Any], T]) -> T:
        value = self.optional(name, read)
        if value is None:
            raise Refusal(Code.INVALID_REQUEST, "is required", field=name)
        return value

    def optional(self, name: str, read: Callable[[Any], T]) -> T | None:
        value = self.values.get(name)
        try:
            return None if value is None else read(value)
        except ValueError as error:
            raise Refusal(Code.INVALID_REQUEST, str(error), field=name) from None


def json_object(body: bytes, decoder: json.JSONDecoder, free_text: str | None = None) -> dict[str, Any]:
    try:
        values = decoder.decode(body.decode())
    except RecursionError:
        raise ValueError(_TOO_DEEP) from None
    except ValueError as error:
        raise ValueError(f"body: not JSON in UTF-8 ({error})") from None
    if not isinstance(values, dict):
        raise ValueError("body: must be a JSON object")
    may_be_deep = body.count(b"{") + body.count(b"[") > MAX_NESTING
    if may_be_deep and _nests_too_deep({key: value for key, value in values.items() if key != free_text}):
        raise ValueError(_TOO_DEEP)
    return values


def storable(text: str, max_length: int) -> str:
    """A partner's free text, as PostgreSQL and a log can hold it."""
    return UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text[:max_length])


def text(value: object, max_length: int) -> str:
    if not isinstance(value, str):
        raise ValueError("must be a string")
    if not 1 <= len(value) <= max_length:
        raise ValueError(f"must have 1 to {max_length} characters")
    if UNPRINTABLE.search(value):
        raise ValueError("must not hold control characters or lone surrogates")
    return value


def identifier(value: object) -> str:
    if isinstance(value, Number) and _INTEGER.fullmatch(value.digits):
        value = value.digits
    return text(value, MAX_ID_LENGTH)


def amount(value: object) -> Decimal:
    if isinstance(value, str) and _DECIMAL_STRING.fullmatch(value):
        number = Decimal(value)
    elif isinstance(value, Number) and _DECIMAL_NUMBER.fullmatch(value.digits):
        number = Decimal(value.digits)
    else:
        raise ValueError('must be a decimal such as "12.50"')
    if number.adjusted() >= MAX_WHOLE_DIGITS:
        raise ValueError(f"must have at most {MAX_WHOLE_DIGITS} digits before the point")
    if int(number.as_tuple().exponent) < -MAX_PLACES:
        raise ValueError(f"must have at most {MAX_PLACES} digits after the point")
    if number < 0:
        raise ValueError("must be zero or more")
    # PostgreSQL has no negative zero, and a stored answer must read as it first did.
    return number if number else number.copy_abs()


def balance(value: object) -> Decimal:
    """In any form in which a program prints a number. Digits past the last place that we keep are cut."""
    written = value.digits if isinstance(value, Number) else value
    if not (isinstance(written, str) and _PRINTED_NUMBER.fullmatch(written)):
        raise ValueError('must be a decimal such as "12.50"')
    number = Decimal(written)
    if number and number.adjusted() >= MAX_BALANCE_DIGITS:
        raise ValueError(f"must have at most {MAX_BALANCE_DIGITS} digits before the point")
    places = min(max(-int(number.as_tuple().exponent), 0), MAX_BALANCE_DIGITS)
    number = number.quantize(Decimal(1).scaleb(-places), ROUND_DOWN, _BALANCES)
    return number if number else number.copy_abs()


def currency(value: object) -> str:
    if not (isinstance(value, str) and CURRENCY.fullmatch(value)):
        raise ValueError(NOT_A_CURRENCY)
    return value


def currency_or_unit(value: object) -> str:
    """Only a unit's code may have small letters. The caller must check that such a code is a unit's."""
    if not (isinstance(value, str) and CURRENCY_OR_UNIT.fullmatch(value)):
        raise ValueError(NOT_A_CURRENCY)
    return value


def flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("must be true or false")
    return value


def whole_number(least: int, most: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        digits = value.digits if isinstance(value, Number) else str(value) if type(value) is int else ""
        if not (_INTEGER.fullmatch(digits) and len(digits) < 20 and least <= int(digits) <= most):
            raise ValueError(f"must be a whole number from {least} to {most}")
        return int(digits)

    return read


def one_of(choices: Collection[Choice]) -> Callable[[object], Choice]:
    def read(value: object) -> Choice:
        for choice in choices:
            if choice == value and not isinstance(value, bool | float):  # Both can equal an integer.
                return choice
        raise ValueError(f"must be one of {', '.join(map(str, choices))}")

    return read


@overload
def plain(number: Decimal) -> str: ...
@overload
def plain(number: None) -> None: ...
def plain(number: Decimal | None) -> str | None:
    """An amount as it goes on the wire: every digit kept, and no exponent."""
    return None if number is None else format(number, "f")


def _nests_too_deep(document: object) -> bool:
    level = [document]
    for _ in range(MAX_NESTING):
        children = (
            node.values() if isinstance(node, dict) else node for node in level if isinstance(node, dict | list)
        )
        level = [child for group in children for child in group]
    return any(isinstance(node, dict | list) for node in level)
