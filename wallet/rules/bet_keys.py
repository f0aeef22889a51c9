"""For a protocol in which each bet ends once, by one win or one rollback, whatever their ids.

A bet and its ending share a key, which is the provider's. Any further ending gets the answer of the first.
"""

from operator import attrgetter

from msgspec.structs import replace

from wallet.errors import Code, Refusal
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import RolledBack, Submit
from wallet.rules.records import Operation, State, TransactionRecord


def earlier_ending(loaded: LoadedRound, call: Submit) -> TransactionRecord | None:
    """What answers for a win or rollback that comes too late. Raises Refusal for a bet that does."""
    known = loaded.batch.find(call.round_key.provider_id, call.provider_transaction_id)
    wins = [win for win in _with_key(loaded, call, Operation.WIN) if win.state is not State.REFUSED]
    rollbacks = _with_key(loaded, call, Operation.ROLLBACK)
    if call.operation is Operation.BET:
        if any(rollback.provider_reference == call.provider_transaction_id for rollback in rollbacks):
            raise RolledBack("has been rolled back")
        if wins and known is None:
            raise RolledBack("has the reference of a bet that has ended, and so could never be paid")
        return None
    if known and (known.operation, known.bet_key, known.round_id) == (call.operation, call.bet_key, loaded.round.id):
        return known
    if wins:
        return wins[0]
    if call.operation is Operation.ROLLBACK:
        _require_own_key(loaded, call)
        return next((earlier for earlier in rollbacks if earlier.provider_reference == call.provider_reference), None)
    return rollbacks[0] if rollbacks and not _standing_bets(loaded, call) else None


def with_reference(loaded: LoadedRound, call: Submit) -> Submit:
    """A win, naming the bet that has its key. With none, it names itself, and is refused for having no bet."""
    if call.operation is not Operation.WIN:
        return call
    names = [bet.provider_transaction_id for bet in _standing_bets(loaded, call)]
    return replace(call, provider_reference=names[0] if names else call.provider_transaction_id)


def _require_own_key(loaded: LoadedRound, rollback: Submit) -> None:
    """Under another key, it could return the stake of a bet that has been paid."""
    target = loaded.batch.find(rollback.round_key.provider_id, rollback.provider_reference or "")
    if target and target.bet_key not in (None, rollback.bet_key):
        raise Refusal(Code.INVALID_REQUEST, "was sent with another reference", field="refers_to_transaction_id")


def _standing_bets(loaded: LoadedRound, call: Submit) -> list[TransactionRecord]:
    bets = _with_key(loaded, call, Operation.BET)
    return [bet for bet in bets if not bet.is_refused_or_cancelled and loaded.first_rollback(bet) is None]


def _with_key(loaded: LoadedRound, call: Submit, operation: Operation) -> list[TransactionRecord]:
    found = (txn for txn in loaded.transactions.values() if txn.bet_key == call.bet_key and txn.operation is operation)
    return sorted(found, key=attrgetter("position"))
