import os
import sys
from argparse import ArgumentParser
from datetime import date
from itertools import islice
from typing import Any

from django.core.management import CommandError

from aggregator.archive.reading import Unreadable
from aggregator.billing import checking
from aggregator.management.base import PlainCommand, explained
from aggregator.reconciliation import months
from aggregator.reconciliation.report.text import SHOWN_ROWS, table, wide_console


class Command(PlainCommand):
    help = "Checks the daily totals and closed months against the ledger. It exits with 1 if any differs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--month", type=explained(months.month), help="such as 2027-03 (default: every month)")
        parser.add_argument("--rebuild", action="store_true", help="first add up the open days again")

    def handle(self, *, month: date | None, rebuild: bool, **_: Any) -> None:
        console, agrees = wide_console(sys.stdout), True
        if rebuild:
            checking.rebuild_open_days()
        for each in [month] if month else checking.months_to_check():
            found = checking.differences(each)
            try:
                shown = [list(difference) for difference in islice(found, SHOWN_ROWS)]
            except Unreadable as error:  # Status 1 would say that the books differ.
                raise CommandError(f"{each:%Y-%m}: {error.message}", returncode=os.EX_UNAVAILABLE) from None
            if count := len(shown) + sum(1 for _ in found):
                console.print(f"{each:%Y-%m}: figures that differ from the ledger: {count:,}")
                console.print(table(list(checking.Difference._fields), shown))
                agrees = False
            else:
                console.print(f"{each:%Y-%m}: what is stored agrees with the ledger")
        if not agrees:
            sys.exit(1)
