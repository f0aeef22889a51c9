"""What a dialect provides on the provider's side. It translates, and holds no money rule."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum, auto
from typing import Generic, Protocol, TypeVar

from msgspec import Struct
from starlette.responses import Response

from aggregator.providers.game_lists import Entry
from wallet.auth.credential import Credential
from wallet.protocol.reference import Chapter
from wallet.protocol.requests import Incoming, Outgoing
from wallet.rules.commands import Answer
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation
from wallet.sessions import PlayerSession

T = TypeVar("T")


class BalanceRequest(Struct, frozen=True):
    session: str


class Callback(Struct, frozen=True, kw_only=True):
    """A bet, win, rollback or close, in no dialect."""

    operation: Operation
    session: str | None  # Without one, it has the session of the transaction that it repeats or refers to.
    transaction_id: str
    round_id: str
    amount: Decimal = Decimal(0)
    currency: str | None = None  # or a unit's code
    kind: Kind = Kind.NORMAL
    refers_to_transaction_id: str | None = None
    round_closed: bool = False
    game: str | None = None  # the provider's own id
    is_game_a_hint: bool = False  # If so, the session's game is used when this one is unknown.


@dataclass(frozen=True)
class Route:
    """A path that providers post to. Several may read as one operation, and one as several."""

    path: str
    # What the metrics count it as, with None for a balance. Under overload, a bet is shed before it is read.
    operation: Operation | None
    read: Callable[[Incoming], Callback | BalanceRequest]  # raises Refusal


@dataclass(slots=True)
class Exchange:
    """A call that is being answered, with as much as was learnt before the answer was known."""

    route: Route
    request: Incoming
    provider: ProviderConfig | None = None
    asked: Callback | BalanceRequest | None = None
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


class SandboxFormat(Protocol):
    """The game's own end of the wire, for the sandbox provider."""

    def request(self, croupier_url: str, callback: Callback) -> Outgoing:
        """Signed."""

    def next_step(self, callback: Callback, status: int | None, body: bytes) -> NextStep:
        """`status` is None if no answer came."""


@dataclass(frozen=True, kw_only=True)
class ProviderDialect:
    name: str
    credential: Credential
    optional_settings: Sequence[str] = ()  # the keys of a provisioning file that not every dialect takes
    routes: Sequence[Route]
    authenticate: Callable[[Incoming, ConfigSnapshot], ProviderConfig]  # raises Refusal
    render: Callable[[Exchange, Answer], Response]
    # The call that asks for a launch's URL. Without one, the provider's `launch_url` template is used.
    launch: Callable[[ProviderConfig, GameLaunch], ProviderCall[str] | None] = lambda provider, launch: None
    # The call under a provider's `api_url` that lists its games. None stands for one that the provider has withdrawn.
    game_list: Callable[[ProviderConfig], ProviderCall[Iterator[Entry | None]]] | None = None
    chapters: Sequence[Chapter]
    # From the provider's code, and its secret or private key.
    sandbox: Callable[[str, str], SandboxFormat]
