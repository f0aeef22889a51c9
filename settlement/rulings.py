"""What staff can decide about a table round. Each raises Refusal where it does not apply.

A ruling ends the round's dispute. It takes the round as staff saw it, and refuses if it has changed since.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.db.models import Q

from settlement import store
from settlement.models import Note, RoundState, TableRound
from settlement.play import Play
from wallet.errors import Code, Refusal
from wallet.protocol import validation


def dispute(round: TableRound) -> None:
    """Puts it before the platform's staff. No money moves, and the feed goes on as before."""
    with store.changing([round.table]) as rounds:
        [play] = rounds.load(Q(id=round.id))
        if not play.round.disputed:
            play.dispute("staff raised a dispute")


def uphold(seen: TableRound, reason: str) -> None:
    """Leaves the money as it is."""
    with _ruling(seen) as play:
        if not play.round.is_decided:
            raise Refusal(Code.INVALID_REQUEST, f"the round is {play.round.state}; settle it or void it")
        play.note(Note.Code.DECIDED_BY_STAFF, f"upheld: {reason}")


def settle(seen: TableRound, result: object, reason: str, *, complete: bool = True) -> None:
    """Settles it, or settles it again, on a result that passes its check."""
    with _ruling(seen) as play:
        play.settle(max(play.revisions, default=None), check_settlement(seen, result, complete), complete)
        play.note(Note.Code.DECIDED_BY_STAFF, f"settled: {reason}")


def check_settlement(round: TableRound, result: object, complete: bool) -> dict[str, Any]:
    """Returns the result as it would be stored."""
    if round.state == RoundState.VOIDED:
        raise Refusal(Code.INVALID_REQUEST, "the round was voided, and its stakes cannot be taken again")
    game = round.table.rules
    try:
        facts = game.read(result, complete)
    except validation.InvalidField as error:
        raise Refusal(Code.INVALID_REQUEST, str(error)) from None
    if problem := game.contradiction(facts, complete):
        raise Refusal(Code.INVALID_REQUEST, f"result.{problem}")
    return dict(msgspec.to_builtins(facts))


def void(seen: TableRound, reason: str) -> None:
    """Takes back its wins, and refunds its stakes."""
    with _ruling(seen) as play:
        play.void(Note.Code.DECIDED_BY_STAFF, f"voided: {reason}")


@contextmanager
def _ruling(seen: TableRound) -> Iterator[Play]:
    with store.changing([seen.table]) as rounds:
        [play] = rounds.load(Q(id=seen.id), with_revisions=True)
        if play.round.version != seen.version:
            raise Refusal(Code.INVALID_REQUEST, "the round has changed since it was read; look at it again")
        yield play
        play.round.disputed = play.round.flagged = False
