"""Parties, games and live tables, set up from a TOML file."""
