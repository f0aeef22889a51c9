"""Order within a round: what a waiting operation turns out to be, and when it may go."""

import math
from collections import defaultdict
from operator import attrgetter

from wallet.errors import Code
from wallet.rules import attempts, remedies
from wallet.rules.book import Book
from wallet.rules.records import Entry, Kind, Operation, Resolution, State

_position = attrgetter("position")


def advance(book: Book) -> None:
    """Settles each waiting operation that turns out to need no wallet, then sends each that may go."""
    is_worth_a_look, book.has_changed = book.has_changed, False
    while is_worth_a_look and (waiting := _waiting(book)):
        is_worth_a_look = _release(book, waiting)


def _release(book: Book, waiting: list[Entry]) -> bool:
    """Says whether it skipped a close, for which another operation may have been waiting."""
    undecided = {entry.id for entry in waiting if not _judge(book, entry)}
    queue = _Queue(book)
    for entry in _waiting(book):
        if entry.id in undecided or queue.holds_back(entry):
            continue
        if entry.operation is Operation.CLOSE and not _find_carrier(book, entry):
            _skip(book, entry, answering=entry)
            return True
        entry.next_attempt_at = book.batch.now
        book.touch(entry)
        attempts.send_if_due(book, entry)
    return False


def _waiting(book: Book) -> list[Entry]:
    return sorted((entry for entry in book.entries.values() if entry.is_waiting), key=_position)


def _judge(book: Book, entry: Entry) -> bool:
    if entry.operation is Operation.WIN:
        return _find_bet(book, entry)
    return entry.operation is Operation.CLOSE or _judge_rollback(book, entry)


def _find_bet(book: Book, win: Entry) -> bool:
    """Ties a win to its bet, or refuses it for having none. False while that hangs on a bet at the wallet."""
    if win.target_id is not None or win.reissue_of_id is not None:
        return True
    bets = [bet for bet in _candidate_bets(book, win) if _stood_at(book, bet, win.position)]
    if confirmed := [bet for bet in bets if bet.state is State.CONFIRMED]:
        win.target_id = max(confirmed, key=_position).id
        book.touch(win)
    elif any(bet.state is State.PENDING for bet in bets):
        return False
    elif win.kind is Kind.NORMAL:
        message = (
            "round_id: the round has no confirmed bet that still stands"
            if win.provider_reference is None
            else "refers_to_transaction_id: is not a confirmed bet that still stands in this round"
        )
        book.conclude(win, State.REFUSED, Code.BET_NOT_FOUND, message)
        book.close_without(win)
    return True


def _find_carrier(book: Book, close: Entry) -> bool:
    """Ties a close to a bet that stands, if its wallet needs one. False if there is none, and so no way to tell it."""
    if not book.operator.wallet.close_needs_bet or close.target_id is not None:
        return True
    bets = (bet for bet in book.entries.values() if bet.operation is Operation.BET and bet.state is State.CONFIRMED)
    carrier = max((bet for bet in bets if book.first_rollback(bet) is None), key=_position, default=None)
    close.target_id = carrier.id if carrier else None
    return carrier is not None


def _candidate_bets(book: Book, win: Entry) -> list[Entry]:
    if win.provider_reference is None:
        return list(book.entries.values()) if win.kind is Kind.NORMAL else []
    named = book.batch.find(win.provider_id, win.provider_reference)
    return [named] if named is not None and named.round_id == win.round_id else []


def _stood_at(book: Book, bet: Entry, position: int) -> bool:
    if bet.operation is not Operation.BET or bet.position > position:
        return False
    rollback = book.first_rollback(bet)
    return rollback is None or rollback.position > position


def _judge_rollback(book: Book, rollback: Entry) -> bool:
    """Keeps from the wallet a rollback with nothing to reverse there. False while its target has no outcome."""
    if rollback.reissue_of_id is not None:
        return True
    target = book.target(rollback)
    if target is not None and (first := book.first_rollback(target)) and first is not rollback:
        _skip(book, rollback, answering=first)
    elif target is None or target.state is State.REFUSED:
        _skip(book, rollback, answering=rollback)
    elif target.state is State.ATTENTION:
        remedies.resolve(book, target, Resolution.ROLLED_BACK)
        _skip(book, rollback, answering=rollback)
    elif target.resolution is Resolution.SETTLED_OUTSIDE:
        message = "its target was settled outside the wallet, so it must be undone there too"
        book.conclude(rollback, State.ATTENTION, remedies.TARGET_SETTLED_OUTSIDE, message)
    elif target.state is State.PENDING:
        return False
    return True


def _skip(book: Book, entry: Entry, answering: Entry) -> None:
    book.conclude(entry, State.SKIPPED)
    entry.awaits_balance = answering is entry and entry.provider_transaction_id is not None
    if answering.awaits_balance:
        attempts.ask_balance(book, answering)
    book.close_without(entry)


class _Queue:
    """The open operations of a round that others may have to wait for."""

    def __init__(self, book: Book) -> None:
        self._first_pending: float = math.inf
        self._first_win_rollback: float = math.inf
        # For each bet: its open wins and their open rollbacks, each with the position of the win.
        self._payouts: dict[str | None, list[tuple[int, Entry]]] = defaultdict(list)
        for entry in book.entries.values():
            if entry.state is State.PENDING:
                self._first_pending = min(self._first_pending, entry.position)
            if not entry.is_open:
                continue
            if entry.operation is Operation.WIN:
                self._payouts[entry.target_id].append((entry.position, entry))
            elif entry.operation is Operation.CLOSE:
                if entry.target_id is not None and entry.state is State.PENDING:  # To its wallet, it is a win.
                    self._payouts[entry.target_id].append((entry.position, entry))
            elif (win := book.target(entry)) and win.operation is Operation.WIN:
                self._payouts[win.target_id].append((win.position, entry))
                self._first_win_rollback = min(self._first_win_rollback, entry.position)

    def holds_back(self, entry: Entry) -> bool:
        if (entry.round_closed or entry.operation is Operation.CLOSE) and self._first_pending < entry.position:
            return True
        if entry.operation is Operation.WIN:
            return self._first_win_rollback < entry.position
        return entry.operation is Operation.ROLLBACK and any(
            # A later rollback that closes the round waits for this one, so this one cannot wait for it.
            win_position < entry.position and not (other.round_closed and other.position > entry.position)
            for win_position, other in self._payouts.get(entry.target_id, ())
        )
