"""The one way into the rules."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wallet.errors import Refusal
from wallet.rules import answers, attempts, intake, order, outcomes, own_operations, remedies
from wallet.rules.batch import Batch, LoadedRound
from wallet.rules.commands import (
    Answer,
    Attempt,
    Cancel,
    Close,
    CloseIdle,
    Command,
    Pay,
    RecordOutcome,
    Reissue,
    Result,
    RetryNow,
    Review,
    RunDue,
    SettleOutside,
    Submit,
    Undo,
)
from wallet.rules.records import Operation, RoundKey, TransactionRecord


class _Applied(NamedTuple):
    """A command that has changed its round, and is not yet answered."""

    number: int
    txn: TransactionRecord | None
    attempts: list[Attempt]


def decide(batch: Batch, commands: Sequence[Command]) -> list[Result]:
    """Applies each command to its round, sends whatever was waiting for it, and says what each caller is to be told.

    Advancing a round takes time in proportion to what is loaded of it. So only a provider's call, whose fate may hang
    on the last one's, advances its round at once. All other commands on a round share one advance.
    """
    results: dict[int, Result] = {}
    unanswered: dict[RoundKey, list[_Applied]] = {}
    for number, command in enumerate(commands):
        key, is_call = command.round_key, isinstance(command, Submit)
        if is_call and key in unanswered:
            results.update(_advance(batch.rounds[key], unanswered.pop(key)))
        loaded = intake.round_for(batch, command) if isinstance(command, Submit) else batch.rounds[key]
        begun = len(batch.attempts)
        try:
            applied = _Applied(number, _apply(loaded, command), batch.attempts[begun:])
        except Refusal as refusal:  # always raised before anything is changed
            results[number] = Result(Answer.of_refusal(refusal), [])
            continue
        if is_call:
            results.update(_advance(loaded, [applied]))
        else:
            unanswered.setdefault(key, []).append(applied)
    for key, in_round in unanswered.items():
        results.update(_advance(batch.rounds[key], in_round))
    return [results[number] for number in range(len(commands))]


def _advance(loaded: LoadedRound, applied: list[_Applied]) -> Iterator[tuple[int, Result]]:
    """The last command's result carries the attempts that the advance begins."""
    batch, begun = loaded.batch, len(loaded.batch.attempts)
    order.advance(loaded)
    applied[-1].attempts.extend(batch.attempts[begun:])
    is_round_moving = None
    for number, txn, begun_attempts in applied:
        if txn is None:
            yield number, Result(Answer(), begun_attempts)
            continue
        answering = answers.answering_transaction(loaded, txn)
        answer = answers.answer(loaded, answering)
        if answering.is_waiting and is_round_moving is None:
            is_round_moving = _is_moving(loaded)
        # A caller gains by waiting only while a call is out that may change its answer.
        may_change = is_round_moving if answering.is_waiting else answering.is_at_wallet(batch.now)
        watch_id = answering.id if answer is answers.PENDING and may_change else None
        yield number, Result(answer, begun_attempts, watch_id, txn.id)


def _apply(loaded: LoadedRound, command: Command) -> TransactionRecord | None:
    if isinstance(command, Submit):
        return intake.submit(loaded, command)
    if isinstance(command, CloseIdle):
        if loaded.round.auto_close_at is not None and loaded.round.auto_close_at <= loaded.batch.now:
            loaded.close(loaded.record(Operation.CLOSE))
        return None
    txn = loaded.transactions[command.transaction_id]
    match command:
        case RecordOutcome():
            outcomes.record(loaded, txn, command)
        case RunDue() if txn.operation is Operation.BET:
            outcomes.cancel_if_abandoned(loaded, txn)
        case RunDue():
            attempts.send_if_due(loaded, txn)
        case RetryNow():
            attempts.retry_now(loaded, txn)
        case Reissue():
            remedies.reissue(loaded, txn)
        case SettleOutside():
            remedies.settle_outside(loaded, txn, wallet_paid=command.wallet_paid)
        case Review():
            loaded.has_changed = True
        case Cancel():
            own_operations.cancel(loaded, txn, command)
        case Pay():
            return own_operations.pay(loaded, txn, command)
        case Undo():
            return own_operations.undo(loaded, txn, command)
        case Close() if loaded.round.closed_at is None:
            loaded.close(loaded.record(Operation.CLOSE))
    return txn


def _is_moving(loaded: LoadedRound) -> bool:
    return loaded.is_crowded or any(txn.is_at_wallet(loaded.batch.now) for txn in loaded.transactions.values())
