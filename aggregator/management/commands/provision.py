import textwrap
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import ProgrammingError, transaction
from psycopg.errors import UndefinedTable

from aggregator.backoffice.provision import record_in_audit_log, store_with_staff
from aggregator.management.base import PlainCommand
from aggregator.provisioning.file import read
from aggregator.provisioning.problems import BadFile
from aggregator.provisioning.slips import slips_of


class Command(PlainCommand):
    help = "Creates or updates the parties, games, tables, staff and contracts in a TOML file. All or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            plan = read(file)
            with transaction.atomic():
                slips = slips_of(plan)
                summary = store_with_staff(plan)
                record_in_audit_log(summary)
        except BadFile as error:
            raise CommandError(textwrap.indent(str(error), f"{file}: ")) from None
        except ProgrammingError as error:
            if isinstance(error.__cause__, UndefinedTable):
                raise CommandError("the database has no tables yet: run `migrate` first") from None
            raise
        for slip in slips:
            self.stderr.write(f"{file}: warning: {slip}")
        counts = f"{len(summary.created)} created, {len(summary.updated)} updated, {summary.unchanged} unchanged"
        self.stdout.write("\n".join([*summary.updates, counts]))
