"""What a dialect provides on the wallet's side. It translates, and holds no money rule."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

from yarl import URL

from wallet.auth.credential import Credential
from wallet.dialects.settings import Setting
from wallet.errors import Refusal
from wallet.protocol.reference import Chapter
from wallet.protocol.requests import Incoming, Outgoing
from wallet.rules.commands import Reply, WalletCall
from wallet.rules.config import OperatorConfig, WalletTraits

# A call as the sandbox wallet's accounts take it, with the native protocol's field names.
SandboxCall = dict[str, Any]
# Given a signed request, it returns one that a wallet must turn away.
Forgery = Callable[[OperatorConfig, Outgoing], Outgoing]


class SandboxAnswer(NamedTuple):
    """What the sandbox wallet's accounts answer, as the native protocol would send it."""

    status: int
    body: dict[str, str]
    found_nothing: bool = False  # It is a yes to a rollback whose target was never applied.


class SandboxFormat(Protocol):
    """The wallet's own end of the wire, for the sandbox wallet."""

    @property
    def paths(self) -> Mapping[str, str]:
        """Under the wallet's URL, by operation. Two may share one, if `read` refuses each the other's body."""

    def verify(self, request: Incoming) -> None:
        """Raises Refusal unless Croupier signed it."""

    def read(self, operation: str, body: bytes) -> SandboxCall:
        """Only the fields that make a transaction what it is. Raises Refusal.

        `currency` may be None. A close has no `transaction_id` if the format gives it none.
        """

    def write(self, answer: SandboxAnswer, body: bytes, call: SandboxCall) -> tuple[int, object]:
        """The HTTP status and the JSON. `call` is empty if `body` could not be read."""


@dataclass(frozen=True, kw_only=True)
class Certification:
    """What `certify-wallet` must know to forge a call, and to explain a failure in the dialect's own words."""

    signature_header: str
    names_operator: bool  # whether a call says which operator it is for
    sends_jackpot_contribution: bool
    # The protocol has a wallet know a repeat by its id alone, keep no refusal, and answer a second rollback afresh.
    remembers_only_what_moved: bool = False
    bad_signature_answer: str
    is_bad_signature: Callable[[Reply], bool]
    describe_code: Callable[[str], str]
    describe_balance: Callable[[Decimal], str]
    # Beyond those that every dialect is tried with. Each is a scenario, whose rule is its docstring.
    forgeries: Sequence[Forgery] = ()


@dataclass(frozen=True, kw_only=True)
class WalletDialect:
    name: str
    traits: WalletTraits
    credential: Credential
    settings: Sequence[Setting] = ()
    # Unsigned. It raises Refusal for a call that the format cannot carry.
    request: Callable[[WalletCall], Outgoing]
    sign: Callable[[OperatorConfig, Outgoing], Outgoing]
    # From the HTTP status and the body. A reply is REFUSED only if the answer proves that no money moved.
    reply: Callable[[WalletCall, int, bytes], Reply]
    chapters: Sequence[Chapter]
    # From the secret, or from Croupier's public key.
    sandbox: Callable[[str], SandboxFormat]
    certification: Certification


def operation_at(dialect: SandboxFormat, path: str, body: bytes) -> str:
    """Which operation a call to one of the dialect's `paths` is."""
    *others, last = (operation for operation, its_path in dialect.paths.items() if its_path == path)
    for operation in others:
        with suppress(Refusal):
            dialect.read(operation, body)
            return operation
    return last


@lru_cache(maxsize=4096)
def url_of(wallet_url: str, path: str) -> URL:
    return URL(f"{wallet_url.rstrip('/')}/{path}")
