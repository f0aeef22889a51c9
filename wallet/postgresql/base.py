"""The backend. Django looks for a module and a class with these names."""

from types import SimpleNamespace

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.utils import CursorWrapper

from wallet.postgresql.connection import Connection


class DatabaseWrapper(base.DatabaseWrapper):
    Database = SimpleNamespace(**vars(psycopg) | {"connect": Connection.connect})  # type: ignore[assignment]

    def chunked_cursor(self) -> CursorWrapper:
        """Outside a transaction, all the rows are fetched at once: a pooler would lose a cursor that outlived one."""
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()
