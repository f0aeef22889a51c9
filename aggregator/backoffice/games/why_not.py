"""Why a game is not offered. The causes are the launch's own, from `wallet.rules.markets`."""

from typing import NamedTuple

from django import forms
from django.db.models.functions import Collate
from django.http import HttpRequest, HttpResponse, QueryDict

from aggregator.backoffice.access import staff_of, visible
from aggregator.backoffice.games import finding
from aggregator.backoffice.games.finding import Casino
from aggregator.backoffice.lists.base import choice
from aggregator.backoffice.middleware import allow_thumbnails
from aggregator.backoffice.models import Right, Staff
from aggregator.backoffice.pages.base import ReadField, page
from aggregator.backoffice.templatetags.backoffice import page_of
from aggregator.provisioning import catalogue
from settlement.models import LIVE
from wallet.configuration import configuration
from wallet.models import Game
from wallet.protocol import wire
from wallet.rules import markets
from wallet.rules.config import OperatorConfig

SHOWN_GAMES = 10
_WHY_DISABLED: dict[str | None, str] = {
    Game.DisabledAs.NEW: ": it is new, and awaits review",
    Game.DisabledAs.RETIRED: ": its provider no longer lists it",
}


class Place(NamedTuple):
    """Where a cause is set."""

    words: str
    address: str | None  # for those who may change it


class Cause(NamedTuple):
    text: str
    code: str
    places: list[Place]


class QuestionForm(forms.Form):
    game = forms.CharField(max_length=wire.MAX_ID_LENGTH, help_text="Its code, or a part of its name.")
    country = ReadField(catalogue.country, required=False, help_text="The player's, such as DE or US-NJ.")
    currency = ReadField(lambda text: wire.currency(text.upper()), required=False, help_text="If empty: any.")
    platform = choice(catalogue.PLATFORMS, blank="Any")
    mode = forms.ChoiceField(required=False, choices=[("real", "Real money"), ("demo", "Demo")])

    def __init__(self, query: QueryDict, staff: Staff) -> None:
        """A game's page names only the game."""
        super().__init__(query if "casino" in query else None, initial={"game": query.get("game")})
        blank = "Choose" if staff.is_platform else None
        self.fields["casino"] = finding.casino_field(staff, "Operator or brand", blank, required=True)
        self.order_fields(["game", "casino"])

    def audience(self) -> markets.Audience:
        asked = self.cleaned_data
        return markets.Audience(
            brand=asked["casino"].brand,
            country=asked["country"],
            currency=asked["currency"],
            platform=asked["platform"] or None,
            is_demo=asked["mode"] == "demo",
            needs_country=True,
        )


def explain(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request)
    form = QuestionForm(request.GET, staff)
    answer: dict[str, object] = {}
    if form.is_valid():
        games = _meant(staff, form.cleaned_data["game"])
        if len(games) == 1:
            answer = {
                "game": games[0],
                "causes": _causes(staff, games[0], form.cleaned_data["casino"], form.audience()),
            }
        elif games:
            answer = {"candidates": games[:SHOWN_GAMES], "has_more": len(games) > SHOWN_GAMES}
        else:  # The same words whether there is none, or it is of a provider that this operator lacks.
            form.add_error("game", f"No game {'' if staff.is_platform else 'of your providers '}has that code or name.")
    return allow_thumbnails(page(request, "why_not_offered", "Why is this game not offered?", form=form, **answer))


def _meant(staff: Staff, text: str) -> list[Game]:
    games = visible(staff, Game).order_by(Collate("code", "C"))
    return list(games.filter(code=text) or games.filter(finding.named_like(text))[: SHOWN_GAMES + 1])


def _causes(staff: Staff, game: Game, casino: Casino, audience: markets.Audience) -> list[Cause]:
    config = configuration.reload()
    operator, provider = config.operators_by_code[casino.operator], config.providers[game.provider_id].code
    causes = []
    for objection in markets.objections(config, operator, config.games[game.id], audience):
        text = objection.cause
        if objection.settings == ("game.enabled",):
            text += _WHY_DISABLED.get(game.disabled_as, "")
        elif objection.field == "country" and audience.country is None:
            text = f"the launch names no country. It {text}"
        places = (_place(setting, game, provider, operator, casino.brand) for setting in objection.settings)
        shown = [place if staff.may(Right.CONFIGURE) else place._replace(address=None) for place in places if place]
        # A sentence that begins with a game's code keeps that code as it is written.
        causes.append(Cause(text if text.startswith(game.code) else text[0].upper() + text[1:], objection.code, shown))
    return causes


def _place(setting: str, game: Game, provider: str, operator: OperatorConfig, brand: str | None) -> Place | None:
    owner, key = setting.split(".")
    address, field = page_of(operator.id, "wallet_operator"), f"id_{key}"
    if owner == "operator":
        whose, field = f"operator {operator.code}", "id_has_all_providers" if key == "providers" else field
    elif owner == "brand":
        whose, field = f"brand {brand}", f"id_brands-{[*operator.brands].index(str(brand))}-{key}"
    elif provider == LIVE:
        if owner == "provider":  # It has no settings.
            return None
        whose, address = "the table", page_of(game.id, "settlement_table")
    elif owner == "provider":
        whose, address = f"provider {provider}", page_of(game.provider_id, "wallet_provider")
    else:
        whose, address = "the game", page_of(game.id, "wallet_game")
    return Place(f"“{key.replace('_', ' ').capitalize()}” of {whose}", f"{address}#{field}")
