"""What the ledger leaves in the outbox: each transaction as a commit left it."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal

from msgspec import Struct

from wallet.rules.book import Batch
from wallet.rules.records import Operation

TOPIC = "transactions"


class ChangedEntry(Struct, array_like=True, gc=False):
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


def changed_entries(batch: Batch) -> Iterator[ChangedEntry]:
    books = {book.round.id: book for book in batch.books.values()}
    for entry in batch.changed_entries.values():
        if entry.operation is Operation.TOMBSTONE:
            continue
        book = books[entry.round_id]
        target = book.entries.get(entry.target_id or "")
        yield ChangedEntry(
            entry.id,
            entry.operator_id,
            entry.provider_id,
            entry.game_id,
            entry.round_id,
            book.round.player,
            entry.operation,
            entry.kind,
            entry.amount,
            entry.currency,
            entry.round_closed,
            entry.provider_transaction_id,
            None if target and target.operation is Operation.TOMBSTONE else entry.target_id,
            entry.reissue_of_id,
            entry.state,
            entry.code,
            entry.resolution,
            entry.balance,
            entry.attempts,
            entry.next_attempt_at,
            entry.created_at,
            entry.decided_at,
        )
