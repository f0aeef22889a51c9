"""The parts of an operator's or provider's form that say what it offers where, and in which units."""

import re
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.urls import reverse
from django.utils.html import format_html

from aggregator.backoffice.setup.forms import ListField, RowSet, changed_fields, edited
from aggregator.backoffice.templatetags.backoffice import anchor
from aggregator.provisioning.problems import Path
from wallet.configuration import stored_units

# A longer list is changed under Games. It may have 50,000 codes, which is more than a form may send.
MOST_GAMES_TYPED = 100


class BlockedGamesField(ListField):
    """One to a line, since a game's code may have commas and spaces in it."""

    widget = forms.Textarea({"rows": 2, "spellcheck": "false"})
    joiner = "\n"

    def __init__(self) -> None:
        super().__init__(r"\s*[\r\n]\s*", required=False, help_text="Their codes, one to a line.")

    def show_for(self, owner: str, codes: list[str]) -> None:
        """`owner` is as in "lucky" or "lucky/uk"."""
        if len(codes) > MOST_GAMES_TYPED:
            address = f"{reverse('admin:wallet_game_changelist')}?{urlencode({'blocked_for': owner})}"
            self.disabled = True
            self.widget = forms.Textarea({"rows": 2, "placeholder": f"{len(codes):,} games"})
            self.help_text = format_html("Too many for this form. {}", anchor(address, "Change them under Games"))

    def prepare_value(self, value: Any) -> Any:
        return "" if self.disabled else super().prepare_value(value)

    def clean(self, value: Any) -> Any:
        return [] if self.disabled else super().clean(value)


class AmountsField(forms.CharField):
    """An amount for each of some currencies, as in "EUR 100, JPY 15000"."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(" ".join, value.items())) if isinstance(value, dict) else value

    def clean(self, value: Any) -> dict[str, str]:
        amounts: dict[str, str] = {}
        # A comma between digits stays in its amount, which is then refused: it could be either kind of mark.
        for part in filter(None, re.split(r"\s*(?:;|,(?![0-9]))\s*", super().clean(value))):
            if not (pair := re.fullmatch(r"([A-Za-z]\w*)[\s=:]+([0-9]+(?:\.[0-9]+)?)", part)):
                raise forms.ValidationError(f"“{part}” must be a currency and a plain amount, such as EUR 1500.50.")
            if (currency := pair[1].upper()) in amounts:
                raise forms.ValidationError(f"{currency} is given twice.")
            amounts[currency] = pair[2]
        return amounts

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return self.clean(data) != (initial or {})
        except forms.ValidationError:
            return True


class BrandForm(forms.Form):
    code = forms.CharField(required=False)
    name = forms.CharField(required=False)
    enabled = forms.BooleanField(required=False, initial=True)
    jurisdiction = forms.CharField(required=False, help_text="If empty: the operator's.")
    blocked_countries = ListField(required=False, help_text="Besides the operator's.")
    blocked_games = BlockedGamesField()
    max_bet = AmountsField(required=False, label="Largest bet", help_text="Such as EUR 5, GBP 2.")

    def __init__(self, *, operator: str, **options: Any) -> None:
        super().__init__(**options)
        if self.initial:
            self.fields["code"].disabled = True
            games: Any = self.fields["blocked_games"]
            games.show_for(f"{operator}/{self.initial['code']}", self.initial["blocked_games"])


class Brands(RowSet):
    hint = "A brand is disabled, never removed. Save to get another row."

    def document(self, rows: dict[Path, forms.BaseForm]) -> list[dict[str, Any]]:
        """It adds each row to `rows`, under its path."""
        brands: list[dict[str, Any]] = []
        for row in self:
            if row.initial or row.has_changed():
                rows["brands", len(brands)] = row
                brand = edited(row, row.fields) | ({"code": code} if (code := row.cleaned_data.get("code")) else {})
                brands.append(brand | ({"name": code or None} if brand.get("name") == "" else {}))
        return brands

    def changes(self) -> str:
        changed = {
            row.cleaned_data["code"]: changed_fields(row, is_new=not row.initial) for row in self if row.has_changed()
        }
        return "; ".join(f"brand {code} ({'; '.join(fields)})" for code, fields in changed.items())


class UnitForm(forms.Form):
    currency = forms.CharField(required=False, label="Currency, such as BTC")
    code = forms.CharField(required=False, label="Unit, such as mBTC")
    size = forms.CharField(required=False, label="Its size, such as 0.001")


def unit_rows(codes: dict[str, str]) -> list[dict[str, str]]:
    own = sorted((unit for unit in stored_units() if unit.code in codes.values()), key=lambda unit: unit.currency)
    return [{"currency": unit.currency, "code": unit.code, "size": f"{unit.size:f}"} for unit in own]
