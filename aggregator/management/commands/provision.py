from argparse import ArgumentParser
from pathlib import Path
from textwrap import shorten
from typing import Any

from django.core.management import CommandError
from django.db import ProgrammingError, transaction
from django.utils import timezone
from psycopg.errors import UndefinedTable

from aggregator.backoffice.models import AuditEntry
from aggregator.management.base import PlainCommand
from aggregator.provisioning.file import BadFile, read
from aggregator.provisioning.store import store


class Command(PlainCommand):
    help = "Creates or updates the parties, games, live tables and staff that a TOML file names. All or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            plan = read(file)
            with transaction.atomic():
                tally = store(plan)
                updates = [f"Updated {update}" for update in tally.updated]
                if deeds := [*updates, *(f"Created {record}" for record in tally.created)]:
                    AuditEntry.objects.create(
                        at=timezone.now(), action="provisioned", text=shorten(". ".join(deeds), 4000)
                    )
        except BadFile as error:
            raise CommandError(f"{file}: {error}") from None
        except ProgrammingError as error:
            if isinstance(error.__cause__, UndefinedTable):
                raise CommandError("the database has no tables yet: run `migrate` first") from None
            raise
        counts = f"{len(tally.created)} created, {len(tally.updated)} updated, {tally.unchanged} unchanged"
        self.stdout.write("\n".join([*updates, counts]))
