"""One game's form."""

from django import forms

from aggregator.backoffice.lists.base import provider_codes
from aggregator.backoffice.pages.base import pairs
from aggregator.backoffice.setup.forms import ListField, Saved, SetupForm, countries_field, edited, examined
from aggregator.provisioning.catalogue import PLATFORMS, given
from aggregator.provisioning.problems import Path, Problem
from wallet.models import Game, Provider
from wallet.protocol import wire

COMMAS = r"\s*,\s*"


class GameForm(SetupForm):
    model, fixed = Game, ("code", "provider")
    groups = {
        "In a lobby": (
            *("studio", "category", "rtp", "volatility", "max_multiplier", "released_on"),
            *("tags", "languages", "thumbnail_url", "free_rounds"),
        ),
        "Markets": ("blocked_countries", "jurisdictions", "currencies", "platforms", "demo"),
    }

    code = forms.CharField(help_text="Operators launch it under this name, which never changes.")
    provider = forms.ChoiceField()
    provider_game_code = forms.CharField(
        required=False,
        label="The provider's id for it",
        help_text="Its launches and calls use this. If empty: the code.",
    )
    name = forms.CharField(required=False)
    enabled = forms.BooleanField(required=False, initial=True)

    studio = forms.CharField(required=False)
    category = forms.ChoiceField(choices=pairs(Game.Category.values), initial=Game.Category.OTHER.value)
    rtp = forms.CharField(required=False, label="RTP, in percent")
    volatility = forms.ChoiceField(required=False, choices=pairs(["", *Game.Volatility.values]))
    max_multiplier = forms.CharField(required=False, label="Largest win, in stakes")
    released_on = forms.CharField(required=False, widget=forms.TextInput({"type": "date"}))
    tags = ListField(COMMAS, required=False, help_text="With commas.")
    languages = ListField(required=False, help_text="Such as en, pt-BR. If empty: all.")
    thumbnail_url = forms.CharField(required=False, label="Thumbnail URL")
    free_rounds = forms.BooleanField(required=False, label="Has free rounds")

    blocked_countries = countries_field("Its provider's are blocked too.")
    jurisdictions = ListField(required=False, help_text="Where it is certified. If empty: its provider's.")
    currencies = ListField(required=False, help_text="Such as EUR, BTC. If empty: all.")
    platforms = forms.MultipleChoiceField(
        required=False, choices=pairs(PLATFORMS), widget=forms.CheckboxSelectMultiple, help_text="If none: all."
    )
    demo = forms.BooleanField(required=False, initial=True, label="Has a demo mode")

    def prepare(self) -> None:
        self.fields["provider"].choices = pairs(provider_codes())  # type: ignore[attr-defined]
        if game := self.row:
            self.initial = {
                **self.initial,
                "provider": game.provider.code,
                "rtp": wire.plain(game.rtp),
                "max_multiplier": wire.plain(game.max_multiplier),
                "released_on": game.released_on and game.released_on.isoformat(),
            }

    def problems(self) -> list[Problem]:
        """A plan has a game only inside its provider. That provider is not stored, so its problems do not count."""
        game = edited(self, self.fields.keys() - {"provider"})
        if code := self.cleaned_data.get("code"):
            game["code"] = code
        game |= {key: code for key in ("name", "provider_game_code") if game.get(key) == ""}
        plan, problems = examined("providers", {"code": self.cleaned_data.get("provider"), "games": [game]})
        self._spec = plan.providers[0].games[0]
        return [problem for problem in problems if problem.path[:1] == ("games",)]

    def field_at(self, path: Path) -> tuple[forms.BaseForm, str | None]:
        return super().field_at(path[2:])

    def save(self) -> Saved:
        code, columns = self._spec.code, given(self._spec)
        if self.row:
            Game.objects.filter(id=self.row.id).update(**columns)
        else:
            provider = Provider.objects.only("id").get(code=self.cleaned_data["provider"])
            Game.objects.create(provider=provider, **{"name": code} | columns)
        return self.saved(Game.objects.get(code=code))
