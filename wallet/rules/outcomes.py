"""What a wallet's answer, or its silence, does to a transaction."""

from msgspec.structs import replace

from wallet.errors import Code
from wallet.rules import attempts, remedies
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import CallPool, RecordOutcome, Reply
from wallet.rules.records import AttemptRecord, Flag, Operation, State, TransactionRecord, Verdict
from wallet.rules.retries import retry_delay

_NO_ANSWER = "the wallet gave no definite answer, or none in time; the bet is refused and will be rolled back"


def record(loaded: LoadedRound, txn: TransactionRecord, outcome: RecordOutcome) -> None:
    attempt, reply = outcome.attempt, outcome.reply
    if attempt.call.unit:
        reply = replace(reply, balance=attempt.call.ledger_balance(reply))
    if attempt.call.pool is CallPool.BALANCE:
        _keep_balance(loaded, txn, reply)
        return
    loaded.batch.attempt_log.append(
        AttemptRecord(
            transaction_id=txn.id,
            number=attempt.number,
            verdict=reply.verdict,
            started_at=attempt.started_at,
            duration_ms=outcome.duration_ms,
            status=reply.status,
            detail=reply.said or reply.detail,
        )
    )
    if txn.state is not State.PENDING:
        return  # Another attempt, or the sweep, got there first. Only one outcome ever counts.
    # A wallet may refuse a call only because another attempt is in progress. If we believed that refusal, a reissue
    # would pay the money again.
    had_overlap = attempt.overlaps or attempt.number < txn.attempts
    if reply.verdict is Verdict.APPLIED:
        _confirm(loaded, txn, reply)
    elif reply.verdict is Verdict.REFUSED and not had_overlap:
        _refuse(loaded, txn, reply)
    elif txn.operation is Operation.BET:
        cancel_bet(loaded, txn)
    else:
        if attempt.number == txn.attempts:
            txn.lease_until = None
        if attempt.scheduled_number == txn.scheduled_attempts:
            txn.next_attempt_at = loaded.batch.now + retry_delay(txn.scheduled_attempts)
        loaded.touch(txn)


def cancel_if_abandoned(loaded: LoadedRound, bet: TransactionRecord) -> None:
    # One with no attempt waits for an earlier bet of its play.
    if bet.state is State.PENDING and bet.attempts and not bet.is_at_wallet(loaded.batch.now):
        attempts.log_if_lost(loaded, bet)
        cancel_bet(loaded, bet)


def cancel_bet(
    loaded: LoadedRound, bet: TransactionRecord, code: Code = Code.WALLET_UNAVAILABLE, message: str = _NO_ANSWER
) -> None:
    """The wallet may have taken the stake, so the bet is refused and a rollback is owed from this commit on."""
    loaded.conclude(bet, State.CANCELLED, code, message)
    roll_back(loaded, bet)


def roll_back(loaded: LoadedRound, bet: TransactionRecord) -> None:
    # A rollback that the provider sent while the bet was at the wallet does the job.
    if loaded.first_rollback(bet) is None:
        loaded.record(Operation.ROLLBACK, bet, amount=bet.amount, kind=bet.kind, target_id=bet.id, root_id=bet.id)


def _confirm(loaded: LoadedRound, txn: TransactionRecord, reply: Reply) -> None:
    txn.balance = reply.balance
    loaded.conclude(txn, State.CONFIRMED)
    if txn.operation is Operation.BET:
        if Flag.ADJUSTMENT not in (txn.flags or ()):  # It is no sign of the player, and must not revive a session.
            loaded.batch.extended_sessions.add(txn.session_id)
        if txn.round_closed:
            loaded.close(txn)
    elif txn.operation is Operation.ROLLBACK:
        remedies.after_rollback(loaded, txn)
    loaded.postpone_auto_close()


def _refuse(loaded: LoadedRound, txn: TransactionRecord, reply: Reply) -> None:
    txn.balance = reply.balance
    message = f"the wallet refused the {txn.operation} with {reply.code}"
    if txn.attempts > 1:
        message += ", and may have applied an earlier attempt that it did not answer"
    is_bet = txn.operation in (Operation.BET, Operation.ZERO_BET)
    loaded.conclude(txn, State.REFUSED if is_bet else State.ATTENTION, reply.code, message)


def _keep_balance(loaded: LoadedRound, skipped: TransactionRecord, reply: Reply) -> None:
    if not skipped.awaits_balance:
        return
    skipped.lease_until = None
    if reply.verdict is not Verdict.UNKNOWN:
        skipped.awaits_balance = False
        skipped.balance = reply.balance if reply.verdict is Verdict.APPLIED else None
    loaded.touch(skipped)
