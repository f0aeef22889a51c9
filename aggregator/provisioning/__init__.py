"""Operators, providers and games, set up from a TOML file."""
