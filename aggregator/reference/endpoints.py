"""Each call that a partner makes or takes, with the types of what goes each way. A dialect brings its own chapters."""

from typing import Any

from msgspec import Struct

from aggregator.billing.document import InvoiceDocument
from aggregator.client_api import (
    controls,
    free_rounds,
    games,
    invoices,
    launch,
    live_bet,
    players,
    reads,
    replay,
    reports,
)
from aggregator.client_api.base import Page, ShortListQuery
from aggregator.erasure.export import PlayerExport
from aggregator.operators.registry import APIS
from aggregator.promotions.granting import FreeRounds
from aggregator.providers.registry import DIALECTS as PROVIDER_DIALECTS
from aggregator.reference import feed, stream
from aggregator.reference.report import Report
from aggregator.resources import records
from aggregator.server.downloads import CONTENT_TYPES
from wallet.dialects import DIALECTS as WALLET_DIALECTS
from wallet.errors import Code
from wallet.protocol.reference import BET_ERRORS, GAME_ERRORS, POST_ERRORS, READ_ERRORS, Chapter, Endpoint, signed_by

_GRANT_ERRORS = (Code.NOT_FOUND, Code.COUNTRY_BLOCKED, Code.PLAYER_DISABLED, Code.DUPLICATE_TRANSACTION)
LIVE_BET_CAUSES = {
    Code.INVALID_REQUEST: "A field is missing or malformed, a zone is unknown, or a stake is zero or has more decimal "
    "places than the currency.",
    Code.BETTING_CLOSED: "The round is not `betting`, or its feed is not healthy. Or a card, result or void arrived "
    "while your wallet was handling the bet.",
    Code.DUPLICATE_TRANSACTION: "The id was used with another player, round or set of wagers.",
    Code.STAKE_OUT_OF_LIMITS: "The player's total on a zone in this round is outside the table's limits, or the table "
    "has no limits for the currency. Bets that your wallet has not answered yet count toward the maximum, but not "
    "toward the minimum. A player may place at most 1,000 bets in one round.",
}


def _read(path: str, summary: str, answer: Any, query: type[Struct] | None = None, **more: Any) -> Endpoint:
    errors = (
        (*READ_ERRORS, Code.NOT_FOUND)
        if "{" in path or query in (games.GameQuery, players.NamedPlayer)
        else READ_ERRORS
    )
    return Endpoint("GET", path, summary, {200: answer}, errors, query=query, **more)


def _change(path: str, summary: str, answer: Any, body: Any, *errors: Code) -> Endpoint:
    return Endpoint("POST", f"/api/v1/{path}", summary, {200: answer}, (*POST_ERRORS, *errors), body)


def _report(root: str) -> Endpoint:
    files = (CONTENT_TYPES["csv"], CONTENT_TYPES["xlsx"])
    return _read(
        f"{root}/reports/reconciliation", "Make the finance report", Report, reports.ReportQuery, other_formats=files
    )


def _invoices(root: str) -> list[Endpoint]:
    path, files = f"{root}/invoices", (CONTENT_TYPES["pdf"], CONTENT_TYPES["xlsx"])
    one = "Read an invoice or credit note, or fetch its PDF or workbook"
    return [
        _read(path, "List invoices and credit notes", Page[InvoiceDocument], invoices.InvoiceQuery),
        _read(f"{path}/{{number}}", one, InvoiceDocument, invoices.OneInvoiceQuery, other_formats=files),
    ]


