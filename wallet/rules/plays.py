"""Bets and wins in one call. The bets go one at a time, and the wins only once all of them are confirmed.

Each transaction that a play records lists the call's bets: first those that it repeats, and then its own. When one of
its own fails, so do the later ones, in the same commit. So the last bet's outcome is the play's, and no process has to
remember anything.
"""

from msgspec.structs import replace

from wallet.errors import Code, Refusal
from wallet.rules import answers, attempts, controls, intake, order, outcomes
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import Play
from wallet.rules.intake import Admitted
from wallet.rules.records import Kind, Operation, State, TransactionRecord

MOST_OPERATIONS = 50

_ROLLED_BACK = "transaction_id: a bet of this call was rolled back, so the rest of it is refused"


class Undecided(Exception):
    """The call's fate hangs on an earlier call's transaction. Nothing is recorded until that has its outcome."""

    def __init__(self, txn: TransactionRecord) -> None:
        self.txn = txn


def submit(loaded: LoadedRound, play: Play) -> list[TransactionRecord]:
    """Returns a transaction for each operation, in the call's order. Raises Refusal and Undecided."""
    if len({call.provider_transaction_id for call in play.calls}) < len(play.calls):
        raise Refusal(Code.INVALID_REQUEST, "is in the call twice", field="transaction_id")
    admitted = [intake.admit(loaded, call) for call in play.calls]
    known = [one.known for one in admitted if one.known]
    if new := [one for one in admitted if not one.known]:
        if not loaded.batch.upgrade_is_finished:  # The last release would send a win without waiting for the bets.
            raise Refusal(Code.UNAVAILABLE, intake.NEEDS_FINISHED_UPGRADE, field="operations")
        failure = _failure_among(loaded, known) or _lack_of_a_bet(loaded, admitted)
        _record(loaded, new, [txn for txn in known if txn.operation is Operation.BET], failure, play.round_closed)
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


def _failure_among(loaded: LoadedRound, known: list[TransactionRecord]) -> Refusal | None:
    """A call that repeats a failure is answered with it, so what the call adds must not go through."""
    for txn in known:
        is_bet, told = (
            txn.operation is Operation.BET,
            answers.answer(loaded, answers.answering_transaction(loaded, txn)),
        )
        if told is answers.PENDING and (is_bet or (txn.kind is Kind.NORMAL and txn.target_id is None)):
            raise Undecided(txn)
        if told.code and told.code.status < 500:
            return Refusal(told.code, told.message or "")
        if is_bet and loaded.first_rollback(txn):
            return Refusal(Code.DUPLICATE_TRANSACTION, _ROLLED_BACK)
    return None


def _lack_of_a_bet(loaded: LoadedRound, admitted: list[Admitted]) -> Refusal | None:
    """For a call of several wins alone. One would be refused for having no bet, and then none may be paid."""
    if len(admitted) == 1 or any(one.call.operation is Operation.BET for one in admitted):
        return None
    if not any(one.call.kind is Kind.NORMAL and not one.known for one in admitted):
        return None
    bets = (txn for txn in loaded.transactions.values() if txn.operation is Operation.BET)
    by_outcome = {loaded.deciding_bet(bet).state: bet for bet in bets if not loaded.first_rollback(bet)}
    if State.CONFIRMED in by_outcome:
        return None
    if State.PENDING in by_outcome:
        raise Undecided(by_outcome[State.PENDING])
    return Refusal(Code.BET_NOT_FOUND, order.NO_BET_IN_ROUND)


def _record(
    loaded: LoadedRound,
    new: list[Admitted],
    known_bets: list[TransactionRecord],
    failure: Refusal | None,
    round_closed: bool,
) -> None:
    new = sorted(new, key=lambda one: one.call.operation is not Operation.BET)
    new[-1] = new[-1]._replace(call=replace(new[-1].call, round_closed=round_closed and not failure))
    ids = [loaded.batch.new_id() for _ in new]
    own_ids = [id for id, one in zip(ids, new, strict=True) if one.call.operation is Operation.BET]
    watched = known_bets if own_ids and not failure else []
    bet_ids = (*(bet.id for bet in watched), *own_ids)
    is_alone = len(new) == 1 and not watched  # It has nothing to wait for.
    txns = [
        intake.record(loaded, one, id=id, play_bet_ids=None if is_alone else bet_ids)
        for id, one in zip(ids, new, strict=True)
    ]
    pending = [txn for txn in txns if txn.state is State.PENDING]
    if failure:
        for txn in pending:
            loaded.conclude(txn, State.REFUSED, failure.code, failure.message)
    elif own_ids:
        _advance(loaded, [*watched, *txns[: len(own_ids)]], [txn for txn in pending if txn.operation is Operation.WIN])


def _advance(loaded: LoadedRound, bets: list[TransactionRecord], wins: list[TransactionRecord]) -> None:
    current = next((bet for bet in bets if bet.state is State.PENDING), None)
    if current and not any(bet.is_refused_or_cancelled for bet in bets):
        if any(map(loaded.first_rollback, bets)):  # The provider has given the call up.
            _stop(loaded, current, Code.DUPLICATE_TRANSACTION, _ROLLED_BACK)
        elif not current.attempts:
            _send(loaded, current)
    if failed := next((bet for bet in bets if bet.is_refused_or_cancelled), None):
        _fail(loaded, failed, [*(bet for bet in bets if bet.play_bet_ids == failed.play_bet_ids), *wins])
    elif current is None:
        for win in wins:
            if win.round_closed:
                loaded.close(win)


def _send(loaded: LoadedRound, bet: TransactionRecord) -> None:
    """Its player may have been blocked while the last bet was at the wallet."""
    batch = loaded.batch
    if refusal := controls.objection_to_player(batch.blocks.get((bet.operator_id, loaded.round.player)), batch.now):
        loaded.conclude(bet, State.REFUSED, refusal.code, refusal.message)
    else:
        attempts.send_bet(loaded, bet)


def _fail(loaded: LoadedRound, failed: TransactionRecord, own: list[TransactionRecord]) -> None:
    for txn in own:
        if txn.state is State.PENDING:
            txn.balance = failed.balance  # so that each answers exactly as the bet that failed
            _stop(loaded, txn, failed.code, failed.message)
        elif txn.state is State.CONFIRMED:
            outcomes.roll_back(loaded, txn)


def _stop(loaded: LoadedRound, txn: TransactionRecord, code: str | None, message: str | None) -> None:
    loaded.conclude(txn, State.CANCELLED if txn.attempts else State.REFUSED, code, message)
    if txn.attempts:
        outcomes.roll_back(loaded, txn)
