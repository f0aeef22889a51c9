"""A connection that never passes off a commit as safe when it is not."""

from typing import Any, Self

import psycopg

from wallet.postgresql import pooler


class Connection(psycopg.Connection[Any]):
    _warnings: list[psycopg.OperationalError]

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        connection = super().connect(*args, **kwargs)
        try:
            if connection.prepare_threshold is not None:
                pooler.require_prepared_statements(connection, lambda: psycopg.connect(*args, **kwargs))
        except BaseException:
            connection.close()
            raise
        return connection

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._warnings = warnings = []  # The handler must not refer to the connection, or it would outlive its thread.

        def note(notice: psycopg.errors.Diagnostic) -> None:
            # By its source, since its text depends on the server's language, and its code is that of any warning.
            if notice.source_function == "SyncRepWaitForLSN":
                warnings.append(psycopg.OperationalError("a commit was cut short before a standby had confirmed it"))

        self.add_notice_handler(note)

    def wait(self, *args: Any, **kwargs: Any) -> Any:
        """PostgreSQL reports success, with a warning, for a commit whose wait for a standby was cancelled.

        A failover may yet lose that commit. So it is treated like one whose connection was lost: its fate is unknown.
        """
        result = super().wait(*args, **kwargs)
        if self._warnings:
            self.close()
            raise self._warnings.pop()
        return result
