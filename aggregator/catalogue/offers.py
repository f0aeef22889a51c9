"""The games that an operator may launch, as a query. It is `wallet.rules.markets` in SQL, and a test compares them."""

from dataclasses import replace
from datetime import datetime
from functools import reduce
from operator import or_

from django.db.models import Q

from wallet import countries
from wallet.configuration import market_terms
from wallet.models import PastMarket
from wallet.rules import markets
from wallet.rules.config import OperatorConfig
from wallet.rules.markets import Audience

# After more changes to its own settings than this, an operator is told of every game.
MOST_PAST_MARKETS = 20

_NONE, _ALL = Q(id__lt=0), Q(id__gte=0)


def offered(operator: OperatorConfig, audience: Audience) -> Q:
    """A condition on `Game`."""
    brand = markets.brand_of(operator, audience.brand)
    if not operator.enabled or (brand and not (brand in operator.brands and operator.brands[brand].enabled)):
        return _NONE
    if audience.currency not in (None, *operator.currencies):
        return _NONE
    layers = markets.restrictions(operator, brand)
    currencies = [audience.currency] if audience.currency else sorted(operator.currencies)
    found = Q(enabled=True, provider__enabled=True) & _of_its_providers(operator)
    found &= Q(currencies=[]) | Q(currencies__overlap=currencies)
    if blocked_games := frozenset().union(*(layer.blocked_games for layer in layers.values())):
        found &= ~Q(code__in=blocked_games)
    if wanted := markets.jurisdiction_of(layers):
        found &= Q(jurisdictions__contains=[wanted]) | Q(jurisdictions=[], provider__jurisdictions__contains=[wanted])
    if audience.platform:
        found &= Q(platforms=[]) | Q(platforms__contains=[audience.platform])
    if place := countries.code(audience.country):
        blocks = list(countries.blocking(place))
        if any(layer.blocked_countries.intersection(blocks) for layer in layers.values()):
            return _NONE
        found &= ~Q(blocked_countries__overlap=blocks) & ~Q(provider__blocked_countries__overlap=blocks)
    return found


def changed_since(since: datetime, operator: OperatorConfig, audience: Audience) -> Q:
    """The games whose fields have changed, or that have come or gone. Never those of a provider that it never had."""
    past = PastMarket.objects.filter(operator_id=operator.id, ended_by__committed_at__gte=since)
    terms = past.values_list("terms", flat=True).distinct()[: MOST_PAST_MARKETS + 1]
    earlier = [replace(operator, **market_terms(columns)) for columns in terms]
    if len(earlier) > MOST_PAST_MARKETS:
        return _ALL
    edited = Q(change__committed_at__gte=since) | Q(provider__market_change__committed_at__gte=since)
    edited &= reduce(or_, map(_of_its_providers, (operator, *earlier)))
    now = offered(operator, audience)
    return reduce(or_, (now ^ offered(then, audience) for then in earlier), edited)


def _of_its_providers(operator: OperatorConfig) -> Q:
    if operator.providers is None:
        return _ALL
    return Q(provider__code__in=operator.providers) if operator.providers else _NONE
