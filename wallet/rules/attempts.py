"""When a wallet is called: leases, the retry schedule, and the extra attempt that a provider's repeat earns."""

from datetime import timedelta

from wallet.rules.book import Book
from wallet.rules.commands import Attempt, Instruction, Lane, WalletCall
from wallet.rules.records import AttemptRecord, Entry, State, Verdict

FIRST_RETRY_S = 5
LONGEST_RETRY_S = 600
EXTRA_ATTEMPT_AFTER = timedelta(seconds=5)
# How long past its deadline an attempt's process has to commit the outcome before it is taken for dead.
LEASE_MARGIN_MS = 3000


def retry_delay(failed_attempts: int) -> timedelta:
    doublings = min(failed_attempts - 1, LONGEST_RETRY_S.bit_length())
    return timedelta(seconds=min(FIRST_RETRY_S << doublings, LONGEST_RETRY_S))


def send_bet(book: Book, bet: Entry) -> bool:
    """Begins a bet's only attempt, unless its operator has no room for it."""
    return _begin(book, bet, Lane.BET, scheduled=False)


def send_if_due(book: Book, entry: Entry) -> bool:
    due = entry.next_attempt_at is not None and entry.next_attempt_at <= book.batch.now
    return due and _begin(book, entry, Lane.OWED, scheduled=True)


def send_on_repeat(book: Book, entry: Entry) -> None:
    now = book.batch.now
    if send_if_due(book, entry) or entry.next_attempt_at is None or entry.is_at_wallet(now):
        return
    if entry.last_attempt_at is not None and now - entry.last_attempt_at > EXTRA_ATTEMPT_AFTER:
        _begin(book, entry, Lane.OWED, scheduled=False)


def hurry(book: Book, entry: Entry) -> None:
    """One that the order of its round holds back, or that is at the wallet, is left alone."""
    if entry.next_attempt_at is not None and not entry.is_at_wallet(book.batch.now):
        entry.next_attempt_at = min(entry.next_attempt_at, book.batch.now)
        book.touch(entry)


def ask_balance(book: Book, skipped: Entry) -> None:
    """What is skipped is never sent, but its answer still needs a balance."""
    if not skipped.is_at_wallet(book.batch.now):
        _begin(book, skipped, Lane.BALANCE, scheduled=False)


def log_if_lost(book: Book, entry: Entry) -> None:
    """A lease that ran out was never handed back, so nobody else will log that attempt."""
    if entry.last_attempt_at and entry.lease_until and entry.lease_until <= book.batch.now:
        book.batch.attempt_log.append(
            AttemptRecord(
                transaction_id=entry.id, number=entry.attempts, verdict=Verdict.LOST, started_at=entry.last_attempt_at
            )
        )


def _begin(book: Book, entry: Entry, lane: Lane, *, scheduled: bool) -> bool:
    batch = book.batch
    if not batch.take_slot(book.operator, lane, batch.now):
        return False
    call, overlaps = _call(book, entry, lane), entry.is_at_wallet(batch.now)
    if lane is not Lane.BALANCE:
        log_if_lost(book, entry)
        entry.attempts += 1
        entry.last_attempt_at = batch.now
        book.postpone_auto_close()
    entry.lease_until = batch.now + timedelta(milliseconds=call.deadline_ms + LEASE_MARGIN_MS)
    if scheduled:
        # Booked now as if this process will die. A failure that is reported brings the time forward.
        entry.scheduled_attempts += 1
        entry.next_attempt_at = entry.lease_until + retry_delay(entry.scheduled_attempts)
    book.touch(entry)
    batch.attempts.append(
        Attempt(
            round_key=book.key,
            entry_id=entry.id,
            call=call,
            number=entry.attempts,
            scheduled_number=entry.scheduled_attempts if scheduled else None,
            overlaps=overlaps,
            started_at=batch.now,
        )
    )
    return True


def _call(book: Book, entry: Entry, lane: Lane) -> WalletCall:
    catalogue, target = book.batch.catalogue, book.target(entry)
    instruction = Instruction(
        operation=entry.operation,
        transaction_id=entry.id,
        round_id=entry.round_id,
        provider_transaction_id=entry.provider_transaction_id,
        refers_to_transaction_id=entry.target_id,
        amount=entry.amount,
        kind=entry.kind,
        round_closed=entry.round_closed,
        undoes_cancelled_bet=target is not None and target.state is State.CANCELLED,
    )
    return WalletCall(
        operator=book.operator,
        lane=lane,
        session=book.batch.sessions[entry.session_id],
        currency=entry.currency,
        provider=catalogue.providers[entry.provider_id].code,
        game=catalogue.games[entry.game_id].code,
        instruction=None if lane is Lane.BALANCE else instruction,
    )
