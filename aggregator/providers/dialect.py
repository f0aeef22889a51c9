"""The seam between a provider's wire format and the core."""

from decimal import Decimal
from typing import Protocol

from msgspec import Struct
from starlette.responses import Response

from wallet.auth.authentication import Incoming
from wallet.rules.commands import Answer, WalletCall
from wallet.rules.config import ConfigSnapshot, ProviderConfig
from wallet.rules.records import Kind, Operation, Session


class Callback(Struct, frozen=True, kw_only=True):
    """A bet, win, rollback or close, in no dialect."""

    session: str
    transaction_id: str
    round_id: str
    amount: Decimal = Decimal(0)
    currency: str | None = None
    kind: Kind = Kind.NORMAL
    refers_to_transaction_id: str | None = None
    round_closed: bool = False
    game: str | None = None
    is_game_a_hint: bool = False  # If so, the session's stands in for one that is unknown.


class ProviderDialect(Protocol):
    """It translates, and holds no money rule. Its readers raise Refusal."""

    PATHS: dict[Operation | None, str]  # None stands for `balance`

    def authenticate(self, request: Incoming, config: ConfigSnapshot) -> ProviderConfig: ...
    def read_session(self, request: Incoming) -> str: ...
    def read_callback(self, request: Incoming, operation: Operation) -> Callback: ...
    def render(self, request: Incoming, answer: Answer, session: Session | None) -> Response: ...
    def render_balance(self, request: Incoming, answer: Answer, call: WalletCall) -> Response: ...
