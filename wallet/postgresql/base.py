"""The backend. Django looks for a module and a class with these names."""

from functools import partial
from types import SimpleNamespace
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper

from wallet.postgresql.connection import Connection


class DatabaseWrapper(base.DatabaseWrapper):
    Database = SimpleNamespace(**vars(psycopg) | {"connect": Connection.connect})  # type: ignore[assignment]

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._server_cursors: list[CursorWrapper] = []

    def chunked_cursor(self) -> CursorWrapper:
        """Outside a transaction, all the rows are fetched at once: a pooler would lose a cursor that outlived one."""
        if not self.in_atomic_block:
            return self.cursor()
        self._server_cursors = [cursor for cursor in self._server_cursors if not cursor.closed]
        self._server_cursors.append(cursor := super().chunked_cursor())
        cursor.close = partial(_close_unless_busy, cursor.cursor)  # type: ignore[attr-defined]
        return cursor

    def set_autocommit(self, autocommit: bool, *arguments: Any, **options: Any) -> None:
        """Django calls this as a transaction ends.

        A half-read cursor would otherwise be closed by the garbage collector, and abort whichever one was open then.
        """
        super().set_autocommit(autocommit, *arguments, **options)
        while self._server_cursors:
            self._server_cursors.pop().close()


def _close_unless_busy(cursor: psycopg.ServerCursor[Any]) -> None:
    """The garbage collector may close a half-read one in the middle of a query, and would wait for that for ever."""
    if not cursor.connection.lock.locked():
        cursor.close()
