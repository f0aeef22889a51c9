"""Currency units, such as mBTC. Partners may count in them, and the ledger never does."""

from decimal import ROUND_DOWN, Context, Decimal

from msgspec import Struct

from wallet.protocol import wire

# Wide enough that nothing here is ever rounded by accident.
_EXACT = Context(prec=4 * wire.MAX_BALANCE_DIGITS)


class Unit(Struct, frozen=True):
    code: str
    currency: str
    exponent: int  # One of it is ten to this power of the currency.

    @property
    def size(self) -> Decimal:
        return self.to_currency(Decimal(1))

    def to_currency(self, count: Decimal) -> Decimal:
        return _trimmed(count.scaleb(self.exponent, _EXACT))

    def from_currency(self, amount: Decimal) -> Decimal:
        return _trimmed(amount.scaleb(-self.exponent, _EXACT))

    def balance_in_currency(self, count: Decimal | None) -> Decimal | None:
        """None if it is too large to keep. That must not stop the outcome that came with it from being recorded."""
        if count is None or (balance := self.to_currency(count)).adjusted() >= wire.MAX_BALANCE_DIGITS:
            return None
        return rounded(balance, wire.MAX_BALANCE_DIGITS, ROUND_DOWN)


def rounded(amount: Decimal, places: int, direction: str) -> Decimal:
    return _trimmed(amount.quantize(Decimal(1).scaleb(-places), direction, _EXACT))


def _trimmed(number: Decimal) -> Decimal:
    """With no exponent and no zeros after its last digit, so that it is written alike before and after it is stored."""
    return Decimal(f"{number.normalize(_EXACT):f}")
