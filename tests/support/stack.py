import os
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django
import psycopg

from aggregator.local.stack import open_stack
from aggregator.management.checkout import without_deployment


@contextmanager
def django_on_throw_away_servers():
    """Models can be imported only inside it."""
    with TemporaryDirectory(prefix="croupier-test-") as data, open_stack(Path(data), without_deployment()) as stack:
        os.environ.clear()
        os.environ.update(stack.environment, DJANGO_SETTINGS_MODULE="aggregator.settings")
        django.setup()
        # This server is never crashed, and a test of a crash starts its own.
        with psycopg.connect(stack.environment["DATABASE_URL"], autocommit=True) as connection:
            for statement in (
                "ALTER SYSTEM SET fsync = off",
                "ALTER SYSTEM SET synchronous_commit = off",
                "SELECT pg_reload_conf()",
            ):
                connection.execute(statement)
        yield stack
