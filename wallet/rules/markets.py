"""Who may play a game. Launches and bets go by this, and `aggregator.catalogue.offers` says the same in SQL."""

from collections.abc import Iterator

from msgspec import Struct

from wallet import countries
from wallet.errors import Code, Refusal
from wallet.rules.config import BrandConfig, ConfigSnapshot, GameConfig, OperatorConfig, ProviderConfig, Restrictions
from wallet.rules.records import Session

_Owner = GameConfig | ProviderConfig | Restrictions
_OWNERS = {GameConfig: "game", ProviderConfig: "provider", Restrictions: "operator", BrandConfig: "brand"}


class Audience(Struct, frozen=True, kw_only=True):
    """Whom a game is for. What is None is not asked about."""

    brand: str | None = None
    country: str | None = None  # as the operator wrote it
    currency: str | None = None
    platform: str | None = None
    is_demo: bool = False
    needs_country: bool = False  # A player's must be known wherever a block applies. A list can do without one.


class Objection(Refusal):
    """`settings` are those that bring it about, such as "provider.blocked_countries"."""

    def __init__(self, code: Code, cause: str, field: str | None, *settings: str) -> None:
        super().__init__(code, cause, field=field)
        self.cause, self.settings = cause, settings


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
) -> Iterator[Objection]:
    """Every reason why this audience cannot play the game now. A launch is told the first."""
    provider = config.providers[game.provider_id]
    if not operator.enabled:
        cause = operator.unusable_because or f"operator {operator.code} is disabled"
        yield Objection(Code.OPERATOR_DISABLED, cause, None, "operator.enabled")
    if (brand := brand_of(operator, audience.brand)) and brand not in operator.brands:
        yield no_such_brand(operator, brand)
        return
    if brand and not operator.brands[brand].enabled:
        yield Objection(Code.OPERATOR_DISABLED, f"brand {brand} is disabled", "brand", "brand.enabled")
    layers = restrictions(operator, brand)
    yield from _why_withheld(operator, provider, game, layers)
    if (currency := audience.currency) is not None and currency not in operator.currencies:
        cause = f"{currency} is not enabled for operator {operator.code}"
        yield Objection(Code.CURRENCY_MISMATCH, cause, "currency", "operator.currencies")
    yield from _what_it_lacks(operator, game, audience)
    yield from _country_blocks(provider, game, layers, audience)


def has_territorial_rule(config: ConfigSnapshot, session: Session) -> bool:
    """Whether it matters where this session is. If so, a game of which nothing is known cannot be allowed."""
    operator, provider = config.operators[session.operator_id], config.providers[session.provider_id]
    layers = restrictions(operator, brand_of(operator, session.brand))
    owners: list[_Owner] = [config.games[session.game_id], provider, *layers.values()]
    return jurisdiction_of(layers) is not None or any(owner.blocked_countries for owner in owners)


def is_restricted_for_all(config: ConfigSnapshot, operator: OperatorConfig, game: GameConfig) -> bool:
    """Whether it is blocked or uncertified for the operator itself, and for each of its brands too."""
    provider = config.providers[game.provider_id]
    return all(any(_why_restricted(provider, game, restrictions(operator, b))) for b in (None, *operator.brands))


def brand_of(operator: OperatorConfig, named: str | None) -> str | None:
    """An operator that has no brands may name any, and it counts for nothing."""
    return named if operator.brands else None


def no_such_brand(operator: OperatorConfig, brand: str) -> Objection:
    return Objection(Code.NOT_FOUND, f"operator {operator.code} has no brand {brand}", "brand", "operator.brands")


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
) -> Iterator[Objection]:
    if not game.enabled:
        yield _withheld(game, "is not enabled", "game.enabled")
    if not provider.enabled:
        yield _withheld(game, f"is a game of provider {provider.code}, which is not enabled", "provider.enabled")
    if operator.providers is not None and provider.code not in operator.providers:
        fact = f"is not enabled for operator {operator.code}, whose providers do not include {provider.code}"
        yield _withheld(game, fact, "operator.providers")
    yield from _why_restricted(provider, game, layers)


def _why_restricted(provider: ProviderConfig, game: GameConfig, layers: dict[str, Restrictions]) -> Iterator[Objection]:
    for owner, layer in layers.items():
        if game.code in layer.blocked_games:
            yield _withheld(game, f"is among the blocked games of {owner}", _setting(layer, "blocked_games"))
    if (wanted := jurisdiction_of(layers)) and wanted not in (game.jurisdictions or provider.jurisdictions):
        certified = ["game.jurisdictions"] if game.jurisdictions else ["game.jurisdictions", "provider.jurisdictions"]
        wanted_by = next(_setting(layer, "jurisdiction") for layer in layers.values() if layer.jurisdiction)
        yield _withheld(game, f"is not certified for the jurisdiction {wanted}", *certified, wanted_by)


def _what_it_lacks(operator: OperatorConfig, game: GameConfig, audience: Audience) -> Iterator[Objection]:
    if game.currencies:
        if audience.currency is not None:
            if audience.currency not in game.currencies:
                yield _withheld(game, f"cannot be played in the currency {audience.currency}", "game.currencies")
        elif game.currencies.isdisjoint(operator.currencies):
            fact = f"cannot be played in any currency of operator {operator.code}"
            yield _withheld(game, fact, "game.currencies", "operator.currencies")
    if game.platforms and audience.platform is not None and audience.platform not in game.platforms:
        yield _withheld(game, f"does not run on the platform {audience.platform}", "game.platforms")
    if audience.is_demo and not game.demo:
        yield _withheld(game, "has no demo mode", "game.demo")


def _country_blocks(
    provider: ProviderConfig, game: GameConfig, layers: dict[str, Restrictions], audience: Audience
) -> Iterator[Objection]:
    owners: dict[str, _Owner] = {"the game itself": game, f"provider {provider.code}": provider, **layers}
    if not (blocking := {name: owner for name, owner in owners.items() if owner.blocked_countries}):
        return
    if place := countries.code(audience.country):
        for name, owner in blocking.items():
            if not owner.blocked_countries.isdisjoint(countries.blocking(place)):
                cause = f"{place} is blocked for {game.code}, by {name}"
                yield Objection(Code.COUNTRY_BLOCKED, cause, "country", _setting(owner, "blocked_countries"))
    elif audience.needs_country:
        cause = f"must be a code such as DE or US-NJ, since {game.code} is blocked in some countries"
        settings = (_setting(owner, "blocked_countries") for owner in blocking.values())
        yield Objection(Code.INVALID_REQUEST, cause, "country", *settings)


def _withheld(game: GameConfig, fact: str, *settings: str) -> Objection:
    return Objection(Code.GAME_DISABLED, f"{game.code} {fact}", "game", *settings)


def _setting(owner: _Owner, key: str) -> str:
    return f"{_OWNERS[type(owner)]}.{key}"
