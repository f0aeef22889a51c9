"""Changes to a table that is large and in use. Their migration is not atomic, and can be run again if it stops."""

import time
from typing import Any

from django.db import OperationalError, migrations, transaction
from psycopg.errors import LockNotAvailable

# Every bet queues behind a statement that waits for its table, so the statement gives way quickly and tries again.
LOCK_WAIT_MS = 200
PAUSE_S = 1
MOST_TRIES = 600


def briefly_locking(sql: str) -> migrations.RunPython:
    """For a statement that needs a table to itself for an instant."""

    def run(apps: Any, editor: Any) -> None:
        for tries_left in reversed(range(MOST_TRIES)):
            try:
                with transaction.atomic(editor.connection.alias):
                    editor.execute(f"SET LOCAL lock_timeout = {LOCK_WAIT_MS}; {sql}", None)
                return
            except OperationalError as error:
                if not (tries_left and isinstance(error.__cause__, LockNotAvailable)):
                    raise
            time.sleep(PAUSE_S)

    return migrations.RunPython(run)


def add_index(operation: migrations.AddIndex | migrations.AddConstraint) -> migrations.SeparateDatabaseAndState:
    """Builds an index, or a unique constraint with a condition, while writes go on."""
    index: Any = operation.index if isinstance(operation, migrations.AddIndex) else operation.constraint

    def run(apps: Any, editor: Any) -> None:
        with editor.connection.cursor() as cursor:
            cursor.execute("SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass(%s)", [index.name])
            if cursor.fetchone() == (True,):
                return
        create = str(index.create_sql(apps.get_model("wallet", operation.model_name), editor))
        editor.execute(f"DROP INDEX CONCURRENTLY IF EXISTS {index.name}")  # A build that was cut short leaves one.
        editor.execute(create.replace(" INDEX ", " INDEX CONCURRENTLY ", 1), None)

    return migrations.SeparateDatabaseAndState([migrations.RunPython(run)], [operation])


def refuse_old_writers(table: str) -> migrations.RunPython:
    return briefly_locking(f"""
        CREATE OR REPLACE TRIGGER current_writer BEFORE INSERT OR UPDATE ON {table}
        WHEN (is_old_writer(current_setting('application_name'))) EXECUTE FUNCTION refuse_after_upgrade()""")
