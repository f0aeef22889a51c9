"""Statements whose lines are sums: of a round, or of a day, game or party."""
