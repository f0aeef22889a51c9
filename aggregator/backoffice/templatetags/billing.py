"""The addresses of month end's pages, and how its days and totals are shown."""

from datetime import date
from itertools import groupby
from urllib.parse import urlencode

from django import template
from django.urls import reverse

from aggregator.backoffice.models import Right, Staff
from aggregator.billing import wording
from aggregator.billing.document import InvoiceDocument

register = template.Library()


@register.filter
def month_end_page(month: date | str) -> str:
    return f"{reverse('admin:month_end')}?month={str(month)[:7]}"


@register.filter
def draft_page(month: date | str, party_key: str) -> str:
    return f"{reverse('admin:draft')}?{urlencode({'month': str(month)[:7], 'party': party_key}, safe=':')}"


@register.filter
def may_bill(staff: Staff) -> bool:
    return staff.may(Right.BILL)


@register.filter
def day_ranges(days: list[date]) -> list[tuple[date, date]]:
    """The first and last of each run of days. They must be sorted."""
    runs = ([day for _, day in run] for _, run in groupby(enumerate(days), lambda pair: pair[1].toordinal() - pair[0]))
    return [(run[0], run[-1]) for run in runs]


@register.filter
def payer_and_payee(document: InvoiceDocument) -> tuple[str, str]:
    party, company = document.party.name, wording.company_name(document)
    return (party, company) if wording.party_pays(document) else (company, party)
