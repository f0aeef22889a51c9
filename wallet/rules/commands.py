"""What can be asked of the ledger, and what comes back."""

from datetime import datetime
from decimal import Decimal
from enum import Enum

from msgspec import Struct
from msgspec.structs import replace

from wallet.errors import Code, Refusal
from wallet.rules.config import ConfigSnapshot, OperatorConfig
from wallet.rules.records import Kind, Operation, RoundKey, Session, Verdict
from wallet.rules.units import Unit

MAX_DETAIL_LENGTH = 200  # of what is kept from a wallet's own words


class CallPool(Enum):
    """Each has its own limit on an operator's calls in flight, so that none can crowd out another."""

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
    amount: Decimal  # in the call's `currency`
    kind: Kind
    round_closed: bool
    target_in_doubt: bool = False  # On a rollback: the wallet may never have had its target.
    grant_id: str | None = None  # the operator's own
    campaign: str | None = None
    jackpot_contribution: Decimal | None = None  # in the call's `currency`


class WalletCall(Struct, frozen=True, kw_only=True):
    """A call to a wallet, in no dialect. With no instruction, it asks for the balance."""

    operator: OperatorConfig
    pool: CallPool
    session: Session
    currency: str  # the code of `unit`, if there is one
    provider: str
    game: str
    brand: str | None = None
    unit: Unit | None = None  # in which the wallet counts
    instruction: Instruction | None = None

    @property
    def deadline_ms(self) -> int:
        return self.operator.deadline_ms if self.pool is CallPool.OWED else self.operator.bet_deadline_ms

    def ledger_balance(self, reply: "Reply") -> Decimal | None:
        return self.unit.balance_in_currency(reply.balance) if self.unit else reply.balance


class Reply(Struct, frozen=True, kw_only=True):
    """What a wallet answered, in no dialect."""

    verdict: Verdict
    balance: Decimal | None = None
    code: str | None = None
    status: int | None = None
    detail: str | None = None  # in our words, and safe to log
    said: str | None = None  # in the wallet's, which might quote a token


class Attempt(Struct, frozen=True, kw_only=True):
    """Its holder may call the wallet once, after the commit that created it has succeeded."""

    round_key: RoundKey
    transaction_id: str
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
    currency: str | None  # A currency's code or a unit's. If it names none, it counts as its round does.
    kind: Kind
    round_closed: bool
    grant: str | None = None  # Croupier's id, as the provider wrote it
    campaign: str | None = None  # of a prize
    jackpot_contribution: Decimal | None = None  # counted as `amount` is
    details: str | None = None
    # The rest is for a bet on which Croupier is the provider.
    caller_operator_id: int | None = None
    terms: str | None = None
    objection: Refusal | None = None  # stored as its answer, unless the ledger has an objection of its own

    @property
    def needs_any_bet(self) -> bool:
        """A win that names no bet, and belongs to one. A free round's needs none, but takes the grant of one."""
        is_unnamed = self.operation is Operation.WIN and self.provider_reference is None
        return is_unnamed and self.kind in (Kind.NORMAL, Kind.FREE_ROUND)


class TransactionCommand(Struct, frozen=True):
    round_key: RoundKey
    transaction_id: str


class RecordOutcome(TransactionCommand, frozen=True):
    """How an attempt ended."""

    attempt: Attempt
    reply: Reply
    duration_ms: int


class ReadAnswer(TransactionCommand, frozen=True):
    """Read the answer as it stands, and change nothing."""


class RunDue(TransactionCommand, frozen=True):
    """Do what is due: the next attempt, or the cancellation of a bet whose process died."""


class RetryNow(TransactionCommand, frozen=True):
    """Make the next attempt due now."""


class Reissue(TransactionCommand, frozen=True):
    """Send an operation in `attention` again, under a new id."""


class SettleOutside(TransactionCommand, frozen=True):
    """Record that the operator moved the money by hand."""

    wallet_paid: bool = False  # Staff have learnt that the wallet did pay this win, so it must not be rolled back.


class Review(TransactionCommand, frozen=True):
    """Look again at what waits in its round."""


class Cancel(TransactionCommand, frozen=True):
    """Refuse a bet and roll it back, if it is still at the wallet."""

    code: Code
    message: str


class Pay(TransactionCommand, frozen=True):
    """Record a win on this bet."""

    amount: Decimal
    round_closed: bool = False


class Undo(TransactionCommand, frozen=True):
    """Record a rollback of this bet or win."""

    round_closed: bool = False


class Close(TransactionCommand, frozen=True):
    """Close this bet's round, unless it is closed."""


class CloseIdle(Struct, frozen=True):
    """Close a round that its provider never will."""

    round_key: RoundKey


Command = (
    Submit
    | RecordOutcome
    | ReadAnswer
    | RunDue
    | RetryNow
    | Reissue
    | SettleOutside
    | Review
    | Cancel
    | Pay
    | Undo
    | Close
    | CloseIdle
)


class Answer(Struct, frozen=True, kw_only=True):
    """What the caller is told, in no dialect. With no code, it is a success."""

    code: Code | None = None
    message: str | None = None
    field: str | None = None  # the one at fault, in a request that was turned away unrecorded
    reason: str | None = None  # the wallet's own code
    transaction_id: str | None = None
    amount: Decimal | None = None
    balance: Decimal | None = None
    currency: str | None = None
    round_unit: Unit | None = None  # in which the round's provider counts. The figures above are in the currency.

    @classmethod
    def of_refusal(cls, refusal: Refusal) -> "Answer":
        return cls(code=refusal.code, message=refusal.message, field=refusal.field)

    def counted_in(self, unit: Unit | None) -> "Answer":
        if unit is None or unit.currency != self.currency:
            return self
        amount, balance = (figure and unit.from_currency(figure) for figure in (self.amount, self.balance))
        return replace(self, amount=amount, balance=balance, currency=unit.code)

    def to(self, call: Submit, config: ConfigSnapshot) -> "Answer":
        """In the unit that the call names, or else in its round's."""
        return self.counted_in(self.round_unit if call.currency is None else config.units.get(call.currency))


class Result(Struct, frozen=True):
    answer: Answer
    attempts: list[Attempt]
    # Set while a call is under way that may change the answer: the transaction to watch.
    watch_id: str | None = None
    transaction_id: str | None = None  # what the command recorded, or else what it named
