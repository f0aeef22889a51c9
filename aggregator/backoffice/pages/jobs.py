"""A job's page: its progress, and then what came of it."""

from decimal import Decimal
from tempfile import TemporaryFile
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect

from aggregator.backoffice.access import one_of, staff_of, visible
from aggregator.backoffice.jobs import files
from aggregator.backoffice.models import Job, Right
from aggregator.backoffice.pages.base import page
from aggregator.backoffice.pages.charts import Chart
from aggregator.backoffice.templatetags.backoffice import page_of
from aggregator.backoffice.templatetags.billing import month_end_page
from aggregator.server.downloads import download
from wallet.models import Grant


def show(request: HttpRequest, job: Job) -> HttpResponse:
    if job.kind == Job.Kind.MONTH_END:  # The page that started it shows it.
        id = job.options.get("proposal")
        return redirect(page_of(id, "backoffice_proposal") if id else month_end_page(job.options["month"]))
    if job.outcome is None:
        return page(request, "job", job.title, job=job)
    if job.kind == Job.Kind.CAMPAIGN:
        grants = Grant.objects.filter(operator=job.options["operator_id"], campaign=job.options["campaign"])
        grant = next(iter(grants.values_list("id", flat=True)[:1]), None)
        return page(request, job.kind, job.title, job=job, outcome=job.outcome, campaign_grant=grant)
    days = [day[5:] for day in job.outcome.get("days", ())]
    charts = [
        Chart(currency, days, list(map(Decimal, series["bets"])), list(map(Decimal, series["ggr"])))
        for currency, series in sorted(job.outcome.get("series", {}).items())
    ]
    has_jackpots = any(Decimal(row.get("jackpot_contributions", 0)) for row in job.outcome.get("summary", ()))
    return page(request, job.kind, job.title, job=job, outcome=job.outcome, charts=charts, has_jackpots=has_jackpots)


def job_file(request: HttpRequest, id: UUID, name: str) -> StreamingHttpResponse:
    job = one_of(visible(staff_of(request, Right.REPORT), Job), id)
    if job.outcome is None or name not in job.outcome["files"]:
        raise Http404
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    files.fetch(job, name, file)
    return download(file, name)
