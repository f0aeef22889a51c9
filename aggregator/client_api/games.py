"""Reading the catalogue."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Annotated, Any, Literal

from django.db.models import Q, QuerySet
from django.db.models.functions import Collate, Greatest
from msgspec import Struct
from rest_framework.request import Request
from rest_framework.response import Response

from aggregator.catalogue import names, offers
from aggregator.client_api.base import Moment, OperatorView, ShortListQuery
from aggregator.resources import records
from wallet import countries
from wallet.configuration import configuration
from wallet.errors import Code, Refusal
from wallet.models import Game
from wallet.protocol import wire
from wallet.protocol.bodies import Currency, Id, about, schema
from wallet.rules import markets
from wallet.rules.config import OperatorConfig
from wallet.rules.markets import Audience

_OWN_COLUMNS = [name for name in records.Game.__annotations__ if name not in ("provider", "updated_at", "available")]
_OF_PROVIDER = ["provider__code", "provider__blocked_countries", "provider__jurisdictions"]


def _country(text: str) -> str:
    if code := countries.code(text):
        return code
    raise ValueError("must be a code such as DE or US-NJ")


def _flag(text: str) -> bool:
    return wire.one_of(("true", "false"))(text.lower()) == "true"


class GameQuery(ShortListQuery, kw_only=True):
    provider: Id | None = None
    category: Annotated[str, wire.one_of(Game.Category.values), schema(enum=Game.Category.values)] | None = None
    brand: Id | None = None
    country: Annotated[str, _country, schema(examples=["DE"])] | None = None
    currency: Currency | None = None
    platform: Literal["desktop", "mobile"] | None = None
    free_rounds: Annotated[bool, _flag] | None = None
    q: Annotated[Id | None, about("A part of the name, in any letter case.")] = None
    updated_since: Annotated[Moment | None, about("Only games that have changed, each with `available`.")] = None


class OneGameQuery(Struct, kw_only=True):
    brand: Id | None = None


class GameList(OperatorView):
    def get(self, request: Request) -> Response:
        query, operator = self.query(GameQuery), self.operator
        if query.updated_since:  # The rest of the answer is as of now, so the operator's own settings must be too.
            operator = configuration.reload().operators[operator.id]
        audience = Audience(
            brand=_brand(operator, query.brand), country=query.country, currency=query.currency, platform=query.platform
        )
        is_offered = offers.offered(operator, audience)
        if query.updated_since:
            rows = _games(offers.changed_since(query.updated_since, operator, audience)).annotate(available=is_offered)
        else:
            rows = _games(is_offered)
        filters = {
            "provider__code": query.provider,
            "category": query.category,
            "free_rounds": query.free_rounds,
            "place__gt": query.cursor,
        }
        rows = rows.filter(names.of_games(query.q)) if query.q else rows
        rows = _in_order(rows).filter(**{lookup: value for lookup, value in filters.items() if value is not None})
        return self.page(list(rows[: query.limit + 1]), query.limit, itemgetter("code"), _rendered)


class GameDetail(OperatorView):
    def get(self, request: Request, code: str) -> Response:
        code = wire.Fields({"code": code}).required("code", wire.identifier)
        audience = Audience(brand=_brand(self.operator, self.query(OneGameQuery).brand))
        for game in _rendered(list(_games(offers.offered(self.operator, audience)).filter(code=code))):
            return Response(game)
        raise Refusal(Code.NOT_FOUND, f"there is no game {code} that this operator may launch")


def offered_after(operator: OperatorConfig, wanted: Q, code: str, most: int) -> list[dict[str, Any]]:
    """For a list in any dialect: the next games in the order of their codes, each as a `records.Game`."""
    rows = _in_order(_games(offers.offered(operator, Audience()) & wanted))
    return _rendered(list(rows.filter(place__gt=code)[:most]))


def _in_order(rows: QuerySet[Any, dict[str, Any]]) -> QuerySet[Any, dict[str, Any]]:
    rows = rows.alias(place=Collate("code", "C"))
    return rows.order_by("place")


def _brand(operator: OperatorConfig, named: str | None) -> str | None:
    if (brand := markets.brand_of(operator, named)) and brand not in operator.brands:
        raise markets.no_such_brand(operator, brand)
    return brand


def _games(condition: Q) -> QuerySet[Any, dict[str, Any]]:
    updated_at = Greatest("change__committed_at", "provider__market_change__committed_at")
    rows: QuerySet[Any, Any] = Game.objects.filter(condition)
    return rows.values(*_OWN_COLUMNS, *_OF_PROVIDER, updated_at=updated_at)


def _rendered(rows: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Each as a `records.Game`."""
    for row in rows:
        row["provider"], blocked_countries, jurisdictions = map(row.pop, _OF_PROVIDER)
        row["blocked_countries"] = sorted({*row["blocked_countries"], *blocked_countries})
        row["jurisdictions"] = row["jurisdictions"] or jurisdictions
        row["rtp"], row["max_multiplier"] = wire.plain(row["rtp"]), wire.plain(row["max_multiplier"])
    return list(rows)
