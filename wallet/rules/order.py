"""Order within a round: which waiting operations are skipped, refused or sent."""

import math
from operator import attrgetter
from typing import Any

from wallet.errors import Code
from wallet.rules import amounts, attempts, controls, erased, remedies, zero_bets
from wallet.rules.batch import LoadedRound
from wallet.rules.records import Kind, Operation, Resolution, State, TransactionRecord

NO_BET_IN_ROUND = "round_id: the round has no confirmed bet that still stands"

_position = attrgetter("position")


def advance(loaded: LoadedRound) -> None:
    """Settles each waiting operation that turns out to need no wallet, then sends each that may go."""
    is_worth_a_look, loaded.has_changed = loaded.has_changed, False
    while is_worth_a_look and (waiting := _waiting(loaded)):
        is_worth_a_look = _release(loaded, waiting)


def rollback_may_close(loaded: LoadedRound, target: TransactionRecord) -> bool:
    """A close goes last. A win's rollback cannot go last while a bet's rollback may be waiting for it."""
    return target.operation is not Operation.WIN or not _Queue(loaded).has_rollback_before(Operation.BET, math.inf)


def _release(loaded: LoadedRound, waiting: list[TransactionRecord]) -> bool:
    """Says whether it skipped or held one, for which another operation may have been waiting."""
    bets = [txn for txn in loaded.transactions.values() if txn.operation is Operation.BET]
    undecided = {txn.id for txn in waiting if not _judge(loaded, txn, bets)}
    queue = _Queue(loaded)
    for txn in _waiting(loaded):
        if txn.id in undecided or queue.holds_back(txn) or zero_bets.awaited_by(loaded, txn):
            continue
        if loaded.session.is_erased:
            if txn.operation is Operation.CLOSE:
                _skip(loaded, txn, answering=txn)
            else:
                erased.hold(loaded, txn)
            return True
        if txn.is_paired and txn.target_id is None:
            zero_bets.send_first(loaded, txn)
            continue
        if txn.operation is Operation.CLOSE and not _find_bet_for_close(loaded, txn, bets):
            _skip(loaded, txn, answering=txn)
            return True
        txn.next_attempt_at = loaded.batch.now
        loaded.touch(txn)
        attempts.send_if_due(loaded, txn)
    return False


def _waiting(loaded: LoadedRound) -> list[TransactionRecord]:
    return sorted((txn for txn in loaded.transactions.values() if txn.is_waiting), key=_position)


def _judge(loaded: LoadedRound, txn: TransactionRecord, bets: list[TransactionRecord]) -> bool:
    if txn.operation is not Operation.WIN:
        return txn.operation is Operation.CLOSE or _judge_rollback(loaded, txn)
    if (is_decided := _find_bet(loaded, txn, bets)) and txn.state is State.PENDING:
        controls.hold_if_flagged(loaded, txn)
        if txn.state is State.PENDING:
            amounts.hold_unless_carried(loaded, txn)
    return is_decided


def _find_bet(loaded: LoadedRound, win: TransactionRecord, all_bets: list[TransactionRecord]) -> bool:
    """Ties a win to its bet, or refuses it for having none. False while that hangs on a bet at the wallet."""
    if win.target_id is not None or win.reissue_of_id is not None:
        return True
    if win.play_bet_ids and loaded.deciding_bet(win).state is State.PENDING:
        return False
    bets = [bet for bet in _candidate_bets(loaded, win, all_bets) if _stood_at(loaded, bet, win.position)]
    if confirmed := [bet for bet in bets if _outcome(loaded, bet) is State.CONFIRMED]:
        win.target_id = max(confirmed, key=_position).id
        loaded.touch(win)
    elif any(_outcome(loaded, bet) is State.PENDING for bet in bets):
        return False
    elif win.kind is Kind.NORMAL:
        message = (
            NO_BET_IN_ROUND
            if win.provider_reference is None
            else "refers_to_transaction_id: is not a confirmed bet that still stands in this round"
        )
        loaded.conclude(win, State.REFUSED, Code.BET_NOT_FOUND, message)
        loaded.close_without(win)
    return True


def _outcome(loaded: LoadedRound, bet: TransactionRecord) -> State:
    """One that the wallet has confirmed may still be undone with its play."""
    return loaded.deciding_bet(bet).state


