import os
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from datetime import date
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management import CommandError
from django.utils import timezone

from aggregator.management.base import PlainCommand, add_scope
from aggregator.reconciliation.report import contents, text, totals
from aggregator.reconciliation.report.formats import FORMATS, write
from aggregator.reconciliation.scope import Parties


class Command(PlainCommand):
    help = "Prints what was bet, won and still owed. By default: for everybody, this month so far."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_scope(parser)
        parser.add_argument("--group-by", choices=totals.GROUPINGS, help="add the game or the brand to each row")
        parser.add_argument("--detail", choices=["transactions"], help="add the lines behind the totals")
        parser.add_argument("--format", choices=FORMATS, help="default: by the name of --output, or else table")
        parser.add_argument("--section", choices=text.CSV_SECTIONS, help="the one table that a CSV file holds")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    def handle(
        self, *, first: date | None, last: date | None, tz: ZoneInfo | None, output: Path | None, **options: Any
    ) -> None:
        suffix = output.suffix.lower().removeprefix(".") if output else ""
        format = options["format"] or (suffix if suffix in FORMATS else "table")
        if not options["format"] and suffix not in (*FORMATS, "txt", ""):
            raise CommandError("--output must end in .xlsx, .csv, .json or .txt, unless --format is given")
        if format == "xlsx" and not output and sys.stdout.isatty():
            raise CommandError("a workbook needs --output FILE")
        try:
            parties = Parties.named(options["operator"], options["provider"])
            last = last or timezone.localdate(timezone=tz or parties.zone)
            period = parties.period(first or last.replace(day=1), last, tz)
        except ValueError as error:
            raise CommandError(str(error)) from None
        section = options["section"] or options["detail"] or "totals"
        detail = bool(options["detail"]) or section == "transactions"
        try:
            with (
                contents.report(parties, period, group_by=options["group_by"], detail=detail) as report,
                output.open("wb") if output else nullcontext(sys.stdout.buffer) as file,
            ):
                write(report, format, section, file)
        except BrokenPipeError:
            os._exit(1)  # Its reader has had enough, as `head` does.
        except OSError as error:
            raise CommandError(f"cannot write {output or 'the report'}: {error.strerror}") from None
