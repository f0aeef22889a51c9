"""Free rounds: granting them, telling providers, and reading them back."""
