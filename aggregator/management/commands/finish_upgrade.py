from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from aggregator.backoffice.models import AuditEntry
from aggregator.management.base import PlainCommand
from wallet import upgrades
from wallet.postgresql import pooler


class Command(PlainCommand):
    help = "Ends a rolling upgrade. The last release can then write no more, and what waited for this is released."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--force", action="store_true", help="even if the last release is still connected")

    def handle(self, *, force: bool, **_: Any) -> None:
        migrations = MigrationExecutor(connection)
        if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
            raise CommandError("the database is not yet migrated; run `migrate` first")
        was_finished = upgrades.is_finished()
        if not (was_finished or force):
            _require_last_release_gone()
        upgrades.finish()
        if not was_finished:
            AuditEntry.objects.create(at=timezone.now(), action="upgraded", text="Shut out the last release")
        self.stdout.write("No upgrade was under way" if was_finished else "The upgrade is finished")


def _require_last_release_gone() -> None:
    if addresses := upgrades.old_connections():
        places = ", ".join(sorted(set(addresses)))
        raise CommandError(f"the last release is still connected, from {places}; stop it, or give --force")
    if pooler.is_present(connection.connection):
        raise CommandError(
            "a pooler hides which releases are connected; check that every application_name in its SHOW CLIENTS "
            "begins with croupier/2, and give --force"
        )
