"""The admin gives a model one list, so each queue is a proxy."""

from wallet.models import Transaction


class RefusedOperation(Transaction):
    class Meta:
        proxy = True


class PendingOperation(Transaction):
    class Meta:
        proxy = True
