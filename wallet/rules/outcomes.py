"""What a wallet's answer, or its silence, does to a transaction."""

from wallet.errors import Code
from wallet.rules import attempts
from wallet.rules.book import Book
from wallet.rules.commands import Lane, Reply, Report
from wallet.rules.records import AttemptRecord, Entry, Operation, State, Verdict

_NO_ANSWER = "the wallet gave no definite answer, or none in time; the bet is refused and will be rolled back"


def report(book: Book, entry: Entry, outcome: Report) -> None:
    attempt, reply = outcome.attempt, outcome.reply
    if attempt.call.lane is Lane.BALANCE:
        _keep_balance(book, entry, reply)
        return
    book.batch.attempt_log.append(
        AttemptRecord(
            transaction_id=entry.id,
            number=attempt.number,
            verdict=reply.verdict,
            started_at=attempt.started_at,
            duration_ms=outcome.duration_ms,
            status=reply.status,
            detail=reply.said or reply.detail,
        )
    )
    if entry.state is not State.PENDING:
        return  # Another attempt, or the sweep, got there first. Only one outcome ever counts.
    # A wallet may refuse a call only because its twin is in progress. Believed, that would be paid again by a reissue.
    had_twin = attempt.overlaps or attempt.number < entry.attempts
    if reply.verdict is Verdict.APPLIED:
        _confirm(book, entry, reply)
    elif reply.verdict is Verdict.REFUSED and not had_twin:
        _refuse(book, entry, reply)
    elif entry.operation is Operation.BET:
        cancel_bet(book, entry)
    else:
        if attempt.number == entry.attempts:
            entry.lease_until = None
        if attempt.scheduled_number == entry.scheduled_attempts:
            entry.next_attempt_at = book.batch.now + attempts.retry_delay(entry.scheduled_attempts)
        book.touch(entry)


def cancel_if_abandoned(book: Book, bet: Entry) -> None:
    if bet.state is State.PENDING and not bet.is_at_wallet(book.batch.now):
        attempts.log_if_lost(book, bet)
        cancel_bet(book, bet)


def cancel_bet(book: Book, bet: Entry, code: Code = Code.WALLET_UNAVAILABLE, message: str = _NO_ANSWER) -> None:
    """The wallet may have taken the stake, so the bet is refused and a rollback is owed from this commit on."""
    book.conclude(bet, State.CANCELLED, code, message)
    # A rollback that the provider sent while the bet was at the wallet does the job.
    if book.first_rollback(bet) is None:
        book.record(Operation.ROLLBACK, bet, amount=bet.amount, kind=bet.kind, target_id=bet.id, root_id=bet.id)


def _confirm(book: Book, entry: Entry, reply: Reply) -> None:
    entry.balance = reply.balance
    book.conclude(entry, State.CONFIRMED)
    if entry.operation is Operation.BET:
        book.batch.extended_sessions.add(entry.session_id)
        if entry.round_closed:
            book.close(entry)
    book.postpone_auto_close()


def _refuse(book: Book, entry: Entry, reply: Reply) -> None:
    entry.balance = reply.balance
    message = f"the wallet refused the {entry.operation} with {reply.code}"
    if entry.attempts > 1:
        message += ", and may have applied an earlier attempt that it did not answer"
    book.conclude(entry, State.REFUSED if entry.operation is Operation.BET else State.ATTENTION, reply.code, message)


def _keep_balance(book: Book, skipped: Entry, reply: Reply) -> None:
    if not skipped.awaits_balance:
        return
    skipped.lease_until = None
    if reply.verdict is not Verdict.UNKNOWN:
        skipped.awaits_balance = False
        skipped.balance = reply.balance if reply.verdict is Verdict.APPLIED else None
    book.touch(skipped)
