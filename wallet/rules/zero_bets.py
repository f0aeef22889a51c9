"""For a wallet that knows no win without a bet. It is sent a bet of zero first, and the win refers to that.

The bet moves nothing, so it is owed work like a close: it is retried under one id, and never cancelled or rolled back.
It is no `Operation.BET`, so it counts in no total, and no other win can stand on it.
"""

from wallet.rules import attempts
from wallet.rules.batch import LoadedRound
from wallet.rules.records import Kind, Operation, State, TransactionRecord


def pairs(loaded: LoadedRound, kind: Kind) -> bool:
    """For a win that is about to be recorded. It is decided once, so that every attempt has the same body."""
    # The last release would retry such a win without its bet.
    return kind is not Kind.NORMAL and loaded.operator.wallet.win_needs_bet and loaded.batch.upgrade_is_finished


def send_first(loaded: LoadedRound, win: TransactionRecord) -> None:
    """For a win that has no bet, and that nothing else holds back. One that is never sent so opens no round."""
    bet = loaded.record(
        Operation.ZERO_BET,
        win,
        kind=win.kind,
        position=win.position,
        root_id=win.root_id or win.id,  # so that each is loaded with the other
        is_paired=True,
        next_attempt_at=loaded.batch.now,
    )
    win.target_id = bet.id
    loaded.touch(win)
    attempts.send_if_due(loaded, bet)


def awaited_by(loaded: LoadedRound, txn: TransactionRecord) -> TransactionRecord | None:
    bet = loaded.target(txn) if txn.is_paired else None
    return bet if bet and bet.operation is Operation.ZERO_BET and bet.state is State.PENDING else None
