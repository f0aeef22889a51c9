"""What the ledger holds, as the rules see it. Field names are the tables' column names."""

from datetime import datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from wallet.errors import Code

SESSION_IDLE_LIMIT = timedelta(hours=4)
ERASED = "erased-"  # It begins a pseudonym, and the hash that replaces a token. No real token has a hyphen.


class Operation(StrEnum):
    BET = "bet"
    WIN = "win"
    ROLLBACK = "rollback"
    CLOSE = "round-close"
    ZERO_BET = "zero-bet"  # See `wallet.rules.zero_bets`.
    # Takes the id that a rollback named before we had seen it, so that the late bet or win is a duplicate.
    TOMBSTONE = "tombstone"


class Kind(StrEnum):
    NORMAL = "normal"
    FREE_ROUND = "free_round"
    JACKPOT = "jackpot"
    PROMO = "promo"


class State(StrEnum):
    PENDING = "pending"
    CONFIRMED = "confirmed"
    REFUSED = "refused"
    CANCELLED = "cancelled"
    SKIPPED = "skipped"
    ATTENTION = "attention"
    RESOLVED = "resolved"


class Resolution(StrEnum):
    REISSUED = "reissued"
    ROLLED_BACK = "rolled_back"
    SETTLED_OUTSIDE = "settled_outside"


class Flag(StrEnum):
    """What was noticed about a win or a bet when it was recorded. A reissue has none."""

    HELD = "held"  # It took its round's wins past the operator's limit.
    LARGE = "large"  # It is more than its game can pay on the round's stakes.
    UNGRANTED = "ungranted"  # It is a free round's, with no grant, from a provider that takes grants.
    GRANT_PAID = "grant_paid"  # Its grant's winnings may have been paid in the other way: as a total, or by the round.
    PAID_BY_TOTAL = "paid_by_total"  # A free bet, whose grant's winnings come as one total.
    ADJUSTMENT = "adjustment"  # A bet with which a provider takes back money after a correction of its own.


class Verdict(StrEnum):
    """How one call to a wallet ended."""

    APPLIED = "applied"
    REFUSED = "refused"
    UNKNOWN = "unknown"
    LOST = "lost"  # its process never reported back


def is_in_doubt(operation: str, state: str, attempts: int, code: str | None) -> bool:
    """A win that the wallet refused, and may have paid all the same. `wallet.accounting` has this in SQL."""
    was_refused = operation == Operation.WIN and state in (State.ATTENTION, State.RESOLVED)
    # A refusal ends the attempts, so each one before the last had an unknown outcome.
    return was_refused and (attempts > 1 or code == Code.DUPLICATE_TRANSACTION)


class RoundKey(NamedTuple):
    """Players at one table share the provider's round id, and not a round."""

    operator_id: int
    player: str
    provider_id: int
    provider_round_id: str


class Session(Struct, frozen=True, gc=False):
    id: int
    token: str
    operator_id: int
    provider_id: int
    game_id: int
    player: str
    currency: str
    operator_token: str | None
    expires_at: datetime
    country: str | None = None
    platform: str | None = None
    brand: str | None = None
    provider_unit: str | None = None
    wallet_unit: str | None = None
    max_bet: Decimal | None = None
    ended_at: datetime | None = None

    @property
    def is_erased(self) -> bool:
        return self.token.startswith(ERASED)


class Block(Struct, frozen=True, gc=False):
    operator_id: int
    player: str
    until: datetime | None

    def applies_at(self, now: datetime) -> bool:
        return self.until is None or now < self.until


class Round(Struct, kw_only=True, gc=False):
    id: str
    operator_id: int
    player: str
    provider_id: int
    provider_round_id: str
    game_id: int
    session_id: int
    currency: str
    created_at: datetime
    brand: str | None = None
    last_position: int = 0
    void_count: int = 0
    staked: Decimal | None = None
    won: Decimal | None = None
    closed_at: datetime | None = None
    closed_by_id: str | None = None
    auto_close_at: datetime | None = None

    @property
    def key(self) -> RoundKey:
        return RoundKey(self.operator_id, self.player, self.provider_id, self.provider_round_id)


class TransactionRecord(Struct, kw_only=True, omit_defaults=True, gc=False):
    """A transaction. `wallet.models.Transaction` says what each field means."""

    id: str
    round_id: str
    operator_id: int
    provider_id: int
    game_id: int
    session_id: int
    position: int
    operation: Operation
    kind: Kind
    amount: Decimal
    currency: str
    round_closed: bool
    created_at: datetime
    state: State
    awaits_balance: bool
    attempts: int
    scheduled_attempts: int
    amount_as_sent: str | None = None
    brand: str | None = None
    grant_id: str | None = None
    campaign: str | None = None
    jackpot_contribution: Decimal | None = None
    flags: tuple[Flag, ...] | None = None
    play_bet_ids: tuple[str, ...] | None = None
    bet_key: str | None = None
    is_paired: bool | None = None
    provider_transaction_id: str | None = None
    provider_reference: str | None = None
    caller_operator_id: int | None = None
    terms: str | None = None
    target_id: str | None = None
    root_id: str | None = None
    reissue_of_id: str | None = None
    resolves_as: Resolution | None = None
    resolution: Resolution | None = None
    code: str | None = None
    message: str | None = None
    balance: Decimal | None = None
    last_attempt_at: datetime | None = None
    lease_until: datetime | None = None
    next_attempt_at: datetime | None = None
    decided_at: datetime | None = None
    resolved_at: datetime | None = None

    @property
    def is_open(self) -> bool:
        return self.state is State.PENDING or self.state is State.ATTENTION

    @property
    def is_waiting(self) -> bool:
        """Recorded, and held back by the order of its round."""
        return self.state is State.PENDING and self.next_attempt_at is None and self.operation is not Operation.BET

    @property
    def is_refused_or_cancelled(self) -> bool:
        return self.state is State.REFUSED or self.state is State.CANCELLED

    @property
    def is_refused_zero_bet(self) -> bool:
        return self.operation is Operation.ZERO_BET and self.state is State.REFUSED

    @property
    def is_in_doubt(self) -> bool:
        return is_in_doubt(self.operation, self.state, self.attempts, self.code)

    def is_at_wallet(self, now: datetime) -> bool:
        return self.lease_until is not None and now < self.lease_until


class AttemptRecord(Struct, kw_only=True, omit_defaults=True, gc=False):
    transaction_id: str
    number: int
    verdict: Verdict
    started_at: datetime
    duration_ms: int | None = None
    status: int | None = None
    detail: str | None = None
