"""When a wallet is called: leases, retries, and the extra attempt that a provider's repeat earns."""

from datetime import timedelta

from wallet.errors import Code
from wallet.rules import controls, erased
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import Attempt, CallPool, Instruction, WalletCall
from wallet.rules.records import AttemptRecord, Operation, State, TransactionRecord, Verdict
from wallet.rules.retries import LEASE_MARGIN, retry_delay

EXTRA_ATTEMPT_AFTER = timedelta(seconds=5)
_NO_ROOM = "the operator's wallet is failing or has too many calls in flight"


def send_bet(loaded: LoadedRound, bet: TransactionRecord) -> None:
    """Begins a bet's only attempt, or refuses it if there is no time or room for one."""
    if loaded.session.is_erased:  # Only an adjustment comes this far.
        loaded.conclude(bet, State.REFUSED, Code.PLAYER_NOT_FOUND, erased.NO_WALLET)
        return
    if _spent_ms(loaded, bet) >= loaded.operator.bet_deadline_ms:
        cause = "the earlier bets of the call used up the wallet's time"
    elif _begin(loaded, bet, CallPool.BET, scheduled=False):
        return
    else:
        cause = controls.maintenance_notice(loaded.operator, loaded.batch.now) or _NO_ROOM
    loaded.conclude(bet, State.REFUSED, Code.WALLET_UNAVAILABLE, f"{cause}; the bet was not sent")


def send_if_due(loaded: LoadedRound, txn: TransactionRecord) -> bool:
    due = txn.next_attempt_at is not None and txn.next_attempt_at <= loaded.batch.now
    return due and _begin(loaded, txn, CallPool.OWED, scheduled=True)


def send_on_repeat(loaded: LoadedRound, txn: TransactionRecord) -> None:
    now = loaded.batch.now
    if send_if_due(loaded, txn) or txn.next_attempt_at is None or txn.is_at_wallet(now):
        return
    if txn.last_attempt_at is not None and now - txn.last_attempt_at > EXTRA_ATTEMPT_AFTER:
        _begin(loaded, txn, CallPool.OWED, scheduled=False)


def retry_now(loaded: LoadedRound, txn: TransactionRecord) -> None:
    """One that the order of its round holds back, or that is at the wallet, is left alone."""
    if txn.next_attempt_at is not None and not txn.is_at_wallet(loaded.batch.now):
        txn.next_attempt_at = min(txn.next_attempt_at, loaded.batch.now)
        loaded.touch(txn)


def ask_balance(loaded: LoadedRound, skipped: TransactionRecord) -> None:
    """What is skipped is never sent, but its answer still needs a balance."""
    if loaded.session.is_erased:
        skipped.awaits_balance, skipped.lease_until = False, None
        loaded.touch(skipped)
    elif not skipped.is_at_wallet(loaded.batch.now):
        _begin(loaded, skipped, CallPool.BALANCE, scheduled=False)


def log_if_lost(loaded: LoadedRound, txn: TransactionRecord) -> None:
    """A lease that ran out was never handed back, so nobody else will log that attempt."""
    if txn.last_attempt_at and txn.lease_until and txn.lease_until <= loaded.batch.now:
        loaded.batch.attempt_log.append(
            AttemptRecord(
                transaction_id=txn.id, number=txn.attempts, verdict=Verdict.LOST, started_at=txn.last_attempt_at
            )
        )


def _spent_ms(loaded: LoadedRound, bet: TransactionRecord) -> int:
    """A deadline runs from the commit that recorded the bet, so the bets of a play share one."""
    return max((loaded.batch.now - bet.created_at) // timedelta(milliseconds=1), 0)


def _begin(loaded: LoadedRound, txn: TransactionRecord, pool: CallPool, *, scheduled: bool) -> bool:
    batch = loaded.batch
    if loaded.operator.is_in_maintenance(batch.now) or not batch.acquire_call(loaded.operator, pool, batch.now):
        return False
    call, overlaps = _call(loaded, txn, pool), txn.is_at_wallet(batch.now)
    if pool is not CallPool.BALANCE:
        log_if_lost(loaded, txn)
        txn.attempts += 1
        txn.last_attempt_at = batch.now
        loaded.postpone_auto_close()
    txn.lease_until = batch.now + timedelta(milliseconds=call.deadline_ms) + LEASE_MARGIN
    if scheduled:
        # Schedule the retry now, in case this process dies. A failure that is reported brings the time forward.
        txn.scheduled_attempts += 1
        txn.next_attempt_at = txn.lease_until + retry_delay(txn.scheduled_attempts)
    loaded.touch(txn)
    batch.attempts.append(
        Attempt(
            round_key=loaded.key,
            transaction_id=txn.id,
            call=call,
            number=txn.attempts,
            scheduled_number=txn.scheduled_attempts if scheduled else None,
            overlaps=overlaps,
            started_at=batch.now,
        )
    )
    return True


def _call(loaded: LoadedRound, txn: TransactionRecord, pool: CallPool) -> WalletCall:
    config = loaded.batch.config
    target = loaded.target(txn) if txn.operation is Operation.ROLLBACK else None
    unit = loaded.wallet_unit()
    if unit and unit.currency != txn.currency:  # It was skipped, and a later call gave the round another currency.
        unit = None
    contribution = txn.jackpot_contribution
    bet = loaded.target(txn) if txn.is_paired else None
    instruction = Instruction(
        operation=Operation.BET if txn.operation is Operation.ZERO_BET else txn.operation,
        transaction_id=txn.id,
        round_id=txn.round_id,
        provider_transaction_id=txn.provider_transaction_id,
        refers_to_transaction_id=None if bet and bet.is_refused_zero_bet else txn.target_id,
        amount=unit.from_currency(txn.amount) if unit else txn.amount,
        kind=txn.kind,
        grant_id=txn.grant_id,
        campaign=txn.campaign,
        jackpot_contribution=unit.from_currency(contribution) if unit and contribution else contribution,
        round_closed=txn.round_closed,
        undoes=target.operation if target else None,
        target_in_doubt=target is not None and (target.state is State.CANCELLED or target.is_in_doubt),
        is_paired=bool(txn.is_paired),
        follows_zero_bet=bet is not None and bet.operation is Operation.ZERO_BET and bet.state is State.CONFIRMED,
    )
    return WalletCall(
        operator=loaded.operator,
        pool=pool,
        session=loaded.batch.sessions[txn.session_id],
        currency=unit.code if unit else txn.currency,
        unit=unit,
        brand=txn.brand,
        provider=config.providers[txn.provider_id].code,
        game=config.games[txn.game_id].code,
        instruction=None if pool is CallPool.BALANCE else instruction,
        spent_ms=_spent_ms(loaded, txn) if pool is CallPool.BET else 0,
    )
