"""The money core: parties, sessions, the ledger and delivery to wallets."""
