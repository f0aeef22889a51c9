"""The form for a campaign. One job reads its list for staff to confirm, and a second grants it."""

from io import BytesIO
from typing import Any

import msgspec
from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from aggregator.backoffice import audit
from aggregator.backoffice.access import one_of, staff_of, visible
from aggregator.backoffice.jobs import campaign, queue
from aggregator.backoffice.models import Job, Right, Staff
from aggregator.backoffice.pages.base import ReadField, page, pairs, sentence
from aggregator.backoffice.pages.job_forms import start, suffix_of
from aggregator.backoffice.promotions import terms
from aggregator.backoffice.templatetags.backoffice import page_of
from aggregator.promotions.granting import FreeRounds
from aggregator.promotions.player_lists import EVERY_CELL, MAX_MIB, MOST_PLAYERS
from aggregator.reconciliation.statement import hints
from wallet.errors import Refusal
from wallet.models import Operator

_KIND = Job.Kind.CAMPAIGN
_LIST_FIELDS = ("players", "file")
_LAYOUT_FIELDS = ("column", "encoding", "sheet")  # named alike in the form and in Layout


class CampaignForm(terms.TermsForm):
    players = forms.CharField(
        required=False, widget=forms.Textarea({"rows": 5}), help_text="One to a line, or on one line with commas."
    )
    file = forms.FileField(
        required=False, label="Or a file", help_text=f"CSV or XLSX, up to {MAX_MIB} MiB and {MOST_PLAYERS:,} players."
    )
    column = forms.CharField(
        required=False, max_length=100, help_text=f"The players' column, by its heading or number, or “{EVERY_CELL}”."
    )
    encoding = ReadField(hints.encoding, required=False, help_text="If it is not UTF-8: such as cp1252 or utf-16.")
    sheet = forms.CharField(required=False, help_text="Of a workbook that has several.")

    def __init__(self, staff: Staff, earlier: Job | None, *sent: Any) -> None:
        super().__init__(*sent)
        self.earlier = earlier
        self.operators = dict(visible(staff, Operator).order_by("code").values_list("code", "id"))
        choices = [("", "Choose")] * (len(self.operators) != 1) + pairs(self.operators)
        self.fields["operator"] = forms.ChoiceField(choices=choices)
        self.fields["campaign"].required = True
        self.order_fields(["operator"])
        if earlier:
            self.initial = earlier.options["typed"]
            self.fields["file"].help_text = f"If both are empty: {earlier.options['name']}, as before."

    def clean(self) -> None:
        given = [name for name in _LIST_FIELDS if self.cleaned_data.get(name) or name in self.errors]
        if len(given) > 1 or not (given or self.earlier):
            self.add_error("players", "Either paste the players or choose a file.")

    def listed(self) -> tuple[Any, str, str]:
        """The list as `queue.add` takes it, its name, and its suffix."""
        if file := self.cleaned_data["file"]:
            return file, file.name, suffix_of(file.name)
        if self.earlier and not self.cleaned_data["players"]:
            return self.earlier, self.earlier.options["name"], self.earlier.options["suffix"]
        self.cleaned_data["encoding"] = None
        return BytesIO(self.cleaned_data["players"].encode()), "the pasted list", ""


def new_campaign(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request, Right.GRANT)
    jobs = visible(staff, Job).filter(kind=_KIND)
    checked = jobs.filter(options__step=campaign.CHECK, state=Job.State.DONE)
    if "checked" in request.POST:
        return _confirm(request, staff, one_of(checked, request.POST["checked"]))
    earlier = one_of(checked | jobs.filter(state=Job.State.FAILED), id) if (id := request.GET.get("again")) else None
    if earlier and earlier.options["step"] == campaign.CANCEL:
        return redirect(page_of(earlier.options["grant"], "backoffice_campaign"))
    form = CampaignForm(staff, earlier, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid() and (started := _start_check(request, form)):
        return started
    return page(
        request,
        "new_campaign",
        "New campaign",
        form=form,
        failed=earlier if earlier and earlier.state == Job.State.FAILED else None,
        terms=[field for field in form if field.name not in (*_LIST_FIELDS, *_LAYOUT_FIELDS)],
        hints=[form[name] for name in _LAYOUT_FIELDS],
    )


def _start_check(request: HttpRequest, form: CampaignForm) -> HttpResponse | None:
    data = form.cleaned_data
    operator, operator_id = data["operator"], form.operators[data["operator"]]
    if (asked := form.terms(operator_id, grant_id="each", player="each")) is None:
        return None
    upload, name, suffix = form.listed()
    options = {
        "step": campaign.CHECK,
        "operator": operator,
        "operator_id": operator_id,
        "campaign": asked.campaign,
        "terms": msgspec.to_builtins(asked),
        "name": name,
        "suffix": suffix,
        "layout": {field: data[field] for field in _LAYOUT_FIELDS if data[field]},
        "typed": {field: form[field].data for field in form.fields if field not in _LIST_FIELDS},
    }
    return start(request, form, _KIND, f"Preview of campaign {asked.campaign}, of {operator}", options, upload)


def _confirm(request: HttpRequest, staff: Staff, job: Job) -> HttpResponse:
    assert job.outcome is not None
    options, asked = job.options, msgspec.convert(job.options["terms"], FreeRounds)
    gift = f"{asked.count:,} free rounds of {asked.stake:f} {asked.currency} on {', '.join(asked.games)}"
    text = f"{asked.campaign}: {gift}, for each of {job.outcome['players']:,} players"
    try:
        terms.check(options["operator_id"], asked)
        with transaction.atomic():
            title = f"Campaign {asked.campaign}, of {options['operator']}"
            job = queue.add(staff, _KIND, title, options | {"step": campaign.GRANT}, job)
            audit.record(staff, "began a campaign", text, operator_id=options["operator_id"])
    except Refusal as refusal:
        messages.error(request, f"Nothing was granted. {sentence(refusal)}")
    return redirect(page_of(job.id, "backoffice_job"))
