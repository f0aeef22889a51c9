"""The home of live tables. It may import `wallet`."""
