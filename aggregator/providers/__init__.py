"""What providers call: balance, bet, win, rollback and round-close."""
