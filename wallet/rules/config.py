"""The configuration of the parties and games, as one immutable snapshot."""

from dataclasses import dataclass, field
from decimal import Decimal
from ipaddress import IPv4Network, IPv6Network

from wallet.errors import Code, Refusal
from wallet.rules.records import Session, TransactionRecord


@dataclass(frozen=True, slots=True, kw_only=True)
class PartyConfig:
    id: int
    code: str
    enabled: bool
    dialect: str
    secrets: tuple[str, ...] = field(repr=False)
    allowed_networks: tuple[IPv4Network | IPv6Network, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class WalletTraits:
    """What a wallet's wire format can say."""

    places: int
    largest_amount: Decimal
    close_needs_bet: bool  # It has no call for a close, and hears of one only on a bet that stands.

    def can_hold(self, amount: Decimal) -> bool:
        return amount <= self.largest_amount and amount == round(amount, self.places)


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
    unusable_because: str | None = None  # why this version cannot call its wallet, if it cannot


@dataclass(frozen=True, slots=True, kw_only=True)
class ProviderConfig(PartyConfig):
    public_key: str = field(repr=False)
    private_key: str = field(repr=False)
    launch_url: str
    game_url: str = field(repr=False)
    auto_close_after_seconds: int | None


@dataclass(frozen=True, slots=True)
class GameConfig:
    id: int
    code: str
    name: str
    provider_id: int
    enabled: bool


class ConfigSnapshot:
    def __init__(
        self, operators: list[OperatorConfig], providers: list[ProviderConfig], games: list[GameConfig]
    ) -> None:
        self.operators = {operator.id: operator for operator in operators}
        self.providers = {provider.id: provider for provider in providers}
        self.games = {game.id: game for game in games}
        self.operators_by_code = {operator.code: operator for operator in operators}
        self.providers_by_code = {provider.code: provider for provider in providers}
        self.games_by_code = {game.code: game for game in games}

    def covers(self, row: Session | TransactionRecord) -> bool:
        return row.game_id in self.games and row.operator_id in self.operators

    def offers(self, operator: OperatorConfig, game: GameConfig) -> bool:
        provider = self.providers[game.provider_id]
        return game.enabled and provider.enabled and (operator.providers is None or provider.code in operator.providers)

    def objection(self, operator: OperatorConfig, game: GameConfig, currency: str | None) -> Refusal | None:
        """Why this operator's players cannot launch or bet on this game now, if they cannot."""
        if not operator.enabled:
            return Refusal(Code.OPERATOR_DISABLED, operator.unusable_because or f"operator {operator.code} is disabled")
        if not self.offers(operator, game):
            return Refusal(Code.GAME_DISABLED, f"{game.code} is not enabled for operator {operator.code}", field="game")
        if currency is not None and currency not in operator.currencies:
            return Refusal(
                Code.CURRENCY_MISMATCH, f"{currency} is not enabled for operator {operator.code}", field="currency"
            )
        return None
