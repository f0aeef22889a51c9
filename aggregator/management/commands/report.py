import os
import shutil
import sys
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import date
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO
from zoneinfo import ZoneInfo

from django.core.management import CommandError
from django.utils import timezone

from aggregator.archive.reading import Unreadable
from aggregator.billing.exchange import MissingRates
from aggregator.billing.rates.reports import into
from aggregator.management.base import PlainCommand, add_scope, explained
from aggregator.reconciliation.report import contents, text, totals
from aggregator.reconciliation.report.formats import FORMATS, write, write_detail_as_csv
from aggregator.reconciliation.scope import Parties
from wallet import replica
from wallet.protocol import wire

_Opener = Callable[[], AbstractContextManager[BinaryIO]]


class Command(PlainCommand):
    help = "Prints what was bet, won and still owed. By default: for everybody, this month so far."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_scope(parser)
        parser.add_argument("--group-by", choices=totals.GROUPINGS, help="add the game or the brand to each row")
        parser.add_argument("--detail", choices=["transactions"], help="add the lines behind the totals")
        parser.add_argument(
            "--in", type=explained(wire.currency), metavar="CURRENCY", help="add the summary in that one currency"
        )
        parser.add_argument("--format", choices=FORMATS, help="default: by the name of --output, or else table")
        parser.add_argument("--section", choices=text.CSV_SECTIONS, help="the one table that a CSV file holds")
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")
        # The API gives it, to tell a missing rate from a failure. The message is then the whole output.
        parser.add_argument("--refusal-status", type=int, help=SUPPRESS)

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
        section = options["section"] or options["detail"] or ("converted" if options["in"] else "totals")
        if section in text.CONVERTED_SECTIONS and not options["in"]:
            raise CommandError(f"--section {section} needs --in CURRENCY")
        detail = bool(options["detail"]) or section == "transactions"

        def make(opened: _Opener) -> None:
            if (format, section, options["in"]) == ("csv", "transactions", None):
                with contents.only_detail(parties, period, options["group_by"]) as lines, opened() as file:
                    write_detail_as_csv(lines, file)
                return
            with (
                contents.report(
                    parties, period, group_by=options["group_by"], detail=detail, converter_for=into(options["in"])
                ) as report,
                opened() as file,
            ):
                write(report, format, section, file)

        try:
            _write_once(make, lambda: output.open("wb") if output else nullcontext(sys.stdout.buffer))
        except MissingRates as missing:
            if options["refusal_status"]:
                self.stdout.write(missing.message, ending="")
                sys.exit(options["refusal_status"])
            raise CommandError(missing.message) from None
        except Unreadable as error:
            raise CommandError(error.message, returncode=os.EX_UNAVAILABLE) from None
        except BrokenPipeError:
            os._exit(1)  # Its reader has had enough, as `head` does.
        except OSError as error:
            raise CommandError(f"cannot write {output or 'the report'}: {error.strerror}") from None


def _write_once(make: Callable[[_Opener], None], open_output: _Opener) -> None:
    """What a standby gives is held back until it is whole, since the primary may have to begin it again."""
    with TemporaryFile() as held:

        def attempt() -> bool:
            make((lambda: nullcontext(held)) if replica.is_serving() else open_output)
            return replica.is_serving()

        if replica.read(attempt):
            held.seek(0)
            with open_output() as file:
                shutil.copyfileobj(held, file)
                file.flush()
