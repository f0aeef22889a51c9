"""How a package describes its calls to the API reference, which `aggregator.reference` lays out as OpenAPI."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from wallet.errors import EXPLANATIONS, Code
from wallet.rules.records import Operation

SUMMARIES = {
    None: "Read the player's balance",
    Operation.BET: "Take a stake",
    Operation.WIN: "Pay a win",
    Operation.ROLLBACK: "Undo a bet or a win",
    Operation.CLOSE: "Close a round",
}

# The errors that Croupier's own routes have in common.
WALLETS_REFUSAL = Code.WALLET_REFUSED  # Where this may come, so may any 4xx code that a wallet gives.
READ_ERRORS = (Code.UNAUTHORIZED, Code.UNAVAILABLE, Code.INVALID_REQUEST)
POST_ERRORS = (*READ_ERRORS, Code.TOO_LARGE)
GAME_ERRORS = (Code.GAME_DISABLED, Code.OPERATOR_DISABLED, Code.CURRENCY_MISMATCH)
LEDGER_ERRORS = (*POST_ERRORS, Code.INVALID_SESSION, Code.DUPLICATE_TRANSACTION, Code.PENDING)
BET_ERRORS = (
    *(*LEDGER_ERRORS, *GAME_ERRORS),
    *(Code.SESSION_EXPIRED, Code.ROUND_CLOSED, Code.WALLET_UNAVAILABLE, WALLETS_REFUSAL),
)


@dataclass(frozen=True)
class Described:
    """An answer that needs more words than the name of its status, or that is not JSON."""

    text: str
    shape: Any = None
    media_type: str = "application/json"


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    summary: str
    answers: Mapping[int | str, Any]  # by status, each a type or a `Described`
    errors: tuple[Code, ...] = ()
    body: Any = None
    body_media_type: str = "application/json"
    query: type[Struct] | None = None
    other_formats: tuple[str, ...] = ()
    takes_stream_key: bool = False
    text: str = ""
    causes: Mapping[Code, str] = field(default_factory=dict)  # where a code means something more exact in this call


@dataclass(frozen=True)
class Chapter:
    name: str
    text: str
    security: Mapping[str, str]  # the headers that prove who is calling, each with its description
    endpoints: Sequence[Endpoint]
    is_outbound: bool = False  # Croupier makes these calls, and a partner answers them.
    introduction: str = ""  # a paragraph for the top of the reference


def signed_by(role: str) -> dict[str, str]:
    """The headers of Croupier's own signature, for a "provider", an "operator" or a "source"."""
    return {
        f"X-{role.capitalize()}-Id": f"The {role}'s code.",
        "X-Timestamp": "Unix time in milliseconds, within 300 s of the receiver's clock.",
        "X-Nonce": "8 to 64 printable ASCII characters. Good once for a launch, a grant or a control, and on the feed.",
        "X-Signature": "HMAC-SHA256, in lower-case hex.",
    }


def error_table(codes: Iterable[Code], causes: Mapping[Code, str] | None = None) -> str:
    rows = []
    for code in sorted(codes, key=list(Code).index):
        meaning, action, money_moved = EXPLANATIONS[code]
        rows.append((f"{code.status} `{code}`", (causes or {}).get(code, meaning), money_moved, action))
    return markdown_table(("Code", "Meaning", "Money moved?", "What to do"), rows)


def markdown_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    first, *rest = (f"| {' | '.join(cells)} |" for cells in (headings, *rows))
    return "\n".join([first, "|---" * len(headings) + "|", *rest])
