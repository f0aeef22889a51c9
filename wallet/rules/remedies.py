"""The ways out of `attention`."""

from wallet.errors import Code, Refusal
from wallet.rules.batch import LoadedRound
from wallet.rules.records import Operation, Resolution, State, TransactionRecord

# The code on a rollback that went to `attention` without a wallet call.
TARGET_SETTLED_OUTSIDE = "TARGET_SETTLED_OUTSIDE"


def reissue(loaded: LoadedRound, txn: TransactionRecord) -> None:
    """A wallet replays its refusal of an id for ever, so another try needs a new one."""
    _require_attention(txn)
    if (target := loaded.target(txn)) and target.resolution is Resolution.SETTLED_OUTSIDE:
        # The wallet never applied the target: it would say yes, move nothing, and the ledger would count the money.
        raise Refusal(Code.INVALID_REQUEST, "its target was settled outside, so it can only be settled outside too")
    resolve(loaded, txn, Resolution.REISSUED)
    loaded.record(
        txn.operation,
        txn,
        amount=txn.amount,
        kind=txn.kind,
        round_closed=txn.round_closed,
        position=txn.position,
        provider_transaction_id=txn.provider_transaction_id,
        provider_reference=txn.provider_reference,
        target_id=None if txn.operation is Operation.CLOSE else txn.target_id,  # Its bet may have gone since.
        root_id=txn.root_id or txn.id,
        reissue_of_id=txn.id,
    )


def settle_outside(loaded: LoadedRound, txn: TransactionRecord) -> None:
    _require_attention(txn)
    resolve(loaded, txn, Resolution.SETTLED_OUTSIDE)


def resolve(loaded: LoadedRound, txn: TransactionRecord, resolution: Resolution) -> None:
    txn.state, txn.resolution, txn.resolved_at = State.RESOLVED, resolution, loaded.batch.now
    loaded.touch(txn)
    if resolution is not Resolution.REISSUED:
        loaded.close_without(txn)


def _require_attention(txn: TransactionRecord) -> None:
    if txn.state is not State.ATTENTION:
        raise Refusal(Code.INVALID_REQUEST, f"transaction {txn.id} is {txn.state}, not in attention")
