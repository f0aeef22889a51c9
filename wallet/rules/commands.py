"""What can be asked of the ledger, and what comes back."""

from collections.abc import Iterable, Iterator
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
    undoes: Operation | None = None  # On a rollback: what its target is.
    target_in_doubt: bool = False  # On a rollback: the wallet may never have had its target.
    is_paired: bool = False  # A win that was recorded to follow a bet of zero if it has no other, or that bet.
    follows_zero_bet: bool = False  # On a win: the bet that it refers to is such a one.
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
    spent_ms: int = 0  # of its deadline, by the earlier bets of its play

    @property
    def deadline_ms(self) -> int:
        whole_ms = self.operator.deadline_ms if self.pool is CallPool.OWED else self.operator.bet_deadline_ms
        return whole_ms - self.spent_ms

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


class GrantTotal(Enum):
    """What a win that states all of a grant's winnings does. A grant that Croupier made has its own setting."""

    PAYS = "pays"
    RESTATES = "restates"  # what its rounds have paid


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
    bet_key: str | None = None  # See `wallet.rules.bet_keys`.
    grant_total: GrantTotal | None = None
    is_adjustment: bool = False  # a bet that is owed, and so passes every control
    game_is_unknown: bool = False  # It is turned away, unless it is a repeat: its game may have had that id then.
    undoes_only_bets: bool = False  # a rollback that is refused if it names a win
    omits_stake: bool = False  # a `free_round` bet of zero, which is played at its grant's stake
    # The rest is for a bet on which Croupier is the provider.
    caller_operator_id: int | None = None
    terms: str | None = None
    objection: Refusal | None = None  # stored as its answer, unless the ledger has an objection of its own

    @property
    def needs_any_bet(self) -> bool:
        """A win that names no bet, and belongs to one. A free round's needs none, but takes the grant of one."""
        is_unnamed = self.operation is Operation.WIN and self.provider_reference is None
        return is_unnamed and self.kind in (Kind.NORMAL, Kind.FREE_ROUND)


class Play(Struct, frozen=True):
    """A provider's bets and wins in one call. They have one session and one round, and none is `round_closed`."""

    calls: tuple[Submit, ...]
    round_closed: bool = False

    @property
    def round_key(self) -> RoundKey:
        return self.calls[0].round_key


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
    | Play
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


def calls_in(commands: Iterable[Command]) -> Iterator[Submit]:
    for command in commands:
        if isinstance(command, Submit):
            yield command
        elif isinstance(command, Play):
            yield from command.calls


class RolledBack(Refusal):
    """For a bet or win that its provider has already rolled back."""

    def __init__(self, cause: str) -> None:
        super().__init__(Code.DUPLICATE_TRANSACTION, cause, field="transaction_id")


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
    # For a call of several operations: the `transaction_id` of each, or None for one that `is_skipped`.
    transaction_ids: tuple[str | None, ...] = ()
    # For a call that failed after taking stakes: `balance` as it will be once they are back.
    restored_balance: Decimal | None = None
    is_skipped: bool = False  # A success that sent the wallet nothing, as for a rollback with nothing to undo.
    is_rolled_back: bool = False  # A DUPLICATE_TRANSACTION for an id that was rolled back, and not for a conflict.
    is_repeat: bool = False  # The call recorded nothing new. It is set only for one with a `bet_key`.

    @classmethod
    def of_refusal(cls, refusal: Refusal) -> "Answer":
        is_rolled_back = isinstance(refusal, RolledBack)
        return cls(code=refusal.code, message=refusal.message, field=refusal.field, is_rolled_back=is_rolled_back)

    def counted_in(self, unit: Unit | None) -> "Answer":
        if unit is None or unit.currency != self.currency:
            return self
        figures = self.amount, self.balance, self.restored_balance
        amount, balance, restored = (figure and unit.from_currency(figure) for figure in figures)
        return replace(self, amount=amount, balance=balance, restored_balance=restored, currency=unit.code)

    def to(self, call: Submit, config: ConfigSnapshot) -> "Answer":
        """In the unit that the call names, or else in its round's."""
        return self.counted_in(self.round_unit if call.currency is None else config.units.get(call.currency))


class Part(Struct, frozen=True):
    """One operation of a play, and its own answer."""

    transaction_id: str
    is_bet: bool
    position: int
    answer: Answer


class Result(Struct, frozen=True):
    answer: Answer
    attempts: list[Attempt]
    # Set while a call is under way that may change the answer: the transaction to watch.
    watch_id: str | None = None
    transaction_id: str | None = None  # what the command recorded, or else what it named
    parts: tuple[Part, ...] = ()  # of a play
    is_repeat: bool = False  # as in `Answer`, which has only what is stored
