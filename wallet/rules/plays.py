"""Bets and wins in one call. The bets go one at a time, and the wins only once all of them are confirmed.

Each transaction that a play records lists the bets that it recorded. When one of those fails, so do the later ones, in
the same commit. So the last bet's outcome is the play's, and no process has to remember anything.
"""

from msgspec.structs import replace

from wallet.errors import Code, Refusal
from wallet.rules import answers, attempts, intake, outcomes
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import Play
from wallet.rules.intake import Admitted
from wallet.rules.records import Operation, State, TransactionRecord

MOST_OPERATIONS = 50

_ROLLED_BACK = "transaction_id: a bet of this call was rolled back, so the rest of it is refused"


class Undecided(Exception):
    """The call adds to a bet that has no outcome yet. Nothing is recorded until it has."""

    def __init__(self, bet: TransactionRecord) -> None:
        self.bet = bet


def submit(loaded: LoadedRound, play: Play) -> list[TransactionRecord]:
    """Returns a transaction for each operation, in the call's order. Raises Refusal and Undecided."""
    if len({call.provider_transaction_id for call in play.calls}) < len(play.calls):
        raise Refusal(Code.INVALID_REQUEST, "is in the call twice", field="transaction_id")
    admitted = [intake.admit(loaded, call) for call in play.calls]
    known = [one.known for one in admitted if one.known]
    if new := [one for one in admitted if not one.known]:
        if not loaded.batch.upgrade_is_finished:  # The last release would send a win without waiting for the bets.
            raise Refusal(Code.UNAVAILABLE, intake.NEEDS_FINISHED_UPGRADE, field="operations")
        known_bets = [txn for txn in known if txn.operation is Operation.BET]
        for bet in known_bets:
            if loaded.deciding_bet(bet).state is State.PENDING:
                raise Undecided(bet)
        _record(loaded, new, _failure_among(loaded, known_bets), play.round_closed)
    for txn in known:
        intake.repeat(loaded, txn)
    named = (loaded.batch.find(play.round_key.provider_id, call.provider_transaction_id) for call in play.calls)
    return [txn for txn in named if txn]


def advance(loaded: LoadedRound) -> None:
    """Takes each play of the round as far as its bets' outcomes allow."""
    plays: dict[tuple[str, ...], list[TransactionRecord]] = {}
    for txn in loaded.transactions.values():
        if txn.play_bet_ids:
            plays.setdefault(txn.play_bet_ids, []).append(txn)
    for bet_ids, members in sorted(plays.items()):
        # If some are not loaded, none of it is open or has changed, and so it ended in an earlier commit.
        if all(id in loaded.transactions for id in bet_ids):
            wins = [txn for txn in members if txn.operation is Operation.WIN and txn.state is State.PENDING]
            _advance(loaded, [loaded.transactions[id] for id in bet_ids], wins)


def _record(loaded: LoadedRound, new: list[Admitted], failure: Refusal | None, round_closed: bool) -> None:
    new = sorted(new, key=lambda one: one.call.operation is not Operation.BET)
    new[-1] = new[-1]._replace(call=replace(new[-1].call, round_closed=round_closed and not failure))
    ids = [loaded.batch.new_id() for _ in new]
    bet_ids = tuple(id for id, one in zip(ids, new, strict=True) if one.call.operation is Operation.BET)
    # A lone operation has nothing to wait for.
    txns = [
        intake.record(loaded, one, id=id, play_bet_ids=bet_ids if len(new) > 1 else None)
        for id, one in zip(ids, new, strict=True)
    ]
    if failure:
        for txn in txns:
            if txn.state is State.PENDING:
                loaded.conclude(txn, State.REFUSED, failure.code, failure.message)
    elif bet_ids:
        _advance(loaded, txns[: len(bet_ids)], [win for win in txns[len(bet_ids) :] if win.state is State.PENDING])


def _failure_among(loaded: LoadedRound, known_bets: list[TransactionRecord]) -> Refusal | None:
    for bet in known_bets:
        if (deciding := loaded.deciding_bet(bet)).is_refused_or_cancelled:
            told = answers.refusal(deciding.code, deciding.message)
            return Refusal(told.code or Code.WALLET_REFUSED, told.message or "")
        if loaded.first_rollback(bet):
            return Refusal(Code.DUPLICATE_TRANSACTION, _ROLLED_BACK)
    return None


def _advance(loaded: LoadedRound, bets: list[TransactionRecord], wins: list[TransactionRecord]) -> None:
    current = next((bet for bet in bets if bet.state is State.PENDING), None)
    if current and not any(bet.is_refused_or_cancelled for bet in bets):
        if any(map(loaded.first_rollback, bets)):  # The provider has given the call up.
            _stop(loaded, current, Code.DUPLICATE_TRANSACTION, _ROLLED_BACK)
        elif not current.attempts:
            attempts.send_bet(loaded, current)
    if failed := next((bet for bet in bets if bet.is_refused_or_cancelled), None):
        _fail(loaded, failed, [*bets, *wins])
    elif current is None:
        for win in wins:
            if win.round_closed:
                loaded.close(win)


def _fail(loaded: LoadedRound, failed: TransactionRecord, members: list[TransactionRecord]) -> None:
    for txn in members:
        if txn.state is State.PENDING:
            txn.balance = failed.balance  # so that each answers exactly as the bet that failed
            _stop(loaded, txn, failed.code, failed.message)
        elif txn.state is State.CONFIRMED:
            outcomes.roll_back(loaded, txn)


def _stop(loaded: LoadedRound, txn: TransactionRecord, code: str | None, message: str | None) -> None:
    loaded.conclude(txn, State.CANCELLED if txn.attempts else State.REFUSED, code, message)
    if txn.attempts:
        outcomes.roll_back(loaded, txn)
