"""The door for providers: balance, bet, win, rollback and round-close."""
