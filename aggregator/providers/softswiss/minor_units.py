"""Amounts, as whole numbers of a currency's minor unit. A wrong power of ten is never guessed."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any

import pycountry
from msgspec import Meta

from wallet.dialects.settings import Setting
from wallet.errors import Code, Refusal
from wallet.protocol import wire
from wallet.protocol.bodies import CurrencyOrUnit

DIGITS = Setting(
    "minor_unit_digits",
    dict[CurrencyOrUnit, Annotated[int, Meta(ge=0, le=wire.MAX_PLACES)]],
    "Digits of each currency's minor unit",
    help="By the code that the provider uses, such as BTC or mBTC. A national currency needs none: it has ISO's.",
)

# ISO 4217's own. Babel's are for display, and change between its releases.
_NOT_TWO = {
    0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
    3: "BHD IQD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}
# Most codes that begin with X are metals and the like, which have no minor unit.
_ISO = {currency.alpha_3: 2 for currency in pycountry.currencies if not currency.alpha_3.startswith("X")} | {"XCD": 2}
_ISO |= {code: digits for digits, codes in _NOT_TWO.items() for code in codes.split()}


def digits_of(settings: Mapping[str, Any], currency: str) -> int | None:
    """`currency` may be a unit's code, and a unit never takes its currency's digits."""
    digits: int | None = settings.get(DIGITS.key, {}).get(currency, _ISO.get(currency))
    return digits


def required_digits(settings: Mapping[str, Any], currency: str, *, is_owed: bool = False) -> int:
    """Money that is owed is sent again, until staff have set them."""
    if (digits := digits_of(settings, currency)) is None:
        code = Code.UNAVAILABLE if is_owed else Code.CURRENCY_MISMATCH
        raise Refusal(code, f"the provider has no {DIGITS.key} for {currency}", field="currency")
    return digits


def to_amount(count: int, digits: int) -> Decimal:
    try:
        return wire.amount(wire.plain(Decimal(count).scaleb(-digits)))
    except ValueError as error:
        raise Refusal(Code.INVALID_REQUEST, str(error), field="amount") from None


def to_count(amount: Decimal, digits: int) -> int:
    """Rounded down."""
    numerator, denominator = amount.as_integer_ratio()
    return int(numerator * 10**digits // denominator)
