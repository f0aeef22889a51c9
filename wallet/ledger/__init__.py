"""The only code that writes to the ledger: lock the rounds, load them, decide, store."""

from wallet.ledger.commit import apply
from wallet.ledger.remedies import reissue, settle_outside

__all__ = ["apply", "reissue", "settle_outside"]
