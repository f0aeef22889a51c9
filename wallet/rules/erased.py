"""An erased player. Their wallet knows them by a name that Croupier no longer has, so it is never called for them."""

from wallet.errors import Code
from wallet.rules.batch import Batch, LoadedRound
from wallet.rules.commands import Answer, Command, Submit
from wallet.rules.records import State, TransactionRecord

# The code on a win or rollback that went to `attention` without a wallet call.
PLAYER_ERASED = "PLAYER_ERASED"
NO_WALLET = "the player has been erased, so their wallet cannot be called"
NOT_REISSUED = "its player has been erased, so it can only be settled outside"

# Nothing was recorded. Whoever reads the session or the round again gets the pseudonym.
STALE = Answer(code=Code.UNAVAILABLE, message="the player has just been erased; send the call again")


def is_stale(batch: Batch, command: Command, call: Submit | None) -> bool:
    """Whether it was made before its player was erased, and so has a name that must not be written again."""
    if call is None:
        return command.round_key not in batch.rounds
    return batch.sessions[call.session.id].player != call.round_key.player


def hold(loaded: LoadedRound, txn: TransactionRecord) -> None:
    """For a win or rollback that would now be sent."""
    loaded.conclude(txn, State.ATTENTION, PLAYER_ERASED, f"the {txn.operation} was not sent: {NO_WALLET}")
