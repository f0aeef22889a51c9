"""Reads a statement as finance people save it, and matches it against the ledger."""
