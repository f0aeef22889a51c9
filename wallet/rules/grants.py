"""A grant of free rounds: which bets may use it, and what its provider must still be told."""

from datetime import datetime, timedelta
from decimal import Decimal
from enum import StrEnum

from msgspec import Struct

from wallet.rules.records import Session, Verdict
from wallet.rules.retries import LEASE_MARGIN, retry_delay

CALL_DEADLINE_MS = 3000
OVERDUE_AFTER_ATTEMPTS = 7  # about five minutes


class Stage(StrEnum):
    """A grant's stored state. Whether it is completed or expired follows from its count and the clock."""

    PENDING = "pending"
    ACTIVE = "active"
    FAILED = "failed"
    CANCELLING = "cancelling"
    CANCELLED = "cancelled"


class OwedCall(StrEnum):
    GRANT = "grant"
    CANCEL = "cancel"


class PaidBy(StrEnum):
    """How a grant's winnings were first paid, where its provider could do either."""

    ROUNDS = "rounds"
    TOTAL = "total"


class GrantRecord(Struct, kw_only=True):
    """`wallet.models.Grant` says what each field means."""

    id: str
    operator_id: int
    grant_id: str
    player: str
    opaque_player_id: str
    provider_id: int
    games: list[str]
    currency: str
    count: int
    stake: Decimal
    starts_at: datetime | None
    expires_at: datetime
    campaign: str | None
    created_at: datetime
    provider_game_codes: list[str]
    provider_unit: str | None
    used: int
    stage: Stage
    reason: str | None
    owed_call: OwedCall | None
    attempts: int
    next_attempt_at: datetime | None
    expects_total: bool = False
    paid_by: PaidBy | None = None
    stated_total: Decimal | None = None
    stated_at: datetime | None = None

    def belongs_to(self, session: Session) -> bool:
        own = self.operator_id, self.player, self.provider_id
        return own == (session.operator_id, session.player, session.provider_id)


def why_unusable(grant: GrantRecord, game: str, stake: Decimal, currency: str, now: datetime) -> str | None:
    """For a bet of its own player. It may still be pending, since its provider can play it before we hear so."""
    if grant.stage not in (Stage.PENDING, Stage.ACTIVE):
        return "has failed" if grant.reason else "has been cancelled"
    if now >= grant.expires_at:
        return "has expired"
    if grant.starts_at and now < grant.starts_at:
        return "has not started"
    if game not in grant.games:
        return f"is not for the game {game}"
    if (stake, currency) != (grant.stake, grant.currency):
        return f"is for a stake of {grant.stake:f} {grant.currency}"
    return "is used up" if grant.used >= grant.count else None


def cancel(grant: GrantRecord, now: datetime) -> None:
    """From here on it takes no bets. A grant that may have arrived is seen through first, or it could arrive last."""
    if grant.stage not in (Stage.PENDING, Stage.ACTIVE) or now >= grant.expires_at:
        return
    if grant.stage is Stage.PENDING and not grant.attempts:
        _end(grant, Stage.CANCELLED)
    elif grant.stage is Stage.PENDING:
        grant.stage = Stage.CANCELLING
    else:
        _owe_cancel(grant, now)


def begin_attempt(grant: GrantRecord, now: datetime) -> bool:
    """For one whose call is due. False if the call has become needless."""
    if now >= grant.expires_at:  # It has lapsed at the provider too.
        _end(grant, _after_cancelling(grant) if grant.stage is Stage.CANCELLING else grant.stage)
        return False
    grant.attempts += 1
    # The retry is scheduled now, in case this process dies. A failure that is reported brings the time forward.
    grant.next_attempt_at = now + timedelta(milliseconds=CALL_DEADLINE_MS) + LEASE_MARGIN + retry_delay(grant.attempts)
    return True


def record_outcome(grant: GrantRecord, sent: GrantRecord, verdict: Verdict, reason: str | None, now: datetime) -> None:
    """`sent` is the grant as that attempt began."""
    if grant.owed_call is not sent.owed_call:
        return  # Another attempt got there first.
    if verdict is Verdict.UNKNOWN:
        if grant.attempts == sent.attempts:
            grant.next_attempt_at = now + retry_delay(grant.attempts)
    elif grant.owed_call is OwedCall.CANCEL:
        _end(grant, _after_cancelling(grant))
    elif verdict is Verdict.APPLIED and grant.stage is Stage.PENDING:
        _end(grant, Stage.ACTIVE)
    elif verdict is Verdict.APPLIED:
        _owe_cancel(grant, now)
    else:
        _refused(grant, reason or "refused", now)


def _refused(grant: GrantRecord, reason: str, now: datetime) -> None:
    if grant.stage is Stage.PENDING:
        grant.reason = reason
    if grant.attempts > 1:  # It may have been refused only because an earlier attempt arrived.
        _owe_cancel(grant, now)
    else:
        _end(grant, _after_cancelling(grant))


def _after_cancelling(grant: GrantRecord) -> Stage:
    return Stage.FAILED if grant.reason else Stage.CANCELLED


def _owe_cancel(grant: GrantRecord, now: datetime) -> None:
    grant.stage, grant.owed_call, grant.attempts, grant.next_attempt_at = Stage.CANCELLING, OwedCall.CANCEL, 0, now


def _end(grant: GrantRecord, stage: Stage) -> None:
    grant.stage, grant.owed_call, grant.next_attempt_at = stage, None, None
