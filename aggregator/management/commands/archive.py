import sys
from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management import CommandError

from aggregator.archive import running
from aggregator.archive.store import StoreError
from aggregator.management.base import PlainCommand, explained
from aggregator.reconciliation import months
from aggregator.reconciliation.models import ends_of_closed
from wallet.errors import Refusal


class Command(PlainCommand):
    help = "Moves the finished rounds of closed months to Parquet files."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--through", type=explained(months.month), metavar="MONTH", required=True)

    def handle(self, *, through: date, **_: Any) -> None:
        try:
            progress = running.archive(ends_of_closed(through), self._report)
        except (Refusal, StoreError) as error:
            raise CommandError(str(error)) from None
        self.stdout.write(f"Archived {progress.rounds:,} rounds.")
        for reason, count in progress.staying.items():
            self.stdout.write(f"{count:,} stay: {reason}.")
        if progress.failures:
            raise CommandError("\n".join(progress.failures))

    def _report(self, progress: running.Progress) -> None:
        print(f"{progress.rounds:,} rounds so far", file=sys.stderr)
