"""What a dialect provides on the provider's side. It translates, and holds no money rule."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import Enum, auto
from typing import Annotated, Any, Final, Generic, Literal, Protocol, TypeVar

from msgspec import Struct
from starlette.responses import Response

from aggregator.providers import details
from aggregator.providers.game_lists import Entry
from wallet.auth.credential import Credential
from wallet.dialects.settings import Setting
from wallet.errors import Refusal
from wallet.protocol import bodies, wire
from wallet.protocol.reference import Chapter
from wallet.protocol.requests import Incoming, Outgoing
from wallet.rules.commands import Answer, Reply
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation
from wallet.sessions import GrantHolder, PlayerSession

T = TypeVar("T")

PLAY: Final = "play"  # the `operation` of a route that takes bets and wins
LOGIN = Setting("login", Annotated[str, bodies.text(wire.MAX_ID_LENGTH)], "Croupier's name at the provider's API")


class BalanceRequest(Struct, frozen=True):
    """It names a session, a player, or both."""

    session: str | None
    player_id: str | None = None
    currency: str | None = None  # or a unit's code. It chooses among the player's sessions.


class Callback(Struct, frozen=True, kw_only=True):
    """A bet, win, rollback or close, in no dialect.

    Without a session, it has that of the transaction that it repeats or refers to, or else of its player's round, or
    else the player's latest with this provider in its currency. A session that is given must be the player's.
    """

    operation: Operation
    session: str | None
    transaction_id: str  # See `derived_ids` for an operation that has none of its own.
    round_id: str | None  # A rollback may have None, and is then in its target's round.
    player_id: str | None = None
    amount: Decimal = Decimal(0)
    currency: str | None = None  # or a unit's code
    kind: Kind = Kind.NORMAL
    refers_to_transaction_id: str | None = None
    round_closed: bool = False
    game: str | None = None  # the provider's own id
    grant: str | None = None  # Croupier's id, as the provider wrote it
    campaign: str | None = None
    jackpot_contribution: Decimal | None = None
    details: str | None = None
    # Where protocols differ. The core has the rules for these.
    bet_key: str | None = None  # shared by a bet and the one win or rollback that may end it
    is_grant_total: bool = False  # a `free_round` win that states all of its grant's winnings
    is_adjustment: bool = False  # a bet that is owed, and so passes every control
    undoes_only_bets: bool = False  # a rollback that is refused if it names a win
    omits_stake: bool = False  # a `free_round` bet of zero, which is played at its grant's stake
    game_may_be_unlisted: bool = False  # It is then booked to the session's game, unless a market's rule applies.


class Several(Struct, frozen=True):
    """Bets and wins that stand or fall together, in one round, or else rollbacks. They have one session and player."""

    callbacks: Sequence[Callback]  # from 1 to `plays.MOST_OPERATIONS`, none of them `round_closed`
    round_closed: bool = False


class OfGrant(Struct, frozen=True):
    """A call that names only a grant, and so can be read to its end only once its player and currency are known."""

    grant: str  # Croupier's id, as the provider wrote it
    read: Callable[[GrantHolder], Callback | BalanceRequest]  # raises Refusal


Asked = Callback | Several | BalanceRequest | OfGrant


@dataclass(frozen=True)
class Route:
    """A path that providers post to. Several may read as one operation, and one as several."""

    path: str
    # What the metrics count it as, with None for a balance. Under overload, a bet is shed before it is read.
    operation: Operation | Literal["play"] | None
    read: Callable[[Incoming, ProviderConfig], Asked]  # raises Refusal

    @property
    def max_body_bytes(self) -> int:
        is_owed = self.operation in (Operation.WIN, Operation.ROLLBACK, PLAY)
        return details.MAX_OWED_BYTES if is_owed else wire.MAX_BODY_BYTES


@dataclass(slots=True)
class Exchange:
    """A call that is being answered, with as much as was learnt before the answer was known."""

    route: Route
    request: Incoming
    provider: ProviderConfig | None = None
    asked: Asked | None = None
    session: PlayerSession | None = None
    config: ConfigSnapshot | None = None  # It covers `session`.


class GameLaunch(Struct, frozen=True, kw_only=True):
    """A launch, in no dialect. A demo has no session."""

    operator: str
    brand: str | None
    game: str  # the provider's own id
    session: str | None
    player: str | None
    player_id: str | None
    currency: str | None  # the code of the provider's unit, if it has one
    language: str | None
    country: str | None
    platform: str | None
    ip: str | None
    return_url: str | None


class RoundToReplay(Struct, frozen=True, kw_only=True):
    """Each is as the provider knows it."""

    operator: str
    round_id: str
    game: str
    player: str
    player_id: str
    currency: str  # the code of the provider's unit, if it has one


class ProvidersPlayer(Struct, frozen=True):
    player_id: str
    currency: str  # the code of the provider's unit, if it has one


class ProvidersGrant(Struct, frozen=True, kw_only=True):
    """A grant of free rounds as its provider is told of it, in no dialect. It is the same on every attempt."""

    id: str
    operator: str
    player: str
    player_id: str
    currency: str  # the code of the provider's unit, if it has one
    games: list[str]  # the provider's own ids
    count: int
    stake: Decimal  # in `currency`
    created_at: datetime
    starts_at: datetime | None
    expires_at: datetime


@dataclass(frozen=True, kw_only=True)
class GrantCalls:
    """The signed calls under a provider's `api_url` that give and take back free rounds."""

    grant: Callable[[ProviderConfig, ProvidersGrant], Outgoing]
    cancel: Callable[[ProviderConfig, ProvidersGrant], Outgoing]
    # From the HTTP status and the body. A reply is REFUSED only if the answer proves that the call was judged.
    reply: Callable[[int, bytes], Reply]
    # It raises Refusal for a grant that the format cannot carry.
    check: Callable[[ProviderConfig, ProvidersGrant], None] = lambda provider, grant: None
    # Whether a grant's winnings come as one total at its end, and not with each round. It is fixed on each grant.
    expects_total: Callable[[ProviderConfig], bool] = lambda provider: False


