from wallet.dialects.hub88 import calls, protocol
from wallet.protocol.reference import SUMMARIES, Chapter, Endpoint
from wallet.rules.records import Operation

_BODIES = {
    None: calls.Hub88WalletBalance,
    Operation.BET: calls.Hub88WalletBet,
    Operation.WIN: calls.Hub88WalletWin,
    Operation.ROLLBACK: calls.Hub88WalletRollback,
}

CHAPTER = Chapter(
    "Hub88-compatible wallet",
    "An operator implements these in place of the native ones. Croupier reads only `status` and `balance`.",
    protocol.SECURITY,
    [
        Endpoint(
            "POST",
            f"{{wallet_url}}/{protocol.PATHS[operation]}",
            SUMMARIES[operation] + ", or close a round with one of zero" * (operation is Operation.WIN),
            {200: calls.Hub88WalletAnswer},
            body=body,
        )
        for operation, body in _BODIES.items()
    ],
    is_outbound=True,
)
