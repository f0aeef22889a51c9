"""The only code that writes to the ledger: lock the rounds, load them, decide, store."""

from wallet.ledger.commit import Slots, apply, committing
from wallet.ledger.remedies import reissue, settle_outside

__all__ = ["Slots", "apply", "committing", "reissue", "settle_outside"]
