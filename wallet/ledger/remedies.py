"""What staff can do about an operation that the wallet refused. Each raises Refusal where it does not apply."""

from uuid import UUID

from wallet.errors import Code, Refusal
from wallet.ledger.commit import apply
from wallet.models import Transaction
from wallet.rules.commands import Reissue, SettleOutside
from wallet.rules.records import RoundKey


def reissue(transaction_id: UUID) -> Transaction:
    """Sends it again under a new id, which stands for the old one from here on. Returns the new transaction."""
    _remedy(Reissue, transaction_id)
    return Transaction.objects.get(reissue_of=transaction_id)


def settle_outside(transaction_id: UUID) -> None:
    """Records that the operator moved the money by hand."""
    _remedy(SettleOutside, transaction_id)


def _remedy(command: type[Reissue | SettleOutside], transaction_id: UUID) -> None:
    entry = Transaction.objects.select_related("round").filter(id=transaction_id).first()
    if entry is None:
        raise Refusal(Code.NOT_FOUND, f"there is no transaction {transaction_id}")
    key = RoundKey(entry.operator_id, entry.round.player, entry.provider_id, entry.round.provider_round_id)
    [result] = apply([command(key, str(entry.id))])
    if result.answer.code is Code.INVALID_REQUEST:
        raise Refusal(Code.INVALID_REQUEST, str(result.answer.message))
