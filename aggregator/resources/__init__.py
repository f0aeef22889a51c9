"""Transactions, rounds and tables as partners read them. The client API and the stream share these."""
