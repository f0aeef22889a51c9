"""Who may play a game. Launches and bets go by this, and `aggregator.catalogue.offers` says the same in SQL."""

from collections.abc import Iterator

from msgspec import Struct

from wallet import countries
from wallet.errors import Code, Refusal
from wallet.rules.config import ConfigSnapshot, GameConfig, OperatorConfig, ProviderConfig, Restrictions
from wallet.rules.records import Session


class Audience(Struct, frozen=True, kw_only=True):
    """Whom a game is for. What is None is not asked about."""

    brand: str | None = None
    country: str | None = None  # as the operator wrote it
    currency: str | None = None
    platform: str | None = None
    is_demo: bool = False
    needs_country: bool = False  # A player's must be known wherever a block applies. A list can do without one.


def objection(config: ConfigSnapshot, operator: OperatorConfig, game: GameConfig, audience: Audience) -> Refusal | None:
    return next(objections(config, operator, game, audience), None)


def objection_to_bet(config: ConfigSnapshot, session: Session, game: GameConfig) -> Refusal | None:
    """The launch's rule, with today's settings. To a provider, a country that has been blocked is a game withdrawn."""
    audience = Audience(
        brand=session.brand,
        country=session.country,
        currency=session.currency,
        platform=session.platform,
        needs_country=True,
    )
    refusal = objection(config, config.operators[session.operator_id], game, audience)
    if refusal and refusal.field == "country":
        return Refusal(Code.GAME_DISABLED, f"{game.code} is blocked where this session may be", field="game")
    return refusal


def objections(
    config: ConfigSnapshot, operator: OperatorConfig, game: GameConfig, audience: Audience
) -> Iterator[Refusal]:
    """Every reason why this audience cannot play the game now. A launch is told the first."""
    provider = config.providers[game.provider_id]
    if not operator.enabled:
        yield Refusal(Code.OPERATOR_DISABLED, operator.unusable_because or f"operator {operator.code} is disabled")
    if (brand := brand_of(operator, audience.brand)) and brand not in operator.brands:
        yield no_such_brand(operator, brand)
        return
    if brand and not operator.brands[brand].enabled:
        yield Refusal(Code.OPERATOR_DISABLED, f"brand {brand} is disabled", field="brand")
    layers = restrictions(operator, brand)
    for cause in _why_withheld(operator, provider, game, layers):
        yield Refusal(Code.GAME_DISABLED, cause, field="game")
    if (currency := audience.currency) is not None and currency not in operator.currencies:
        cause = f"{currency} is not enabled for operator {operator.code}"
        yield Refusal(Code.CURRENCY_MISMATCH, cause, field="currency")
    for lacking in _what_it_lacks(operator, game, audience):
        yield Refusal(Code.GAME_DISABLED, f"{game.code} {lacking}", field="game")
    yield from _country_blocks(provider, game, layers, audience)


def is_restricted_for_all(config: ConfigSnapshot, operator: OperatorConfig, game: GameConfig) -> bool:
    """Whether it is blocked or uncertified for the operator itself, and for each of its brands too."""
    provider = config.providers[game.provider_id]
    return all(any(_why_restricted(provider, game, restrictions(operator, b))) for b in (None, *operator.brands))


def brand_of(operator: OperatorConfig, named: str | None) -> str | None:
    """An operator that has no brands may name any, and it counts for nothing."""
    return named if operator.brands else None


def no_such_brand(operator: OperatorConfig, brand: str) -> Refusal:
    return Refusal(Code.NOT_FOUND, f"operator {operator.code} has no brand {brand}", field="brand")


def restrictions(operator: OperatorConfig, brand: str | None) -> dict[str, Restrictions]:
    """By whose they are. The brand's come first."""
    own = {f"operator {operator.code}": operator.restrictions}
    return {f"brand {brand}": operator.brands[brand], **own} if brand else own


def jurisdiction_of(layers: dict[str, Restrictions]) -> str | None:
    for layer in layers.values():
        if layer.jurisdiction:
            return layer.jurisdiction
    return None


def _why_withheld(
    operator: OperatorConfig, provider: ProviderConfig, game: GameConfig, layers: dict[str, Restrictions]
) -> Iterator[str]:
    if not game.enabled:
        yield f"{game.code} is not enabled"
    if not provider.enabled:
        yield f"{game.code} is a game of provider {provider.code}, which is not enabled"
    if operator.providers is not None and provider.code not in operator.providers:
        yield f"{game.code} is not enabled for operator {operator.code}, whose providers do not include {provider.code}"
    yield from _why_restricted(provider, game, layers)


def _why_restricted(provider: ProviderConfig, game: GameConfig, layers: dict[str, Restrictions]) -> Iterator[str]:
    for owner, layer in layers.items():
        if game.code in layer.blocked_games:
            yield f"{game.code} is among the blocked games of {owner}"
    if (wanted := jurisdiction_of(layers)) and wanted not in (game.jurisdictions or provider.jurisdictions):
        yield f"{game.code} is not certified for the jurisdiction {wanted}"


def _what_it_lacks(operator: OperatorConfig, game: GameConfig, audience: Audience) -> Iterator[str]:
    if game.currencies:
        if audience.currency is not None:
            if audience.currency not in game.currencies:
                yield f"cannot be played in the currency {audience.currency}"
        elif game.currencies.isdisjoint(operator.currencies):
            yield f"cannot be played in any currency of operator {operator.code}"
    if game.platforms and audience.platform is not None and audience.platform not in game.platforms:
        yield f"does not run on the platform {audience.platform}"
    if audience.is_demo and not game.demo:
        yield "has no demo mode"


def _country_blocks(
    provider: ProviderConfig, game: GameConfig, layers: dict[str, Restrictions], audience: Audience
) -> Iterator[Refusal]:
    blocks = {"the game itself": game.blocked_countries, f"provider {provider.code}": provider.blocked_countries}
    for owner, layer in layers.items():
        blocks[owner] = layer.blocked_countries
    if not any(blocks.values()):
        return
    if place := countries.code(audience.country):
        for owner, blocked in blocks.items():
            if not blocked.isdisjoint(countries.blocking(place)):
                yield Refusal(Code.COUNTRY_BLOCKED, f"{place} is blocked for {game.code}, by {owner}", field="country")
    elif audience.needs_country:
        cause = f"must be a code such as DE or US-NJ, since {game.code} is blocked in some countries"
        yield Refusal(Code.INVALID_REQUEST, cause, field="country")
