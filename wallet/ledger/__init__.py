"""The only code that writes to the ledger: lock the rounds, load them, decide, store."""

from wallet.ledger.commit import Slots, apply, committing
from wallet.ledger.remedies import close, refund, refundable, remedy_all

__all__ = ["Slots", "apply", "close", "committing", "refund", "refundable", "remedy_all"]
