"""What a provider is told. It is read from what is stored, so every repeat hears the same."""

from decimal import Decimal

from wallet.errors import FINAL_CODES, Code
from wallet.rules.book import Book
from wallet.rules.commands import Answer
from wallet.rules.records import Entry, Resolution, State

PENDING = Answer(code=Code.PENDING, message="recorded, with no outcome yet; send it again to learn the outcome")


def speaker(book: Book, entry: Entry) -> Entry:
    """The entry whose state answers for this one: itself, its reissue, or the first rollback of the same target."""
    if entry.state is State.SKIPPED:
        entry = book.first_rollback(entry) or entry
    return book.standing(entry)


def answer(entry: Entry) -> Answer:
    if entry.state is State.PENDING or entry.awaits_balance:
        return PENDING
    if entry.state is State.CONFIRMED or entry.state is State.SKIPPED:
        return Answer(transaction_id=entry.id, amount=entry.amount, balance=entry.balance, currency=entry.currency)
    if entry.resolution is Resolution.SETTLED_OUTSIDE:
        return Answer(transaction_id=entry.id, currency=entry.currency)
    if entry.state is State.ATTENTION:
        message = f"{entry.message}; it is still owed, and staff have been alerted"
        return Answer(code=Code.ATTENTION, message=message, reason=entry.code, balance=entry.balance)
    return refusal(entry.code, entry.message, entry.balance)


def refusal(code: str | None, message: str | None, balance: Decimal | None) -> Answer:
    """A wallet may use any code. A provider hears only ours, with the wallet's beside it."""
    if code in FINAL_CODES:
        return Answer(code=FINAL_CODES[code], message=message, balance=balance)
    return Answer(code=Code.WALLET_REFUSED, message=message, reason=code, balance=balance)
