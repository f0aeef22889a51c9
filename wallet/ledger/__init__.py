"""The only code that writes to the ledger: lock the rounds, load them, decide, store."""

from wallet.ledger.commit import Concurrency, apply, committing
from wallet.ledger.remedies import close, refund, refundable, remedy_all

__all__ = ["Concurrency", "apply", "close", "committing", "refund", "refundable", "remedy_all"]
