"""Changes to a table that is large and in use. Their migration is not atomic, and can be run again if it stops."""

import time
from collections.abc import Callable
from typing import Any

from django.db import OperationalError, migrations
from psycopg.errors import LockNotAvailable

# Every bet queues behind a statement that waits for its table, so the statement gives way quickly and tries again.
LOCK_WAIT_MS = 200
PAUSE_S = 1
MOST_TRIES = 600


class BrieflyLockingSQL(migrations.RunSQL):
    """For a statement that needs a table to itself for an instant."""

    def database_forwards(self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any) -> None:
        _giving_way(schema_editor, lambda own: own.execute(self.sql, None))


class BrieflyLocking(migrations.SeparateDatabaseAndState):
    """The same for Django's own operations. They are one commit, so they should be all of their migration."""

    def __init__(self, operations: list[Any]) -> None:
        super().__init__(operations, operations)

    def database_forwards(self, app_label: str, schema_editor: Any, from_state: Any, to_state: Any) -> None:
        forwards = super().database_forwards
        _giving_way(schema_editor, lambda own: forwards(app_label, own, from_state, to_state))


def _giving_way(editor: Any, change: Callable[[Any], None]) -> None:
    for tries_left in reversed(range(MOST_TRIES)):
        try:
            with editor.connection.schema_editor(atomic=True) as own:
                own.execute(f"SET LOCAL lock_timeout = {LOCK_WAIT_MS}")
                change(own)
            return
        except OperationalError as error:
            if not (tries_left and isinstance(error.__cause__, LockNotAvailable)):
                raise
        time.sleep(PAUSE_S)


def add_index(
    operation: migrations.AddIndex | migrations.AddConstraint, app: str = "wallet"
) -> migrations.SeparateDatabaseAndState:
    """Builds an index, or a unique constraint with a condition, while writes go on."""
    index: Any = operation.index if isinstance(operation, migrations.AddIndex) else operation.constraint

    def run(apps: Any, editor: Any) -> None:
        with editor.connection.cursor() as cursor:
            cursor.execute("SELECT indisvalid FROM pg_index WHERE indexrelid = to_regclass(%s)", [index.name])
            if cursor.fetchone() == (True,):
                return
        create = str(index.create_sql(apps.get_model(app, operation.model_name), editor))
        editor.execute(f"DROP INDEX CONCURRENTLY IF EXISTS {index.name}")  # A build that was cut short leaves one.
        editor.execute(create.replace(" INDEX ", " INDEX CONCURRENTLY ", 1), None)

    return migrations.SeparateDatabaseAndState([migrations.RunPython(run)], [operation])


def refuse_old_writers(table: str) -> BrieflyLockingSQL:
    return BrieflyLockingSQL(f"""
        CREATE OR REPLACE TRIGGER current_writer BEFORE INSERT OR UPDATE ON {table}
        WHEN (is_old_writer(current_setting('application_name'))) EXECUTE FUNCTION refuse_after_upgrade()""")
