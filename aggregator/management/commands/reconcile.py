import os
import sys
import time
from argparse import ArgumentParser
from datetime import date
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from django.core.management import CommandError
from django.db import OperationalError
from rich.console import Console
from rich.progress import Progress

from aggregator.archive import reading
from aggregator.management.base import PlainCommand, add_scope, explained
from aggregator.reconciliation.scope import Parties
from aggregator.reconciliation.statement import hints, matching, output
from aggregator.reconciliation.statement.layout import By, Layout
from aggregator.reconciliation.statement.request import Request
from aggregator.reconciliation.statement.sheets import OUT_OF_MEMORY, Unreadable
from aggregator.reconciliation.statement.signs import Signs

DIFFERENT, UNREADABLE = 1, 2
LOG_EVERY_S = 2


class Command(PlainCommand):
    help = "Matches an operator's or a provider's statement. Exits 0 if all agree, 1 if not, 2 if it cannot be read."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="CSV, TSV or XLSX")
        add_scope(parser)
        parser.add_argument(
            "--by",
            choices=[by.value for by in By],
            default=By.TRANSACTION.value,
            help="what the file has a line for (default: %(default)s)",
        )
        parser.add_argument("--format", choices=["table", "json"], default="table")
        many: dict[str, Any] = {"action": "append", "default": []}
        parser.add_argument(
            "--column", type=explained(hints.column), metavar="FIELD=HEADER", help="such as id=Ref", **many
        )
        parser.add_argument(
            "--type", type=explained(hints.type_word), metavar="WORD=TYPE", help="such as Spin=bet", **many
        )
        parser.add_argument(
            "--status", type=explained(hints.status_word), metavar="WORD=STATUS", help="such as Void=failed", **many
        )
        parser.add_argument(
            "--signs", choices=[signs.value for signs in Signs], help="whose they are (default: what most lines show)"
        )
        parser.add_argument("--scale", type=explained(hints.scale), help="what to divide amounts by: 100 for cents")
        parser.add_argument(
            "--decimal", choices=[".", ","], metavar="MARK", help=". or , (default: what the amounts show)"
        )
        parser.add_argument("--encoding", type=explained(hints.encoding), default="utf-8", help="default: %(default)s")
        parser.add_argument("--sheet", help="of a workbook that has lines on several")

    def handle(self, *, file: Path, first: date | None, last: date | None, tz: ZoneInfo | None, **options: Any) -> None:
        layout = Layout(
            by=options["by"],
            encoding=options["encoding"],
            decimal_mark=options["decimal"],
            sheet=options["sheet"],
            columns=dict(options["column"]),
            types=dict(options["type"]),
            statuses=dict(options["status"]),
            scale=options["scale"],
            signs=options["signs"],
        )
        try:
            if (options["operator"] is None) == (options["provider"] is None):
                raise CommandError(
                    "say whose statement it is, with one of --operator and --provider", returncode=UNREADABLE
                )
            if first and last and last < first:
                raise CommandError("--to must not be before --from", returncode=UNREADABLE)
            try:
                parties = Parties.named(options["operator"], options["provider"])
            except ValueError as error:
                raise CommandError(str(error), returncode=UNREADABLE) from None
            with (
                _Progress() as progress,
                matching.match(file, Request(parties, layout, first, last, tz), progress) as match,
            ):
                progress.close()
                (output.write_json if options["format"] == "json" else output.write_text)(match, sys.stdout)
        except Unreadable as error:
            raise CommandError(f"{file}: {error}", returncode=UNREADABLE) from None
        except reading.Unreadable as error:
            raise CommandError(error.message, returncode=UNREADABLE) from None
        except OperationalError as error:  # Status 1 would say that the books differ.
            raise CommandError(f"the database failed: {str(error).splitlines()[0]}", returncode=UNREADABLE) from None
        except MemoryError:
            raise CommandError(f"{file}: {OUT_OF_MEMORY}", returncode=UNREADABLE) from None
        except BrokenPipeError:
            os._exit(DIFFERENT)  # Its reader has had enough, as `head` does.
        if match.difference_count:
            sys.exit(DIFFERENT)


class _Progress:
    """On standard error: a bar in a terminal, and elsewhere a line every few seconds."""

    def __init__(self) -> None:
        console = Console(stderr=True)
        self._bar = Progress(console=console, transient=True, disable=not console.is_terminal, redirect_stdout=False)
        self._task, self._logged_at = self._bar.add_task("Opening", total=None), time.monotonic()

    def __enter__(self) -> "_Progress":
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        text = stage + (f" row {done:,}" if done else "") + (f" of {total:,}" if total else "")
        self._bar.update(self._task, description=text, **({"completed": done, "total": total} if total else {}))  # type: ignore[arg-type]
        if self._bar.disable and time.monotonic() > self._logged_at + LOG_EVERY_S:
            print(text, file=sys.stderr, flush=True)
            self._logged_at = time.monotonic()

    def close(self) -> None:
        if not self._bar.disable:
            self._bar.stop()
