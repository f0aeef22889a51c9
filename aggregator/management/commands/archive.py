import csv
import math
import os
import sys
import time
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import IntegrityError
from django.utils import timezone

from aggregator.archive import files, running, verifying
from aggregator.archive.feed import moving as feed
from aggregator.archive.models import ArchiveRun
from aggregator.archive.store import StoreError
from aggregator.backoffice import audit
from aggregator.billing import archiving, checking
from aggregator.management.base import PlainCommand, explained
from aggregator.management.game_lists import explaining
from aggregator.reconciliation import months
from aggregator.reconciliation.models import ClosedMonth, ends_of_closed
from aggregator.server import background
from wallet.errors import Refusal

PROGRESS_EVERY_S = 5
USAGE_STATUS = 2


class Command(PlainCommand):
    help = (
        "Moves the finished rounds and feed events of closed months to Parquet files. It can be stopped and run again. "
        "It exits with 1 if anything failed, or if --verify finds a problem."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        month, action = explained(months.month), parser.add_mutually_exclusive_group()
        last = "the last month to move, such as 2027-03 (default: as CROUPIER_KEEP_MONTHS says)"
        action.add_argument("--through", type=month, metavar="MONTH", help=last)
        action.add_argument("--verify", action="store_true", help="check the files, the index and the closed months")
        action.add_argument("--list", dest="is_listing", action="store_true", help="print the current files, as CSV")
        action.add_argument("--daily", dest="is_daily", action="store_true", help=SUPPRESS)  # A worker gives it.
        parser.add_argument("--month", type=month, help="verify or list only this month")

    def handle(
        self, *, through: date | None, verify: bool, is_listing: bool, is_daily: bool, month: date | None, **_: Any
    ) -> None:
        if month and not (verify or is_listing):
            raise CommandError("--month goes with --verify or --list. To move, give --through", returncode=USAGE_STATUS)
        self._is_daily, self._shown_at = is_daily, -math.inf
        if not is_daily:  # A worker's child has a low priority already.
            os.nice(background.NICENESS)
        with explaining("the archive"):
            if is_listing:
                self._list(month)
            elif verify:
                self._verify(month)
            elif through:
                self._archive(through)
            else:
                self._archive_what_is_not_kept()

    def _archive_what_is_not_kept(self) -> None:
        if not (kept := settings.CROUPIER_KEEP_MONTHS):
            raise CommandError("give --through MONTH, or set CROUPIER_KEEP_MONTHS", returncode=USAGE_STATUS)
        if (through := archiving.last_month_due()) is None:
            self.stdout.write(f"No closed month is old enough, since CROUPIER_KEEP_MONTHS is {kept}.")
            return
        try:
            self._archive(through)
        except CommandError as error:
            ArchiveRun.note_failure(str(error))
            if not self._is_daily:  # The alert logs it.
                raise
        else:
            ArchiveRun.note_success(through=through, succeeded_at=timezone.now())

    def _archive(self, through: date) -> None:
        ends, name = _ends(through), f"{through:%Y-%m}"
        audit.record(None, "began archiving", f"through {name}")  # A run that is killed records nothing later.
        self._show(f"Archiving through {name}")
        self._progress, stop = running.Progress(), []
        try:
            self._progress = running.archive(ends, self._note)
            feed.archive(months.midnight(months.following(through), UTC), self._progress, self._note)
        except (Refusal, StoreError, OSError) as error:  # The last: the folder for temporary files may be full.
            stop = [str(error)]
        failures = self._progress.failures + stop
        summary = [f"Archived {_moved(self._progress)}, through {name}.", *_staying(self._progress)]
        audit.record(None, "failed to finish archiving" if failures else "finished archiving", " ".join(summary))
        self.stdout.write("\n".join(summary))
        if failures:
            raise CommandError("\n".join(failures))

    def _note(self, progress: running.Progress) -> None:
        self._progress = progress
        ArchiveRun.note_progress()
        self._show(f"{_moved(progress)} so far")

    def _verify(self, month: date | None) -> None:
        closed = ClosedMonth.objects.filter(month=month) if month else ClosedMonth.objects.order_by("month")
        if not (checked := list(closed.values_list("month", flat=True))) and month:
            raise CommandError(_not_closed(month))
        total, done, problems = verifying.count_parts(month), 0, 0
        try:
            for done, found in enumerate(verifying.problems_by_part(month), start=1):
                problems += self._print_each(iter(found))
                self._show(f"Checked {done:,} of {_counted(total, 'part')}")
            problems += self._print_each(verifying.stray_files(month))
        except (StoreError, OSError) as error:
            raise CommandError(str(error)) from None
        for each in checked:
            self._show(f"Checking the totals of {each:%Y-%m}")
            problems += self._print_each(_differences(each))
        extent = f"{_counted(done, 'part')} and {_counted(len(checked), 'closed month')}"
        if problems:
            raise CommandError(f"{_counted(problems, 'problem')} in {extent}")
        self.stdout.write(f"Checked the files of {extent}. The hashes, the index, the totals and the digests agree.")

    def _list(self, month: date | None) -> None:
        rows = csv.writer(self.stdout, lineterminator="\n")
        rows.writerow(["path", "table", "size_bytes", "sha256"])
        rows.writerows([file.path, file.table, file.size_bytes, file.sha256] for file in files.listed(month))

    def _print_each(self, problems: Iterator[str]) -> int:
        count = 0
        for problem in problems:
            self.stdout.write(problem)
            count += 1
        return count

    def _show(self, progress: str) -> None:
        if not self._is_daily and time.monotonic() >= self._shown_at + PROGRESS_EVERY_S:
            self._shown_at = time.monotonic()
            print(progress, file=sys.stderr)


def _ends(through: date) -> dict[int, datetime]:
    try:
        return ends_of_closed(through)
    except Refusal:
        raise CommandError(_not_closed(through)) from None


def _not_closed(month: date) -> str:
    closed = ClosedMonth.objects.order_by("month")
    known = f"The closed ones are {closed.first()} to {closed.last()}" if closed else "None is yet: see `close-month`"
    return f"{month:%Y-%m} is not a closed month. {known}"


def _differences(month: date) -> Iterator[str]:
    try:
        for found in checking.differences(month):
            where = ", ".join(
                map(str, filter(None, [found.day, found.operator, found.game, found.currency, found.brand]))
            )
            yield f"{where}: {found.figure} was stored as {found.stored}, and now comes to {found.in_ledger}"
    except Refusal as refusal:
        yield f"the totals of {month:%Y-%m} were not checked: {refusal.message}"
    except IntegrityError:
        yield f"the totals of {month:%Y-%m} were not checked: a round or transaction is in the archive twice"


def _moved(progress: running.Progress) -> str:
    return f"{_counted(progress.rounds, 'round')} and {_counted(progress.messages, 'feed message')}"


def _staying(progress: running.Progress) -> Iterator[str]:
    for reason, count in progress.staying.most_common():
        yield f"Left {_counted(count, 'round')}: {reason}."
    if count := progress.staying_messages:
        yield f"Left {_counted(count, 'feed message')}: of a disputed or unfinished round, or in use."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
