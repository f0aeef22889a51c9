"""Read-only access for operators' lobbies."""
