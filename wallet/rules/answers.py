"""What a provider is told. It is read from what is stored, so every repeat hears the same."""

from collections.abc import Sequence
from decimal import Context, Decimal
from operator import attrgetter

from msgspec.structs import replace

from wallet.errors import FINAL_CODES, Code
from wallet.protocol.wire import MAX_BALANCE_DIGITS
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import Answer, Part
from wallet.rules.records import Kind, Operation, Resolution, State, TransactionRecord

PENDING = Answer(code=Code.PENDING, message="recorded, with no outcome yet; send it again to learn the outcome")


def answering_transaction(loaded: LoadedRound, txn: TransactionRecord) -> TransactionRecord:
    """The one whose state gives the answer.

    It is `txn` itself, its reissue, the first rollback of the same target, or the bet with which its play failed.
    """
    if txn.operation is Operation.BET:
        return deciding if (deciding := loaded.deciding_bet(txn)).is_refused_or_cancelled else txn
    if txn.state is State.SKIPPED:
        txn = loaded.first_rollback(txn) or txn
    return loaded.latest_reissue(txn)


def answer(loaded: LoadedRound, txn: TransactionRecord) -> Answer:
    if txn.state is State.PENDING or txn.awaits_balance or loaded.deciding_bet(txn).state is State.PENDING:
        return PENDING
    currency, unit = txn.currency, loaded.provider_unit()
    if txn.state is State.CONFIRMED or txn.state is State.SKIPPED:
        return Answer(
            transaction_id=txn.id,
            amount=txn.amount,
            balance=txn.balance,
            currency=currency,
            round_unit=unit,
            is_skipped=txn.state is State.SKIPPED,
        )
    if txn.resolution is Resolution.SETTLED_OUTSIDE:
        return Answer(transaction_id=txn.id, currency=currency, round_unit=unit)
    if txn.state is State.ATTENTION:
        message = f"{txn.message}; it is still owed, and staff have been alerted"
        told = Answer(code=Code.ATTENTION, message=message, reason=txn.code)
    else:
        told = refusal(txn.code, txn.message)
    if txn.balance is None:
        return told
    restored = _restored_balance(loaded, txn, txn.balance)
    return replace(told, balance=txn.balance, restored_balance=restored, currency=currency, round_unit=unit)


def _restored_balance(loaded: LoadedRound, txn: TransactionRecord, balance: Decimal) -> Decimal | None:
    bets = (loaded.transactions[id] for id in txn.play_bet_ids or () if txn.state is State.REFUSED)
    taken = (bet for bet in bets if bet.play_bet_ids == txn.play_bet_ids and bet.state is State.CONFIRMED)
    stakes = sum(bet.amount for bet in taken if bet.kind is not Kind.FREE_ROUND)
    return Context(prec=2 * MAX_BALANCE_DIGITS + 2).add(balance, stakes) if stakes else None


def refusal(code: str | None, message: str | None) -> Answer:
    """A wallet may use any code. A provider hears only ours, with the wallet's beside it."""
    if code in FINAL_CODES:
        # A conflict is never stored, so a stored duplicate is an id that was rolled back.
        return Answer(code=FINAL_CODES[code], message=message, is_rolled_back=code == Code.DUPLICATE_TRANSACTION)
    return Answer(code=Code.WALLET_REFUSED, message=message, reason=code)


def of_play(parts: Sequence[Part]) -> Answer:
    """The bets' outcomes come first. Next is what is still owed, which a refusal would make the provider give up."""
    if failures := [part for part in parts if part.answer.code]:
        return min(failures, key=_precedence).answer
    last = max(parts, key=attrgetter("position")).answer  # the last that the wallet was sent
    return replace(last, transaction_ids=tuple(part.answer.transaction_id for part in parts))


def _precedence(part: Part) -> tuple[bool, ...]:
    return not part.is_bet, part.answer.code is not Code.PENDING, part.answer.code is not Code.ATTENTION
