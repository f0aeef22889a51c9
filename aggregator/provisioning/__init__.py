"""Parties, games, live tables and staff, set up from a TOML file."""
