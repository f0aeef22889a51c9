"""What finance does to invoices. Each may raise Refusal, and takes turns with the others until its commit."""

from datetime import date
from decimal import Decimal

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from msgspec.structs import replace

from aggregator.billing import arithmetic, drafts, pdf
from aggregator.billing.document import InvoiceDocument, as_json
from aggregator.billing.exchange import rounded
from aggregator.billing.models import Adjustment, Company, Invoice, InvoiceRate, Party, Payment, lock_billing, of_party
from aggregator.reconciliation.models import ClosedMonth
from aggregator.reconciliation.months import DAY
from wallet.errors import Code, Refusal

MOST_ADJUSTMENTS = 100  # on one invoice


def issuable(party: Party, month: date) -> InvoiceDocument:
    """The draft that `issue` would issue."""
    if not ClosedMonth.objects.filter(month=month).exists():
        raise _refusal(f"{month:%Y-%m} is not closed")
    _require_no_invoice(party, month)
    if later := _latest(party, month):
        raise _refusal(f"{party} has {later} for {later.month_id:%Y-%m}, and invoices are issued in month order")
    if earlier := drafts.first_unissued(party, before=month):
        raise _refusal(f"invoices are issued in month order, and {party} has none for {earlier:%Y-%m}")
    draft = drafts.draft(party, month)
    pdf.require_fonts(draft)
    return draft


@transaction.atomic
def issue(party: Party, month: date, fingerprint: str) -> Invoice:
    """`fingerprint` is that of the draft that was approved."""
    lock_billing()
    draft = issuable(party, month)
    if draft.fingerprint() != fingerprint:
        raise _refusal(f"the draft for {party} has changed since the preview")
    invoice = _store(party, month, replace(draft, due_on=timezone.now().date() + draft.terms.payment_days * DAY))
    used = {(each.currency, each.rate_day) for each in draft.rates}
    InvoiceRate.objects.bulk_create(InvoiceRate(currency=currency, day=day, invoice=invoice) for currency, day in used)
    return invoice


def creditable(number: int) -> InvoiceDocument:
    """The draft of the credit note that `credit` would issue."""
    if (invoice := Invoice.objects.standing().for_reading().filter(number=number).first()) is None:
        raise _refusal(f"number {number} is not a standing invoice")
    if later := _latest(invoice.party, invoice.month_id):
        raise _refusal(f"invoices are credited latest first, and {later} for {later.month_id:%Y-%m} stands")
    return replace(arithmetic.cancelling(invoice.document), company=Company.business())


@transaction.atomic
def credit(number: int, reason: str) -> Invoice:
    """The reason is printed."""
    lock_billing()
    draft, invoice = creditable(number), Invoice.objects.for_reading().get(number=number)
    return _store(invoice.party, invoice.month_id, replace(draft, reason=reason))


@transaction.atomic
def adjust(party: Party, month: date, amount: Decimal, reason: str) -> Adjustment:
    """A credit is negative."""
    lock_billing()
    _require_no_invoice(party, month)
    currency = drafts.required_contract(party, month).terms.currency
    if not amount or amount != rounded(amount, currency):
        raise Refusal(
            Code.INVALID_REQUEST, f"must not be zero, or have more digits than {currency} has", field="amount"
        )
    if Adjustment.objects.filter(month=month, **of_party(party)).count() >= MOST_ADJUSTMENTS:
        raise _refusal(f"an invoice can have at most {MOST_ADJUSTMENTS} adjustments")
    return Adjustment.objects.create(month=month, amount=amount, currency=currency, reason=reason, **of_party(party))


@transaction.atomic
def remove_adjustment(adjustment: Adjustment) -> None:
    lock_billing()
    _require_no_invoice(adjustment.party, adjustment.month)
    Adjustment.objects.filter(id=adjustment.id).delete()


@transaction.atomic
def record_payment(number: int, paid_on: date | None) -> None:
    """None takes back a payment that was recorded by mistake."""
    lock_billing()
    if paid_on is None:
        Payment.objects.filter(invoice=number).delete()
    elif paid_on > timezone.now().date() + DAY:  # It may be tomorrow where finance sits.
        raise Refusal(Code.INVALID_REQUEST, "must not be in the future", field="paid_on")
    elif Invoice.objects.filter(number=number, month__gt=paid_on).exists():
        raise Refusal(Code.INVALID_REQUEST, "must not be before the month that was invoiced", field="paid_on")
    else:
        Payment.objects.update_or_create(invoice_id=number, defaults={"paid_on": paid_on})


def _store(party: Party, month: date, draft: InvoiceDocument) -> Invoice:
    """A sequence would leave a gap after a commit that fails."""
    now, number = timezone.now(), (Invoice.objects.aggregate(last=Max("number"))["last"] or 0) + 1
    document = replace(draft, state="issued", number=number, issued_on=now.date(), notes=())
    return Invoice.objects.create(
        number=number,
        month_id=month,
        cancels_id=document.cancels,
        currency=document.currency,
        total=document.total,
        issued_at=now,
        stored_document=as_json(document),
        pdf=pdf.render(document),
        **of_party(party),
    )


def _latest(party: Party, after: date) -> Invoice | None:
    return Invoice.objects.standing().for_reading().filter(month__gt=after, **of_party(party)).order_by("month").last()


def _require_no_invoice(party: Party, month: date) -> None:
    if invoice := Invoice.objects.standing().for_reading().filter(month=month, **of_party(party)).first():
        raise _refusal(f"{party} has {invoice} for {month:%Y-%m} already")


def _refusal(cause: str) -> Refusal:
    return Refusal(Code.INVALID_REQUEST, cause)
