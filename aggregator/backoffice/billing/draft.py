"""One party's draft, and its adjustments."""

import re
from datetime import date
from decimal import Decimal

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from aggregator.backoffice.access import one_of, staff_of
from aggregator.backoffice.billing import files, overview, overview_jobs, steps
from aggregator.backoffice.billing.month_end import month_asked
from aggregator.backoffice.decisions import waiting
from aggregator.backoffice.decisions.invoices import party_of
from aggregator.backoffice.models import Right
from aggregator.backoffice.pages.base import ReadField, add_refusal, page, sentence
from aggregator.backoffice.templatetags.backoffice import page_of
from aggregator.backoffice.templatetags.billing import draft_page
from aggregator.billing import drafts
from aggregator.billing.models import Adjustment, Invoice, Party, of_party
from aggregator.reconciliation import scope
from wallet.errors import Refusal
from wallet.protocol import wire

# As the pages print an amount. With no point and only one comma, that comma could be a decimal mark.
_GROUPED = re.compile(r"[1-9]\d{0,2}((,\d{3})+\.\d+|(,\d{3}){2,})")


def _signed_amount(text: str) -> Decimal:
    is_negative = text[0] in "-\N{MINUS SIGN}"
    digits = text[1:] if is_negative else text.removeprefix("+")
    if "," in digits and not _GROUPED.fullmatch(digits):
        raise ValueError("a comma can be read in two ways, so write it as 1250 or 12.50")
    amount = wire.amount(digits.replace(",", ""))
    return amount.copy_negate() if is_negative else amount


class AdjustmentForm(forms.Form):
    amount = ReadField(_signed_amount, help_text="Such as 250.00, or -250.00 to lower the total.")
    reason = ReadField(lambda text: wire.text(text, 200), help_text="It is printed on the invoice.")


def show(request: HttpRequest) -> HttpResponseBase:
    staff, month = staff_of(request, Right.BILL), month_asked(request)
    try:
        party = party_of(key := request.GET.get("party", ""))
    except Refusal:
        raise Http404 from None
    role, here = overview.role_and_code(party)[0], draft_page(month, key)
    adjustments = Adjustment.objects.filter(month=month, **of_party(party)).order_by("id")
    form = AdjustmentForm(request.POST if "add" in request.POST else None)
    if contract := drafts.contract_for(party, month):
        form.fields["amount"].label = f"Amount in {contract.terms.currency}"
    try:
        if "remove" in request.POST:
            steps.remove_adjustment(staff, one_of(adjustments, request.POST["remove"]))
            return redirect(here)
        if form.is_valid():
            steps.adjust(staff, party, month, **form.cleaned_data)
            return redirect(here)
    except Refusal as refusal:
        if refusal.field:
            add_refusal(form, refusal)
        else:
            messages.error(request, sentence(refusal))
    if number := Invoice.objects.standing().filter(month=month, **of_party(party)).values_list("pk", flat=True).first():
        return redirect(page_of(number, "billing_invoice"))
    if (format := request.GET.get("format")) in ("pdf", "xlsx"):
        options = [f"--{role}={party.code}", f"--month={month:%Y-%m}"]
        return files.made(request, options, f"draft-{party.code}-{month:%Y-%m}.{format}", back=here)
    context = {"month": month, "key": key, "here": here, "form": form, "adjustments": adjustments, "contract": contract}
    context["proposal"] = waiting.invoicing(f"{month:%Y-%m}", [key]).first()
    return page(request, "draft", f"Draft for {party.code}, {month:%B %Y}", **context, **_drafted(party, month))


def _drafted(party: Party, month: date) -> dict[str, object]:
    is_operator = overview.role_and_code(party)[0] == "operator"
    if overview_jobs.totals_are_behind(month, [party.id] if is_operator else None):
        return {"totals_are_behind": True}
    with scope.snapshot():
        entry, document = overview.drafted(party, month)
    return {"entry": entry, "document": document, "missing_rates": entry.missing_rates.items()}
