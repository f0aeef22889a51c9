"""The configuration of the parties and games, as one immutable snapshot."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from ipaddress import IPv4Network, IPv6Network
from typing import Any

from msgspec import Struct

from wallet.rules.records import Session, TransactionRecord
from wallet.rules.units import Unit


@dataclass(frozen=True, slots=True, kw_only=True)
class PartyConfig:
    id: int
    code: str
    enabled: bool
    dialect: str
    secrets: tuple[str, ...] = field(repr=False)
    allowed_networks: tuple[IPv4Network | IPv6Network, ...]
    units: Mapping[str, str] = field(default_factory=dict)  # their codes, by currency
    settings: Mapping[str, Any] = field(default_factory=dict, repr=False)  # those that its dialect declares


@dataclass(frozen=True, slots=True, kw_only=True)
class WalletTraits:
    """What a wallet's wire format can say."""

    places: int
    largest_amount: Decimal
    close_needs_bet: bool  # It has no call for a close, and hears of one only on a bet that stands.
    win_needs_bet: bool = False  # A win that has none must follow a bet of zero.

    def can_hold(self, amount: Decimal) -> bool:
        return amount <= self.largest_amount and amount == round(amount, self.places)


class Restrictions(Struct, frozen=True, kw_only=True):
    """Those of an operator, or the further ones of a brand."""

    jurisdiction: str | None = None
    blocked_countries: frozenset[str] = frozenset()
    blocked_games: frozenset[str] = frozenset()


class BrandConfig(Restrictions, frozen=True, kw_only=True):
    code: str
    enabled: bool
    max_bet: dict[str, Decimal] = {}


@dataclass(frozen=True, slots=True, kw_only=True)
class OperatorConfig(PartyConfig):
    wallet_url: str = field(repr=False)
    wallet: WalletTraits
    private_key: str = field(repr=False)
    currencies: frozenset[str]
    providers: frozenset[str] | None  # None allows all
    bet_deadline_ms: int
    deadline_ms: int
    max_bets_in_flight: int
    max_owed_in_flight: int
    restrictions: Restrictions = field(default_factory=Restrictions)
    brands: Mapping[str, BrandConfig] = field(default_factory=dict)
    unusable_because: str | None = None  # why this version cannot call its wallet, if it cannot
    max_bet: Mapping[str, Decimal] = field(default_factory=dict)  # by currency, as is the next
    hold_wins_over: Mapping[str, Decimal] = field(default_factory=dict)
    maintenance_until: datetime | None = None

    def is_in_maintenance(self, now: datetime) -> bool:
        return self.maintenance_until is not None and now < self.maintenance_until


@dataclass(frozen=True, slots=True, kw_only=True)
class ProviderConfig(PartyConfig):
    public_key: str = field(repr=False)
    private_key: str = field(repr=False)
    launch_url: str
    game_url: str = field(repr=False)
    api_url: str = field(repr=False)
    api_takes_grants: bool
    replay_url: str
    auto_close_after_seconds: int | None
    opaque_players: bool
    blocked_countries: frozenset[str]
    jurisdictions: frozenset[str]

    @property
    def takes_grants(self) -> bool:
        return bool(self.api_url) and self.api_takes_grants


class GameConfig(Struct, frozen=True, gc=False):
    """Only what a launch or a bet needs, since every process holds every game."""

    id: int
    code: str
    provider_id: int
    provider_game_code: str
    enabled: bool
    demo: bool
    free_rounds: bool
    max_multiplier: Decimal | None
    platforms: frozenset[str]
    currencies: frozenset[str]
    blocked_countries: frozenset[str]
    jurisdictions: frozenset[str]


@dataclass(frozen=True, slots=True)
class ConfigSnapshot:
    operators: Mapping[int, OperatorConfig] = field(default_factory=dict)
    operators_by_code: Mapping[str, OperatorConfig] = field(default_factory=dict)
    providers: Mapping[int, ProviderConfig] = field(default_factory=dict)
    providers_by_code: Mapping[str, ProviderConfig] = field(default_factory=dict)
    games: Mapping[int, GameConfig] = field(default_factory=dict)
    games_by_code: Mapping[str, GameConfig] = field(default_factory=dict)
    games_by_provider_code: Mapping[tuple[int, str], GameConfig] = field(default_factory=dict)
    units: Mapping[str, Unit] = field(default_factory=dict)

    def updated(
        self,
        operators: Sequence[OperatorConfig],
        providers: Sequence[ProviderConfig],
        games: Sequence[GameConfig],
        units: Iterable[Unit],
    ) -> "ConfigSnapshot":
        """A copy with these added, each in place of the one that has its id."""
        parties = replace(
            self,
            operators={**self.operators, **{operator.id: operator for operator in operators}},
            operators_by_code={**self.operators_by_code, **{operator.code: operator for operator in operators}},
            providers={**self.providers, **{provider.id: provider for provider in providers}},
            providers_by_code={**self.providers_by_code, **{provider.code: provider for provider in providers}},
            units={**self.units, **{unit.code: unit for unit in units}},
        )
        if not games:
            return parties
        by_provider_code = dict(self.games_by_provider_code)
        for game in games:
            if before := self.games.get(game.id):
                by_provider_code.pop((before.provider_id, before.provider_game_code), None)
        by_provider_code |= {(game.provider_id, game.provider_game_code): game for game in games}
        return replace(
            parties,
            games={**self.games, **{game.id: game for game in games}},
            games_by_code={**self.games_by_code, **{game.code: game for game in games}},
            games_by_provider_code=by_provider_code,
        )

    def covers(self, row: Session | TransactionRecord) -> bool:
        return row.game_id in self.games and row.operator_id in self.operators

    def covers_session(self, session: Session) -> bool:
        """Another process may have launched it on settings that are newer than these."""
        return (
            self.covers(session)
            and (session.brand is None or session.brand in self.operators[session.operator_id].brands)
            and (session.provider_unit is None or session.provider_unit in self.units)
            and (session.wallet_unit is None or session.wallet_unit in self.units)
        )

    def unit(self, code: str | None) -> Unit | None:
        """Of a session that this covers. It raises KeyError rather than let an amount go unconverted."""
        return None if code is None else self.units[code]
