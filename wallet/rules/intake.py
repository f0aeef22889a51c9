"""What happens to a provider's call on arrival: it is a repeat, or it is recorded, or it is turned away."""

from decimal import Decimal
from typing import Any

from wallet.errors import Code, Refusal
from wallet.rules import amounts, attempts, controls, free_rounds, markets, order, outcomes
from wallet.rules.amounts import Money
from wallet.rules.answers import answering_transaction
from wallet.rules.batch import Batch, LoadedRound
from wallet.rules.commands import Submit
from wallet.rules.records import Flag, Kind, Operation, Round, State, TransactionRecord


def round_for(batch: Batch, call: Submit) -> LoadedRound:
    loaded = batch.rounds.get(call.round_key)
    # A round exists from its first transaction, so a call that was turned away leaves no trace.
    if loaded is None or not loaded.round.last_position:
        round = Round(
            id=batch.new_id(),
            **call.round_key._asdict(),
            game_id=call.game_id,
            session_id=call.session.id,
            currency=call.session.currency,
            brand=call.session.brand,
            created_at=batch.now,
        )
        if batch.upgrade_is_finished:  # The last release would not keep them.
            round.staked = round.won = Decimal(0)
        loaded = batch.rounds[call.round_key] = LoadedRound(batch, round)
    return loaded


def submit(loaded: LoadedRound, call: Submit) -> TransactionRecord:
    round, has_money = loaded.round, call.operation in (Operation.BET, Operation.WIN)
    known = loaded.batch.find(call.round_key.provider_id, call.provider_transaction_id, call.caller_operator_id)
    session = call.session if has_money and not loaded.is_in_use else loaded.session
    money = amounts.read(loaded, call, session) if has_money else None
    if known is not None:
        return _repeat(loaded, call, money, known)
    if (cause := loaded.operator.unusable_because) and call.operation is not Operation.BET:
        raise Refusal(Code.UNAVAILABLE, cause)  # How it must be recorded depends on the dialect.
    if money and call.operation is Operation.BET:
        amounts.require_carried(loaded.operator, loaded.batch.config.unit(session.wallet_unit), money)
    if call.campaign and not loaded.batch.upgrade_is_finished:  # The last release would retry it without one.
        raise Refusal(Code.UNAVAILABLE, "cannot be taken until an upgrade has been finished", field="campaign")
    round.session_id, round.currency, round.brand = session.id, session.currency, session.brand
    if money and call.operation is Operation.BET:
        return _bet(loaded, call, money)
    if call.operation is Operation.ROLLBACK:
        txn = _rollback(loaded, call)
    else:
        txn = _win(loaded, call, money) if money else _record(loaded, call)
    if call.round_closed or call.operation is Operation.CLOSE:
        loaded.close_after(txn)
    if money and (mismatch := _currency_mismatch(money, round.currency, "round")):
        loaded.conclude(txn, State.REFUSED, mismatch.code, mismatch.message)
        loaded.close_without(txn)
    return txn


def _repeat(loaded: LoadedRound, call: Submit, money: Money | None, txn: TransactionRecord) -> TransactionRecord:
    if txn.operation is Operation.TOMBSTONE:
        raise Refusal(Code.DUPLICATE_TRANSACTION, "was rolled back before it arrived", field="transaction_id")
    if difference := _difference(loaded, call, money, txn):
        raise Refusal(Code.DUPLICATE_TRANSACTION, f"was already used with another {difference}", field="transaction_id")
    if txn.operation is Operation.BET:
        outcomes.cancel_if_abandoned(loaded, txn)
    else:
        attempts.send_on_repeat(loaded, loaded.latest_reissue(txn))
    if (answering := answering_transaction(loaded, txn)).awaits_balance:
        attempts.ask_balance(loaded, answering)
    return txn


def _difference(loaded: LoadedRound, call: Submit, money: Money | None, txn: TransactionRecord) -> str | None:
    """The first part of the fingerprint in which a call differs from the transaction that has its id."""
    same = {
        "operation": call.operation is txn.operation,
        "player or round_id": loaded.round.id == txn.round_id,
        "refers_to_transaction_id": call.provider_reference == txn.provider_reference,
    }
    if money:
        same |= {
            "set of wagers": call.terms == txn.terms,
            # The amount follows from the terms, by a pay table that may have changed since.
            "amount": (money.amount, money.as_sent) == (txn.amount, txn.amount_as_sent) or call.terms is not None,
            "currency": money.currency == txn.currency,
            "kind": call.kind is txn.kind,
        }
    return next((part for part, agrees in same.items() if not agrees), None)


