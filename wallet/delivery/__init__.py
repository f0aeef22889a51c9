"""Carries the ledger's attempts to operators' wallets, in web processes and workers alike."""
