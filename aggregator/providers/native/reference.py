from aggregator.providers import game_lists
from aggregator.providers.native import callbacks, game_list
from aggregator.resources.records import Confirmation
from wallet.errors import Code
from wallet.protocol.reference import (
    BET_ERRORS,
    LEDGER_ERRORS,
    POST_ERRORS,
    SUMMARIES,
    WALLETS_REFUSAL,
    Chapter,
    Endpoint,
    signed_by,
)
from wallet.rules.records import Operation

_ERRORS = {
    None: (*POST_ERRORS, Code.INVALID_SESSION, Code.SESSION_EXPIRED, WALLETS_REFUSAL),
    Operation.BET: BET_ERRORS,
    Operation.WIN: (*LEDGER_ERRORS, Code.ATTENTION, Code.BET_NOT_FOUND, Code.CURRENCY_MISMATCH, WALLETS_REFUSAL),
    Operation.ROLLBACK: (*LEDGER_ERRORS, Code.ATTENTION),
    Operation.CLOSE: (*LEDGER_ERRORS, Code.ATTENTION),
}

CHAPTER = Chapter(
    "Providers",
    "A game calls these. A 4xx is final. On a 5xx or no answer, send the same request again: a repeat gets the "
    "stored answer, and moves no money.",
    signed_by("provider"),
    [
        Endpoint(
            "POST",
            path,
            SUMMARIES[operation],
            {200: Confirmation if operation else callbacks.PlayerBalance},
            _ERRORS[operation],
            callbacks.BODIES[operation] if operation else callbacks.Balance,
        )
        for operation, path in callbacks.PATHS.items()
    ],
)

GAME_LIST = Chapter(
    "Provider",
    "Croupier calls this daily, for a provider that has an `api_url`. It signs with that provider's first secret.",
    signed_by("provider"),
    [
        Endpoint(
            "GET",
            f"{{api_url}}/{game_list.PATH}",
            "List the games",
            {200: game_list.ProvidersGames},
            text=game_lists.LIMITS,
        )
    ],
    is_outbound=True,
)
