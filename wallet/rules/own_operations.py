"""Operations that Croupier begins, at its own tables or for staff. Each names its target by Croupier's id."""

from wallet.errors import Code, Refusal
from wallet.rules import controls, order, outcomes
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import Cancel, Pay, Undo
from wallet.rules.records import Kind, Operation, State, TransactionRecord


def cancel(loaded: LoadedRound, bet: TransactionRecord, command: Cancel) -> None:
    if bet.state is State.PENDING:
        outcomes.cancel_bet(loaded, bet, command.code, command.message)


def pay(loaded: LoadedRound, bet: TransactionRecord, command: Pay) -> TransactionRecord:
    if bet.state is not State.CONFIRMED or loaded.first_rollback(bet):
        raise Refusal(Code.BET_NOT_FOUND, f"transaction {bet.id} is not a confirmed bet that still stands")
    flags = tuple(controls.flags_of_win(loaded, command.amount, Kind.NORMAL, bet.game_id)) or None
    win = loaded.record(
        Operation.WIN, bet, amount=command.amount, target_id=bet.id, round_closed=command.round_closed, flags=flags
    )
    if command.round_closed:
        loaded.close(win)
    return win


def undo(loaded: LoadedRound, original: TransactionRecord, command: Undo) -> TransactionRecord:
    target = loaded.latest_reissue(original)
    rollback = loaded.record(
        Operation.ROLLBACK,
        target,
        amount=target.amount,
        kind=target.kind,
        target_id=target.id,
        root_id=original.id,
        round_closed=command.round_closed and order.rollback_may_close(loaded, target),
    )
    if command.round_closed:
        loaded.close_after(rollback)
    return rollback
