"""Each call that a partner makes or takes, with the types of what goes each way."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Struct

from aggregator.client_api import launch, live_bet, reads, reports
from aggregator.client_api.base import Page, ShortListQuery
from aggregator.providers import hub88, native
from aggregator.reference.report import Report
from aggregator.resources import records
from aggregator.server.downloads import CONTENT_TYPES
from ingest import messages
from wallet.dialects import hub88 as hub88_wallet
from wallet.dialects import hub88_terms
from wallet.dialects import native as native_wallet
from wallet.errors import Code
from wallet.protocol.bodies import about, schema
from wallet.rules.records import Operation

EVENT = "FeedEvent"
WALLETS_REFUSAL = Code.WALLET_REFUSED  # Where this may come, so may any 4xx code that a wallet gives.


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    summary: str
    answers: dict[int | str, Any]  # by status
    errors: tuple[Code, ...] = ()
    body: Any = None
    query: type[Struct] | None = None
    other_formats: tuple[str, ...] = ()
    takes_stream_key: bool = False


@dataclass(frozen=True)
class Chapter:
    name: str
    text: str
    security: tuple[str, ...]  # the headers that prove who is calling
    endpoints: list[Endpoint] = field(default_factory=list)
    is_outbound: bool = False


class FeedBatch(Struct):
    """Each event is judged by itself, so a malformed one gets a nack in a 200."""

    events: Annotated[list[Any], schema(maxItems=messages.MAX_BATCH, items={"$ref": f"#/components/schemas/{EVENT}"})]


class ResumeQuery(Struct):
    tables: Annotated[str | None, about("With commas between. By default, all that the source has.")] = None


class Nothing(Struct):
    pass


_SIGNED = ("X-Timestamp", "X-Nonce", "X-Signature")
_ALWAYS = (Code.UNAUTHORIZED, Code.UNAVAILABLE)
_READ = (*_ALWAYS, Code.INVALID_REQUEST)
_POST = (*_READ, Code.TOO_LARGE)
_OFFERED = (Code.GAME_DISABLED, Code.OPERATOR_DISABLED, Code.CURRENCY_MISMATCH)
_RECORDED = (*_POST, Code.INVALID_SESSION, Code.DUPLICATE_TRANSACTION, Code.PENDING)
_BET = (*_RECORDED, *_OFFERED, Code.SESSION_EXPIRED, Code.ROUND_CLOSED, Code.WALLET_UNAVAILABLE, WALLETS_REFUSAL)
_FEED = (*_ALWAYS, Code.INVALID_EVENT, Code.SOURCE_DISABLED, Code.TOO_LARGE)
_ERRORS = {
    None: (*_POST, Code.INVALID_SESSION, Code.SESSION_EXPIRED, WALLETS_REFUSAL),
    Operation.BET: _BET,
    Operation.WIN: (*_RECORDED, Code.ATTENTION, Code.BET_NOT_FOUND, Code.CURRENCY_MISMATCH, WALLETS_REFUSAL),
    Operation.ROLLBACK: (*_RECORDED, Code.ATTENTION),
    Operation.CLOSE: (*_RECORDED, Code.ATTENTION),
}
_SUMMARIES = {
    None: "Read the player's balance",
    Operation.BET: "Take a stake",
    Operation.WIN: "Pay a win",
    Operation.ROLLBACK: "Undo a bet or a win",
    Operation.CLOSE: "Close a round",
}
_HUB88_BODIES = {
    None: (hub88_terms.Hub88Balance, hub88_wallet.Hub88WalletBalance),
    Operation.BET: (hub88_terms.Hub88Bet, hub88_wallet.Hub88WalletBet),
    Operation.WIN: (hub88_terms.Hub88Win, hub88_wallet.Hub88WalletWin),
    Operation.ROLLBACK: (hub88_terms.Hub88Rollback, hub88_wallet.Hub88WalletRollback),
}
_WALLET_BODIES = {
    None: native_wallet.WalletBalance,
    Operation.BET: native_wallet.WalletBet,
    Operation.WIN: native_wallet.WalletWinOrRollback,
    Operation.ROLLBACK: native_wallet.WalletWinOrRollback,
    Operation.CLOSE: native_wallet.WalletClose,
}


def _read(path: str, summary: str, answer: Any, query: type[Struct] | None = None, **more: Any) -> Endpoint:
    errors = (*_READ, Code.NOT_FOUND) if "{" in path else _READ
    return Endpoint("GET", path, summary, {200: answer}, errors, query=query, **more)


def _report(root: str) -> Endpoint:
    files = (CONTENT_TYPES["csv"], CONTENT_TYPES["xlsx"])
    return _read(
        f"{root}/reports/reconciliation", "Make the finance report", Report, reports.ReportQuery, other_formats=files
    )


CHAPTERS = [
    Chapter(
        "Providers",
        "A game calls these. A 4xx is final. On a 5xx or no answer, send the same request again: a repeat gets the "
        "stored answer, and moves no money.",
        ("X-Provider-Id", *_SIGNED),
        [
            Endpoint(
                "POST", native.PATHS[None], _SUMMARIES[None], {200: native.PlayerBalance}, _ERRORS[None], native.Balance
            ),
            *(
                Endpoint(
                    "POST",
                    native.PATHS[operation],
                    _SUMMARIES[operation],
                    {200: native.Confirmation},
                    _ERRORS[operation],
                    body,
                )
                for operation, body in native.BODIES.items()
            ),
            _read("/provider/v1/transactions/{id}", "Read a transaction, by the provider's id", records.Transaction),
            _report("/provider/v1"),
        ],
    ),
    Chapter(
        "Client API",
        "An operator calls these, and sees only its own records. The ledger's lists are newest first.",
        ("X-Operator-Id", *_SIGNED),
        [
            _read("/api/v1/games", "List the games that may be launched", Page[records.Game], ShortListQuery),
            Endpoint(
                "POST",
                "/api/v1/sessions",
                "Launch a game: 201 for real play, and 200 for a demo",
                {200: launch.Launched, 201: launch.Launched},
                (*_POST, *_OFFERED, Code.NOT_FOUND),
                launch.Launch,
            ),
            _read("/api/v1/transactions", "List transactions", Page[records.Transaction], reads.TransactionQuery),
            _read("/api/v1/transactions/{id}", "Read a transaction", records.Transaction),
            _read("/api/v1/rounds", "List players' rounds", Page[records.Round], reads.RoundQuery),
            _read("/api/v1/rounds/{id}", "Read a player's round", records.Round),
            _read("/api/v1/tables", "List the live tables", Page[records.Table], ShortListQuery, takes_stream_key=True),
            _read("/api/v1/odds", "List each table's odds", Page[records.Odds], ShortListQuery, takes_stream_key=True),
            _read("/api/v1/live/rounds/{table}/{round_key}", "Read a table's round", records.LiveRound),
            Endpoint(
                "POST",
                "/api/v1/live/bets",
                "Bet at a table",
                {200: live_bet.LiveBetConfirmation},
                (*_BET, Code.BETTING_CLOSED, Code.STAKE_OUT_OF_LIMITS),
                live_bet.LiveBet,
            ),
            _report("/api/v1"),
        ],
    ),
    Chapter(
        "Native wallet",
        "An operator implements these, and Croupier calls them. Yes is a 200 with a balance. No is a 4xx other than "
        "401, 408 or 429, with a code. All else is an unknown outcome. `certify-wallet` checks a wallet.",
        ("X-Operator-Id", *_SIGNED),
        [
            Endpoint(
                "POST",
                f"{{wallet_url}}/{operation or 'balance'}",
                _SUMMARIES[operation],
                {200: native_wallet.WalletYes, "4XX": native_wallet.WalletNo},
                body=body,
            )
            for operation, body in _WALLET_BODIES.items()
        ],
        is_outbound=True,
    ),
    Chapter(
        "Dealer feed",
        "A studio's feeder calls these, with a new nonce each time. `certify-source` checks a feeder.",
        ("X-Source-Id", *_SIGNED),
        [
            Endpoint("POST", "/ingest/v1/events", "Report events", {200: messages.FeedAnswer}, _FEED, FeedBatch),
            Endpoint("POST", "/ingest/v1/validate", "Try events out", {200: messages.FeedAnswer}, _FEED, FeedBatch),
            Endpoint(
                "GET",
                "/ingest/v1/resume",
                "Ask where to resume",
                {200: messages.ResumePoints},
                _FEED,
                query=ResumeQuery,
            ),
            Endpoint(
                "POST", "/ingest/v1/heartbeat", "Report each table's health", {200: Nothing}, _FEED, messages.Heartbeat
            ),
        ],
    ),
    Chapter(
        "Hub88-compatible providers",
        "Compatible, not certified. Every answer is HTTP 200, and its `status` has the outcome.",
        (hub88_terms.SIGNATURE,),
        [
            Endpoint("POST", hub88.PATHS[operation], _SUMMARIES[operation], {200: hub88.Hub88Answer}, body=body)
            for operation, (body, _) in _HUB88_BODIES.items()
        ],
    ),
    Chapter(
        "Hub88-compatible wallet",
        "An operator implements these in place of the native ones. Croupier reads only `status` and `balance`.",
        (hub88_terms.SIGNATURE,),
        [
            Endpoint(
                "POST",
                f"{{wallet_url}}/{hub88_terms.PATHS[operation]}",
                _SUMMARIES[operation] + ", or close a round with one of zero" * (operation is Operation.WIN),
                {200: hub88_wallet.Hub88WalletAnswer},
                body=body,
            )
            for operation, (_, body) in _HUB88_BODIES.items()
        ],
        is_outbound=True,
    ),
    Chapter(
        "Hub88-compatible provider",
        "Croupier calls this at each launch, for a provider that has a `game_url`.",
        (hub88_terms.SIGNATURE,),
        [Endpoint("POST", "{game_url}", "Give a launch's URL", {200: launch.Hub88GameUrl}, body=launch.Hub88Launch)],
        is_outbound=True,
    ),
]
