from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import ProgrammingError
from psycopg.errors import UndefinedTable

from aggregator.management.base import PlainCommand
from aggregator.provisioning.file import BadFile, read
from aggregator.provisioning.store import store


class Command(PlainCommand):
    help = "Creates or updates the parties, games, live tables and staff that a TOML file names. All or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            tally = store(read(file))
        except BadFile as error:
            raise CommandError(f"{file}: {error}") from None
        except ProgrammingError as error:
            if isinstance(error.__cause__, UndefinedTable):
                raise CommandError("the database has no tables yet: run `migrate` first") from None
            raise
        self.stdout.write(f"{tally['created']} created, {tally['updated']} updated, {tally['unchanged']} unchanged")
