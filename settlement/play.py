"""The life of a table round, and how far its source is trusted. Nothing here reads or writes the database."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from settlement.models import Note, Revision, RoundState, TableRound
from settlement.reports import Dealt, Resulted, Trust

# For the source's clock and the wire: a bet this soon after a close is still in time.
CLOSE_GRACE = timedelta(milliseconds=500)
# After a round is first settled, for how long a source that is not trusted may change it without staff.
CORRECTION_WINDOW = timedelta(minutes=30)
EVER = datetime.min.replace(tzinfo=UTC)


@dataclass
class Play:
    """A round, with what the rules need to know of it, and what they want done in the same commit."""

    round: TableRound
    now: datetime
    void_after: timedelta
    last_bet_at: datetime | None = None  # None if it has no bets
    revisions: dict[int, Revision] = field(default_factory=dict)

    new_revisions: list[Revision] = field(default_factory=list)
    new_notes: list[Note] = field(default_factory=list)
    cancel_pending_after: datetime | None = None  # bets placed after this that are still at the wallet
    owes_payout: bool = False

    def end_betting(self) -> None:
        round = self.round
        if round.state == RoundState.BETTING and round.void_at is not None:
            round.state, round.void_at = RoundState.CLOSED, min(round.void_at, self.now + self.void_after)

    def close(self, at: datetime, trust: Trust) -> None:
        self.end_betting()
        round, cutoff = self.round, at + CLOSE_GRACE
        if self.last_bet_at is None or self.last_bet_at <= cutoff:
            return
        if round.refund_bets_after is not None and round.refund_bets_after <= cutoff:
            return
        self._flag(Note.Code.LATE_BETS, f"bets were accepted after the table closed at {at.isoformat()}")
        if round.state == RoundState.SETTLED and self._is_guarded(trust) and self._is_past_window():
            self.dispute("the close came more than 30 minutes after the round was settled")
        else:
            round.refund_bets_after, self.owes_payout = cutoff, True
            self.cancel_pending_after = min(cutoff, self.cancel_pending_after or cutoff)

    def deal(self, report: Dealt) -> None:
        self._note_if_unclosed(report.at)
        self._reveal()
        self.round.cards = self.round.cards | {report.position: report.card}

    def take_result(self, report: Resulted, trust: Trust) -> None:
        if first := self.revisions.get(report.rev):
            if (first.result, first.complete) != (report.result, report.complete):
                self._flag(
                    Note.Code.RESULT_CONFLICT, f"a different result came under rev {report.rev}; the first stands"
                )
            return
        is_stale = report.rev < max(self.revisions, default=0)
        facts = {name: getattr(report, name) for name in ("rev", "result", "complete", "problem", "reason")}
        self.revisions[report.rev] = revision = Revision(round=self.round, received_at=self.now, **facts)
        self.new_revisions.append(revision)
        if not is_stale:
            self._note_if_unclosed(report.at)
            self._reveal()
            self._judge(revision, trust)

    def cancel(self, reason: str | None, trust: Trust) -> None:
        if self.round.state == RoundState.VOIDED:
            return
        cause = "the source cancelled the round" + (f": {reason}" if reason else "")
        if self.round.state == RoundState.SETTLED and self._is_guarded(trust) and self._is_past_window():
            self.dispute(f"more than 30 minutes after it was settled, {cause}")
        else:
            self.void(Note.Code.CANCELLED, cause)

    def interrupt(self) -> None:
        """Its stream has lost events, so what the source says of it next cannot be relied on."""
        if self.round.is_in_play or self.round.state == RoundState.HELD:
            self.end_betting()
            self.round.state = RoundState.ABNORMAL
            self.note(Note.Code.FEED_GAP, "the feed had a gap before the round was settled")

    def time_out(self) -> None:
        if self.round.void_at is not None and self.round.void_at <= self.now:
            self.void(Note.Code.TIMED_OUT, f"it was still {self.round.state_at(self.now)} when its time ran out")

    def settle(self, rev: int | None, result: dict[str, Any], complete: bool) -> None:
        self._reveal()
        round = self.round
        round.rev, round.result, round.complete = rev, result, complete
        round.state, round.void_at, self.owes_payout = RoundState.SETTLED, None, True
        round.first_settled_at = round.first_settled_at or self.now

    def void(self, code: Note.Code, cause: str) -> None:
        self._reveal()
        self.round.state, self.round.void_at, self.owes_payout = RoundState.VOIDED, None, True
        self.note(code, cause)

    def dispute(self, text: str) -> None:
        self.round.disputed = True
        self.note(Note.Code.DISPUTED, text)

    def note(self, code: Note.Code, text: str) -> None:
        self.new_notes.append(Note(round=self.round, code=code, text=text, created_at=self.now))

    def _judge(self, revision: Revision, trust: Trust) -> None:
        round, has_bets = self.round, self.last_bet_at is not None
        is_believed = revision.problem is None or trust is Trust.TRUSTED
        if round.state == RoundState.VOIDED and has_bets:
            self.dispute(f"rev {revision.rev} came after the round was voided")
        elif round.state == RoundState.SETTLED and self._is_guarded(trust) and (cause := self._objection(revision)):
            self.dispute(f"rev {revision.rev} {cause}")
        elif is_believed and not (round.state == RoundState.ABNORMAL and has_bets):
            self.settle(revision.rev, revision.result, revision.complete)
        elif not round.is_decided:
            round.rev, round.result, round.complete = revision.rev, revision.result, revision.complete
            if round.state != RoundState.ABNORMAL:
                round.state = RoundState.HELD
        if revision.problem is not None:
            round.flagged |= round.is_decided and not round.disputed
            self.note(Note.Code.RESULT_INCONSISTENT, f"rev {revision.rev}: {revision.problem}")

    def _objection(self, correction: Revision) -> str | None:
        """Why a correction is outside the guardrails, if it is."""
        if self._is_past_window():
            return "came more than 30 minutes after the round was settled"
        if correction.problem is not None:
            return "failed its check"
        return None if correction.complete else "is not complete"

    def _is_guarded(self, trust: Trust) -> bool:
        """A round with no bets has nothing to dispute."""
        return trust is not Trust.TRUSTED and self.last_bet_at is not None

    def _is_past_window(self) -> bool:
        return self.round.first_settled_at is not None and self.now - self.round.first_settled_at > CORRECTION_WINDOW

    def _note_if_unclosed(self, known_at: datetime) -> None:
        """Only a close refunds a bet for being late. Where none came, staff should at least look."""
        is_late = self.last_bet_at is not None and self.last_bet_at > known_at + CLOSE_GRACE
        if is_late and self.round.state == RoundState.BETTING:
            self._flag(
                Note.Code.LATE_BETS, f"with no close, bets were accepted after play began at {known_at.isoformat()}"
            )

    def _reveal(self) -> None:
        """Nobody bets on what is known, and no bet is confirmed once its round may be paid."""
        self.end_betting()
        if not self.round.is_decided:
            self.cancel_pending_after = EVER

    def _flag(self, code: Note.Code, text: str) -> None:
        self.round.flagged = True
        self.note(code, text)
