"""The signed REST API: launching games and reading the ledger."""