CHAPTERS = [
    *(chapter for dialect in PROVIDER_DIALECTS.values() for chapter in dialect.chapters),
    Chapter(
        "Providers' reads",
        "A provider of any dialect may call these, if it has a secret. It sees only its own records.",
        signed_by("provider"),
        [
            _read("/provider/v1/transactions/{id}", "Read a transaction, by the provider's id", records.Transaction),
            _report("/provider/v1"),
            *_invoices("/provider/v1"),
        ],
    ),
    Chapter(
        "Client API",
        "An operator calls these, and sees only its own records. The ledger's lists are newest first.",
        signed_by("operator"),
        [
            _read("/api/v1/games", "List the games that may be launched", Page[records.Game], games.GameQuery),
            _read("/api/v1/games/{code}", "Read a game that may be launched", records.Game, games.OneGameQuery),
            Endpoint(
                "POST",
                "/api/v1/sessions",
                "Launch a game: 201 for real play, and 200 for a demo",
                {200: launch.Launched, 201: launch.Launched},
                (*POST_ERRORS, *GAME_ERRORS, Code.COUNTRY_BLOCKED, Code.PLAYER_DISABLED, Code.NOT_FOUND),
                launch.Launch,
            ),
            _read("/api/v1/transactions", "List transactions", Page[records.Transaction], reads.TransactionQuery),
            _read("/api/v1/transactions/{id}", "Read a transaction", records.Transaction),
            _read("/api/v1/rounds", "List players' rounds", Page[records.Round], reads.RoundQuery),
            _read("/api/v1/rounds/{id}", "Read a player's round", records.Round),
            _read("/api/v1/rounds/{id}/replay", "Get the address of the provider's replay", replay.Replay),
            _read("/api/v1/tables", "List the live tables", Page[records.Table], ShortListQuery, takes_stream_key=True),
            _read("/api/v1/odds", "List each table's odds", Page[records.Odds], ShortListQuery, takes_stream_key=True),
            _read("/api/v1/live/rounds/{table}/{round_key}", "Read a table's round", records.LiveRound),
            Endpoint(
                "POST",
                "/api/v1/live/bets",
                "Bet at a table",
                {200: live_bet.LiveBetConfirmation},
                (*BET_ERRORS, Code.BETTING_CLOSED, Code.STAKE_OUT_OF_LIMITS, Code.PLAYER_DISABLED),
                live_bet.LiveBet,
                causes=LIVE_BET_CAUSES,
            ),
            _report("/api/v1"),
            *_invoices("/api/v1"),
        ],
    ),
    Chapter(
        "Free rounds and controls",
        "An operator calls these. Each POST uses its nonce once, and goes into the audit log.",
        signed_by("operator"),
        [
            Endpoint(
                "POST",
                "/api/v1/free-rounds",
                "Grant free rounds: 201 for a new grant, and 200 for a repeat",
                {200: free_rounds.GrantOfFreeRounds, 201: free_rounds.GrantOfFreeRounds},
                (*POST_ERRORS, *GAME_ERRORS, *_GRANT_ERRORS),
                FreeRounds,
            ),
            _change(
                "free-rounds/batch", "Make up to 1,000 grants", free_rounds.GrantBatchResults, free_rounds.GrantBatch
            ),
            _read("/api/v1/free-rounds", "List grants", Page[free_rounds.GrantOfFreeRounds], free_rounds.GrantQuery),
            _read("/api/v1/free-rounds/{grant_id}", "Read a grant", free_rounds.GrantOfFreeRounds),
            _change(
                "free-rounds/{grant_id}/cancel", "Cancel a grant", free_rounds.GrantOfFreeRounds, None, Code.NOT_FOUND
            ),
            _change("players/block", "Block a player", controls.PlayersBlock, controls.PlayerToBlock),
            _change("players/unblock", "Lift a player's block", controls.PlayersBlock, controls.PlayerToUnblock),
            _change("players/erase", "Erase a player", players.ErasedPlayer, players.NamedPlayer, Code.PLAYER_ACTIVE),
            _read("/api/v1/players/export", "Export all that is held on a player", PlayerExport, players.NamedPlayer),
            _change("sessions/end", "End sessions", controls.EndedSessions, controls.SessionsToEnd, Code.NOT_FOUND),
            _change(
                "maintenance", "Begin or end a maintenance", controls.MaintenanceWindow, controls.MaintenanceWindow
            ),
        ],
    ),
    stream.CHAPTER,
    *(chapter for api in APIS for chapter in api.chapters),
    *(chapter for dialect in WALLET_DIALECTS.values() for chapter in dialect.chapters),
    feed.CHAPTER,
]
