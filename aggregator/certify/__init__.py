"""The certifiers: they play Croupier to a partner's wallet or feeder, and say whether it is ready for real money."""
