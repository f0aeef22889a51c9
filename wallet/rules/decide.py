"""The one way into the rules."""

from wallet.errors import Refusal
from wallet.rules import answers, attempts, house, intake, order, outcomes, remedies
from wallet.rules.book import Batch, Book
from wallet.rules.commands import (
    Answer,
    Cancel,
    Close,
    CloseIdle,
    Command,
    Hurry,
    Pay,
    Reissue,
    Report,
    Result,
    SettleOutside,
    Submit,
    Undo,
    Wake,
)
from wallet.rules.records import Entry, Operation


def decide(batch: Batch, command: Command) -> Result:
    """Applies a command to its round, lets go whatever that frees, and says what the caller is to be told."""
    book = intake.book_for(batch, command) if isinstance(command, Submit) else batch.books[command.round_key]
    begun = len(batch.attempts)
    try:
        entry = _apply(book, command)
    except Refusal as refusal:  # always raised before anything is changed
        return Result(Answer(code=refusal.code, message=refusal.message), [])
    order.advance(book)
    if entry is None:
        return Result(Answer(), batch.attempts[begun:])
    speaker = answers.speaker(book, entry)
    answer = answers.answer(speaker)
    watch = answer is answers.PENDING and _is_moving(book, speaker)
    return Result(answer, batch.attempts[begun:], speaker.id if watch else None, entry.id)


def _apply(book: Book, command: Command) -> Entry | None:
    if isinstance(command, Submit):
        return intake.submit(book, command)
    if isinstance(command, CloseIdle):
        if book.round.auto_close_at is not None and book.round.auto_close_at <= book.batch.now:
            book.close(book.record(Operation.CLOSE))
        return None
    entry = book.entries[command.entry_id]
    match command:
        case Report():
            outcomes.report(book, entry, command)
        case Wake() if entry.operation is Operation.BET:
            outcomes.cancel_if_abandoned(book, entry)
        case Wake():
            attempts.send_if_due(book, entry)
        case Hurry():
            attempts.hurry(book, entry)
        case Reissue():
            remedies.reissue(book, entry)
        case SettleOutside():
            remedies.settle_outside(book, entry)
        case Cancel():
            house.cancel(book, entry, command)
        case Pay():
            return house.pay(book, entry, command)
        case Undo():
            return house.undo(book, entry, command)
        case Close() if book.round.closed_at is None:
            book.close(book.record(Operation.CLOSE))
    return entry


def _is_moving(book: Book, entry: Entry) -> bool:
    """Whether a caller gains by waiting: this entry is at the wallet, or it waits in a round where another is."""
    watched = book.entries.values() if entry.is_waiting else (entry,)
    return any(other.is_at_wallet(book.batch.now) for other in watched)
