"""Stand-ins for an operator's wallet and a game provider. They are the reference for anyone writing a real one."""
