"""Providers' games."""

from collections.abc import Iterator

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from aggregator.backoffice.lists.base import Chosen, Rows, choice, column
from aggregator.backoffice.models import Staff
from aggregator.backoffice.pages.base import ReadField, pairs
from aggregator.backoffice.setup.base import SWITCH, Editor
from aggregator.backoffice.setup.forms import Saved, SetupForm
from aggregator.backoffice.setup.parties import CODE_AND_NAME, provider_codes
from aggregator.provisioning import values
from aggregator.provisioning.problems import Problem
from aggregator.provisioning.slips import Codes
from settlement.models import LIVE
from wallet.models import Game, Provider


class GameForm(SetupForm):
    model, fixed = Game, ("code", "provider")

    code = ReadField(values.game_code, help_text="Operators launch it under this name, which never changes.")
    provider = forms.ChoiceField()
    name = ReadField(values.name, required=False)
    enabled = forms.BooleanField(required=False, initial=True)

    def prepare(self) -> None:
        self.fields["provider"].choices = pairs(provider_codes())  # type: ignore[attr-defined]
        self.initial["provider"] = self.row and self.row.provider.code

    def problems(self) -> Iterator[Problem]:
        return Codes(Game.objects.values_list("code", flat=True)).lookalikes(self.cleaned_data.get("code", ""))

    def save(self) -> Saved:
        data = self.cleaned_data
        game = self.row or Game(code=data["code"], provider=Provider.objects.get(code=data["provider"]))
        game.name, game.enabled = data["name"] or data["code"], data["enabled"]
        game.save(update_fields=["name", "enabled"] if self.row else None)
        return self.saved(game)


@admin.register(Game)
class Games(Editor):
    slug, title, noun, editor = "games", "Games", "game", GameForm
    list_display = [*CODE_AND_NAME, column("Provider", lambda game: game.provider.code), SWITCH]

    def get_queryset(self, request: HttpRequest) -> Rows:
        return super().get_queryset(request).exclude(provider__code=LIVE)

    def filters(self, staff: Staff) -> dict[str, forms.Field]:
        return {"provider": choice(provider_codes()), "text": forms.CharField(required=False, label="Code contains")}

    def narrow(self, rows: Rows, chosen: Chosen, staff: Staff) -> Rows:
        rows = rows.filter(provider__code=chosen["provider"]) if "provider" in chosen else rows
        return rows.filter(code__icontains=chosen.get("text", "")).prefetch_related("provider").order_by("code")
