"""The working set that the rules read and change: a batch of rounds, each with its book of entries."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from wallet.rules.catalogue import Catalogue, OperatorTerms
from wallet.rules.commands import Attempt, Lane
from wallet.rules.records import AttemptRecord, Entry, Kind, Operation, Round, RoundKey, Session, State


@dataclass(kw_only=True)
class Batch:
    """Everything that one commit reads and writes. Each command in it sees what the earlier ones did."""

    now: datetime
    catalogue: Catalogue
    new_id: Callable[[], str]
    take_slot: Callable[[OperatorTerms, Lane, datetime], bool]
    sessions: dict[int, Session] = field(default_factory=dict)
    books: dict[RoundKey, "Book"] = field(default_factory=dict)
    locked: set[RoundKey] = field(default_factory=set)
    _named: dict[tuple[int, str, int | None], Entry] = field(default_factory=dict)

    changed_rounds: dict[str, Round] = field(default_factory=dict)
    changed_entries: dict[str, Entry] = field(default_factory=dict)
    extended_sessions: set[int] = field(default_factory=set)
    attempt_log: list[AttemptRecord] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)

    def load(self, rounds: Iterable[Round], entries: Iterable[Entry], sessions: Iterable[Session]) -> None:
        books = {round.id: Book(self, round) for round in rounds}
        self.books.update((book.key, book) for book in books.values())
        self.sessions.update((session.id, session) for session in sessions)
        for entry in entries:
            self.name(entry)
            if book := books.get(entry.round_id):
                book.hold(entry)

    def name(self, entry: Entry) -> None:
        if entry.provider_transaction_id is not None and entry.reissue_of_id is None:
            self._named[entry.provider_id, entry.provider_transaction_id, entry.caller_operator_id] = entry

    def find(self, provider_id: int, name: str, caller_operator_id: int | None = None) -> Entry | None:
        """The entry with this id of its caller's, from whichever round. Never a reissue, but its original."""
        return self._named.get((provider_id, name, caller_operator_id))


class Book:
    """One round, with as much of its history as a decision can depend on.

    A *family* is a bet, win or close with its reissues, its rollbacks and theirs. The book holds the whole family of
    each entry that is open or that a command names, the families of the bets that those refer to, and, for a win
    or close that must find a bet, the latest still standing. So a round of a million entries costs no more than ten.
    """

    def __init__(self, batch: Batch, round: Round) -> None:
        self.batch = batch
        self.round = round
        self.key = round.key
        self.operator = batch.catalogue.operators[round.operator_id]
        self.entries: dict[str, Entry] = {}
        self.has_changed = False  # since its order was last looked at
        self._reissues: dict[str, Entry] = {}
        self._first_rollbacks: dict[str, Entry] = {}

    def hold(self, entry: Entry) -> None:
        self.entries[entry.id] = entry
        if entry.reissue_of_id is not None:
            self._reissues[entry.reissue_of_id] = entry
        elif entry.root_id is not None:
            first = self._first_rollbacks.setdefault(entry.root_id, entry)
            if entry.position < first.position:
                self._first_rollbacks[entry.root_id] = entry

    def standing(self, entry: Entry) -> Entry:
        """The entry itself, or the latest reissue that stands for it."""
        while entry.id in self._reissues:
            entry = self._reissues[entry.id]
        return entry

    def first_rollback(self, member: Entry) -> Entry | None:
        """The one rollback that counts in this entry's family."""
        return self._first_rollbacks.get(member.root_id or member.id)

    def target(self, entry: Entry) -> Entry | None:
        return None if entry.target_id is None else self.entries[entry.target_id]

    def record(
        self,
        operation: Operation,
        origin: Entry | Round | None = None,
        *,
        amount: Decimal = Decimal(0),
        kind: Kind = Kind.NORMAL,
        round_closed: bool = False,
        **fields: Any,
    ) -> Entry:
        """Adds a pending entry, last in the round. Its game, session and currency default to those of `origin`."""
        round, origin = self.round, origin or self.round
        round.last_position += 1
        defaults: dict[str, Any] = {
            "game_id": origin.game_id,
            "session_id": origin.session_id,
            "currency": origin.currency,
            "position": round.last_position,
        }
        entry = Entry(
            id=self.batch.new_id(),
            round_id=round.id,
            operator_id=round.operator_id,
            provider_id=round.provider_id,
            operation=operation,
            amount=amount,
            kind=kind,
            round_closed=round_closed,
            created_at=self.batch.now,
            state=State.PENDING,
            awaits_balance=False,
            attempts=0,
            scheduled_attempts=0,
            **(defaults | fields),
        )
        self.hold(entry)
        self.batch.name(entry)
        self.batch.changed_rounds[round.id] = round
        self.touch(entry)
        if round.auto_close_at is not None:
            self.postpone_auto_close()
        return entry

    def touch(self, entry: Entry) -> None:
        self.batch.changed_entries[entry.id] = entry
        self.has_changed = True

    def conclude(self, entry: Entry, state: State, code: str | None = None, message: str | None = None) -> None:
        """Gives a pending entry its outcome."""
        entry.state, entry.code, entry.message = state, code, message
        entry.decided_at = self.batch.now
        entry.lease_until = entry.next_attempt_at = None
        self.touch(entry)
        if state is State.REFUSED or state is State.SKIPPED:
            self.round.void_count += 1
            self.batch.changed_rounds[self.round.id] = self.round

    def close(self, closer: Entry) -> None:
        """From here on the round takes no bets. The wallet hears of it from `closer`."""
        if self.round.closed_at is None:
            self.round.closed_at, self.round.closed_by_id = self.batch.now, closer.id
            self.round.auto_close_at = None
            self.batch.changed_rounds[self.round.id] = self.round

    def close_without(self, entry: Entry) -> None:
        """The wallet will never apply `entry`. If it was to bring the round's close, a separate close does."""
        if entry.round_closed and self.round.closed_by_id == self._original(entry).id:
            self.record(Operation.CLOSE, entry)

    def postpone_auto_close(self) -> None:
        seconds = self.batch.catalogue.providers[self.round.provider_id].auto_close_after_seconds
        if seconds is not None and self.round.closed_at is None:
            self.round.auto_close_at = self.batch.now + timedelta(seconds=seconds)
            self.batch.changed_rounds[self.round.id] = self.round

    def _original(self, entry: Entry) -> Entry:
        while entry.reissue_of_id is not None:
            entry = self.entries[entry.reissue_of_id]
        return entry
