"""The page: the sums, two charts, and a table in which each row leads to the next grouping."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from aggregator.backoffice.access import staff_of
from aggregator.backoffice.business import figures
from aggregator.backoffice.business.figures import Breakdown, Row
from aggregator.backoffice.business.form import NO_BRAND, BusinessForm
from aggregator.backoffice.models import Right
from aggregator.backoffice.pages.base import page, sentence
from aggregator.backoffice.pages.charts import Chart, RtpChart, day_label
from aggregator.billing.exchange import MissingRates, rounded
from aggregator.reconciliation import months

ROWS_A_PAGE = 100
CHARTED_ROWS = 10
_COLUMNS = {
    "turnover": "Turnover",
    "ggr": "GGR",
    "rounds": "Rounds",
    "actual_rtp": "Actual RTP",
    "stated_rtp": "Stated RTP",
    "difference": "Difference",
}


class Heading(NamedTuple):
    title: str
    address: str
    order: str  # as aria-sort has it, if the rows are sorted by this column


def show(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request, Right.REPORT)
    form = BusinessForm(staff, request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        selection, by = form.selection(), form.cleaned_data["by"]
        currency = form.cleaned_data["in"] or figures.usual_currency(staff, selection)
        tabs = {name: _address(form, by=name, sort="") for name in form.groupings}
        context |= {"by": by, "currency": currency, "tabs": tabs}
        try:
            found = figures.breakdown(staff, selection, by, currency)
            context |= _results(form, found, currency, request.GET.get("p"))
        except MissingRates as missing:
            alone = {code: _address(form, currency=code, **{"in": ""}) for code in sorted({currency, *missing.days})}
            context |= {"missing_rates": sentence(missing), "alone": alone, "may_add_rates": staff.may(Right.BILL)}
    return page(request, "business", "Business", **context)


def _results(form: BusinessForm, found: Breakdown, currency: str, page_number: str | None) -> dict[str, Any]:
    asked = form.cleaned_data
    by, sort = asked["by"], asked["sort"] or ("-name" if asked["by"] == "day" else "-turnover")
    rows = _sorted([row for row in found.rows if row.figures.rounds >= (asked["min_rounds"] or 0)], sort)
    shown = Paginator(rows, ROWS_A_PAGE).get_page(page_number)
    if by == "day":
        known = {row.code: row.figures for row in found.rows}
        days = list(months.days(asked["from"], asked["to"]))
        labels, charted = list(map(day_label, days)), [known.get(str(day), figures.NOTHING) for day in days]
    else:
        labels, charted = [_label(row, by) for row in shown[:CHARTED_ROWS]], [r.figures for r in shown[:CHARTED_ROWS]]
    turnover, ggr = ([rounded(getattr(each, name), currency) for each in charted] for name in ("turnover", "ggr"))
    rtps = [each.actual_rtp for each in charted], [each.stated_rtp for each in charted]
    return {
        "total": found.total,
        "complete_to": found.complete_to,
        "has_play": bool(found.rows),
        "hidden_rows": len(found.rows) - len(rows),
        "page": shown,
        "previous": shown.has_previous() and _address(form, p=shown.number - 1),
        "next": shown.has_next() and _address(form, p=shown.number + 1),
        "headings": [_heading(form, name, title, sort) for name, title in ({"name": by.title()} | _COLUMNS).items()],
        "rows": [(_label(row, by), _drill_down(form, row, currency), row) for row in shown],
        "money_chart": Chart(currency, labels, turnover, ggr, is_ranking=by != "day"),
        "rtp_chart": RtpChart(labels, *rtps, [each.rounds for each in charted], is_ranking=by != "day"),
        "charted_rows": len(labels) if by != "day" and len(labels) < len(rows) else None,
        "few_rounds": figures.FEW_ROUNDS,
    }


def _sorted(rows: list[Row], sort: str) -> list[Row]:
    """Rows that lack the figure come last, either way."""
    name, is_descending = sort.removeprefix("-"), sort.startswith("-")
    rows = sorted(rows, key=lambda row: (row.name.casefold(), row.owner, row.code))
    if name == "name":
        return rows[::-1] if is_descending else rows
    values = [(getattr(row.figures, name), row) for row in rows]
    known = sorted((pair for pair in values if pair[0] is not None), key=lambda pair: pair[0], reverse=is_descending)
    return [row for _, row in known] + [row for value, row in values if value is None]


def _label(row: Row, by: str) -> str:
    return f"{row.owner} / {row.name or 'no brand'}" if by == "brand" else row.name


def _heading(form: BusinessForm, name: str, title: str, sort: str) -> Heading:
    order = {name: "ascending", f"-{name}": "descending"}.get(sort, "")
    wants_ascending = order == "descending" if order else name == "name"
    return Heading(title, _address(form, sort=name if wants_ascending else f"-{name}"), order)


def _drill_down(form: BusinessForm, row: Row, currency: str) -> str:
    """To this row's play, by the next grouping that could tell it apart. After the game comes the day again."""
    by, place = form.cleaned_data["by"], form.groupings.index(form.cleaned_data["by"])
    narrowed = {
        "day": {"from": row.code, "to": row.code},
        "brand": {"operator": row.owner, "brand": row.code or NO_BRAND},
    }.get(by, {by: row.code})
    asked = form.cleaned_data | narrowed
    has_one_row = {"day": asked["from"] == asked["to"], "brand": "brand" not in form.fields, "provider": asked["game"]}
    later = form.groupings[place + 1 :] + form.groupings[:place]
    following = next((name for name in later if not (asked.get(name) or has_one_row.get(name))), None)
    return _address(form, **narrowed, by=following, sort="", min_rounds="", **{"in": currency}) if following else ""


def _address(form: BusinessForm, **changes: object) -> str:
    """Of this page, with what was asked for and these changes."""
    asked = form.cleaned_data | changes
    return "?" + urlencode({name: value for name, value in asked.items() if value and name in (*form.fields, "p")})
