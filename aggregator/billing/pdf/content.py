"""All that is printed, as plain text. The template computes nothing, and takes none of this for markup."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import Any

from django.utils import timezone

from aggregator.billing import wording
from aggregator.billing.document import InvoiceDocument, InvoiceLine, LineKind
from aggregator.billing.terms import Business


def content(document: InvoiceDocument) -> dict[str, Any]:
    company = document.company or Business(wording.company_name(document))
    seller, buyer = (company, document.party) if document.operator else (document.party, company)
    payer, payee = (document.party, company) if wording.party_pays(document) else (company, document.party)
    day = document.issued_on or timezone.now().date()
    return {
        "title": wording.title(document),
        "date": {"year": day.year, "month": day.month, "day": day.day},
        "is_draft": document.number is None,
        "notes": document.notes,
        "purpose": _purpose(document),
        "parties": [_business("Supplier", seller), _business("Customer", buyer)],
        "facts": wording.facts(document),
        "columns": [wording.counterparty_role(document).capitalize(), "Description", "Base", "Carried loss", "Amount"],
        "lines": [_line(line) for line in document.lines],
        "sums": [(label, _amount(amount)) for label, amount in wording.sums(document)],
        "tax_note": document.terms.tax_note,
        "payment": _payment(document, payer, payee),
        "periods": wording.periods(document),
        "basis": wording.basis(document),
        "rates": _rates(document),
    }


def _purpose(document: InvoiceDocument) -> str:
    if document.cancels:
        return f"This cancels invoice {document.cancels} in full, and reverses each of its figures."
    if document.provider:
        return "Self-billing: the customer issues this statement of what the supplier is owed."
    return ""


def _business(label: str, business: Business) -> dict[str, Any]:
    tax_id = f"Tax ID: {business.tax_id}" if business.tax_id else ""
    return {"label": label, "name": business.name, "address": business.address, "tax_id": tax_id}


def _line(line: InvoiceLine) -> dict[str, Any]:
    base = _amount(line.base) if line.counterparty else ""
    return {
        "party": line.counterparty or "",
        "description": line.description,
        "remark": "Adjustment"
        if line.kind is LineKind.ADJUSTMENT
        else f"Loss carried forward: {_amount(line.carried_forward)}" * bool(line.carried_forward),
        "figures": [base, _amount(line.carried) if line.carried else "", _amount(line.amount)],
    }


def _payment(document: InvoiceDocument, payer: Business, payee: Business) -> list[tuple[str, str]]:
    if not document.total:
        return [("To pay", "Nothing")]
    amount = f"{_amount(document.total.copy_abs())} {document.currency}"
    if document.cancels:
        first = {"To refund": f"{amount}, if invoice {document.cancels} was paid"}
    else:
        due = f"by {document.due_on}" if document.due_on else f"within {document.terms.payment_days} days of issue"
        first = {"To pay": f"{amount}, {due}"}
    rest = {"From": payer.name, "To": payee.name, "Details": payee.payment_details}
    reference = {"Reference": wording.title(document) if document.number else ""}
    return [(label, text) for label, text in (first | rest | reference).items() if text]


def _rates(document: InvoiceDocument) -> list[tuple[str, list[tuple[str, str]]]]:
    """Each once, under the day that it was set for."""
    rates: dict[str, dict[date, Decimal]] = defaultdict(dict)
    for used in document.rates:
        rates[used.currency][used.rate_day] = used.rate
    return [
        (currency, [(f"{day.day} {day:%b}", f"{rate:f}") for day, rate in sorted(by_day.items())])
        for currency, by_day in sorted(rates.items())
    ]


def _amount(amount: Decimal) -> str:
    return f"{amount:,f}"
