"""What has been issued. The triggers in `migrations/_guards.py` keep it, whoever writes."""

from typing import Self

import msgspec
from django.db import connection, models
from msgspec.structs import replace

from aggregator.billing.document import InvoiceDocument
from aggregator.billing.models.contracts import OfOneParty
from aggregator.reconciliation.models import ClosedMonth
from wallet.models.fields import AmountField


def lock_billing() -> None:
    """Until the commit, nobody else issues an invoice, or changes a rate or an adjustment. Readers do not wait."""
    with connection.cursor() as cursor:
        cursor.execute("LOCK TABLE billing_invoice IN SHARE ROW EXCLUSIVE MODE")


class InvoiceQuerySet(models.QuerySet["Invoice"]):
    def standing(self) -> Self:
        """Invoices that no credit note has cancelled."""
        return self.filter(cancels=None, credit_note=None)

    def for_reading(self) -> Self:
        """With all that `Invoice.document` needs, and without the PDF."""
        heavy = ("pdf", "credit_note__pdf", "credit_note__stored_document")
        return self.select_related("payment", "credit_note").defer(*heavy)


class Invoice(OfOneParty):
    """Or a credit note. Operators' and providers' are numbered in one series."""

    number = models.IntegerField(primary_key=True)
    month = models.ForeignKey(ClosedMonth, models.PROTECT, db_column="month", related_name="invoices")
    cancels = models.OneToOneField("self", models.PROTECT, null=True, related_name="credit_note")
    currency = models.TextField()
    total = AmountField()
    issued_at = models.DateTimeField()
    stored_document = models.JSONField()  # as it was issued
    pdf = models.BinaryField()

    objects = InvoiceQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{'credit note' if self.cancels_id else 'invoice'} {self.number}"

    @property
    def document(self) -> InvoiceDocument:
        """With what has become of it since."""
        document = msgspec.convert(self.stored_document, InvoiceDocument)
        if payment := getattr(self, "payment", None):
            document = replace(document, state="paid", paid_on=payment.paid_on)
        if credit_note := getattr(self, "credit_note", None):
            document = replace(document, state="credited", cancelled_by=credit_note.number)
        return document


class InvoiceRate(models.Model):
    """A day's rate that an invoice used. It cannot be replaced while that invoice stands."""

    pk = models.CompositePrimaryKey("currency", "day", "invoice")
    currency = models.TextField()
    day = models.DateField()
    invoice = models.ForeignKey(Invoice, models.PROTECT, db_index=False, related_name="+")


class Payment(models.Model):
    """Finance's note that an invoice was paid, or that a credit note was refunded."""

    invoice = models.OneToOneField(Invoice, models.PROTECT, primary_key=True, related_name="payment")
    paid_on = models.DateField()


class Adjustment(OfOneParty):
    """A line that finance adds to a draft. It outlasts a credit note, and is on the next draft of its month."""

    month = models.DateField()
    amount = AmountField()
    currency = models.TextField()  # the contract's, when it was added
    reason = models.TextField()
