"""What happens to a provider's call on arrival: it is a repeat, or it is recorded, or it is turned away."""

from typing import Any

from wallet.errors import Code, Refusal
from wallet.rules import attempts, outcomes
from wallet.rules.answers import speaker
from wallet.rules.book import Batch, Book
from wallet.rules.commands import Submit
from wallet.rules.records import Entry, Operation, Round, State


def book_for(batch: Batch, call: Submit) -> Book:
    book = batch.books.get(call.round_key)
    # A round exists from its first entry, so a call that was turned away leaves no mark on it.
    if book is None or not book.round.last_position:
        round = Round(
            id=batch.new_id(),
            **call.round_key._asdict(),
            game_id=call.game_id,
            session_id=call.session.id,
            currency=call.session.currency,
            created_at=batch.now,
        )
        book = batch.books[call.round_key] = Book(batch, round)
    return book


def submit(book: Book, call: Submit) -> Entry:
    known = book.batch.find(call.round_key.provider_id, call.provider_transaction_id, call.caller_operator_id)
    if known is not None:
        return _repeat(book, call, known)
    if not (wallet := book.operator.wallet).can_hold(call.amount):
        limits = f"{wallet.places} digits after the point, and amounts up to {wallet.largest_amount}"
        raise Refusal(Code.INVALID_REQUEST, f"amount: the wallet of operator {book.operator.code} takes {limits}")
    if book.round.void_count == book.round.last_position and call.operation in (Operation.BET, Operation.WIN):
        # Nothing has moved in this round, so a refused call on another session has no say in its currency.
        book.round.session_id, book.round.currency = call.session.id, call.session.currency
    if call.operation is Operation.BET:
        return _bet(book, call)
    entry = _rollback(book, call) if call.operation is Operation.ROLLBACK else _record(book, call)
    if call.round_closed or call.operation is Operation.CLOSE:
        book.close(entry)
    if call.operation is Operation.WIN and (mismatch := _currency_mismatch(call, book.round.currency, "round")):
        book.conclude(entry, State.REFUSED, mismatch.code, mismatch.message)
        book.close_without(entry)
    return entry


def _repeat(book: Book, call: Submit, entry: Entry) -> Entry:
    if entry.operation is Operation.TOMBSTONE:
        raise Refusal(Code.DUPLICATE_TRANSACTION, "transaction_id: was rolled back before it arrived")
    if difference := _difference(book, call, entry):
        raise Refusal(Code.DUPLICATE_TRANSACTION, f"transaction_id: was already used with another {difference}")
    if entry.operation is Operation.BET:
        outcomes.cancel_if_abandoned(book, entry)
    else:
        attempts.send_on_repeat(book, book.standing(entry))
    if (answering := speaker(book, entry)).awaits_balance:
        attempts.ask_balance(book, answering)
    return entry


def _difference(book: Book, call: Submit, entry: Entry) -> str | None:
    """The first part of the fingerprint in which a call differs from the entry that has its id."""
    same = {
        "operation": call.operation is entry.operation,
        "player or round_id": book.round.id == entry.round_id,
        "refers_to_transaction_id": call.provider_reference == entry.provider_reference,
    }
    if call.operation in (Operation.BET, Operation.WIN):
        same |= {
            "set of wagers": call.terms == entry.terms,
            # The amount follows from the terms, by a pay table that may have changed since.
            "amount": call.amount == entry.amount or call.terms is not None,
            "currency": call.currency == entry.currency,
            "kind": call.kind is entry.kind,
        }
    return next((part for part, agrees in same.items() if not agrees), None)


def _bet(book: Book, call: Submit) -> Entry:
    bet = _record(book, call)
    if refusal := _objection_to_bet(book, call):
        book.conclude(bet, State.REFUSED, refusal.code, refusal.message)
    elif not attempts.send_bet(book, bet):
        message = "the operator's wallet is failing or has too many calls in flight; the bet was not sent"
        book.conclude(bet, State.REFUSED, Code.WALLET_UNAVAILABLE, message)
    return bet


def _objection_to_bet(book: Book, call: Submit) -> Refusal | None:
    batch = book.batch
    session = batch.sessions[call.session.id]
    if batch.now >= session.expires_at and session.id not in batch.extended_sessions:
        return Refusal(Code.SESSION_EXPIRED, "session: has expired")
    refusal = (
        batch.catalogue.objection(book.operator, batch.catalogue.games[call.game_id], session.currency)
        or _currency_mismatch(call, session.currency, "session")
        or _currency_mismatch(call, book.round.currency, "round")
        or call.objection
    )
    if refusal is None and book.round.closed_at is not None:
        return Refusal(Code.ROUND_CLOSED, "round_id: the round is closed")
    return refusal


def _currency_mismatch(call: Submit, expected: str, owner: str) -> Refusal | None:
    if call.currency == expected:
        return None
    return Refusal(Code.CURRENCY_MISMATCH, f"currency: the {owner} is in {expected}, not {call.currency}")


def _rollback(book: Book, call: Submit) -> Entry:
    assert call.provider_reference is not None
    if call.provider_reference == call.provider_transaction_id:
        raise Refusal(Code.INVALID_REQUEST, "refers_to_transaction_id: a rollback cannot refer to itself")
    named = book.batch.find(call.round_key.provider_id, call.provider_reference)
    if named is None:
        named = book.record(Operation.TOMBSTONE, provider_transaction_id=call.provider_reference)
        book.conclude(named, State.REFUSED, Code.DUPLICATE_TRANSACTION)
    elif named.operation in (Operation.ROLLBACK, Operation.CLOSE):
        raise Refusal(Code.INVALID_REQUEST, f"refers_to_transaction_id: is a {named.operation}, not a bet or a win")
    elif named.round_id != book.round.id:
        if named.operation is Operation.TOMBSTONE:
            return _record(book, call)  # The id is dead already, and another round's answer is not this caller's.
        raise Refusal(Code.INVALID_REQUEST, "refers_to_transaction_id: belongs to another player or round")
    target = book.standing(named)
    undone = {"amount": target.amount, "kind": target.kind, "game_id": target.game_id}
    return _record(book, call, **undone, target_id=target.id, root_id=named.id)


def _record(book: Book, call: Submit, **derived: Any) -> Entry:
    stated: dict[str, Any] = {
        "session_id": call.session.id,
        "provider_transaction_id": call.provider_transaction_id,
        "provider_reference": call.provider_reference,
        "caller_operator_id": call.caller_operator_id,
        "terms": call.terms,
        "amount": call.amount,
        "kind": call.kind,
        "round_closed": call.round_closed,
    }
    if call.operation in (Operation.BET, Operation.WIN):
        stated |= {"currency": call.currency, "game_id": call.game_id}
    return book.record(call.operation, **(stated | derived))
