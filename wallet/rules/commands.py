"""What can be asked of the ledger, and what comes back."""

from datetime import datetime
from decimal import Decimal
from enum import Enum

from msgspec import Struct

from wallet.errors import Code, Refusal
from wallet.rules.catalogue import OperatorTerms
from wallet.rules.records import Kind, Operation, RoundKey, Session, Verdict

MAX_DETAIL_LENGTH = 200  # of what is kept from a wallet's own words


class Lane(Enum):
    """Each has its own room in an operator's calls in flight, so that none can crowd out another."""

    BET = "bet"
    OWED = "owed"
    BALANCE = "balance"


class Instruction(Struct, frozen=True, kw_only=True):
    """What a wallet is told to do. It is the same on every attempt."""

    operation: Operation
    transaction_id: str
    round_id: str
    provider_transaction_id: str | None
    refers_to_transaction_id: str | None
    amount: Decimal
    kind: Kind
    round_closed: bool
    undoes_cancelled_bet: bool = False  # so the wallet may never have had its target


class WalletCall(Struct, frozen=True, kw_only=True):
    """A call to a wallet, in no dialect. With no instruction, it asks for the balance."""

    operator: OperatorTerms
    lane: Lane
    session: Session
    currency: str
    provider: str
    game: str
    instruction: Instruction | None = None

    @property
    def deadline_ms(self) -> int:
        return self.operator.deadline_ms if self.lane is Lane.OWED else self.operator.bet_deadline_ms


class Reply(Struct, frozen=True, kw_only=True):
    """What a wallet answered, in no dialect."""

    verdict: Verdict
    balance: Decimal | None = None
    code: str | None = None
    status: int | None = None
    detail: str | None = None  # in our words, and safe to log
    said: str | None = None  # in the wallet's, which might quote a token


class Attempt(Struct, frozen=True, kw_only=True):
    """Leave to make one call, once the commit that grants it has succeeded."""

    round_key: RoundKey
    entry_id: str
    call: WalletCall
    number: int
    scheduled_number: int | None  # None for an attempt outside the retry schedule
    overlaps: bool  # an earlier attempt was still out when it began
    started_at: datetime


class Submit(Struct, frozen=True, kw_only=True):
    """A provider's bet, win, rollback or close, new or repeated."""

    round_key: RoundKey
    session: Session
    game_id: int
    operation: Operation
    provider_transaction_id: str
    provider_reference: str | None
    amount: Decimal
    currency: str
    kind: Kind
    round_closed: bool
    # The rest is for a bet on which Croupier is the provider.
    caller_operator_id: int | None = None
    terms: str | None = None
    objection: Refusal | None = None  # stored as its answer, unless the ledger has an objection of its own


class EntryCommand(Struct, frozen=True):
    round_key: RoundKey
    entry_id: str


class Report(EntryCommand, frozen=True):
    """How an attempt ended."""

    attempt: Attempt
    reply: Reply
    duration_ms: int


class Look(EntryCommand, frozen=True):
    """Read the answer as it stands, and change nothing."""


class Wake(EntryCommand, frozen=True):
    """Do what is due: the next attempt, or the cancellation of a bet whose process died."""


class Hurry(EntryCommand, frozen=True):
    """Make the next attempt due now."""


class Reissue(EntryCommand, frozen=True):
    """Send an operation in `attention` again, under a new id."""


class SettleOutside(EntryCommand, frozen=True):
    """Record that the operator moved the money by hand."""


class Cancel(EntryCommand, frozen=True):
    """Refuse a bet and roll it back, if it is still at the wallet."""

    code: Code
    message: str


class Pay(EntryCommand, frozen=True):
    """Record a win on this bet."""

    amount: Decimal
    round_closed: bool = False


class Undo(EntryCommand, frozen=True):
    """Record a rollback of this bet or win."""

    round_closed: bool = False


class Close(EntryCommand, frozen=True):
    """Close this bet's round, unless it is closed."""


class CloseIdle(Struct, frozen=True):
    """Close a round that its provider never will."""

    round_key: RoundKey


Command = Submit | Report | Look | Wake | Hurry | Reissue | SettleOutside | Cancel | Pay | Undo | Close | CloseIdle


class Answer(Struct, frozen=True, kw_only=True):
    """What the caller is told, in no dialect. With no code, it is a success."""

    code: Code | None = None
    message: str | None = None
    reason: str | None = None  # the wallet's own code
    transaction_id: str | None = None
    amount: Decimal | None = None
    balance: Decimal | None = None
    currency: str | None = None


class Result(Struct, frozen=True):
    answer: Answer
    attempts: list[Attempt]
    # Set while a call is under way that may change the answer: the transaction to watch.
    watch_id: str | None = None
    entry_id: str | None = None  # what the command recorded, or else what it named
