"""What the reader asks to see. All of it is in the page's address, so a view can be bookmarked."""

from collections.abc import Callable, Iterable, Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from django import forms

from aggregator.backoffice import totals
from aggregator.backoffice.access import visible, visible_brands
from aggregator.backoffice.models import Staff
from aggregator.backoffice.pages.base import DayField, ReadField, pairs
from aggregator.backoffice.pages.reports import MOST_DAYS
from aggregator.billing.exchange import EURO
from aggregator.billing.models import Rate
from aggregator.reconciliation import scope
from wallet.models import Operator, Provider
from wallet.protocol import wire

USUAL_DAYS = 30
NO_BRAND = "(none)"
GROUPINGS = ("day", "operator", "brand", "provider", "game")  # in the order of drilling down
ORDERS = {
    "-turnover": "Most turnover",
    "turnover": "Least turnover",
    "-ggr": "Most GGR",
    "ggr": "Least GGR",
    "-rounds": "Most rounds",
    "rounds": "Fewest rounds",
    "-actual_rtp": "Highest actual RTP",
    "actual_rtp": "Lowest actual RTP",
    "-stated_rtp": "Highest stated RTP",
    "stated_rtp": "Lowest stated RTP",
    "-difference": "Most above stated",
    "difference": "Most below stated",
    "name": "Name or day, first to last",
    "-name": "Name or day, last to first",
}


class Selection(NamedTuple):
    """Which play. An empty filter lets everything through."""

    first: date
    last: date
    operator: str
    brand: str
    provider: str
    game: str  # a code, or else a part of a code or name
    currency: str  # that was played


class BusinessForm(forms.Form):
    def __init__(self, staff: Staff, asked: Mapping[str, Any]) -> None:
        today = totals.latest_day(staff)
        usual = {"from": str(today - timedelta(days=USUAL_DAYS - 1)), "to": str(today), "by": "day"}
        super().__init__(usual | {name: value for name, value in asked.items() if value})
        operators = dict(visible(staff, Operator).values_list("code", "currencies"))
        brands = {brand for own in visible_brands(staff).values() for brand in own}
        providers = staff.operator and staff.operator.providers
        played = {currency for own in operators.values() for currency in own}
        rated = Rate.objects.filter(day__gt=today - timedelta(days=USUAL_DAYS)).values_list("currency", flat=True)
        self.groupings = [name for name in GROUPINGS if name != "operator" or staff.is_platform]
        self.fields["from"] = DayField(scope.day, label="First day")
        self.fields["to"] = DayField(scope.day, label="Last day")
        if staff.is_platform:
            self._add_list("operator", "Operator", operators)
        if brands or "brand" in self.data:
            self._add_list("brand", "Brand", {*brands, NO_BRAND})
        self._add_list("provider", "Provider", providers or Provider.objects.values_list("code", flat=True))
        self.fields["game"] = forms.CharField(required=False, max_length=200)
        self._add_list("currency", "Played in", played, read=wire.currency)
        self._add_list("in", "Shown in", {EURO, *played, *rated.distinct()}, blank="Automatic", read=wire.currency)
        self.fields["by"] = forms.ChoiceField(choices=pairs(self.groupings), widget=forms.HiddenInput)
        self.fields["sort"] = forms.ChoiceField(choices=[("", "Usual order"), *ORDERS.items()], required=False)
        self.fields["min_rounds"] = forms.IntegerField(required=False, min_value=0, label="Rounds, at least")

    def clean(self) -> None:
        first, last = self.cleaned_data.get("from"), self.cleaned_data.get("to")
        if first and last and not 0 <= (last - first).days < MOST_DAYS:
            self.add_error("to", f"Must not be before the first day, or make a period of over {MOST_DAYS} days.")

    def selection(self) -> Selection:
        data = self.cleaned_data
        return Selection(data["from"], data["to"], *(data.get(name) or "" for name in Selection._fields[2:]))

    def _add_list(
        self, name: str, label: str, codes: Iterable[str], blank: str = "All", read: Callable[[str], str] = str
    ) -> None:
        """It takes a code that it does not offer, since old play may have one that the settings have lost."""
        offered = sorted({*codes, self.data.get(name, "")} - {""})
        widget = forms.Select(choices=[("", blank), *pairs(offered)])
        self.fields[name] = ReadField(read, required=False, label=label, widget=widget)
