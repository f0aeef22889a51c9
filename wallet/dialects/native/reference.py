from wallet.dialects.native import calls
from wallet.protocol.reference import SUMMARIES, Chapter, Endpoint, signed_by
from wallet.rules.records import Operation

_BODIES = {
    None: calls.WalletBalance,
    Operation.BET: calls.WalletBet,
    Operation.WIN: calls.WalletWinOrRollback,
    Operation.ROLLBACK: calls.WalletWinOrRollback,
    Operation.CLOSE: calls.WalletClose,
}

CHAPTER = Chapter(
    "Native wallet",
    "An operator implements these, and Croupier calls them. Yes is a 200 with a balance. No is a 4xx other than "
    "401, 408 or 429, with a code. All else is an unknown outcome. `certify-wallet` checks a wallet.",
    signed_by("operator"),
    [
        Endpoint(
            "POST",
            f"{{wallet_url}}/{operation or 'balance'}",
            SUMMARIES[operation],
            {200: calls.WalletYes, "4XX": calls.WalletNo},
            body=body,
        )
        for operation, body in _BODIES.items()
    ],
    is_outbound=True,
)
