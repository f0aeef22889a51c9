"""What staff do about refused money, for one transaction and without the back office. Each is false if refused."""

from wallet import ledger
from wallet.models import Transaction
from wallet.rules.commands import Reissue, SettleOutside


def reissue(id):
    """Returns the new transaction."""
    return ledger.remedy_all(Reissue, [Transaction.objects.get(id=id)]) and Transaction.objects.get(reissue_of=id)


def settle_outside(id):
    return ledger.remedy_all(SettleOutside, [Transaction.objects.get(id=id)])
