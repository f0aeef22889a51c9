"""The arithmetic of a wager: its currency's minor unit, its debit and its return."""

from collections.abc import Iterable, Mapping
from decimal import ROUND_DOWN, Context, Decimal
from functools import lru_cache

from babel.numbers import get_currency_precision, is_currency

from wallet.protocol import wire

# With stakes and figures below these, no bet can return more than the ledger can hold.
MAX_STAKE = Decimal(10**10)
MAX_FIGURE = Decimal(1000)
MAX_MULTIPLIER = Decimal(10)

COMMON_CRYPTOCURRENCIES = {"BCH", "BNB", "BTC", "DOGE", "ETH", "LTC", "SOL", "TRX", "USDC", "USDT", "XRP"}

# Wider than any product of an amount and figures, where the default of 28 digits would round some.
_EXACT = Context(prec=60)


@lru_cache(maxsize=1024)
def usual_places(currency: str) -> int:
    """A code that is not in ISO 4217, such as BTC, has as many as the ledger."""
    return get_currency_precision(currency) if is_currency(currency) else wire.MAX_PLACES


def in_currency(amount: Decimal, currency: str | None) -> Decimal:
    """The same amount, with its currency's usual digits after the point, or more if it needs them."""
    whole, _, fraction = f"{amount:f}".partition(".")
    fraction = fraction.rstrip("0").ljust(usual_places(currency) if currency else 0, "0")
    return Decimal(f"{whole if amount else 0}.{fraction}")


def times(stake: Decimal, factor: Decimal, places: int) -> Decimal:
    """The exact product, rounded down to the minor unit."""
    return _EXACT.multiply(stake, factor).quantize(Decimal(1).scaleb(-places), ROUND_DOWN, _EXACT)


def returns(wagers: Iterable[tuple[str, Decimal]], factors: Mapping[str, Decimal], places: int) -> list[Decimal]:
    """What each wager of a bet returns. Each is rounded by itself."""
    return [times(stake, factors[zone], places) for zone, stake in wagers]


def fits(number: Decimal, places: int) -> bool:
    return number == times(number, Decimal(1), places)
