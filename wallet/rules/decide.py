"""The one way into the rules."""

from wallet.errors import Refusal
from wallet.rules import answers, attempts, intake, order, outcomes, own_operations, remedies
from wallet.rules.batch import Batch, LoadedRound
from wallet.rules.commands import (
    Answer,
    Cancel,
    Close,
    CloseIdle,
    Command,
    Pay,
    RecordOutcome,
    Reissue,
    Result,
    RetryNow,
    RunDue,
    SettleOutside,
    Submit,
    Undo,
)
from wallet.rules.records import Operation, TransactionRecord


def decide(batch: Batch, command: Command) -> Result:
    """Applies a command to its round, sends whatever was waiting for it, and says what the caller is to be told."""
    loaded = intake.round_for(batch, command) if isinstance(command, Submit) else batch.rounds[command.round_key]
    begun = len(batch.attempts)
    try:
        txn = _apply(loaded, command)
    except Refusal as refusal:  # always raised before anything is changed
        return Result(Answer.of_refusal(refusal), [])
    order.advance(loaded)
    if txn is None:
        return Result(Answer(), batch.attempts[begun:])
    answering = answers.answering_transaction(loaded, txn)
    answer = answers.answer(answering)
    watch = answer is answers.PENDING and _is_moving(loaded, answering)
    return Result(answer, batch.attempts[begun:], answering.id if watch else None, txn.id)


def _apply(loaded: LoadedRound, command: Command) -> TransactionRecord | None:
    if isinstance(command, Submit):
        return intake.submit(loaded, command)
    if isinstance(command, CloseIdle):
        if loaded.round.auto_close_at is not None and loaded.round.auto_close_at <= loaded.batch.now:
            loaded.close(loaded.record(Operation.CLOSE))
        return None
    txn = loaded.transactions[command.transaction_id]
    match command:
        case RecordOutcome():
            outcomes.record(loaded, txn, command)
        case RunDue() if txn.operation is Operation.BET:
            outcomes.cancel_if_abandoned(loaded, txn)
        case RunDue():
            attempts.send_if_due(loaded, txn)
        case RetryNow():
            attempts.retry_now(loaded, txn)
        case Reissue():
            remedies.reissue(loaded, txn)
        case SettleOutside():
            remedies.settle_outside(loaded, txn)
        case Cancel():
            own_operations.cancel(loaded, txn, command)
        case Pay():
            return own_operations.pay(loaded, txn, command)
        case Undo():
            return own_operations.undo(loaded, txn, command)
        case Close() if loaded.round.closed_at is None:
            loaded.close(loaded.record(Operation.CLOSE))
    return txn


def _is_moving(loaded: LoadedRound, txn: TransactionRecord) -> bool:
    """Whether a caller gains by waiting: `txn` is at the wallet, or it waits in a round where another is."""
    watched = loaded.transactions.values() if txn.is_waiting else (txn,)
    return any(other.is_at_wallet(loaded.batch.now) for other in watched)
