from typing import Annotated

from msgspec import Struct

from aggregator.providers.evolution import callbacks, launch, shapes
from aggregator.providers.evolution.callbacks import Status
from wallet.protocol.bodies import about
from wallet.protocol.reference import SUMMARIES, Chapter, Described, Endpoint, markdown_table
from wallet.rules.records import Operation


class EvolutionQuery(Struct, rename="camel"):
    auth_token: Annotated[str, about("One of the provider's `secrets`.")]


_MEANINGS = {
    Status.OK: "Done. A repeat of a debit or payout, and a cancel of a debit that Croupier has returned, get it too.",
    Status.BET_ALREADY_SETTLED: "The debit has had its credit or its cancel. This call moved nothing.",
    Status.BET_DOES_NOT_EXIST: "No debit was taken. After such a cancel, the debit is refused if it comes.",
    Status.INSUFFICIENT_FUNDS: "The player cannot afford the debit.",
    Status.ACCOUNT_LOCKED: "The operator has blocked the player.",
    Status.FINAL_ERROR_ACTION_FAILED: "The debit was cancelled, or a limit or another rule refuses it.",
    Status.INVALID_SID: "The session is unknown. Or it has expired, which refuses no credit, cancel or payout.",
    Status.INVALID_PARAMETER: "A field is wrong, or the id was used for something else.",
    Status.INVALID_TOKEN_ID: "The `authToken` or the caller's address is wrong.",
    Status.TEMPORARY_ERROR: "Cancel a debit, and do not play it. Send anything else again.",
}
_STATUSES = markdown_table(("Status", "Meaning"), [(f"`{status}`", _MEANINGS[status]) for status in Status])
_CALLS = [
    ("check", "Check a session", shapes.EvolutionCheck, callbacks.EvolutionCheckAnswer),
    ("balance", SUMMARIES[None], shapes.EvolutionBalance, callbacks.EvolutionAnswer),
    ("debit", SUMMARIES[Operation.BET], shapes.EvolutionDebit, callbacks.EvolutionAnswer),
    ("credit", "Pay a debit's win", shapes.EvolutionSettlement, callbacks.EvolutionAnswer),
    ("cancel", "Return a debit", shapes.EvolutionSettlement, callbacks.EvolutionAnswer),
    ("promo_payout", "Pay a jackpot or a prize", shapes.EvolutionPromoPayout, callbacks.EvolutionAnswer),
]

CHAPTERS = [
    Chapter(
        "Evolution-compatible providers",
        "Compatible, not certified. Every answer is HTTP 200, and its `status` has the outcome.",
        {},
        [
            Endpoint(
                "POST",
                callbacks.path(method),
                summary,
                {200: Described(_STATUSES, answer)},
                body=body,
                query=EvolutionQuery,
            )
            for method, summary, body, answer in _CALLS
        ],
    ),
    Chapter(
        "Evolution-compatible provider",
        "Croupier calls this at each launch, for a provider that has an `api_url`.",
        {},
        [
            Endpoint(
                "POST",
                f"{{api_url}}/{launch.PATH}",
                "Give a launch's URL",
                {200: launch.EvolutionEntry},
                body=launch.EvolutionLaunch,
            )
        ],
        is_outbound=True,
    ),
]
