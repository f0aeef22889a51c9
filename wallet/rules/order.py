"""Order within a round: which waiting operations are skipped, refused or sent."""

import math
from collections import defaultdict
from operator import attrgetter

from wallet.errors import Code
from wallet.rules import attempts, remedies
from wallet.rules.batch import LoadedRound
from wallet.rules.records import Kind, Operation, Resolution, State, TransactionRecord

_position = attrgetter("position")


def advance(loaded: LoadedRound) -> None:
    """Settles each waiting operation that turns out to need no wallet, then sends each that may go."""
    is_worth_a_look, loaded.has_changed = loaded.has_changed, False
    while is_worth_a_look and (waiting := _waiting(loaded)):
        is_worth_a_look = _release(loaded, waiting)


def _release(loaded: LoadedRound, waiting: list[TransactionRecord]) -> bool:
    """Says whether it skipped a close, for which another operation may have been waiting."""
    undecided = {txn.id for txn in waiting if not _judge(loaded, txn)}
    queue = _Queue(loaded)
    for txn in _waiting(loaded):
        if txn.id in undecided or queue.holds_back(txn):
            continue
        if txn.operation is Operation.CLOSE and not _find_bet_for_close(loaded, txn):
            _skip(loaded, txn, answering=txn)
            return True
        txn.next_attempt_at = loaded.batch.now
        loaded.touch(txn)
        attempts.send_if_due(loaded, txn)
    return False


def _waiting(loaded: LoadedRound) -> list[TransactionRecord]:
    return sorted((txn for txn in loaded.transactions.values() if txn.is_waiting), key=_position)


def _judge(loaded: LoadedRound, txn: TransactionRecord) -> bool:
    if txn.operation is Operation.WIN:
        return _find_bet(loaded, txn)
    return txn.operation is Operation.CLOSE or _judge_rollback(loaded, txn)


def _find_bet(loaded: LoadedRound, win: TransactionRecord) -> bool:
    """Ties a win to its bet, or refuses it for having none. False while that hangs on a bet at the wallet."""
    if win.target_id is not None or win.reissue_of_id is not None:
        return True
    bets = [bet for bet in _candidate_bets(loaded, win) if _stood_at(loaded, bet, win.position)]
    if confirmed := [bet for bet in bets if bet.state is State.CONFIRMED]:
        win.target_id = max(confirmed, key=_position).id
        loaded.touch(win)
    elif any(bet.state is State.PENDING for bet in bets):
        return False
    elif win.kind is Kind.NORMAL:
        message = (
            "round_id: the round has no confirmed bet that still stands"
            if win.provider_reference is None
            else "refers_to_transaction_id: is not a confirmed bet that still stands in this round"
        )
        loaded.conclude(win, State.REFUSED, Code.BET_NOT_FOUND, message)
        loaded.close_without(win)
    return True


def _find_bet_for_close(loaded: LoadedRound, close: TransactionRecord) -> bool:
    """Ties a close to a bet that stands, if its wallet needs one. False if there is none, and so no way to tell it."""
    if not loaded.operator.wallet.close_needs_bet or close.target_id is not None:
        return True
    bets = (
        bet for bet in loaded.transactions.values() if bet.operation is Operation.BET and bet.state is State.CONFIRMED
    )
    bet_for_close = max((bet for bet in bets if loaded.first_rollback(bet) is None), key=_position, default=None)
    close.target_id = bet_for_close.id if bet_for_close else None
    return bet_for_close is not None


def _candidate_bets(loaded: LoadedRound, win: TransactionRecord) -> list[TransactionRecord]:
    if win.provider_reference is None:
        return list(loaded.transactions.values()) if win.kind is Kind.NORMAL else []
    named = loaded.batch.find(win.provider_id, win.provider_reference)
    return [named] if named is not None and named.round_id == win.round_id else []


def _stood_at(loaded: LoadedRound, bet: TransactionRecord, position: int) -> bool:
    if bet.operation is not Operation.BET or bet.position > position:
        return False
    rollback = loaded.first_rollback(bet)
    return rollback is None or rollback.position > position


def _judge_rollback(loaded: LoadedRound, rollback: TransactionRecord) -> bool:
    """Skips a rollback that has nothing to undo. False while its target has no outcome."""
    if rollback.reissue_of_id is not None:
        return True
    target = loaded.target(rollback)
    if target is not None and (first := loaded.first_rollback(target)) and first is not rollback:
        _skip(loaded, rollback, answering=first)
    elif target is None or target.state is State.REFUSED:
        _skip(loaded, rollback, answering=rollback)
    elif target.state is State.ATTENTION:
        remedies.resolve(loaded, target, Resolution.ROLLED_BACK)
        _skip(loaded, rollback, answering=rollback)
    elif target.resolution is Resolution.SETTLED_OUTSIDE:
        message = "its target was settled outside the wallet, so it must be undone there too"
        loaded.conclude(rollback, State.ATTENTION, remedies.TARGET_SETTLED_OUTSIDE, message)
    elif target.state is State.PENDING:
        return False
    return True


def _skip(loaded: LoadedRound, txn: TransactionRecord, answering: TransactionRecord) -> None:
    loaded.conclude(txn, State.SKIPPED)
    txn.awaits_balance = answering is txn and txn.provider_transaction_id is not None
    if answering.awaits_balance:
        attempts.ask_balance(loaded, answering)
    loaded.close_without(txn)


class _Queue:
    """The open operations of a round that others may have to wait for."""

    def __init__(self, loaded: LoadedRound) -> None:
        self._first_pending: float = math.inf
        self._first_win_rollback: float = math.inf
        # For each bet: its open wins and their open rollbacks, each with the position of the win.
        self._payouts: dict[str | None, list[tuple[int, TransactionRecord]]] = defaultdict(list)
        for txn in loaded.transactions.values():
            if txn.state is State.PENDING:
                self._first_pending = min(self._first_pending, txn.position)
            if not txn.is_open:
                continue
            if txn.operation is Operation.WIN:
                self._payouts[txn.target_id].append((txn.position, txn))
            elif txn.operation is Operation.CLOSE:
                if txn.target_id is not None and txn.state is State.PENDING:  # To its wallet, it is a win.
                    self._payouts[txn.target_id].append((txn.position, txn))
            elif (win := loaded.target(txn)) and win.operation is Operation.WIN:
                self._payouts[win.target_id].append((win.position, txn))
                self._first_win_rollback = min(self._first_win_rollback, txn.position)

    def holds_back(self, txn: TransactionRecord) -> bool:
        if (txn.round_closed or txn.operation is Operation.CLOSE) and self._first_pending < txn.position:
            return True
        if txn.operation is Operation.WIN:
            return self._first_win_rollback < txn.position
        return txn.operation is Operation.ROLLBACK and any(
            # A later rollback that closes the round waits for this one, so this one cannot wait for it.
            win_position < txn.position and not (other.round_closed and other.position > txn.position)
            for win_position, other in self._payouts.get(txn.target_id, ())
        )
