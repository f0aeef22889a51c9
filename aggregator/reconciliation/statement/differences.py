"""What counts as a difference between a line of a statement and the ledger."""

from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from aggregator.reconciliation.scope import Period
from aggregator.reconciliation.statement.values import is_same_name
from wallet import accounting
from wallet.accounting import UNDOES_A_WIN, WIN_IN_DOUBT, Movement, ggr_of, movement
from wallet.rules.records import Operation, Resolution, State

# What one of their lines is taken for when the ledger cannot say. A rollback is usually of a bet.
_THEIR_MOVEMENT = {
    "bet": Movement.BET,
    "debit": Movement.BET,
    "win": Movement.WIN,
    "credit": Movement.WIN,
    "rollback": Movement.BET_ROLLBACK,
    "bet-rollback": Movement.BET_ROLLBACK,
    "win-rollback": Movement.WIN_ROLLBACK,
}
_BY_STAFF = (Resolution.REISSUED, Resolution.SETTLED_OUTSIDE)


class Kind(StrEnum):
    MISSING_IN_STATEMENT = "missing_in_statement"
    MISSING_IN_LEDGER = "missing_in_ledger"
    AMOUNT_MISMATCH = "amount_mismatch"
    CURRENCY_MISMATCH = "currency_mismatch"
    TYPE_MISMATCH = "type_mismatch"
    PLAYER_MISMATCH = "player_mismatch"
    STATUS_MISMATCH = "status_mismatch"
    DUPLICATE_IN_STATEMENT = "duplicate_in_statement"
    PENDING_HERE = "pending_here"


class Difference(Struct):
    kind: Kind
    transaction_id: str  # or a round's id, or a total's key in words
    row: int | None
    ours: str | None
    theirs: str | None
    # Their GGR less ours, by currency. That is "" for a line whose currency nobody knows.
    effect: dict[str, Decimal]
    time: datetime | None  # by the ledger, or else by the statement
    key: dict[str, str] | None = None  # of a round or a total: what it is the sum of
    round_id: UUID | None = None  # Croupier's, for a round that the ledger has


class Theirs(NamedTuple):
    row: int
    id: str
    type: str
    amount: Decimal  # negative if it went the other way than its type says
    currency: str | None
    player: str | None
    time: datetime | None
    first_row: int  # the first with this id, or with a rollback of the same target


class Ours(NamedTuple):
    id: str  # as that party knows it, if it does
    operation: str
    kind: str
    state: str
    resolution: str | None
    undoes: str | None
    amount: Decimal
    currency: str
    player: str
    booked_at: datetime

    @property
    def is_booked(self) -> bool:
        return accounting.is_booked(self.state, self.resolution)

    @property
    def is_free_stake(self) -> bool:
        return accounting.is_free_stake(self.operation, self.kind, self.undoes)

    @property
    def is_sent_for_doubt(self) -> bool:
        """The rollback of a win in doubt. A statement has both or neither, as with a cancelled bet."""
        return self.undoes == WIN_IN_DOUBT and self.state != State.SKIPPED

    @property
    def ggr(self) -> Decimal:
        return ggr_of(movement(self.operation, self.kind, self.state, self.undoes), self.amount)

    def __str__(self) -> str:
        state = "" if self.state == State.CONFIRMED else f", {self.resolution or self.state}"
        return f"{self.operation} {self.amount:f} {self.currency}{state}"


class Counterpart(NamedTuple):
    """The other half of a pair: a rollback's target, or the rollback of a bet or win."""

    ours: Ours | None
    listed_amount: Decimal | None  # None if the statement lacks it


def compare(
    theirs: Theirs, ours: Ours | None, counterpart: Counterpart, *, is_provider: bool, period: Period | None
) -> Iterator[Difference]:
    """A bet or win that never counted here is no difference if the statement also has its rollback."""
    line, target = _Line(theirs, ours), counterpart.ours
    if theirs.first_row != theirs.row:
        yield line.alone(Kind.DUPLICATE_IN_STATEMENT, f"as row {theirs.first_row}")
    elif ours is None:
        yield line.alone(Kind.MISSING_IN_LEDGER, None)
    elif is_provider and ours.undoes == WIN_IN_DOUBT and target and target.resolution in _BY_STAFF:
        return  # A remedy's own rollback. A provider never hears of it, and has it only from our detail.
    elif ours.undoes == WIN_IN_DOUBT or (ours.operation == Operation.ROLLBACK and not (target and target.is_booked)):
        yield from _undoing_nothing(line, ours, counterpart, period)
    elif ours.is_booked:
        yield from line.mismatches(ours, ours.ggr)
    elif ours.state == State.PENDING or (ours.state == State.ATTENTION and is_provider):
        yield line.alone(Kind.PENDING_HERE, str(ours))
    elif ours.operation != Operation.ROLLBACK and counterpart.listed_amount is not None:
        if ours.operation != Operation.TOMBSTONE:  # Its amount is held against the rollback's line.
            as_if_counted = ours._replace(amount=theirs.amount, state=State.CONFIRMED)
            yield from line.mismatches(as_if_counted, as_if_counted.ggr)
    elif counterpart.ours and (ours.state == State.CANCELLED or counterpart.ours.is_sent_for_doubt):
        if line.ggr and counterpart.ours.resolution != Resolution.SETTLED_OUTSIDE:
            yield line.lacking(counterpart.ours)
    elif line.ggr:
        yield line.alone(Kind.MISSING_IN_LEDGER, None if ours.operation == Operation.TOMBSTONE else str(ours))


