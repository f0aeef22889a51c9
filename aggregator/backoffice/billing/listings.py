"""Issued invoices, and contracts."""

from io import BytesIO
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Q
from django.db.models.fields.json import KT
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.html import format_html, format_html_join

from aggregator.backoffice.access import staff_of
from aggregator.backoffice.billing import files, steps
from aggregator.backoffice.decisions import waiting
from aggregator.backoffice.lists.base import Chosen, Listing, Rows, choice, column, operator_filter
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import DayField, add_refusal, page, sentence
from aggregator.backoffice.templatetags.backoffice import badge, link, money, page_of
from aggregator.billing import arithmetic, issuing
from aggregator.billing.models import Contract, Invoice
from aggregator.reconciliation import months, scope
from aggregator.reconciliation.models import ClosedMonth
from aggregator.server.downloads import download
from wallet.errors import Refusal
from wallet.models import Provider

_STATES = {
    "issued": Q(credit_note=None, payment=None),
    "paid": Q(credit_note=None, payment__isnull=False),
    "credited": Q(credit_note__isnull=False),
}


class PaymentForm(forms.Form):
    paid_on = DayField(scope.day)


def _party(row: Invoice | Contract) -> str:
    return format_html("{} <small>{}</small>", vars(row)["party_code"], row.role)


def _with_party_code(rows: Rows) -> Rows:
    named: Rows = rows.annotate(party_code=Coalesce("operator__code", "provider__code"))
    return named


def _party_filters(staff: Staff) -> dict[str, forms.Field]:
    codes = Provider.objects.order_by("code").values_list("code", flat=True)
    return operator_filter(staff) | ({"provider": choice(codes)} if staff.is_platform else {})


def _state(invoice: Invoice) -> str:
    return badge("credited" if hasattr(invoice, "credit_note") else "paid" if hasattr(invoice, "payment") else "issued")


def _file_name(invoice: Invoice, suffix: str) -> str:
    return f"{invoice}.{suffix}".replace(" ", "-")


@admin.register(Invoice)
class Invoices(Listing):
    slug, title, right = "invoices", "Invoices", Right.REPORT
    when_empty = "No invoice has been issued yet."
    list_display = [
        column("Number", lambda invoice: link(invoice, str(invoice).capitalize())),
        column("Month", lambda invoice: f"{invoice.month_id:%Y-%m}"),
        column("Party", _party),
        column("Total", lambda invoice: money(invoice.total, invoice.currency)),
        column("State", _state),
        column("Issued", lambda invoice: invoice.issued_on),
        column("Due", lambda invoice: invoice.due_on or ""),
    ]

    def get_queryset(self, request: HttpRequest) -> Rows:
        rows: Rows = super().get_queryset(request).for_reading()  # type: ignore[attr-defined]
        return rows

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return {
            "month": choice(map(str, ClosedMonth.objects.order_by("-month"))),
            **_party_filters(staff),
            "state": choice(_STATES),
        }

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(_STATES.get(chosen.get("state", ""), Q()))
        rows = rows.filter(month=months.month(chosen["month"])) if "month" in chosen else rows
        rows = rows.filter(provider__code=chosen["provider"]) if "provider" in chosen else rows
        dates = {name: KT(f"stored_document__{name}") for name in ("issued_on", "due_on")}
        rows = _with_party_code(rows).annotate(**dates)
        return rows.defer("stored_document").order_by("-number")

    def pages(self) -> dict[str, Any]:
        return {"change": self._show, "pdf": self._pdf, "workbook": self._workbook}

    def _show(self, request: HttpRequest, invoice: Invoice) -> HttpResponse:
        form = PaymentForm(request.POST if "pay" in request.POST else None, initial={"paid_on": timezone.localdate()})
        if request.method == "POST":
            staff = staff_of(request, Right.BILL)
            try:
                if form.is_valid() or "take_back" in request.POST:
                    steps.record_payment(staff, invoice, form.cleaned_data["paid_on"] if form.is_bound else None)
                    messages.success(request, f"The payment is {'recorded' if form.is_bound else 'taken back'}.")
                    return redirect(request.path)
            except Refusal as refusal:
                add_refusal(form, refusal)
        context: dict[str, Any] = {"invoice": invoice, "document": (document := invoice.document)}
        if staff_of(request).may(Right.BILL):
            key = f"{document.role}:{document.party_code}"
            context |= {"form": form, "proposal": waiting.invoicing(document.month, [key]).first()}
            try:
                issuing.creditable(invoice.number)
            except Refusal as refusal:
                context["why_not_creditable"] = sentence(refusal)
        return page(request, "invoice", str(invoice).capitalize(), **context)

    def _pdf(self, request: HttpRequest, invoice: Invoice) -> HttpResponseBase:
        return download(BytesIO(invoice.pdf), _file_name(invoice, "pdf"))

    def _workbook(self, request: HttpRequest, invoice: Invoice) -> HttpResponseBase:
        back = page_of(invoice.number, "billing_invoice")
        return files.made(request, [f"--number={invoice.number}"], _file_name(invoice, "xlsx"), back=back)


def _shares(contract: Contract) -> str:
    shares = contract.terms.shares
    lines = [arithmetic.describe(share) + (f" ({share.party})" if share.party else "") for share in shares[:10]]
    lines += [f"and {len(shares) - 10:,} more"] * (len(shares) > 10)
    return format_html('<span class="said">{}</span>', "\n".join(lines))


def _other_terms(contract: Contract) -> str:
    terms = contract.terms
    applies = {
        f"A minimum of {terms.minimum or 0:,f}": terms.minimum is not None,
        "Losses are carried": terms.carry_losses,
        "The last day's rates": terms.rate_day == "last",
        "Free rounds are not deducted": not terms.deduct_free_rounds,
        f"Tax of {terms.tax_percent or 0:f}%": terms.tax_percent is not None,
        f"Due in {terms.payment_days} days": True,
    }
    return format_html_join("", "<div>{}</div>", ([text] for text in applies if applies[text]))


@admin.register(Contract)
class Contracts(Listing):
    slug, title, right = "contracts", "Contracts", Right.BILL
    about = "These come from the provisioning file. A later contract of the same party takes over from its month."
    list_display = [
        column("Contract", lambda contract: contract.code),
        column("Party", _party),
        column("From", lambda contract: f"{contract.first_month:%Y-%m}"),
        column("To", lambda contract: f"{contract.last_month:%Y-%m}" if contract.last_month else ""),
        column("Currency", lambda contract: contract.terms.currency),
        column("Shares", _shares),
        column("Terms", _other_terms),
    ]

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return _party_filters(staff)

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(provider__code=chosen["provider"]) if "provider" in chosen else rows
        return _with_party_code(rows).order_by("party_code", "-first_month")