@dataclass(frozen=True)
class ProviderCall(Generic[T]):
    """A call from Croupier to a provider."""

    request: Outgoing  # signed
    read: Callable[[bytes], T]  # the body of a 200; raises Refusal


class NextStep(Enum):
    """What a game does on an answer."""

    GO_ON = auto()
    GIVE_UP = auto()
    ROLL_BACK = auto()  # the bet, and then give up
    SEND_AGAIN = auto()


class HeardGrant(Struct, frozen=True, kw_only=True):
    """A grant as the sandbox provider reads it."""

    id: str
    player: str  # as `SandboxFormat.player_in` names them
    currency: str
    games: list[str]
    count: int
    stake: Decimal
    starts_at: datetime | None
    expires_at: datetime


class SandboxFormat(Protocol):
    """The game's own end of the wire, for the sandbox provider."""

    grant_path: str  # under its `api_url`, as is the next
    cancel_path: str
    sends_plays: bool  # whether `request` takes a bet and its win as `Several`
    sends_grant_total: bool  # whether free rounds make no calls, but for one win that `is_grant_total`

    def request(self, croupier_url: str, callback: Callback | Several) -> Outgoing:
        """Signed. A callback comes with all that any dialect may need: session, player, round, game and currency."""

    def next_step(self, callback: Callback | Several, status: int | None, body: bytes) -> NextStep:
        """`status` is None if no answer came."""

    def balance_request(self, croupier_url: str, asked: BalanceRequest, game: str) -> Outgoing:
        """Signed."""

    def player_in(self, balance_answer: bytes) -> str | None:
        """The name under which grants come for the session's player, if the answer gives it."""

    def verify(self, request: Incoming, key: str) -> None:
        """Raises Refusal unless Croupier signed it. `key` is the secret, or Croupier's public key."""

    def read_grant(self, request: Incoming) -> HeardGrant:
        """Raises ValueError, as does the next."""

    def read_cancel(self, request: Incoming) -> str:
        """The grant's id."""

    def write(self, refusal: Refusal | None) -> tuple[int, object]:
        """The HTTP status and the JSON that answer a grant or a cancel."""


@dataclass(frozen=True, kw_only=True)
class ProviderDialect:
    name: str
    credential: Credential
    optional_settings: Sequence[str] = ()  # the keys of a provisioning file that not every dialect takes
    settings: Sequence[Setting] = ()  # further keys, which have no column
    signs_body: bool = True  # If it does not, a provider must have `allowed_ips`.
    auto_close_after_seconds: int | None = None  # for a protocol that has no close, unless staff set another
    # Its rounds are stored as `game/round`, since each game numbers its own. Its statements have the second part.
    prefixes_round_ids: bool = False
    routes: Sequence[Route]
    authenticate: Callable[[Incoming, ConfigSnapshot], ProviderConfig]  # raises Refusal
    render: Callable[[Exchange, Answer], Response]
    # For an answer that has no balance: whether to ask the wallet for one. It may still have none afterwards.
    needs_balance: Callable[[Exchange, Answer], bool] = lambda exchange, answer: False
    # The call that asks for a launch's URL. Without one, the provider's `launch_url` template is used.
    launch: Callable[[ProviderConfig, GameLaunch], ProviderCall[str] | None] = lambda provider, launch: None
    # The call under a provider's `api_url` that lists its games. None stands for one that the provider has withdrawn.
    game_list: Callable[[ProviderConfig], ProviderCall[Iterator[Entry | None]]] | None = None
    grants: GrantCalls | None = None
    # The call that asks for the URL of a round's replay. It is used if the provider has no `replay_url` template.
    replay: Callable[[ProviderConfig, RoundToReplay], ProviderCall[str] | None] = lambda provider, round: None
    # The call under a provider's `api_url` that ends a player's games, after a block or when their sessions are ended.
    end_games: Callable[[ProviderConfig, ProvidersPlayer], ProviderCall[object]] | None = None
    chapters: Sequence[Chapter]
    # From the provider's code, and its secret or private key.
    sandbox: Callable[[str, str], SandboxFormat]
    # The keys of a provisioning file that the sandbox provider needs, beyond its credential.
    sandbox_settings: Mapping[str, Any] = field(default_factory=dict)
