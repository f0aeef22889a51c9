"""An archive in a folder of the test's own. It is read in this process."""

import io
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from unittest.mock import patch

from django.core.management import CommandError, call_command
from django.db import connection, transaction

from aggregator.archive import running
from aggregator.archive.models import File
from aggregator.archive.schema import IN_LEDGER
from aggregator.billing import closing
from aggregator.reconciliation.models import ends_of_closed
from tests.support import billing
from tests.support.partners import meanwhile


class Archive:
    def __init__(self, world, folder: Path):
        self._world, self.folder = world, folder

    def run(self, through: date = billing.MARCH):
        """Closes the months up to that one first, and moves the clock past them."""
        while (month := closing.next_to_close()) <= through:
            billing.close(self._world, month)
        self._world.web.drain()
        progress = running.archive(ends_of_closed(through))
        assert not progress.failures
        return progress

    def command(self, *options):
        """What it prints. Raises CommandError, which has that as its `printed`."""
        printed = io.StringIO()
        try:
            call_command("archive", *options, stdout=printed)
        except CommandError as error:
            error.printed = printed.getvalue()
            raise
        return printed.getvalue()

    def files(self, table="transactions"):
        """The current ones."""
        return [self.folder / file.path for file in File.objects.filter(table=table, state="current").order_by("id")]

    def stored(self):
        return sorted(self.folder.glob("*/*/*"))

    def query(self, statement, table="transactions"):
        """As somebody with DuckDB and none of Croupier would. `{}` stands for the table."""
        import duckdb

        with duckdb.connect() as db:
            return db.execute(statement.format(f"'{self.folder}/{table}/*/*.parquet'")).fetchall()

    @contextmanager
    def away(self):
        elsewhere = self.folder.rename(self.folder.with_name("elsewhere"))
        try:
            yield
        finally:
            elsewhere.rename(self.folder)


def ledger_rows():
    """Every row that the archive could take, as PostgreSQL writes it."""
    with connection.cursor() as cursor:
        return {
            table.name: sorted(text for (text,) in cursor.execute(f"SELECT own::text FROM {table.source} AS own"))
            for table in IN_LEDGER
        }


@contextmanager
def colliding_hashes(bits=0):
    """The slim index keeps only this many bits of each hash.

    The ids of parties and players are left out of it, so that the same keys collide in every run.
    """
    seeded = "left(key, 1) || CASE WHEN left(key, 1) = 'p' THEN '' ELSE split_part(key, '/', -1) END"
    with connection.cursor() as cursor:
        [real] = cursor.execute("SELECT pg_get_functiondef('archive_hash'::regproc)").fetchone()
        cursor.execute(
            "CREATE OR REPLACE FUNCTION archive_hash(key text) RETURNS bigint LANGUAGE sql STABLE"
            f" AS $$ SELECT hashtextextended({seeded}, 0) & {2**bits - 1} $$"
        )
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute(real)


def tamper(*statements):
    """As a superuser could, past the guards."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(";".join(["SET LOCAL session_replication_role = replica", *statements]))


@contextmanager
def archived_again_after(module, name):
    """The next call of that function is followed at once by a run of the archive, as if in another process."""
    real, ran = getattr(module, name), []

    def run():
        try:
            return running.archive(ends_of_closed(billing.MARCH)).rounds
        finally:
            connection.close()

    def interrupted(*arguments, **options):
        found = real(*arguments, **options)
        if not ran:
            ran.append(None)
            ran[0] = meanwhile(run).result()
        return found

    with patch.object(module, name, interrupted):
        yield
    assert ran[0], "no round left the ledger"