def _find_bet_for_close(loaded: LoadedRound, close: TransactionRecord, bets: list[TransactionRecord]) -> bool:
    """Ties a close to a bet that stands, if its wallet needs one. False if there is none, and so no way to tell it."""
    if not loaded.operator.wallet.close_needs_bet or close.target_id is not None:
        return True
    standing = (bet for bet in bets if bet.state is State.CONFIRMED and loaded.first_rollback(bet) is None)
    zeros = (txn for txn in loaded.transactions.values() if txn.operation is Operation.ZERO_BET)
    # To the wallet, a bet of zero has opened the round like any other.
    candidates = list(standing) or [zero for zero in zeros if zero.state is State.CONFIRMED]
    bet_for_close = max(candidates, key=_position, default=None)
    close.target_id = bet_for_close.id if bet_for_close else None
    return bet_for_close is not None


def _candidate_bets(
    loaded: LoadedRound, win: TransactionRecord, bets: list[TransactionRecord]
) -> list[TransactionRecord]:
    if win.provider_reference is None:
        return bets if win.kind is Kind.NORMAL else []
    named = loaded.batch.find(win.provider_id, win.provider_reference)
    return [named] if named is not None and named.round_id == win.round_id else []


def _stood_at(loaded: LoadedRound, bet: TransactionRecord, position: int) -> bool:
    if bet.operation is not Operation.BET or bet.position > position:
        return False
    rollback = loaded.first_rollback(bet)
    return rollback is None or rollback.position > position


def _judge_rollback(loaded: LoadedRound, rollback: TransactionRecord) -> bool:
    """Skips a rollback that has nothing to undo. False while that is not yet known."""
    if rollback.reissue_of_id is not None or rollback.resolves_as is not None:
        return True
    target = loaded.target(rollback)
    if target is not None and (first := loaded.first_rollback(target)) and first is not rollback:
        _skip(loaded, rollback, answering=first)
    elif target is None or target.state is State.REFUSED or target.resolution is Resolution.ROLLED_BACK:
        _skip(loaded, rollback, answering=rollback)
    elif target.state is State.ATTENTION and target.is_in_doubt:
        # The last release would count it as money taken back. And a remedy's own rollback may make it needless.
        return loaded.batch.upgrade_is_finished and not loaded.has_remedy_rollback(target)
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
    """The open operations of a round that others may have to wait for, each kind by its earliest position."""

    def __init__(self, loaded: LoadedRound) -> None:
        self._loaded, self._unloaded = loaded, loaded.unloaded
        self._first_pending: float = math.inf
        self._first_rollback_of: dict[Operation, float] = {}
        self._first_win_of_play: dict[tuple[str, ...], float] = {}
        self._first_payouts: dict[str | None, float] = {}  # as `Unloaded.first_payouts`
        for txn in loaded.transactions.values():
            if txn.state is State.PENDING:
                self._first_pending = min(self._first_pending, txn.position)
                if txn.play_bet_ids is not None and txn.operation is Operation.WIN:
                    _lower(self._first_win_of_play, txn.play_bet_ids, txn.position)
            if not txn.is_open:
                continue
            if txn.operation is Operation.ROLLBACK and (target := loaded.target(txn)):
                _lower(self._first_rollback_of, target.operation, txn.position)
                if target.operation is Operation.WIN:
                    _lower(self._first_payouts, target.target_id, target.position)
            # A close that has a bet is a win to its wallet.
            elif txn.operation is Operation.WIN or (txn.operation is Operation.CLOSE and txn.state is State.PENDING):
                _lower(self._first_payouts, txn.target_id, txn.position)

    def holds_back(self, txn: TransactionRecord) -> bool:
        position, closes = txn.position, txn.round_closed or txn.operation is Operation.CLOSE
        target = self._loaded.target(txn) if txn.operation is Operation.ROLLBACK else None
        if closes and target and target.operation is Operation.WIN:
            # Only 0.1.0 recorded such a pair. Each would wait for the other.
            closes = not self.has_rollback_before(Operation.BET, position)
        if closes and (self._first_pending < position or self._unloaded.first_pending() < position):
            return True
        if target and target.operation is Operation.BET and target.state is State.CONFIRMED:
            return self._has_payout_before(target.id, position)
        # A play's wins go one at a time, so that the last one's balance includes them all.
        if txn.play_bet_ids is not None and (
            self._first_win_of_play[txn.play_bet_ids] < position or self._unloaded.has_earlier_win_of_play(txn)
        ):
            return True
        return txn.operation is Operation.WIN and self.has_rollback_before(Operation.WIN, position)

    def has_rollback_before(self, of: Operation, position: float) -> bool:
        return self._first_rollback_of.get(of, math.inf) < position or self._unloaded.first_rollback_of(of) < position

    def _has_payout_before(self, bet_id: str, position: int) -> bool:
        return (
            self._first_payouts.get(bet_id, math.inf) < position
            or self._unloaded.first_payouts().get(bet_id, math.inf) < position
        )


def _lower(earliest: dict[Any, float], key: object, position: int) -> None:
    earliest[key] = min(earliest.get(key, math.inf), position)
