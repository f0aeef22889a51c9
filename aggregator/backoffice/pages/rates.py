"""The exchange rates in force, and the two ways to add some. A job reads a file."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from aggregator.backoffice.access import one_of, staff_of, visible
from aggregator.backoffice.jobs import queue
from aggregator.backoffice.models import Job, Right, Staff
from aggregator.backoffice.pages.base import page, sentence
from aggregator.backoffice.pages.job_forms import start, suffix_of, tried_before
from aggregator.backoffice.pages.rate_forms import MOST_ROWS, FilterForm, TypedForm, UploadForm
from aggregator.backoffice.rates import store_and_record
from aggregator.backoffice.templatetags.backoffice import page_of
from aggregator.billing.models import Rate
from aggregator.billing.rates import storing
from aggregator.billing.rates.given import inverse
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet.errors import Refusal

PAGE_ROWS = 50

_KIND = Job.Kind.RATES


def show(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request, Right.BILL)
    if "confirm" in request.POST:
        return _confirm_file(request, staff)
    is_typed, is_upload = "save" in request.POST, "upload" in request.POST
    typed = TypedForm(request.POST if is_typed else request.GET, is_bound=is_typed)
    jumps = _store_typed(request, staff, typed) if typed.is_valid() else []
    if typed.is_valid():
        return redirect("admin:rates")
    failed = tried_before(request, _KIND)
    upload = UploadForm(*((request.POST, request.FILES) if is_upload else ()))
    if failed:
        upload.fields["file"].required = False
        upload.fields["file"].help_text = f"If empty: {failed.options['name']}, as before."
    if upload.is_valid() and (started := _start_job(request, upload, upload.cleaned_data["file"] or failed)):
        return started
    forms = {"typed": typed, "most_rows": MOST_ROWS, "jumps": jumps, "upload": upload, "failed": failed}
    return page(
        request, "exchange_rates", "Rates", **forms, **_in_force(staff, FilterForm(request.GET, auto_id="f_%s"))
    )


def _store_typed(request: HttpRequest, staff: Staff, form: TypedForm) -> list[tuple[str, bool]]:
    """If it stores nothing, the form says why. Returns each jump, and whether it has been confirmed."""
    with transaction.atomic():
        try:
            found = storing.compare(form.cleaned_data["rates"])
        except Unreadable as error:
            for line in str(error).splitlines():
                form.add_error(None, sentence(line))
            return []
        jumps = [(str(jump), str(jump) in request.POST.getlist("confirmed")) for jump in found.jumps]
        if not all(is_confirmed for _, is_confirmed in jumps):
            form.add_error(None, "Nothing was stored yet. A change of over a quarter needs confirming.")
            return jumps
        store_and_record(found, f"a form by {staff.username}", staff)
    messages.success(request, " ".join([f"{found.counts}.", *found.replaced_lines()]))
    if found.firsts:
        messages.warning(request, " ".join([*found.first_lines(), "If one is upside down, type it again."]))
    return jumps


def _start_job(request: HttpRequest, form: UploadForm, upload: Any) -> HttpResponse | None:
    name = upload.options["name"] if isinstance(upload, Job) else upload.name
    layout = {field: form.cleaned_data[field] for field in ("encoding", "sheet") if form.cleaned_data[field]}
    options = {"name": name, "suffix": suffix_of(name), "layout": layout, "confirmed": None}
    return start(request, form, _KIND, f"Rates from {name}", options, upload)


def _confirm_file(request: HttpRequest, staff: Staff) -> HttpResponse:
    done = visible(staff, Job).filter(kind=_KIND, state=Job.State.DONE)
    job = one_of(done.exclude(outcome__digest=None), request.POST["confirm"])
    assert job.outcome is not None
    try:
        job = queue.add(staff, _KIND, job.title, job.options | {"confirmed": job.outcome["digest"]}, job)
    except Refusal as refusal:
        messages.error(request, sentence(refusal))
    return redirect(page_of(job.id, "backoffice_job"))


def _in_force(staff: Staff, filters: FilterForm) -> dict[str, Any]:
    if not filters.is_valid():
        return {"filters": filters}
    chosen, number = filters.cleaned_data, filters.cleaned_data["page"] or 1
    lookups = {"currency": chosen["currency"], "day__gte": chosen["first"], "day__lte": chosen["last"]}
    later = Rate.objects.filter(currency=OuterRef("currency"), day=OuterRef("day"), id__gt=OuterRef("id"))
    rows = visible(staff, Rate).filter(~Exists(later), **{name: value for name, value in lookups.items() if value})
    shown = list(rows.order_by("-day", "currency")[(number - 1) * PAGE_ROWS : number * PAGE_ROWS + 1])
    return {
        "filters": filters,
        "is_filtered": any(lookups.values()),
        "rates": [(rate, inverse(rate.rate)) for rate in shown[:PAGE_ROWS]],
        "previous_page": number - 1,
        "next_page": number + 1 if len(shown) > PAGE_ROWS else None,
    }
