"""The shapes of what partners read, in the API and in the stream."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Annotated, Any, Literal, NotRequired, TypedDict, get_args

from msgspec import Meta

from settlement.games import GAMES
from settlement.models import Health, Note, RoundState
from wallet.models import Game as GameRow
from wallet.protocol.bodies import AmountText, BalanceText, UuidText, about, schema
from wallet.rules.records import Kind, Resolution, State

OperationName = Literal["bet", "win", "rollback", "round-close", "zero-bet"]


def _among(values: Iterable[str]) -> Meta:
    return schema(enum=list(map(str, values)))


StateName = Annotated[str, _among(State)]


class Confirmation(TypedDict):
    transaction_id: Annotated[UuidText | None, about("Croupier's own, which the wallet sees.")]
    balance: Annotated[BalanceText | None, about("As it was then. Null if the wallet gave none.")]
    currency: str | None


class Game(TypedDict):
    code: str
    name: str
    provider: Annotated[str, about("`live` for a live table.")]
    studio: str | None
    category: Annotated[str, _among(GameRow.Category)]
    tags: list[str]
    rtp: Annotated[AmountText | None, about("A percentage.")]
    volatility: Annotated[str, _among(GameRow.Volatility)] | None
    max_multiplier: Annotated[AmountText | None, about("The largest win, as a multiple of the stake.")]
    thumbnail_url: str | None
    released_on: date | None
    platforms: Annotated[list[str], about("Empty means all, as for `languages` and `currencies`.")]
    languages: list[str]
    currencies: list[str]
    demo: bool
    free_rounds: bool
    blocked_countries: Annotated[list[str], about("Its own, and its provider's.")]
    jurisdictions: Annotated[list[str], about("Its own, or else its provider's.")]
    updated_at: datetime
    available: NotRequired[Annotated[bool, about("Only with `updated_since`.")]]


class Transaction(TypedDict):
    transaction_id: UuidText
    operation: Annotated[str, _among(get_args(OperationName))]
    state: StateName
    kind: Annotated[str, _among(Kind)]
    amount: AmountText
    currency: str
    player: str
    provider: str
    game: str
    round_id: UuidText
    round_closed: bool
    provider_transaction_id: Annotated[str | None, about("Null if Croupier began the operation.")]
    refers_to_transaction_id: UuidText | None
    reissue_of: Annotated[UuidText | None, about("The refused transaction that this one stands for.")]
    code: Annotated[str | None, about("Of a refusal.")]
    resolution: Annotated[str, _among(Resolution)] | None
    balance: BalanceText | None
    attempts: int
    next_attempt_at: datetime | None
    created_at: datetime
    confirmed_at: datetime | None
    brand: str | None
    amount_as_sent: Annotated[str | None, about("On a win that was rounded up to fit, such as `0.0000015 mBTC`.")]
    grant_id: Annotated[str | None, about("The operator's id of the free rounds that it is part of.")]
    campaign: str | None
    jackpot_contribution: AmountText | None


class Round(TypedDict):
    round_id: UuidText
    provider: str
    provider_round_id: str
    game: str
    player: str
    currency: str
    brand: str | None
    closed: bool
    created_at: datetime
    transactions: list[Transaction]


class TableAndRound(TypedDict):
    table: str
    game: Annotated[str, _among(GAMES)]
    round_key: str | None
    closes_at: datetime | None


class Limit(TypedDict):
    min: AmountText
    max: AmountText
    places: NotRequired[int]


class Table(TableAndRound):
    id: str
    name: str
    health: Annotated[str, _among(Health)]
    accepting_bets: bool
    limits: Annotated[dict[str, Limit], about("By currency.")]
    video_url: str | None


class Odds(TableAndRound):
    id: str
    zone: str
    odds: AmountText
    debit: Annotated[AmountText, about("How many times the stake is taken.")]
    open: bool


class TableRound(TableAndRound):
    id: str
    state: Annotated[str, _among(RoundState)]
    flagged: bool
    disputed: bool
    notes: list[Annotated[str, _among(Note.Code)]]
    cards: Annotated[dict[str, str], about("By position, as they were dealt.")]
    rev: int | None
    complete: bool | None
    result: dict[str, Any] | None


SettledWager = TypedDict("SettledWager", {"zone": str, "amount": AmountText, "return": AmountText | None})
_Return = TypedDict("_Return", {"return": AmountText | None})


class PlacedBet(_Return):
    transaction_id: UuidText
    provider_transaction_id: str | None
    player: str
    state: StateName
    amount: AmountText
    currency: str
    wagers: list[SettledWager]
    refunded: bool


class LiveRound(TableRound):
    bets: Annotated[list[PlacedBet], about("The caller's own.")]
