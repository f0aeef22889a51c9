"""Django's PostgreSQL backend, made safe for synchronous standbys and for a pooler."""
