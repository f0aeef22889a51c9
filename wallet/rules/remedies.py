"""The ways out of `attention`."""

from wallet.errors import Code, Refusal
from wallet.rules.book import Book
from wallet.rules.records import Entry, Operation, Resolution, State

# The code on a rollback that went to `attention` without a wallet call.
TARGET_SETTLED_OUTSIDE = "TARGET_SETTLED_OUTSIDE"


def reissue(book: Book, entry: Entry) -> None:
    """A wallet replays its refusal of an id for ever, so another try needs a new one."""
    _require_attention(entry)
    if (target := book.target(entry)) and target.resolution is Resolution.SETTLED_OUTSIDE:
        # The wallet never applied the target: it would say yes, move nothing, and the ledger would count the money.
        raise Refusal(Code.INVALID_REQUEST, "its target was settled outside, so it can only be settled outside too")
    resolve(book, entry, Resolution.REISSUED)
    book.record(
        entry.operation,
        entry,
        amount=entry.amount,
        kind=entry.kind,
        round_closed=entry.round_closed,
        position=entry.position,
        provider_transaction_id=entry.provider_transaction_id,
        provider_reference=entry.provider_reference,
        target_id=None if entry.operation is Operation.CLOSE else entry.target_id,  # Its bet may have gone since.
        root_id=entry.root_id or entry.id,
        reissue_of_id=entry.id,
    )


def settle_outside(book: Book, entry: Entry) -> None:
    _require_attention(entry)
    resolve(book, entry, Resolution.SETTLED_OUTSIDE)


def resolve(book: Book, entry: Entry, resolution: Resolution) -> None:
    entry.state, entry.resolution, entry.resolved_at = State.RESOLVED, resolution, book.batch.now
    book.touch(entry)
    if resolution is not Resolution.REISSUED:
        book.close_without(entry)


def _require_attention(entry: Entry) -> None:
    if entry.state is not State.ATTENTION:
        raise Refusal(Code.INVALID_REQUEST, f"transaction {entry.id} is {entry.state}, not in attention")
