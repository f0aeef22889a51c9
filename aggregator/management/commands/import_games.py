from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from aggregator.backoffice.game_lists import store_and_record
from aggregator.catalogue import changes
from aggregator.catalogue.lists import columns, reading
from aggregator.management import game_lists
from aggregator.management.base import PlainCommand, explained
from aggregator.provisioning.store import lock_setup
from aggregator.reconciliation.statement import hints


class Command(PlainCommand):
    help = "Adds and updates a provider's games from a studio's list. All or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, TSV, XLSX or JSON")
        game_lists.add_options(parser)
        parser.add_argument("--retire-missing", action="store_true", help="disable the games that the list lacks")
        parser.add_argument(
            "--column",
            type=explained(columns.hint),
            action="append",
            default=[],
            metavar="FIELD=HEADER",
            help="such as id=Ref, or ignore=Markets",
        )
        parser.add_argument("--encoding", type=explained(hints.encoding), default="utf-8", help="default: %(default)s")
        parser.add_argument("--sheet", help="of a workbook that has games on several")

    def handle(self, *, file: Path, dry_run: bool, retire_missing: bool, **options: Any) -> None:
        layout = reading.Layout(options["encoding"], options["sheet"], options["column"])
        with game_lists.explaining(file):
            provider = changes.provider_named(options["provider"])
            listed = reading.read_file(file, layout, changes.units())
            with transaction.atomic():
                if not dry_run:
                    lock_setup()
                found = changes.compare(provider, listed, retire_missing=retire_missing)
                if not dry_run:
                    store_and_record(found, file.name)
        game_lists.print_changes(found, self.stdout, dry_run=dry_run)
