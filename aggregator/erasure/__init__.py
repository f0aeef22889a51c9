"""What is held on a player: exporting it, and erasing what lies outside the ledger. Start at `finishing`."""
