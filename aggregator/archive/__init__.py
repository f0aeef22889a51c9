"""Moves finished rounds to Parquet files, and brings them back. docs/contributors/architecture.md says how."""