def _bet(loaded: LoadedRound, call: Submit, stake: Money) -> TransactionRecord:
    refusal = _objection_to_bet(loaded, call, stake)
    bet = _record(loaded, call, stake, **({} if refusal else free_rounds.fields_of_bet(loaded, call)))
    if refusal:
        loaded.conclude(bet, State.REFUSED, refusal.code, refusal.message)
    elif not attempts.send_bet(loaded, bet):
        cause = controls.maintenance_notice(loaded.operator, loaded.batch.now)
        cause = cause or "the operator's wallet is failing or has too many calls in flight"
        loaded.conclude(bet, State.REFUSED, Code.WALLET_UNAVAILABLE, f"{cause}; the bet was not sent")
    return bet


def _objection_to_bet(loaded: LoadedRound, call: Submit, stake: Money) -> Refusal | None:
    batch = loaded.batch
    session = batch.sessions[call.session.id]
    if refusal := controls.objection_to_player(batch.blocks.get((session.operator_id, session.player)), batch.now):
        return refusal
    if session.ended_at or (batch.now >= session.expires_at and session.id not in batch.extended_sessions):
        return Refusal(Code.SESSION_EXPIRED, "has expired", field="session")
    refusal = (
        markets.objection_to_bet(batch.config, session, batch.config.games[call.game_id])
        or _currency_mismatch(stake, session.currency, "session")
        or _currency_mismatch(stake, loaded.round.currency, "round")
        or call.objection
    )
    if refusal is None and loaded.round.closed_at is not None:
        return Refusal(Code.ROUND_CLOSED, "the round is closed", field="round_id")
    return (
        refusal
        or controls.objection_to_stake(loaded.operator, session, stake.amount)
        or free_rounds.objection_to_bet(loaded, call, stake)
    )


def _win(loaded: LoadedRound, call: Submit, money: Money) -> TransactionRecord:
    flags = controls.flags_of_win(loaded, money.amount, call.kind, call.game_id)
    granted = free_rounds.fields_of_win(loaded, call)
    provider = loaded.batch.config.providers[call.round_key.provider_id]
    if call.kind is Kind.FREE_ROUND and provider.takes_grants and not granted:
        flags.append(Flag.UNGRANTED)
    return _record(loaded, call, money, **{"campaign": call.campaign, "flags": tuple(flags) or None} | granted)


def _currency_mismatch(money: Money, expected: str, owner: str) -> Refusal | None:
    if money.currency == expected:
        return None
    return Refusal(Code.CURRENCY_MISMATCH, f"the {owner} is in {expected}, not {money.currency}", field="currency")


def _rollback(loaded: LoadedRound, call: Submit) -> TransactionRecord:
    assert call.provider_reference is not None
    if call.provider_reference == call.provider_transaction_id:
        raise Refusal(Code.INVALID_REQUEST, "a rollback cannot refer to itself", field="refers_to_transaction_id")
    named = loaded.batch.find(call.round_key.provider_id, call.provider_reference)
    if named is None:
        named = loaded.record(Operation.TOMBSTONE, provider_transaction_id=call.provider_reference)
        loaded.conclude(named, State.REFUSED, Code.DUPLICATE_TRANSACTION)
    elif named.operation in (Operation.ROLLBACK, Operation.CLOSE):
        raise Refusal(
            Code.INVALID_REQUEST, f"is a {named.operation}, not a bet or a win", field="refers_to_transaction_id"
        )
    elif named.round_id != loaded.round.id:
        if named.operation is Operation.TOMBSTONE:
            return _record(loaded, call)  # The id already has a tombstone, in another round.
        raise Refusal(Code.INVALID_REQUEST, "belongs to another player or round", field="refers_to_transaction_id")
    target = loaded.latest_reissue(named)
    undone = {"amount": target.amount, "kind": target.kind, "game_id": target.game_id}
    undone |= {"grant_id": target.grant_id, "campaign": target.campaign}
    carries_close = call.round_closed and order.rollback_may_close(loaded, target)
    return _record(loaded, call, None, **undone, target_id=target.id, root_id=named.id, round_closed=carries_close)


def _record(loaded: LoadedRound, call: Submit, money: Money | None = None, **derived: Any) -> TransactionRecord:
    stated: dict[str, Any] = {
        "session_id": call.session.id,
        "provider_transaction_id": call.provider_transaction_id,
        "provider_reference": call.provider_reference,
        "caller_operator_id": call.caller_operator_id,
        "terms": call.terms,
        "kind": call.kind,
        "round_closed": call.round_closed,
    }
    if money:
        stated |= {"amount": money.amount, "currency": money.currency, "amount_as_sent": money.as_sent}
        stated |= {"game_id": call.game_id, "jackpot_contribution": money.jackpot_contribution}
    txn = loaded.record(call.operation, **(stated | derived))
    if call.details:
        loaded.batch.details[txn.id] = call.details
    return txn
