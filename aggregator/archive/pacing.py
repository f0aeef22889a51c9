"""Makes a run give way to play. Most of its work is done by PostgreSQL, where its low priority has no effect."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil
from time import monotonic, sleep
from uuid import UUID

from wallet.models import Transaction

PAUSE_PER_TRANSACTION_S = 0.003
LONGEST_PAUSE_IN_STEPS = 2


@contextmanager
def paced() -> Iterator[None]:
    """After one step of a run, it pauses for a time that grows with the transactions recorded meanwhile."""
    began = monotonic()
    newest = Transaction.objects.order_by("-id").values_list("id", flat=True).first() or UUID(int=0)
    yield
    longest_s = LONGEST_PAUSE_IN_STEPS * (monotonic() - began)
    recorded = Transaction.objects.filter(id__gt=newest).order_by("id")[: ceil(longest_s / PAUSE_PER_TRANSACTION_S)]
    sleep(recorded.count() * PAUSE_PER_TRANSACTION_S)
