"""What staff do about refused money, for one transaction and without the back office. Each may raise Refusal."""

from functools import partial

from wallet import ledger
from wallet.errors import Code, Refusal
from wallet.models import Round, Transaction
from wallet.rules.commands import Reissue, SettleOutside
from wallet.rules.records import RoundKey


def reissue(id):
    """Returns the new transaction, unless that must wait for a rollback."""
    _apply(Reissue, id)
    return Transaction.objects.filter(reissue_of=id).first()


def settle_outside(id, **options):
    _apply(partial(SettleOutside, **options), id)


def _apply(command, id):
    key = RoundKey(*Round.objects.values_list(*RoundKey._fields).get(transactions=id))
    [result] = ledger.apply([command(key, str(id))])
    if result.transaction_id is None:
        raise Refusal(Code.INVALID_REQUEST, result.answer.message)
