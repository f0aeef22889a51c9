"""An invoice as its reader has it. An issued one is stored in this shape, so fields may be added and never changed."""

import hashlib
import json
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any, Literal

import msgspec
from msgspec import Struct

from aggregator.billing.exchange import UsedRate
from aggregator.billing.terms import Business, Terms

Role = Literal["operator", "provider"]


class LineKind(StrEnum):
    SHARE = "share"
    MINIMUM = "minimum"
    JACKPOT_CONTRIBUTIONS = "jackpot_contributions"
    JACKPOT_WINS = "jackpot_wins"
    PROMO_WINS = "promo_wins"
    ADJUSTMENT = "adjustment"


class InvoiceLine(Struct, frozen=True, kw_only=True):
    kind: LineKind
    provider: str | None = None  # on an operator's invoice, except for a minimum or an adjustment
    operator: str | None = None  # likewise, on a provider's
    description: str
    share: int | None = None  # its place in the contract's shares, from 0
    base: Decimal
    carried: Decimal  # the loss from earlier months, so zero or less. The fee is on base + carried.
    amount: Decimal
    carried_forward: Decimal  # the loss that is left for later months

    @property
    def counterparty(self) -> str | None:
        return self.provider or self.operator


class InvoicePeriod(Struct, frozen=True):
    """The month as it is cut for one operator."""

    operator: str
    tz: str
    start: datetime
    end: datetime  # the first moment that is not in it
    digest: str | None  # the report's, on the operator's own invoice of a closed month


class InvoiceDocument(Struct, frozen=True, kw_only=True):
    """An operator's total is what it owes. A provider's is what it is owed."""

    kind: Literal["invoice", "credit_note"] = "invoice"
    state: Literal["draft", "issued", "paid", "credited"] = "draft"
    number: int | None = None
    month: str
    operator: str | None = None
    provider: str | None = None
    issued_on: date | None = None
    due_on: date | None = None
    paid_on: date | None = None
    cancels: int | None = None  # the number of the invoice that a credit note undoes
    cancelled_by: int | None = None
    reason: str | None = None  # for a credit note
    company: Business | None  # the aggregator
    party: Business
    currency: str
    lines: tuple[InvoiceLine, ...]
    subtotal: Decimal  # the sum of the lines
    tax: Decimal
    total: Decimal
    rates: tuple[UsedRate, ...]
    periods: tuple[InvoicePeriod, ...]
    contract: str
    terms: Terms
    notes: tuple[str, ...] = ()  # on a draft: what to know before relying on it

    @property
    def role(self) -> Role:
        return "operator" if self.operator else "provider"

    @property
    def party_code(self) -> str:
        return self.operator or self.provider or ""

    def fingerprint(self) -> str:
        """Of all that a draft says, so that what is issued is what was approved."""
        return hashlib.sha256(msgspec.json.encode(as_json(self), order="sorted")).hexdigest()


def as_json(value: object) -> Any:
    """msgspec alone would write a zero of eight places as 0E-8."""
    return json.loads(json.dumps(msgspec.to_builtins(value, builtin_types=[Decimal]), default="{:f}".format))
