"""Moves the dealer feed's old messages and events to Parquet files, and reads a round's from there."""
