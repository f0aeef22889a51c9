"""What the ledger leaves in the outbox: each transaction as a commit left it."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal

from msgspec import Struct

from wallet.rules.batch import Batch
from wallet.rules.records import Operation

TOPIC = "transactions"


class ChangedTransaction(Struct, array_like=True, gc=False):
    """Its round is locked while it is written, so one transaction's changes are in the outbox in their true order."""

    id: str
    operator_id: int
    provider_id: int
    game_id: int
    round_id: str
    player: str
    operation: str
    kind: str
    amount: Decimal
    currency: str
    round_closed: bool
    provider_transaction_id: str | None
    target_id: str | None  # never a tombstone
    reissue_of_id: str | None
    state: str
    code: str | None
    resolution: str | None
    balance: Decimal | None
    attempts: int
    next_attempt_at: datetime | None
    created_at: datetime
    decided_at: datetime | None
    # Release 0.1.0 reads no further, and writes none of these.
    brand: str | None = None
    amount_as_sent: str | None = None
    grant_id: str | None = None
    campaign: str | None = None
    jackpot_contribution: Decimal | None = None


def changed_transactions(batch: Batch) -> Iterator[ChangedTransaction]:
    rounds = {loaded.round.id: loaded for loaded in batch.rounds.values()}
    for txn in batch.changed_transactions.values():
        if txn.operation is Operation.TOMBSTONE:
            continue
        loaded = rounds[txn.round_id]
        target = loaded.transactions.get(txn.target_id or "")
        yield ChangedTransaction(
            txn.id,
            txn.operator_id,
            txn.provider_id,
            txn.game_id,
            txn.round_id,
            loaded.round.player,
            txn.operation,
            txn.kind,
            txn.amount,
            txn.currency,
            txn.round_closed,
            txn.provider_transaction_id,
            None if target and target.operation is Operation.TOMBSTONE else txn.target_id,
            txn.reissue_of_id,
            txn.state,
            txn.code,
            txn.resolution,
            txn.balance,
            txn.attempts,
            txn.next_attempt_at,
            txn.created_at,
            txn.decided_at,
            txn.brand,
            txn.amount_as_sent,
            txn.grant_id,
            txn.campaign,
            txn.jackpot_contribution,
        )
