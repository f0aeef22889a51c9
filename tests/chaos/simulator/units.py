"""The partners' own idea of each unit. They work out their books by this, and ask Croupier nothing."""

from decimal import Decimal

CURRENCY = "EUR"
SIZES = {CURRENCY: Decimal(1), "mEUR": Decimal("0.001"), "kEUR": Decimal(1000)}
LEDGER_STEP = Decimal("0.00000001")
COARSEST_STEP = Decimal("0.01")  # of a balance: a hub88 wallet that counts in thousands


def in_currency(amount, code):
    return Decimal(amount) * SIZES[code]


def in_unit(amount, code):
    return Decimal(f"{(Decimal(amount) / SIZES[code]).normalize():f}")


def as_provisioned(code):
    return {} if code == CURRENCY else {CURRENCY: {"code": code, "size": str(SIZES[code])}}
