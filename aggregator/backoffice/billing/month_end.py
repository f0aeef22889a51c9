"""Month end, as one page: what is missing, closing the month, the drafts, and issuing them."""

from datetime import date
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from aggregator.backoffice.access import staff_of
from aggregator.backoffice.billing import overview, overview_jobs, steps
from aggregator.backoffice.billing.overview import Overview
from aggregator.backoffice.decisions import waiting
from aggregator.backoffice.decisions.proposals import end_outdated
from aggregator.backoffice.models import Action, Job, Right
from aggregator.backoffice.pages import proposals
from aggregator.backoffice.pages.base import page, sentence
from aggregator.backoffice.templatetags.billing import month_end_page
from aggregator.billing import closing, drafts
from aggregator.billing.models import Company, Invoice
from aggregator.reconciliation import months
from aggregator.reconciliation.models import ClosedMonth
from wallet.errors import Refusal

SHOWN_MARGINS = 200


def show(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request, Right.BILL)
    if "month" not in request.GET:
        return redirect(month_end_page(_first_with_work()))
    month = month_asked(request)
    if request.method == "POST":
        return _act(request, month)
    why_not = closing.why_not_closable(month)
    if "close" in request.GET and not why_not:
        return page(request, "close_month", f"Close {month:%B %Y}", month=month)
    closed = ClosedMonth.objects.filter(month=month).first()
    job = None if closed else steps.closing_job(month)
    context = {"month": month, "closed": closed, "closing_job": job, "why_not_closable": why_not and sentence(why_not)}
    if job and job.state != Job.State.FAILED:
        context["job"] = job
    else:
        try:
            found = overview_jobs.current(staff, month)
            context |= {"job": found} if isinstance(found, Job) else _of_overview(found, month)
        except Refusal as refusal:
            context["why_no_overview"] = sentence(refusal)
    return page(request, "month_end", f"Month end: {month:%B %Y}", **context, **_neighbours(month))


def month_asked(request: HttpRequest) -> date:
    try:
        return months.month(request.GET.get("month", ""))
    except ValueError:
        raise BadRequest from None


def _act(request: HttpRequest, month: date) -> HttpResponse:
    staff, step = staff_of(request), request.POST.get("step")
    try:
        if step == "close":
            steps.close_month(staff, month)
        elif step == "check":
            overview_jobs.start(staff, month)
        elif parties := request.POST.getlist("ready" if step == "issue_all" else "chosen"):
            asked = {"action": Action.ISSUE, "month": f"{month:%Y-%m}", "parties": ",".join(parties)}
            return proposals.preview(request, asked)
        else:
            messages.error(request, "Tick the drafts that you want to issue.")
    except Refusal as refusal:
        messages.error(request, sentence(refusal))
    return redirect(month_end_page(month))


def _of_overview(found: Overview, month: date) -> dict[str, Any]:
    end_outdated(waiting.invoicing(f"{month:%Y-%m}"))
    proposed = list(waiting.invoicing(f"{month:%Y-%m}").defer("preview"))
    proposal_of = {key: proposal for proposal in proposed for key in proposal.arguments["parties"]}
    summaries = closing.summaries(month) if overview.is_closed(month) else []
    return {
        "overview": found,
        "is_from_a_job": not overview_jobs.is_small(month),
        "has_no_company": Company.business() is None,
        "missing_rates": found.missing_rates().items(),
        "without_share": [entry for entry in found.entries if entry.has_no_share],
        "unfinished": found.unfinished or [(own.operator, each) for own in summaries for each in own.unfinished],
        "summaries": summaries,
        "drafts": [(entry, proposal_of.get(entry.key)) for entry in found.entries],
        "ready": [entry for entry in found.entries if not entry.obstacle and entry.key not in proposal_of],
        "proposed": proposed,
        "issued_count": Invoice.objects.standing().filter(month=month).count(),
        "margins": found.margin.rows[:SHOWN_MARGINS] if found.margin else [],
    }


def _first_with_work() -> date:
    """The first closed month in which a party with a contract lacks its invoice, or else the next month to close."""
    for month in ClosedMonth.objects.order_by("month").values_list("month", flat=True):
        if Invoice.objects.standing().filter(month=month).count() < len(drafts.billed_parties(month)):
            return month
    return closing.next_to_close() or _this_month()


def _neighbours(month: date) -> dict[str, date | None]:
    first = ClosedMonth.objects.order_by("month").values_list("month", flat=True).first() or closing.next_to_close()
    return {
        "earlier": (month - months.DAY).replace(day=1) if first and month > first else None,
        "later": months.following(month) if month < _this_month() else None,
    }


def _this_month() -> date:
    return timezone.now().date().replace(day=1)
