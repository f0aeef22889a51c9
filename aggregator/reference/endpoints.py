"""Each call that a partner makes or takes, with the types of what goes each way. A dialect brings its own chapters."""

from typing import Annotated, Any

from msgspec import Struct

from aggregator.client_api import launch, live_bet, reads, reports
from aggregator.client_api.base import Page, ShortListQuery
from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.reference.report import Report
from aggregator.resources import records
from aggregator.server.downloads import CONTENT_TYPES
from ingest import messages
from wallet.dialects import DIALECTS as WALLET_DIALECTS
from wallet.errors import Code
from wallet.protocol.bodies import about, schema
from wallet.protocol.reference import BET_ERRORS, GAME_ERRORS, POST_ERRORS, READ_ERRORS, Chapter, Endpoint, signed_by


class FeedBatch(Struct):
    """Each event is judged by itself, so a malformed one gets a nack in a 200."""

    events: Annotated[list[Any], schema(maxItems=messages.MAX_BATCH, items={"$ref": "#/components/schemas/FeedEvent"})]


class ResumeQuery(Struct):
    tables: Annotated[str | None, about("With commas between. By default, all that the source has.")] = None


class Nothing(Struct):
    pass


_FEED = (Code.UNAUTHORIZED, Code.UNAVAILABLE, Code.INVALID_EVENT, Code.SOURCE_DISABLED, Code.TOO_LARGE)


def _read(path: str, summary: str, answer: Any, query: type[Struct] | None = None, **more: Any) -> Endpoint:
    errors = (*READ_ERRORS, Code.NOT_FOUND) if "{" in path else READ_ERRORS
    return Endpoint("GET", path, summary, {200: answer}, errors, query=query, **more)


def _report(root: str) -> Endpoint:
    files = (CONTENT_TYPES["csv"], CONTENT_TYPES["xlsx"])
    return _read(
        f"{root}/reports/reconciliation", "Make the finance report", Report, reports.ReportQuery, other_formats=files
    )


CHAPTERS = [
    *(chapter for dialect in PROVIDER_DIALECTS.values() for chapter in dialect.chapters),
    Chapter(
        "Providers' reads",
        "A provider of any dialect may call these, if it has a secret. It sees only its own records.",
        signed_by("provider"),
        [
            _read("/provider/v1/transactions/{id}", "Read a transaction, by the provider's id", records.Transaction),
            _report("/provider/v1"),
        ],
    ),
    Chapter(
        "Client API",
        "An operator calls these, and sees only its own records. The ledger's lists are newest first.",
        signed_by("operator"),
        [
            _read("/api/v1/games", "List the games that may be launched", Page[records.Game], ShortListQuery),
            Endpoint(
                "POST",
                "/api/v1/sessions",
                "Launch a game: 201 for real play, and 200 for a demo",
                {200: launch.Launched, 201: launch.Launched},
                (*POST_ERRORS, *GAME_ERRORS, Code.NOT_FOUND),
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
                (*BET_ERRORS, Code.BETTING_CLOSED, Code.STAKE_OUT_OF_LIMITS),
                live_bet.LiveBet,
            ),
            _report("/api/v1"),
        ],
    ),
    *(chapter for dialect in WALLET_DIALECTS.values() for chapter in dialect.chapters),
    Chapter(
        "Dealer feed",
        "A studio's feeder calls these, with a new nonce each time. `certify-source` checks a feeder.",
        signed_by("source"),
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
]