def absent(ours: Ours) -> Iterator[Difference]:
    """For a transaction of the period that the statement lacks. One that moved no money need not be there."""
    if ours.ggr:
        yield Difference(
            Kind.MISSING_IN_STATEMENT, ours.id, None, str(ours), None, {ours.currency: -ours.ggr}, ours.booked_at
        )


def failed(ours: Ours, row: int) -> Iterator[Difference]:
    """For a transaction that the statement lists only as not applied."""
    for lacking in absent(ours):
        yield replace(lacking, kind=Kind.STATUS_MISMATCH, row=row, theirs="not applied")


def _undoing_nothing(
    line: "_Line", rollback: Ours, counterpart: Counterpart, period: Period | None
) -> Iterator[Difference]:
    target = counterpart.ours
    is_cancelled = target is not None and target.state == State.CANCELLED
    is_from_before = target is not None and period is not None and target.booked_at < period.start
    if target is not None and target.state == State.PENDING:
        yield line.alone(Kind.PENDING_HERE, str(rollback))
    elif target is not None and (
        counterpart.listed_amount is not None or (is_cancelled and is_from_before and line.ggr)
    ):
        # It must cancel out their own line for the target, in this statement or the last.
        undoes = Operation.WIN if target.operation == Operation.WIN else Operation.BET
        amount = target.amount if counterpart.listed_amount is None else counterpart.listed_amount
        expected = rollback._replace(amount=amount, undoes=undoes)
        yield from line.mismatches(expected, expected.ggr)
    elif line.ggr:
        is_pair = is_cancelled or rollback.is_sent_for_doubt
        yield line.lacking(target) if target and is_pair else line.alone(Kind.MISSING_IN_LEDGER, str(rollback))


class _Line:
    """One of their lines, and what it adds to their GGR."""

    def __init__(self, theirs: Theirs, ours: Ours | None) -> None:
        self.theirs, self.currency = theirs, theirs.currency or (ours.currency if ours else "")
        self.time = ours.booked_at if ours else theirs.time
        self.is_same_type = ours is not None and _is_same_type(theirs, ours)
        moved = _THEIR_MOVEMENT.get(theirs.type)
        if ours and self.is_same_type and ours.is_free_stake:
            moved = None
        elif ours and theirs.type == "rollback" and ours.undoes in UNDOES_A_WIN:
            moved = Movement.WIN_ROLLBACK
        self.ggr = ggr_of(moved, theirs.amount)

    def alone(self, kind: Kind, in_ledger: str | None) -> Difference:
        theirs = self.theirs
        described = f"{theirs.type} {theirs.amount:f} {self.currency}".strip()
        return Difference(kind, theirs.id, theirs.row, in_ledger, described, {self.currency: self.ggr}, self.time)

    def lacking(self, counterpart: Ours) -> Difference:
        return Difference(
            Kind.MISSING_IN_STATEMENT,
            counterpart.id,
            None,
            f"{counterpart}, for row {self.theirs.row}",
            None,
            {self.currency: self.ggr},
            counterpart.booked_at,
        )

    def mismatches(self, ours: Ours, our_ggr: Decimal) -> Iterator[Difference]:
        """A line may differ in several ways. The first carries its whole effect."""
        theirs = self.theirs
        amount = theirs.amount if self.is_same_type else abs(theirs.amount)
        is_same_amount = amount == ours.amount or (ours.is_free_stake and not amount)
        is_same_player = theirs.player is None or is_same_name(theirs.player, ours.player)
        facts = (
            (Kind.TYPE_MISMATCH, self.is_same_type, ours.operation, theirs.type),
            (Kind.CURRENCY_MISMATCH, self.currency == ours.currency, ours.currency, self.currency),
            (Kind.AMOUNT_MISMATCH, is_same_amount, f"{ours.amount:f}", f"{theirs.amount:f}"),
            (Kind.PLAYER_MISMATCH, is_same_player, ours.player, theirs.player),
        )
        effect = {ours.currency: -our_ggr}
        effect[self.currency] = effect.get(self.currency, 0) + self.ggr
        for kind, agrees, in_ledger, in_statement in facts:
            if not agrees:
                yield Difference(kind, theirs.id, theirs.row, in_ledger, in_statement, effect, self.time)
                effect = {}


def _is_same_type(theirs: Theirs, ours: Ours) -> bool:
    if ours.operation == Operation.ZERO_BET:
        return theirs.type in ("bet", "free-bet", "debit", "credit", "zero") and not theirs.amount
    if ours.operation == Operation.CLOSE and theirs.type in ("win", "credit"):
        return not theirs.amount  # Some wallets are told of a close by a win of zero.
    if theirs.type in ("debit", "credit") and ours.operation != Operation.CLOSE:
        return accounting.is_debit(ours.operation, ours.undoes) == (theirs.type == "debit")
    if theirs.type in ("bet-rollback", "win-rollback"):
        return ours.operation == Operation.ROLLBACK and (ours.undoes in UNDOES_A_WIN) == (theirs.type == "win-rollback")
    if theirs.type == "free-bet":
        return ours.operation == Operation.BET and ours.is_free_stake
    return theirs.type in (ours.operation, "zero")
