"""The page that changes many games: it asks what to change, says how many that would touch, and then does it."""

import hashlib
from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse

from aggregator.backoffice import audit
from aggregator.backoffice.access import staff_of
from aggregator.backoffice.games import finding
from aggregator.backoffice.games.changes import CHANGES, Effect, Games
from aggregator.backoffice.games.form import COMMAS
from aggregator.backoffice.lists.base import choice
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import page, sentence
from aggregator.backoffice.setup.forms import ListField
from aggregator.provisioning import catalogue
from aggregator.provisioning.store import lock_setup
from wallet.errors import Refusal
from wallet.models import Game

ALL = "all"  # in place of ids: every game that matches the filters
SHOWN_GAMES = 10
MOST_GAMES_AUDITED = 200


class _Items(ListField):
    def __init__(self, read: Callable[[str], str], separator: str = r"[,;\s]+", **options: Any) -> None:
        super().__init__(separator, required=False, **options)
        self._read = read

    def clean(self, value: Any) -> list[str]:
        if len(words := super().clean(value)) > catalogue.MOST_ITEMS:
            raise forms.ValidationError(f"Give at most {catalogue.MOST_ITEMS}.")
        try:
            return list(dict.fromkeys(map(self._read, words)))
        except ValueError as error:
            raise forms.ValidationError(sentence(error)) from None


class ChangeForm(forms.Form):
    change = forms.ChoiceField(
        choices=[(name, change.label) for name, change in CHANGES.items()],
        widget=forms.Select({"x-model.fill": "change"}),
    )
    blocked_countries = _Items(catalogue.country, label="Countries", help_text="Such as US, FR, CA-ON.")
    jurisdictions = _Items(
        catalogue.jurisdiction, help_text="Such as MT, GB. A game with none of its own starts from its provider's."
    )
    tags = _Items(catalogue.tag, COMMAS, help_text="With commas.")
    new_category = choice(Game.Category.values, "Category", blank="Choose")

    def __init__(self, query: QueryDict, staff: Staff) -> None:
        """A list's menu names only the change, and leaves its value to be asked for."""
        change = CHANGES.get(query.get("change", ""))
        is_filled_in = change and (change.field is None or change.field in query)
        super().__init__(query if is_filled_in else None, initial={"change": query.get("change")})
        self.fields["casino"] = finding.casino_field(staff, "Operator or brand", "Choose")

    def clean(self) -> None:
        needed = CHANGES[self.cleaned_data["change"]].field
        for name in self.errors.keys() - {needed}:  # They are hidden, and play no part.
            del self.errors[name]
        if needed and not self.errors and not self.cleaned_data[needed]:
            self.add_error(needed, "This field is required.")

    def value_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each with the changes that need it."""
        users = ((field, [name for name, each in CHANGES.items() if each.field == field.name]) for field in self)
        return [(field, " ".join(names)) for field, names in users if names]

    def effect(self, games: Games) -> Effect:
        change = CHANGES[self.cleaned_data["change"]]
        return change.effect(games, self.cleaned_data[change.field]) if change.field else change.effect(games)


class _Selection:
    """Ticked games, or all that match the list's filters."""

    def __init__(self, games: Games, query: QueryDict, staff: Staff) -> None:
        filters = forms.Form(query)
        filters.fields.update(finding.filters(staff))
        self.ids = query.get("ids", "")
        if not filters.is_valid():  # Without that filter, the change would reach more games than were meant.
            raise BadRequest
        self.filters = QueryDict(mutable=True)
        self.filters.update({name: str(query[name]) for name, value in filters.cleaned_data.items() if value})
        if self.ids == ALL:
            self.games = finding.matching(games, filters.cleaned_data)
            terms = ", ".join(f"{filters[name].label.lower()}: {value}" for name, value in self.filters.items())
            self.words = f"all that match the filter ({terms})" if terms else "every game of every provider"
        else:
            try:
                self.games, self.words = games.filter(id__in=[*map(int, self.ids.split(","))]), "those ticked"
            except ValueError:
                raise BadRequest from None

    @property
    def list_address(self) -> str:
        return f"{reverse('admin:wallet_game_changelist')}?{self.filters.urlencode()}".removesuffix("?")


def change_many(request: HttpRequest, games: Games) -> HttpResponse:
    staff = staff_of(request, Right.CONFIGURE)
    chosen, form = _Selection(games, request.GET, staff), ChangeForm(request.GET, staff)
    shown: dict[str, Any] = {}
    if form.is_valid():
        try:
            with transaction.atomic():
                if request.POST:
                    lock_setup()
                effect = form.effect(chosen.games)
                codes = sorted(effect.games.values_list("code", flat=True))
                digest = hashlib.sha256("\n".join(codes).encode()).hexdigest()
                deed = effect.deed.format(f"{len(codes):,} game{pluralize(len(codes))}")
                if codes and request.POST.get("seen") == digest:
                    effect.carry_out()
                    audit.record(staff, "changed games", f"{deed}, of {chosen.words}: {_named(codes)}")
                    transaction.on_commit(lambda: messages.success(request, f"Done: {deed[0].lower()}{deed[1:]}."))
                    return redirect(chosen.list_address)
            if request.POST:  # The daily run may have found games that nobody has seen.
                form.add_error(None, "Nothing was changed, because the games are no longer those that you saw.")
            some = Game.objects.filter(code__in=codes[:SHOWN_GAMES])
            shown = {"deed": deed, "warnings": effect.warnings, "digest": digest, "some": some.order_by("code")}
            shown |= {"changed": len(codes), "more": max(len(codes) - SHOWN_GAMES, 0)}
        except Refusal as refusal:
            form.add_error(None, sentence(refusal))
    total = chosen.games.count()
    shown["unchanged"] = total - shown.get("changed", 0)
    return page(request, "change_games", "Change many games", form=form, chosen=chosen, total=total, **shown)


def _named(codes: list[str]) -> str:
    more = len(codes) - MOST_GAMES_AUDITED
    return ", ".join(codes[:MOST_GAMES_AUDITED]) + f" and {more:,} more" * (more > 0)
