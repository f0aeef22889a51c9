"""What happens to a provider's call on arrival: it is a repeat, or it is recorded, or it is turned away."""

from decimal import Decimal
from typing import Any, NamedTuple

from wallet.errors import Code, Refusal
from wallet.rules import amounts, attempts, bet_keys, controls, free_rounds, markets, order, outcomes, zero_bets
from wallet.rules.amounts import Money
from wallet.rules.answers import answering_transaction
from wallet.rules.batch import Batch, LoadedRound
from wallet.rules.commands import RolledBack, Submit
from wallet.rules.records import Flag, Kind, Operation, Round, Session, State, TransactionRecord

NEEDS_FINISHED_UPGRADE = "cannot be taken until an upgrade has been finished"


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


class Admitted(NamedTuple):
    """A call that will not be turned away."""

    call: Submit
    session: Session  # the one that its round has, or is about to take
    money: Money | None
    known: TransactionRecord | None  # what it repeats


def submit(loaded: LoadedRound, call: Submit) -> TransactionRecord | None:
    """None for a call that needs no record."""
    if call.grant_total:  # It is noted even if the call is then turned away, so that the report shows what is unpaid.
        free_rounds.note_total(loaded, call, amounts.read(loaded, call, call.session))
        if free_rounds.only_restates(loaded, call):
            return None
    if call.bet_key is not None:
        if ending := bet_keys.earlier_ending(loaded, call):
            return repeat(loaded, ending)
        call = bet_keys.with_reference(loaded, call)
    admitted = admit(loaded, call)
    if admitted.known:
        return repeat(loaded, admitted.known)
    txn = record(loaded, admitted)
    if txn.operation is Operation.BET and txn.state is State.PENDING:
        attempts.send_bet(loaded, txn)
    return txn


def admit(loaded: LoadedRound, call: Submit) -> Admitted:
    """It changes nothing. Raises Refusal."""
    has_money = call.operation in (Operation.BET, Operation.WIN)
    known = loaded.batch.find(call.round_key.provider_id, call.provider_transaction_id, call.caller_operator_id)
    session = call.session if has_money and not loaded.is_in_use else loaded.session
    money = amounts.read(loaded, call, session) if has_money else None
    if known is not None:
        if known.operation is Operation.TOMBSTONE:
            raise RolledBack("was rolled back before it arrived")
        if difference := _difference(loaded, call, money, known):
            conflict = f"was already used with another {difference}"
            raise Refusal(Code.DUPLICATE_TRANSACTION, conflict, field="transaction_id")
        return Admitted(call, session, money, known)
    if call.game_is_unknown:
        raise Refusal(Code.INVALID_REQUEST, "is not a game of this provider", field="game")
    if (cause := loaded.operator.unusable_because) and call.operation is not Operation.BET:
        raise Refusal(Code.UNAVAILABLE, cause)  # How it must be recorded depends on the dialect.
    if money and call.operation is Operation.BET:
        amounts.require_carried(loaded.operator, loaded.batch.config.unit(session.wallet_unit), money)
    if call.campaign and not loaded.batch.upgrade_is_finished:  # The last release would retry it without one.
        raise Refusal(Code.UNAVAILABLE, NEEDS_FINISHED_UPGRADE, field="campaign")
    return Admitted(call, session, money, None)


def record(loaded: LoadedRound, admitted: Admitted, **fields: Any) -> TransactionRecord:
    """For one that is no repeat. A bet that is left pending has still to be sent. `fields` are for a bet or a win."""
    round, (call, session, money, _) = loaded.round, admitted
    round.session_id, round.currency, round.brand = session.id, session.currency, session.brand
    if money and call.operation is Operation.BET:
        return _bet(loaded, call, money, fields)
    if call.operation is Operation.ROLLBACK:
        txn = _rollback(loaded, call)
    else:
        txn = _win(loaded, call, money, fields) if money else _record(loaded, call)
    # A win that waits for the bets of its play closes the round only once they are confirmed.
    if (call.round_closed and not txn.play_bet_ids) or call.operation is Operation.CLOSE:
        loaded.close_after(txn)
    if money and (mismatch := _currency_mismatch(money, round.currency, "round")):
        loaded.conclude(txn, State.REFUSED, mismatch.code, mismatch.message)
        loaded.close_without(txn)
    return txn


def repeat(loaded: LoadedRound, txn: TransactionRecord) -> TransactionRecord:
    if txn.operation is Operation.BET:
        outcomes.cancel_if_abandoned(loaded, txn)
    else:
        latest = loaded.latest_reissue(txn)
        attempts.send_on_repeat(loaded, zero_bets.awaited_by(loaded, latest) or latest)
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
            "reference": call.bet_key == txn.bet_key,
        }
    return next((part for part, agrees in same.items() if not agrees), None)


def _bet(loaded: LoadedRound, call: Submit, stake: Money, fields: dict[str, Any]) -> TransactionRecord:
    if call.is_adjustment:
        refusal = _currency_mismatch(stake, loaded.round.currency, "round")
        fields = fields | {"flags": (Flag.ADJUSTMENT,)}
    elif not (refusal := _objection_to_bet(loaded, call, stake)):
        fields = fields | free_rounds.fields_of_bet(loaded, call)
    bet = _record(loaded, call, stake, **fields)
    if refusal:
        loaded.conclude(bet, State.REFUSED, refusal.code, refusal.message)
    return bet


def _objection_to_bet(loaded: LoadedRound, call: Submit, stake: Money) -> Refusal | None:
    batch = loaded.batch
    session = batch.sessions[call.session.id]
    if refusal := controls.objection_to_player(batch.blocks.get((session.operator_id, session.player)), batch.now):
        return refusal
    has_expired = batch.now >= session.expires_at and session.id not in batch.extended_sessions
    if has_expired or session.ended_at or session.is_erased:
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


def _win(loaded: LoadedRound, call: Submit, money: Money, fields: dict[str, Any]) -> TransactionRecord:
    flags = controls.flags_of_win(loaded, money.amount, call.kind, call.game_id)
    granted = free_rounds.fields_of_win(loaded, call)
    provider = loaded.batch.config.providers[call.round_key.provider_id]
    if call.kind is Kind.FREE_ROUND and provider.takes_grants and not granted:
        flags.append(Flag.UNGRANTED)
    if not free_rounds.claim_payment(loaded, call, money.amount):
        flags.append(Flag.GRANT_PAID)
    is_paired = zero_bets.pairs(loaded, call.kind) or None
    noticed = {"campaign": call.campaign, "flags": tuple(flags) or None, "is_paired": is_paired}
    return _record(loaded, call, money, **noticed | granted | fields)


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
    elif named.operation is Operation.WIN and call.undoes_only_bets:
        raise Refusal(Code.INVALID_REQUEST, "is a win, not a bet", field="refers_to_transaction_id")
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
        "bet_key": call.bet_key,
        "kind": call.kind,
        "round_closed": call.round_closed,
    }
    if money:
        stated |= {"amount": money.amount, "currency": money.currency, "amount_as_sent": money.as_sent}
        stated |= {"game_id": call.game_id, "jackpot_contribution": money.jackpot_contribution}
    txn = loaded.record(call.operation, **(stated | derived))
    if call.details and not call.session.is_erased:
        loaded.batch.details[txn.id] = call.details
    return txn
