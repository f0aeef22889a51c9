"""The forms that ask for a report, or for a statement to be matched."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from aggregator.backoffice.access import staff_of, visible
from aggregator.backoffice.asgi import MAX_UPLOAD_MIB
from aggregator.backoffice.jobs import report
from aggregator.backoffice.models import Job, Right, Staff
from aggregator.backoffice.pages.base import DayField, ReadField, page, pairs
from aggregator.backoffice.pages.job_forms import each_line, start, suffix_of, tried_before
from aggregator.reconciliation import scope
from aggregator.reconciliation.statement import hints, values
from aggregator.reconciliation.statement.layout import By
from aggregator.reconciliation.statement.signs import Signs
from wallet import upgrades
from wallet.models import Operator, Provider

MOST_DAYS = 366
_LAYOUT_FIELDS = ("sheet", "columns", "types", "statuses", "signs", "scale")  # named alike in the form and in Layout


class _PeriodForm(forms.Form):
    first = DayField(scope.day, label="First day")
    last = DayField(scope.day, label="Last day")
    tz = ReadField(
        scope.time_zone, required=False, label="Time zone", help_text="If empty: the operator's, or else UTC."
    )

    def __init__(self, staff: Staff, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.staff = staff
        self.operators = dict(visible(staff, Operator).order_by("code").values_list("code", "time_zone"))
        self.providers = list(visible(staff, Provider).order_by("code").values_list("code", flat=True))

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and not 0 <= (last - first).days < MOST_DAYS:
            self.add_error("last", f"Must not be before the first day, or make a period of over {MOST_DAYS} days.")

    def scope(self, operator: str | None, provider: str | None) -> dict[str, Any]:
        data = self.cleaned_data
        operator = self.staff.operator.code if self.staff.operator else operator
        return {
            "operator": operator or None,
            "provider": provider or None,
            "tz": data["tz"].key if data["tz"] else self.operators.get(operator or "", "UTC"),
            "own_cut": not data["tz"],  # Release 0.1.0 may run the job, and needs a `tz` either way.
            **{end: data[end] and data[end].isoformat() for end in ("first", "last")},
        }


class ReportForm(_PeriodForm):
    group_by = forms.ChoiceField(
        required=False,
        label="A row for each",
        choices=[("", "Operator and provider"), ("game", "Game"), ("brand", "Brand")],
    )
    currency = ReadField(
        values.currency, required=False, label="Also convert to", help_text="Such as EUR. Each day is at its own rate."
    )
    detail = forms.BooleanField(required=False, label="Also list every transaction, in the workbook and as CSV")

    def __init__(self, staff: Staff, *arguments: Any, **options: Any) -> None:
        super().__init__(staff, *arguments, **options)
        for role, codes in ("operator", self.operators), ("provider", self.providers):
            if staff.is_platform:
                self.fields[role] = forms.ChoiceField(choices=[("", "All"), *pairs(codes)], required=False)
        self.order_fields(["first", "last", "operator", "provider"])
        self.initial["group_by"] = report.grouping(self.initial)

    def clean_currency(self) -> str | None:
        currency: str | None = self.cleaned_data["currency"]
        if currency and not upgrades.is_finished():
            raise forms.ValidationError(f"This {upgrades.MUST_BE_FINISHED}.")
        return currency

    def contents(self) -> dict[str, Any]:
        """A process of release 0.1.0 may have drawn the form, or may run the job. It knows only `by_game`."""
        group_by = report.grouping(self.cleaned_data | {"by_game": "by_game" in self.data})
        chosen = {name: self.cleaned_data[name] for name in ("detail", "currency")}
        return {"group_by": group_by, "by_game": group_by == "game", **chosen}


class StatementForm(_PeriodForm):
    file = forms.FileField(help_text=f"CSV, TSV or XLSX, up to {MAX_UPLOAD_MIB} MiB.")
    by = forms.ChoiceField(
        label="A line for each",
        required=False,
        choices=[
            ("", "Transaction"),
            (By.ROUND.value, "Round, with its bet and win"),
            (By.TOTAL.value, "Total: of a day, game or party"),
        ],
    )
    decimal = forms.ChoiceField(
        label="Decimal mark", required=False, choices=[("", "As the amounts show"), (".", "Point"), (",", "Comma")]
    )
    encoding = ReadField(hints.encoding, required=False, help_text="If it is not UTF-8: such as cp1252 or utf-16.")
    sheet = forms.CharField(required=False, help_text="Of a workbook that has lines on several.")
    columns = ReadField(
        each_line(hints.column), required=False, widget=forms.Textarea({"rows": 2}), help_text="One to a line: id=Ref"
    )
    types = ReadField(
        each_line(hints.type_word),
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="One to a line: Spin=bet",
    )
    statuses = ReadField(
        each_line(hints.status_word),
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="One to a line: Void=failed, or Closed=applied",
    )
    signs = forms.ChoiceField(
        required=False,
        choices=[
            ("", "As most lines show"),
            (Signs.PLAYER.value, "The player's: bets are negative"),
            (Signs.HOUSE.value, "The house's: wins are negative"),
            (Signs.NONE.value, "None: every amount is positive"),
            (Signs.IGNORE.value, "Ignore them"),
        ],
    )
    scale = ReadField(hints.scale, required=False, help_text="What to divide amounts by: 100 for cents.")

    def __init__(self, staff: Staff, *arguments: Any, **options: Any) -> None:
        super().__init__(staff, *arguments, **options)
        parties = [f"operator {code}" for code in self.operators] + [f"provider {code}" for code in self.providers]
        self.fields["party"] = forms.ChoiceField(
            label="Whose statement",
            choices=[("", "Choose")] * (len(parties) > 1) + [(p, p.replace(" ", ": ")) for p in parties],
        )
        for end in ("first", "last"):
            self.fields[end].required = False
            self.fields[end].help_text = "If empty: as its lines show."
        self.order_fields(["party", "file", "by"])

    def start_from(self, options: dict[str, Any]) -> None:
        self.initial = options.get("typed", {})
        self.fields["file"].required = False
        self.fields["file"].help_text = f"If empty: {options['name']}, as before."


def ask_for_report(request: HttpRequest) -> HttpResponse:
    staff, today = staff_of(request, Right.REPORT), timezone.localdate()
    failed = tried_before(request, Job.Kind.REPORT)
    initial = failed.options if failed else {"first": today.replace(day=1), "last": today}
    form = ReportForm(staff, request.POST or None, initial=initial)
    if form.is_valid():
        data = form.cleaned_data
        options = form.scope(data.get("operator"), data.get("provider"))
        whose = " and ".join(filter(None, [options["operator"], options["provider"]])) or "all parties"
        title = f"Report on {whose}, {options['first']} to {options['last']}"
        if started := start(request, form, Job.Kind.REPORT, title, options | form.contents()):
            return started
    last_month = today.replace(day=1) - timedelta(days=1)
    periods = {
        "Today": (today, today),
        "Yesterday": (today - timedelta(days=1),) * 2,
        "This month": (today.replace(day=1), today),
        "Last month": (last_month.replace(day=1), last_month),
    }
    return page(request, "ask_for_report", "Report", form=form, periods=periods)


def upload_statement(request: HttpRequest) -> HttpResponse:
    form = StatementForm(staff_of(request, Right.REPORT), request.POST or None, request.FILES or None)
    if failed := tried_before(request, Job.Kind.STATEMENT):
        form.start_from(failed.options)
    if form.is_valid():
        data = form.cleaned_data
        upload: Any = data["file"] or failed
        file_name = upload.options["name"] if isinstance(upload, Job) else upload.name
        role, code = data["party"].split()
        layout = {"by": data["by"], "encoding": data["encoding"], "decimal_mark": data["decimal"]}
        layout |= {name: data[name] for name in _LAYOUT_FIELDS}
        options = form.scope(*((code, None) if role == "operator" else (None, code))) | {
            "name": file_name,
            "typed": {name: request.POST.get(name, "") for name in form.fields if name != "file"},
            "suffix": suffix_of(file_name),
            "layout": {name: value for name, value in layout.items() if value},
        }
        if started := start(request, form, Job.Kind.STATEMENT, f"Statement of {code}: {file_name}", options, upload):
            return started
    hinted = [form[name] for name in ("decimal", "encoding", *_LAYOUT_FIELDS)]
    context = {"fields": [field for field in form if field not in hinted], "hints": hinted, "failed": failed}
    return page(request, "upload_statement", "Match a statement", form=form, **context)
