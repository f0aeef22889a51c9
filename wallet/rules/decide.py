"""The one way into the rules."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from wallet.errors import Code, Refusal
from wallet.rules import answers, attempts, erased, intake, order, outcomes, own_operations, plays, remedies
from wallet.rules.batch import Batch, LoadedRound
from wallet.rules.commands import (
    Answer,
    Attempt,
    Cancel,
    Close,
    CloseIdle,
    Command,
    Part,
    Pay,
    Play,
    RecordOutcome,
    Reissue,
    Result,
    RetryNow,
    Review,
    RunDue,
    SettleOutside,
    Submit,
    TransactionCommand,
    Undo,
)
from wallet.rules.records import Operation, RoundKey, TransactionRecord

_NOT_YET = Answer(code=Code.UNAVAILABLE, message="an earlier bet of the round has no outcome yet; send the call again")


class _Applied(NamedTuple):
    """A command that has changed its round, and is not yet answered."""

    number: int
    txns: list[TransactionRecord]  # at most one, but for a play
    attempts: list[Attempt]
    is_repeat: bool


def decide(batch: Batch, commands: Sequence[Command]) -> list[Result]:
    """Applies each command to its round, sends whatever was waiting for it, and says what each caller is to be told.

    Advancing a round takes time in proportion to what is loaded of it. So only a provider's call, whose fate may hang
    on the last one's, advances its round at once. All other commands on a round share one advance.
    """
    results: dict[int, Result] = {}
    unanswered: dict[RoundKey, list[_Applied]] = {}
    for number, command in enumerate(commands):
        key, first = command.round_key, command.calls[0] if isinstance(command, Play) else command
        call = first if isinstance(first, Submit) else None
        if erased.is_stale(batch, command, call):
            results[number] = Result(erased.STALE, [])
            continue
        if call and key in unanswered:
            results.update(_advance(batch.rounds[key], unanswered.pop(key), commands))
        loaded = intake.round_for(batch, call) if call else batch.rounds[key]
        begun, last_position = len(batch.attempts), loaded.round.last_position
        try:  # Both exceptions are raised before the round is changed.
            txns = plays.submit(loaded, command) if isinstance(command, Play) else [_apply(loaded, command)]
        except Refusal as refusal:
            results[number] = Result(Answer.of_refusal(refusal), [])
            continue
        except plays.Undecided as undecided:
            results[number] = Result(_NOT_YET, [], undecided.txn.id)
            continue
        is_repeat = bool(call and call.bet_key) and loaded.round.last_position == last_position
        applied = _Applied(number, [txn for txn in txns if txn], batch.attempts[begun:], is_repeat)
        if call:
            results.update(_advance(loaded, [applied], commands))
        else:
            unanswered.setdefault(key, []).append(applied)
    for key, in_round in unanswered.items():
        results.update(_advance(batch.rounds[key], in_round, commands))
    return [results[number] for number in range(len(commands))]


def _advance(loaded: LoadedRound, applied: list[_Applied], commands: Sequence[Command]) -> Iterator[tuple[int, Result]]:
    """The last command's result carries the attempts that the advance begins."""
    batch, begun = loaded.batch, len(loaded.batch.attempts)
    if loaded.has_changed:
        plays.advance(loaded)
    order.advance(loaded)
    applied[-1].attempts.extend(batch.attempts[begun:])
    is_round_moving = cache(partial(_is_moving, loaded)) if len(applied) > 1 else partial(_is_moving, loaded)
    for number, txns, begun_attempts, is_repeat in applied:
        told = [_told(loaded, txn, is_round_moving) for txn in txns]
        if isinstance(commands[number], Play):
            parts = tuple(
                Part(txn.id, txn.operation is Operation.BET, txn.position, answer)
                for txn, (answer, _) in zip(txns, told, strict=True)
            )
            watch_id = next((id for _, id in told if id), None)
            yield number, Result(answers.of_play(parts), begun_attempts, watch_id, parts=parts)
        elif told:
            yield number, Result(told[0][0], begun_attempts, told[0][1], txns[0].id, is_repeat=is_repeat)
        else:
            yield number, Result(Answer(is_skipped=True), begun_attempts)


def _told(
    loaded: LoadedRound, txn: TransactionRecord, is_round_moving: Callable[[], bool]
) -> tuple[Answer, str | None]:
    """Its answer, and what to watch. A caller gains by waiting only while a call is out that may change the answer."""
    answering = answers.answering_transaction(loaded, txn)
    if (answer := answers.answer(loaded, answering)) is not answers.PENDING:
        return answer, None
    waits_for_others = answering.is_waiting or (answering.operation is Operation.BET and bool(answering.play_bet_ids))
    may_change = answering.is_at_wallet(loaded.batch.now) or (waits_for_others and is_round_moving())
    return answer, answering.id if may_change else None


def _apply(loaded: LoadedRound, command: Command) -> TransactionRecord | None:
    if isinstance(command, Submit):
        return intake.submit(loaded, command)
    if isinstance(command, CloseIdle):
        if loaded.round.auto_close_at is not None and loaded.round.auto_close_at <= loaded.batch.now:
            loaded.close(loaded.record(Operation.CLOSE))
        return None
    assert isinstance(command, TransactionCommand)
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
