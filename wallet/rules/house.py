"""Operations that Croupier begins, at its own tables or for staff. Each names its target by Croupier's id."""

from wallet.errors import Code, Refusal
from wallet.rules import outcomes
from wallet.rules.book import Book
from wallet.rules.commands import Cancel, Pay, Undo
from wallet.rules.records import Entry, Operation, State


def cancel(book: Book, bet: Entry, command: Cancel) -> None:
    if bet.state is State.PENDING:
        outcomes.cancel_bet(book, bet, command.code, command.message)


def pay(book: Book, bet: Entry, command: Pay) -> Entry:
    if bet.state is not State.CONFIRMED or book.first_rollback(bet):
        raise Refusal(Code.BET_NOT_FOUND, f"transaction {bet.id} is not a confirmed bet that still stands")
    win = book.record(Operation.WIN, bet, amount=command.amount, target_id=bet.id, round_closed=command.round_closed)
    return _closing(book, win)


def undo(book: Book, original: Entry, command: Undo) -> Entry:
    target = book.standing(original)
    rollback = book.record(
        Operation.ROLLBACK,
        target,
        amount=target.amount,
        kind=target.kind,
        target_id=target.id,
        root_id=original.id,
        round_closed=command.round_closed,
    )
    return _closing(book, rollback)


def _closing(book: Book, entry: Entry) -> Entry:
    if entry.round_closed:
        book.close(entry)
    return entry
