"""What a provider is told. It is read from what is stored, so every repeat hears the same."""

from msgspec.structs import replace

from wallet.errors import FINAL_CODES, Code
from wallet.rules.batch import LoadedRound
from wallet.rules.commands import Answer
from wallet.rules.records import Resolution, State, TransactionRecord

PENDING = Answer(code=Code.PENDING, message="recorded, with no outcome yet; send it again to learn the outcome")


def answering_transaction(loaded: LoadedRound, txn: TransactionRecord) -> TransactionRecord:
    """The one whose state gives the answer: `txn` itself, its reissue, or the first rollback of the same target."""
    if txn.state is State.SKIPPED:
        txn = loaded.first_rollback(txn) or txn
    return loaded.latest_reissue(txn)


def answer(loaded: LoadedRound, txn: TransactionRecord) -> Answer:
    if txn.state is State.PENDING or txn.awaits_balance:
        return PENDING
    currency, unit = txn.currency, loaded.provider_unit()
    if txn.state is State.CONFIRMED or txn.state is State.SKIPPED:
        return Answer(transaction_id=txn.id, amount=txn.amount, balance=txn.balance, currency=currency, round_unit=unit)
    if txn.resolution is Resolution.SETTLED_OUTSIDE:
        return Answer(transaction_id=txn.id, currency=currency, round_unit=unit)
    if txn.state is State.ATTENTION:
        message = f"{txn.message}; it is still owed, and staff have been alerted"
        told = Answer(code=Code.ATTENTION, message=message, reason=txn.code)
    else:
        told = refusal(txn.code, txn.message)
    return told if txn.balance is None else replace(told, balance=txn.balance, currency=currency, round_unit=unit)


def refusal(code: str | None, message: str | None) -> Answer:
    """A wallet may use any code. A provider hears only ours, with the wallet's beside it."""
    if code in FINAL_CODES:
        return Answer(code=FINAL_CODES[code], message=message)
    return Answer(code=Code.WALLET_REFUSED, message=message, reason=code)
