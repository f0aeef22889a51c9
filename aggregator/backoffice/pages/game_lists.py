"""The page that loads a provider's games, from a file or from its own list. A job makes the preview, and applies it."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from aggregator.backoffice.access import one_of, staff_of, visible
from aggregator.backoffice.jobs import queue
from aggregator.backoffice.models import Job, Right, Staff
from aggregator.backoffice.pages.base import ReadField, page, pairs, sentence
from aggregator.backoffice.pages.job_forms import pairs_in, start, suffix_of, tried_before
from aggregator.backoffice.templatetags.backoffice import page_of
from aggregator.catalogue.lists import columns
from aggregator.catalogue.sync import with_lists
from aggregator.providers.game_lists import MAX_MIB, MOST_GAMES
from aggregator.reconciliation.statement import hints
from settlement.models import LIVE
from wallet import upgrades
from wallet.errors import Refusal
from wallet.models import Provider

_KIND = Job.Kind.IMPORT_GAMES
_LAYOUT_FIELDS = ("columns", "encoding", "sheet")  # named alike in the form and in Layout


class SyncForm(forms.Form):
    def __init__(self, providers: list[str], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.fields["provider"] = forms.ChoiceField(choices=[("", "Choose")] * (len(providers) != 1) + pairs(providers))
        self.order_fields(["provider"])

    def clean(self) -> None:
        if not upgrades.is_finished():  # An older worker would also take the job, and fail at it.
            self.add_error(None, sentence(f"a game list {upgrades.MUST_BE_FINISHED}"))


class UploadForm(SyncForm):
    file = forms.FileField(help_text=f"CSV, TSV, XLSX or JSON, up to {MAX_MIB} MiB and {MOST_GAMES:,} games.")
    retire_missing = forms.BooleanField(required=False, label="Retire the games that the list lacks")
    columns = ReadField(
        partial(pairs_in, read=columns.hint),
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="One to a line: id=Ref, blocked_countries=Not for, or ignore=Markets",
    )
    encoding = ReadField(hints.encoding, required=False, help_text="If it is not UTF-8: such as cp1252 or utf-16.")
    sheet = forms.CharField(required=False, help_text="Of a workbook that has games on several.")


def import_games(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request, Right.CONFIGURE)
    if "preview" in request.POST:
        return _apply(request, staff)
    failed, is_sync = tried_before(request, _KIND), "sync" in request.POST
    failed_upload = failed if failed and failed.options["name"] else None
    initial = failed.options["typed"] if failed else {"provider": request.GET.get("provider")}
    providers = visible(staff, Provider).exclude(code=LIVE).order_by("code")
    codes, listing = (list(some.values_list("code", flat=True)) for some in (providers, with_lists(providers)))
    sync = SyncForm(listing, request.POST if is_sync else None, initial=initial, auto_id="sync_%s")
    sent = (request.POST, request.FILES) if request.method == "POST" and not is_sync else ()
    form = UploadForm(codes, *sent, initial=initial)
    if failed_upload:
        form.fields["file"].required = False
        form.fields["file"].help_text = f"If empty: {failed_upload.options['name']}, as before."
    if (chosen := sync if is_sync else form).is_valid():
        upload = None if is_sync else form.cleaned_data["file"] or failed_upload
        options = _options(chosen, upload)
        if started := start(request, chosen, _KIND, _title("Preview", options), options, upload):
            return started
    hinted = [form[name] for name in _LAYOUT_FIELDS]
    context = {"fields": [field for field in form if field not in hinted], "hints": hinted, "failed": failed}
    return page(request, "upload_games", "Import games", form=form, sync=sync, has_lists=bool(listing), **context)


def _options(form: SyncForm, upload: Any) -> dict[str, Any]:
    data = form.cleaned_data
    file_name = upload.options["name"] if isinstance(upload, Job) else upload and upload.name
    return {
        "provider": data["provider"],
        "name": file_name,
        "suffix": suffix_of(file_name or ""),
        "retire_missing": data.get("retire_missing", True),
        "layout": {name: data[name] for name in _LAYOUT_FIELDS if data.get(name)},
        "typed": {name: form[name].data for name in form.fields if name != "file"},
        "previewed": None,
    }


def _apply(request: HttpRequest, staff: Staff) -> HttpResponse:
    previews = visible(staff, Job).filter(kind=_KIND, state=Job.State.DONE)
    job = one_of(previews.exclude(outcome__digest=None), request.POST["preview"])
    assert job.outcome is not None
    options = job.options | {"previewed": job.outcome["digest"]}
    try:
        job = queue.add(staff, _KIND, _title("Import", options), options, job)
    except Refusal as refusal:
        messages.error(request, sentence(refusal))
    return redirect(page_of(job.id, "backoffice_job"))


def _title(step: str, options: dict[str, Any]) -> str:
    return f"{step} of {options['provider']}'s games: {options['name'] or 'its own list'}"
