"""What a pooler between Croupier and PostgreSQL does with a connection."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

import psycopg

# A busy pool would have to give one client the same server connection, and the other never, this many times over.
LOOKS = 12

Connection = psycopg.Connection[Any]


class CannotPrepare(psycopg.OperationalError):
    """Its text is fit for anybody to read."""


def require_prepared_statements(connection: Connection, connect_again: Callable[[], Connection]) -> None:
    """Every client numbers its statements from zero. On a shared server connection, one could run another's."""
    if is_present(connection) and _passes_names_on(connection) and _shares_sessions(connection, connect_again):
        raise CannotPrepare(
            "the pooler is in transaction mode and does not keep track of prepared statements; "
            "set CROUPIER_PREPARED_STATEMENTS=false, or max_prepared_statements in PgBouncer 1.22 or newer"
        )


def is_present(connection: Connection) -> bool:
    """A pooler makes up the process id that it gives a client."""
    return _server_pid(connection) != connection.info.backend_pid


def _passes_names_on(connection: Connection) -> bool:
    """A pooler that keeps track of prepared statements gives them names of its own."""
    name = f"croupier_{uuid4().hex}"
    with connection.transaction():
        connection.pgconn.prepare(name.encode(), b"SELECT 1")
        found = connection.execute(f"SELECT FROM pg_prepared_statements WHERE name = '{name}'", prepare=False).rowcount
        if found:
            connection.execute(f"DEALLOCATE {name}", prepare=False)
    return bool(found)


def _shares_sessions(connection: Connection, connect_again: Callable[[], Connection]) -> bool:
    """In session mode, each client keeps one server connection to itself."""
    own = _server_pid(connection)
    with connect_again() as other:
        return any(_server_pid(connection) != own or _server_pid(other) == own for _ in range(LOOKS))


def _server_pid(connection: Connection) -> int:
    with connection.transaction():
        [(pid,)] = connection.execute("SELECT pg_backend_pid()", prepare=False)
    return int(pid)
