"""The ways out of `attention`.

A win in doubt may have been paid. It leaves `attention` only once a rollback has made sure that it no longer is, so
the player is paid once, whichever was true.
"""

from wallet.errors import Code, Refusal
from wallet.rules import erased
from wallet.rules.batch import LoadedRound
from wallet.rules.records import Operation, Resolution, State, TransactionRecord

# The code on a rollback that went to `attention` without a wallet call.
TARGET_SETTLED_OUTSIDE = "TARGET_SETTLED_OUTSIDE"
ALREADY_ROLLING_BACK = "a rollback of it is recorded, and it is resolved when that is confirmed or settled outside"
NEEDS_FINISHED_UPGRADE = "it may have been paid, and cannot be rolled back until finish-upgrade has been run"


def reissue(loaded: LoadedRound, txn: TransactionRecord) -> None:
    """A wallet replays its refusal of an id for ever, so another try needs a new one."""
    _require_attention(loaded, txn)
    if loaded.session.is_erased:
        raise Refusal(Code.INVALID_REQUEST, erased.NOT_REISSUED)
    target = loaded.target(txn) if txn.operation is Operation.ROLLBACK else None
    if target and target.resolution is Resolution.SETTLED_OUTSIDE:
        # The wallet never applied the target: it would say yes, move nothing, and the ledger would count the money.
        raise Refusal(Code.INVALID_REQUEST, "its target was settled outside, so it can only be settled outside too")
    if txn.is_in_doubt:
        _roll_back_first(loaded, txn, Resolution.REISSUED)
    else:
        _record_reissue(loaded, txn)


def settle_outside(loaded: LoadedRound, txn: TransactionRecord, *, wallet_paid: bool) -> None:
    _require_attention(loaded, txn)
    if txn.is_in_doubt and not wallet_paid:
        _roll_back_first(loaded, txn, Resolution.SETTLED_OUTSIDE)
        return
    resolve(loaded, txn, Resolution.SETTLED_OUTSIDE)
    if txn.operation is Operation.ROLLBACK:
        after_rollback(loaded, txn)


def after_rollback(loaded: LoadedRound, rollback: TransactionRecord) -> None:
    """It has been confirmed or settled outside. If its target is a win in doubt, that doubt is over."""
    win = loaded.target(rollback)
    if win is None or win.state is not State.ATTENTION:
        return
    if rollback.resolves_as is Resolution.SETTLED_OUTSIDE:
        resolve(loaded, win, Resolution.SETTLED_OUTSIDE)
    elif loaded.first_rollback(win) is None:
        _record_reissue(loaded, win)
    else:  # It is no longer owed, even if staff had asked for a reissue.
        resolve(loaded, win, Resolution.ROLLED_BACK)


def resolve(loaded: LoadedRound, txn: TransactionRecord, resolution: Resolution) -> None:
    txn.state, txn.resolution, txn.resolved_at = State.RESOLVED, resolution, loaded.batch.now
    loaded.touch(txn)
    if resolution is not Resolution.REISSUED:
        loaded.close_without(txn)


def _roll_back_first(loaded: LoadedRound, win: TransactionRecord, then: Resolution) -> None:
    if not loaded.batch.upgrade_is_finished:
        raise Refusal(Code.INVALID_REQUEST, NEEDS_FINISHED_UPGRADE)
    loaded.record(
        Operation.ROLLBACK,
        win,
        amount=win.amount,
        kind=win.kind,
        target_id=win.id,
        root_id=win.root_id or win.id,
        resolves_as=then,
    )


def _record_reissue(loaded: LoadedRound, txn: TransactionRecord) -> None:
    resolve(loaded, txn, Resolution.REISSUED)
    # A close's bet may have gone since. A bet of zero that was refused gets another try, as its win does.
    bet = loaded.target(txn) if txn.is_paired else None
    needs_new_bet = txn.operation is Operation.CLOSE or (bet is not None and bet.is_refused_zero_bet)
    loaded.record(
        txn.operation,
        txn,
        amount=txn.amount,
        kind=txn.kind,
        round_closed=txn.round_closed,
        position=txn.position,
        provider_transaction_id=txn.provider_transaction_id,
        provider_reference=txn.provider_reference,
        target_id=None if needs_new_bet else txn.target_id,
        is_paired=txn.is_paired,
        root_id=txn.root_id or txn.id,
        reissue_of_id=txn.id,
        resolves_as=txn.resolves_as,
    )


def _require_attention(loaded: LoadedRound, txn: TransactionRecord) -> None:
    if txn.state is not State.ATTENTION:
        raise Refusal(Code.INVALID_REQUEST, f"transaction {txn.id} is {txn.state}, not in attention")
    if txn.operation is Operation.WIN and (loaded.first_rollback(txn) or loaded.has_remedy_rollback(txn)):
        raise Refusal(Code.INVALID_REQUEST, ALREADY_ROLLING_BACK)
