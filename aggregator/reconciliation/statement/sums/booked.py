"""Our side: each way in which a statement may rightly add up the ledger's figures."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from aggregator.reconciliation.report.totals import Figures
from aggregator.reconciliation.statement.sums.listed import Sums
from wallet.rules.records import State


def unanswered_states(*, is_provider: bool) -> tuple[State, ...]:
    """A provider counts money that the wallet has refused, since it is still owed."""
    return (State.PENDING, State.ATTENTION) if is_provider else (State.PENDING,)


class Allowance(StrEnum):
    """How a line may agree and yet have another GGR than the report. Each begins a note."""

    FREE_STAKES = "Lines that count the stakes of free rounds as bets"
    NOT_BY_HAND = "Lines that leave out money that was settled outside"
    PART_OF_ROUND = "Rounds that cross the period's edge, and are listed only in part"


class Reading(NamedTuple):
    bet: Decimal
    win: Decimal
    allowances: tuple[Allowance, ...] = ()

    @property
    def ggr(self) -> Decimal:
        return self.bet - self.win

    def distance(self, theirs: Sums) -> Decimal:
        distance = abs(theirs.ggr - self.ggr)
        for stated, ours in (theirs.bet, self.bet), (theirs.win, self.win):
            distance += 0 if stated is None else abs(stated - ours)
        return distance


@dataclass
class Ours:
    currency: str
    booked: Figures = field(default_factory=Figures)
    pending: Figures | None = None
    parts: list[Figures] = field(default_factory=list)  # of a round that crosses the period's edge
    round: UUID | None = None
    other_player: str | None = None  # the round's, where the line names someone else
    time: datetime | None = None

    def readings(self, *, is_provider: bool) -> Iterator[Reading]:
        """The likeliest first."""
        yield from _readings(self.booked, is_provider, ())
        for part in self.parts:
            yield from _readings(part, is_provider, (Allowance.PART_OF_ROUND,))

    def once_answered(self, reading: Reading) -> list[Reading]:
        """What it becomes if the pending bets are confirmed, or the wins, or both."""
        if self.pending is None:
            return []
        bet, win, _ = net(self.pending)
        added = (bet, win), (bet, Decimal(0)), (Decimal(0), win)
        return [Reading(reading.bet + bet, reading.win + win) for bet, win in added]


def net(figures: Figures) -> Reading:
    """What the wallet moved, less what it gave back."""
    return Reading(figures.bets - figures.bet_rollbacks, figures.wins - figures.win_rollbacks)


def _readings(figures: Figures, is_provider: bool, allowed: tuple[Allowance, ...]) -> Iterator[Reading]:
    bet, win, _ = net(figures)
    plain = [Reading(bet, win, allowed)]
    if by_hand := figures.settled_outside:
        # It paid a win or gave back a stake. A provider is told of it, and an operator's wallet never sees it.
        unseen = [] if is_provider else [Reading(bet, win, (*allowed, Allowance.NOT_BY_HAND))]
        plain = [*unseen, Reading(bet, win + by_hand, allowed), Reading(bet - by_hand, win, allowed)]
    yield from plain
    for reading in plain if figures.free_round_bets else ():
        yield Reading(reading.bet + figures.free_round_bets, reading.win, (*reading.allowances, Allowance.FREE_STAKES))
