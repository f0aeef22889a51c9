from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from aggregator.backoffice.rates import store_and_record
from aggregator.billing.rates import reading, storing
from aggregator.management.base import PlainCommand, explained
from aggregator.management.game_lists import explaining
from aggregator.reconciliation.statement import hints
from aggregator.reconciliation.statement.sheets import Unreadable


class Command(PlainCommand):
    help = "Adds exchange rates from a file. A rate is units of a currency for one euro. All or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the ECB's CSV or ZIP, or a table of date, currency and rate")
        parser.add_argument(
            "--accept-jumps", action="store_true", help="also store rates that are over a quarter from the one before"
        )
        parser.add_argument("--encoding", type=explained(hints.encoding), default="utf-8", help="default: %(default)s")
        parser.add_argument("--sheet", help="of a workbook that has rates on several")

    def handle(self, *, file: Path, accept_jumps: bool, encoding: str, sheet: str | None, **_: Any) -> None:
        with explaining(file):
            rates, notes = reading.read_file(file, encoding, sheet)
            with transaction.atomic():
                found = storing.compare(rates)
                if found.jumps and not accept_jumps:
                    advice = "A change of over a quarter needs confirming. If that is right, add --accept-jumps."
                    raise Unreadable("\n".join([*found.jump_lines(), advice]))
                store_and_record(found, file.name)
        self.stdout.write("\n".join([*found.replaced_lines(), *found.first_lines(), *notes, found.counts]))
