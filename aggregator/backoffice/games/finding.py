"""Which games a page is about. The list and a change to many go by the same filters."""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

from django import forms
from django.db.models import F, Func, OuterRef, Q, QuerySet, Subquery
from django.db.models.expressions import RawSQL

from aggregator.backoffice import work
from aggregator.backoffice.access import visible_brands
from aggregator.backoffice.lists.base import Chosen, choice, provider_codes
from aggregator.backoffice.models import Staff
from aggregator.backoffice.pages.base import ReadField
from aggregator.backoffice.templatetags.backoffice import operator_and_brand
from aggregator.catalogue.names import containing
from aggregator.provisioning import catalogue
from wallet import countries
from wallet.models import Game, Operator, Provider
from wallet.models.fields import texts

MAX_TEXT_LENGTH = 200
RETIRED = Q(disabled_as=Game.DisabledAs.RETIRED)
_STATES = {
    "enabled": ("enabled", Q(enabled=True)),
    "disabled": ("disabled", Q(enabled=False, disabled_as=None)),
    "new": ("awaits review", work.NEW_GAMES),
    "retired": ("retired", RETIRED),
}


class Casino(NamedTuple):
    """An operator, or one of its brands."""

    operator: str
    brand: str | None

    @classmethod
    def named(cls, text: str) -> Self:
        operator, _, brand = text.partition("/")
        return cls(operator, brand or None)

    def __str__(self) -> str:
        return f"brand {self.brand} of {self.operator}" if self.brand else f"operator {self.operator}"

    def blocked_games(self) -> list[str]:
        """Its own, so for a brand not those of its operator."""
        own, brands = Operator.objects.values_list("blocked_games", "brands").get(code=self.operator)
        return list(next(each["blocked_games"] for each in brands if each["code"] == self.brand) if self.brand else own)


def casino_field(staff: Staff, label: str, blank: str | None, *, required: bool = False) -> forms.Field:
    choices = [
        (f"{operator}/{brand}" if brand else operator, operator_and_brand(operator, brand))
        for operator, brands in visible_brands(staff).items()
        for brand in (None, *brands)
    ]
    choices = [("", blank), *choices] if blank else choices
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=Casino.named, empty_value=None, required=required
    )


def filters(staff: Staff) -> dict[str, forms.Field]:
    states = [("", "All"), *((name, label) for name, (label, _) in _STATES.items())]
    short = {"required": False, "widget": forms.TextInput({"class": "short"})}
    return {
        "text": forms.CharField(required=False, max_length=MAX_TEXT_LENGTH, label="Name or code has"),
        "provider": choice(provider_codes(), "Provider"),
        "category": choice(Game.Category.values, "Category"),
        "state": forms.ChoiceField(required=False, choices=states, label="State"),
        "tag": ReadField(catalogue.tag, label="Tag", **short),
        "blocked_in": ReadField(catalogue.country, label="Blocked in", **short),
        "certified_for": ReadField(catalogue.jurisdiction, label="Certified for", **short),
        "blocked_for": casino_field(staff, "Blocked for", "Any or none"),
    }


def matching(games: QuerySet[Game], chosen: Chosen) -> QuerySet[Game]:
    conditions: dict[str, Callable[[Any], Q]] = {
        "text": named_like,
        "provider": lambda code: Q(provider__code=code),
        "category": lambda category: Q(category=category),
        "state": lambda state: _STATES[state][1],
        "tag": lambda tag: Q(tags__contains=[tag]),
        "blocked_in": _blocked_in,
        "certified_for": lambda place: Q(certified__contains=[place]),
        "blocked_for": lambda casino: among(casino.blocked_games()),
    }
    games = games.alias(certified=certified())
    return games.filter(*(condition(chosen[name]) for name, condition in conditions.items() if chosen.get(name)))


def named_like(text: str) -> Q:
    return containing("name", text) | containing("code", text) | Q(provider_game_code=text)


def among(codes: list[str]) -> Q:
    """As one parameter, since there may be 50,000."""
    return Q(code__in=RawSQL("SELECT unnest(%s::text[])", [codes]))


def certified() -> Any:
    """A game's jurisdictions, or else its provider's."""
    own = Func(F("jurisdictions"), template="nullif(%(expressions)s, '{}')", output_field=texts())
    return Func(own, of_provider("jurisdictions"), function="coalesce", output_field=texts())


def of_provider(column: str) -> Subquery:
    """With no join, so that an UPDATE can use it."""
    return Subquery(Provider.objects.filter(id=OuterRef("provider_id")).values(column))


def _blocked_in(place: str) -> Q:
    blocks = list(countries.blocking(place))
    return Q(blocked_countries__overlap=blocks) | Q(provider__blocked_countries__overlap=blocks)
