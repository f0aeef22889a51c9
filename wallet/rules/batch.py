"""The working set that the rules read and change: a batch of rounds, each with its transactions."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from wallet.rules.commands import Attempt, CallPool
from wallet.rules.config import ConfigSnapshot, OperatorConfig
from wallet.rules.grants import GrantRecord
from wallet.rules.records import (
    AttemptRecord,
    Block,
    Kind,
    Operation,
    Round,
    RoundKey,
    Session,
    State,
    TransactionRecord,
)
from wallet.rules.units import Unit


@dataclass(kw_only=True)
class Batch:
    """Everything that one commit reads and writes. Each command in it sees what the earlier ones did."""

    now: datetime
    config: ConfigSnapshot
    new_id: Callable[[], str]
    acquire_call: Callable[[OperatorConfig, CallPool, datetime], bool]
    upgrade_is_finished: bool = True  # Until it is, the last release's processes may still run.
    sessions: dict[int, Session] = field(default_factory=dict)
    blocks: dict[tuple[int, str], Block] = field(default_factory=dict)  # by operator and player
    grants: dict[str, GrantRecord] = field(default_factory=dict)  # those that calls name, locked
    rounds: dict[RoundKey, "LoadedRound"] = field(default_factory=dict)
    locked: set[RoundKey] = field(default_factory=set)
    _named: dict[tuple[int, str, int | None], TransactionRecord] = field(default_factory=dict)

    changed_rounds: dict[str, Round] = field(default_factory=dict)
    changed_transactions: dict[str, TransactionRecord] = field(default_factory=dict)
    extended_sessions: set[int] = field(default_factory=set)
    grant_uses: Counter[tuple[int, str]] = field(default_factory=Counter)  # taken less returned, by operator and id
    changed_grants: dict[str, GrantRecord] = field(default_factory=dict)  # in how their winnings are paid
    details: dict[str, str] = field(default_factory=dict)  # by transaction
    attempt_log: list[AttemptRecord] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)

    def load(
        self, rounds: Iterable[Round], transactions: Iterable[TransactionRecord], sessions: Iterable[Session]
    ) -> None:
        by_id = {round.id: LoadedRound(self, round) for round in rounds}
        self.rounds.update((loaded.key, loaded) for loaded in by_id.values())
        self.sessions.update((session.id, session) for session in sessions)
        for txn in transactions:
            self.name(txn)
            if loaded := by_id.get(txn.round_id):
                loaded.hold(txn)

    def name(self, txn: TransactionRecord) -> None:
        if txn.provider_transaction_id is not None and txn.reissue_of_id is None:
            self._named[txn.provider_id, txn.provider_transaction_id, txn.caller_operator_id] = txn

    def find(self, provider_id: int, name: str, caller_operator_id: int | None = None) -> TransactionRecord | None:
        """The transaction to which its caller gave this id, in any round. Never a reissue, but its original."""
        return self._named.get((provider_id, name, caller_operator_id))


class Unloaded:
    """Where the open transactions that a `LoadedRound` lacks stand in its order. Here there are none.

    Each position is that of the earliest, or infinity.
    """

    def first_pending(self) -> float:
        return math.inf

    def first_rollback_of(self, operation: Operation) -> float:
        return math.inf

    def first_payouts(self) -> Mapping[str, int]:
        """For each loaded bet: its earliest win that is open or has an open rollback, or its pending close."""
        return {}

    def has_earlier_win_of_play(self, win: TransactionRecord) -> bool:
        """One that is pending."""
        return False


class LoadedRound:
    """One round, with as much of its history as a decision can depend on.

    A *family* is a bet, win or close with its reissues, its rollbacks and theirs, and any bet of zero. This holds the
    whole family of each transaction that is open or that a command names, and those of the bets that these refer to or
    share a play or a `bet_key` with. For a win or close that must find a bet, it also holds the latest bet that has not
    been rolled back. So a round of a million transactions costs no more to load than one of ten.

    A *crowded* round has too many open transactions to load for each command. Of those, this holds only the bets, the
    wins that wait for a bet, and the first few of the others that wait. `unloaded` answers for the rest.
    """

    def __init__(self, batch: Batch, round: Round) -> None:
        self.batch = batch
        self.round = round
        self.key = round.key
        self.operator = batch.config.operators[round.operator_id]
        self.transactions: dict[str, TransactionRecord] = {}
        self.is_crowded, self.unloaded = False, Unloaded()
        self.has_changed = False  # since its order was last looked at
        self.dropped_id: str | None = None  # one that waited, and got its outcome with no wallet call
        self._reissues: dict[str, TransactionRecord] = {}
        self._first_rollbacks: dict[str, TransactionRecord] = {}
        self._remedied_ids: set[str | None] = set()

    @property
    def session(self) -> Session:
        """The first in which anything was not refused. The round keeps its currency, units and brand."""
        return self.batch.sessions[self.round.session_id]

    @property
    def is_in_use(self) -> bool:
        """Until it is, a call on another session may give it another `session`."""
        return self.round.void_count < self.round.last_position

    def provider_unit(self) -> Unit | None:
        return self.batch.config.unit(self.session.provider_unit)

    def wallet_unit(self) -> Unit | None:
        return self.batch.config.unit(self.session.wallet_unit)

    def hold(self, txn: TransactionRecord) -> None:
        self.transactions[txn.id] = txn
        if txn.reissue_of_id is not None:
            self._reissues[txn.reissue_of_id] = txn
        elif txn.resolves_as is not None:
            self._remedied_ids.add(txn.target_id)
        elif txn.root_id is not None and txn.operation is Operation.ROLLBACK:
            first = self._first_rollbacks.setdefault(txn.root_id, txn)
            if txn.position < first.position:
                self._first_rollbacks[txn.root_id] = txn

    def latest_reissue(self, txn: TransactionRecord) -> TransactionRecord:
        """The transaction itself, or the latest reissue that stands for it."""
        while txn.id in self._reissues:
            txn = self._reissues[txn.id]
        return txn

    def first_rollback(self, member: TransactionRecord) -> TransactionRecord | None:
        """The one rollback that counts in this transaction's family. One that a remedy recorded never does."""
        return self._first_rollbacks.get(member.root_id or member.id)

    def has_remedy_rollback(self, win: TransactionRecord) -> bool:
        """Whether staff have chosen a remedy that rolls this win back first."""
        return win.id in self._remedied_ids

    def target(self, txn: TransactionRecord) -> TransactionRecord | None:
        return None if txn.target_id is None else self.transactions[txn.target_id]

    def deciding_bet(self, txn: TransactionRecord) -> TransactionRecord:
        """The last bet of its play, whose outcome is the play's. Outside a play, it is the transaction itself.

        That bet is always loaded while it is pending, and for a transaction that is open or that a command names.
        """
        return self.transactions.get(txn.play_bet_ids[-1], txn) if txn.play_bet_ids else txn

    def record(
        self,
        operation: Operation,
        origin: TransactionRecord | Round | None = None,
        *,
        amount: Decimal = Decimal(0),
        kind: Kind = Kind.NORMAL,
        round_closed: bool = False,
        **fields: Any,
    ) -> TransactionRecord:
        """Appends a pending transaction. Its game, session and currency default to those of `origin`."""
        round, origin = self.round, origin or self.round
        round.last_position += 1
        defaults: dict[str, Any] = {
            "game_id": origin.game_id,
            "session_id": origin.session_id,
            "currency": origin.currency,
            "position": round.last_position,
            "id": fields.get("id") or self.batch.new_id(),
        }
        if isinstance(origin, TransactionRecord) and operation is not Operation.CLOSE:
            defaults |= {"grant_id": origin.grant_id, "campaign": origin.campaign}
        txn = TransactionRecord(
            round_id=round.id,
            operator_id=round.operator_id,
            provider_id=round.provider_id,
            brand=round.brand,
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
        if txn.root_id is None:
            self._count(txn, 1)
        elif operation is Operation.ROLLBACK and txn.reissue_of_id is None and txn.resolves_as is None:
            self._discount(self.transactions[txn.root_id])
        self.hold(txn)
        self.batch.name(txn)
        self.batch.changed_rounds[round.id] = round
        self.touch(txn)
        if round.auto_close_at is not None:
            self.postpone_auto_close()
        return txn

    def touch(self, txn: TransactionRecord) -> None:
        self.batch.changed_transactions[txn.id] = txn
        self.has_changed = True

    def conclude(
        self, txn: TransactionRecord, state: State, code: str | None = None, message: str | None = None
    ) -> None:
        """Gives a pending transaction its outcome."""
        if txn.is_waiting:
            self.dropped_id = txn.id
        if state is State.REFUSED or state is State.CANCELLED:
            self._discount(txn)
        txn.state, txn.code, txn.message = state, code, message
        txn.decided_at = self.batch.now
        txn.lease_until = txn.next_attempt_at = None
        self.touch(txn)
        if state is State.REFUSED or state is State.SKIPPED:
            self.round.void_count += 1
            self.batch.changed_rounds[self.round.id] = self.round

    def close(self, closer: TransactionRecord) -> None:
        """From here on the round takes no bets. The wallet hears of it from `closer`."""
        if self.round.closed_at is None:
            self.round.closed_at, self.round.closed_by_id = self.batch.now, closer.id
            self.round.auto_close_at = None
            self.batch.changed_rounds[self.round.id] = self.round

    def close_after(self, txn: TransactionRecord) -> None:
        """Closes the round with `txn`, or with a separate close if `txn` does not carry one."""
        carries_close = txn.round_closed or txn.operation is Operation.CLOSE
        self.close(txn if carries_close else self.record(Operation.CLOSE, txn))

    def close_without(self, txn: TransactionRecord) -> None:
        """The wallet will never apply `txn`. If it carried the round's close, this records a separate close."""
        if txn.round_closed and self.round.closed_by_id == self._original(txn).id:
            self.record(Operation.CLOSE, txn)

    def postpone_auto_close(self) -> None:
        seconds = self.batch.config.providers[self.round.provider_id].auto_close_after_seconds
        if seconds is not None and self.round.closed_at is None:
            self.round.auto_close_at = self.batch.now + timedelta(seconds=seconds)
            self.batch.changed_rounds[self.round.id] = self.round

    def _discount(self, txn: TransactionRecord) -> None:
        """It is about to be refused, cancelled or rolled back. Only the first of those changes anything."""
        if not txn.is_refused_or_cancelled and self.first_rollback(txn) is None:
            self._count(txn, -1)

    def _count(self, txn: TransactionRecord, times: int) -> None:
        """Keeps the round's sums, and the rounds used of a grant."""
        round = self.round
        if txn.operation is Operation.BET:
            if round.staked is not None:
                round.staked += times * txn.amount
            if txn.grant_id is not None:
                self.batch.grant_uses[txn.operator_id, txn.grant_id] += times
        elif txn.operation is Operation.WIN and round.won is not None:
            round.won += times * txn.amount
        self.batch.changed_rounds[round.id] = round

    def _original(self, txn: TransactionRecord) -> TransactionRecord:
        while txn.reissue_of_id is not None:
            txn = self.transactions[txn.reissue_of_id]
        return txn
