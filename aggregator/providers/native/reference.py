from aggregator.providers import game_lists
from aggregator.providers.native import callbacks, game_list, grants
from aggregator.resources.records import Confirmation
from wallet.dialects.native.calls import WalletNo
from wallet.errors import Code
from wallet.protocol.reference import (
    BET_ERRORS,
    LEDGER_ERRORS,
    POST_ERRORS,
    SUMMARIES,
    WALLETS_REFUSAL,
    Chapter,
    Described,
    Endpoint,
    signed_by,
)
from wallet.rules.records import Operation

_ERRORS = {
    None: (*POST_ERRORS, Code.INVALID_SESSION, Code.SESSION_EXPIRED, Code.PLAYER_DISABLED, WALLETS_REFUSAL),
    Operation.BET: (*BET_ERRORS, Code.GRANT_UNAVAILABLE, Code.STAKE_OUT_OF_LIMITS, Code.PLAYER_DISABLED),
    Operation.WIN: (*LEDGER_ERRORS, Code.ATTENTION, Code.BET_NOT_FOUND, Code.CURRENCY_MISMATCH, WALLETS_REFUSAL),
    Operation.ROLLBACK: (*LEDGER_ERRORS, Code.ATTENTION, Code.PLAYER_NOT_FOUND),
    Operation.CLOSE: (*LEDGER_ERRORS, Code.ATTENTION),
}

_PRIZE_ROLLBACK = "To undo a prize, send `player_id` in place of `session` and `round_id`."
_GRANT_ANSWERS: dict[int | str, Described] = {
    200: Described("Yes, whatever the body."),
    "4XX": Described(
        "No, unless the status is 401, 408 or 429. After any other answer, the call comes again.", WalletNo
    ),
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
            text=_PRIZE_ROLLBACK if operation is Operation.ROLLBACK else "",
        )
        for operation, path in callbacks.PATHS.items()
    ]
    + [
        Endpoint(
            "POST",
            callbacks.PLAY_PATH,
            "Take bets and pay wins, in one call",
            {200: callbacks.Played},
            tuple(dict.fromkeys((*_ERRORS[Operation.BET], *_ERRORS[Operation.WIN]))),
            callbacks.Play,
            text="The bets go first, in order, and the wins only once all are confirmed. If a bet fails, the call gets "
            "its answer, the earlier bets are rolled back, and no win is paid.",
        ),
        Endpoint(
            "POST",
            callbacks.PRIZE_PATH,
            "Pay a prize or a jackpot, outside any round",
            {200: Confirmation},
            (*POST_ERRORS, Code.PLAYER_NOT_FOUND, Code.DUPLICATE_TRANSACTION, Code.PENDING, Code.ATTENTION),
            callbacks.Prize,
        ),
    ],
)

OUTBOUND = Chapter(
    "Provider",
    "Croupier calls these, for a provider that has an `api_url`. It signs with that provider's first secret.",
    signed_by("provider"),
    [
        Endpoint(
            "GET",
            f"{{api_url}}/{game_list.PATH}",
            "List the games",
            {200: game_list.ProvidersGames},
            text=f"Croupier asks daily. {game_lists.LIMITS}",
        ),
        Endpoint(
            "POST",
            f"{{api_url}}/{grants.GRANT_PATH}",
            "Take a grant of free rounds",
            _GRANT_ANSWERS,
            body=grants.GrantToProvider,
            text="Take each `grant` once. Say yes to a repeat, even after its cancel, and change nothing.",
        ),
        Endpoint(
            "POST",
            f"{{api_url}}/{grants.CANCEL_PATH}",
            "Cancel a grant",
            _GRANT_ANSWERS,
            body=grants.CancelOfGrant,
            text="Say yes to one that you do not know, and keep its id, in case the grant arrives late.",
        ),
    ],
    is_outbound=True,
)
