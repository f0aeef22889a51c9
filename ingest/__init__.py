"""The home of the dealer feed. It may import `settlement` and `wallet`."""
