"""The forms of the Rates page."""

from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict

from aggregator.backoffice.pages.base import DayField, ReadField, sentence
from aggregator.billing.rates import cells, reading
from aggregator.reconciliation import scope
from aggregator.reconciliation.statement import hints, values
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet import upgrades

FEWEST_ROWS, MOST_ROWS = 3, 50
COLUMNS = ("day", "currency", "rate")


class FilterForm(forms.Form):
    currency = ReadField(values.currency, required=False, widget=forms.TextInput({"class": "short"}))
    first = DayField(scope.day, required=False, label="From")
    last = DayField(scope.day, required=False, label="To")
    page = forms.IntegerField(required=False, min_value=1, max_value=10**6, widget=forms.HiddenInput)


class UploadForm(forms.Form):
    file = forms.FileField(help_text=f"CSV, TSV, XLSX or ZIP, up to {reading.MAX_MIB} MiB.")
    encoding = ReadField(hints.encoding, required=False, help_text="If it is not UTF-8: such as cp1252 or utf-16.")
    sheet = forms.CharField(required=False, help_text="Of a workbook that has rates on several.")

    def clean(self) -> None:
        if not upgrades.is_finished():  # An older worker would also take the job, and fail at it.
            self.add_error(None, sentence(f"a file of rates {upgrades.MUST_BE_FINISHED}"))


class TypedForm(forms.Form):
    """Each column's name comes once for each row, so that a link can fill in a currency and a day."""

    def __init__(self, sent: QueryDict, *, is_bound: bool) -> None:
        super().__init__(sent if is_bound else None)
        columns = (sent.getlist(name) if is_bound or name != "rate" else [] for name in COLUMNS)
        self.rows = [[text.strip() for text in row] for row in zip_longest(*columns, fillvalue="")]
        self.rows += [["", "", ""]] * (FEWEST_ROWS - len(self.rows))

    def clean(self) -> dict[str, Any]:
        if len(self.rows) > MOST_ROWS:
            raise forms.ValidationError(f"Type at most {MOST_ROWS} rates at once, or upload a file.")
        typed = [
            cells.Cells(number, day or None, currency or None, rate or None)
            for number, (day, currency, rate) in enumerate(self.rows, start=1)
            if currency or rate
        ]
        try:
            rates = cells.rates_in(typed, usual_mark=".")
        except Unreadable as error:
            raise forms.ValidationError([sentence(line) for line in str(error).splitlines()]) from None
        if not rates:
            raise forms.ValidationError("Type a day, a currency other than EUR, and its rate.")
        return {"rates": rates}
