import io
import os
import shutil
import sys
from argparse import ArgumentParser
from contextlib import nullcontext
from datetime import date
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, BinaryIO

import msgspec
from django.core.management import CommandError

from aggregator.billing import drafts, pdf, text, workbook
from aggregator.billing.document import InvoiceDocument, as_json
from aggregator.billing.models import Invoice, Party
from aggregator.management.base import PlainCommand, explained, positive
from aggregator.reconciliation import months, scope
from wallet import replica
from wallet.errors import Refusal

FORMATS = ("json", "pdf", "xlsx", "table")
_BY_SUFFIX = {".json": "json", ".pdf": "pdf", ".xlsx": "xlsx", ".txt": "table", "": "json"}


class Command(PlainCommand):
    help = "Shows a party's invoice for a month: the one that was issued, or else a draft."

    def add_arguments(self, parser: ArgumentParser) -> None:
        which = parser.add_mutually_exclusive_group(required=True)
        which.add_argument("--operator", metavar="CODE")
        which.add_argument("--provider", metavar="CODE")
        which.add_argument("--number", type=positive, metavar="N", help="of any issued invoice or credit note")
        parser.add_argument("--month", type=explained(months.month), help="such as 2027-03")
        parser.add_argument(
            "--format", choices=FORMATS, help="default: by the name of --output, or table in a terminal, or else json"
        )
        parser.add_argument("--output", type=Path, metavar="FILE", help="default: standard output")

    def handle(self, *, number: int | None, month: date | None, output: Path | None, **options: Any) -> None:
        if (number is None) == (month is None):
            raise CommandError("give --month with --operator or --provider, and not with --number")
        format = _format(options["format"], output)

        def make(whole: BinaryIO) -> None:
            whole.seek(0)
            whole.truncate()
            with scope.snapshot():
                party, document = _of_month(month, options) if month else _issued(number)
                _write(document, party, format, whole)

        try:
            # The file is whole before the output is opened, so a refusal leaves that as it was.
            with TemporaryFile() as whole:
                if month:  # It may be a draft, which somebody approves.
                    make(whole)
                else:
                    replica.read(lambda: make(whole))
                whole.seek(0)
                with output.open("wb") if output else nullcontext(sys.stdout.buffer) as file:
                    shutil.copyfileobj(whole, file)
                    file.flush()
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        except BrokenPipeError:
            os._exit(1)  # Its reader has had enough, as `head` does.
        except OSError as error:
            raise CommandError(f"cannot write {output or 'the invoice'}: {error.strerror}") from None


def _format(given: str | None, output: Path | None) -> str:
    if output is None and sys.stdout.isatty():
        if given in ("pdf", "xlsx"):
            raise CommandError(f"--format {given} needs --output FILE")
        return given or "table"
    if format := given or _BY_SUFFIX.get(output.suffix.lower() if output else ""):
        return format
    raise CommandError("--output must end in .pdf, .xlsx, .json or .txt, unless --format is given")


def _of_month(month: date, options: dict[str, Any]) -> tuple[Party, InvoiceDocument]:
    try:
        named = scope.Parties.named(options["operator"], options["provider"])
    except ValueError as error:
        raise CommandError(str(error)) from None
    party = named.operator or named.provider
    assert party
    return party, drafts.invoice_for(party, month)


def _issued(number: int | None) -> tuple[Party, InvoiceDocument]:
    assert number
    if (invoice := Invoice.objects.for_reading().filter(number=number).first()) is None:
        raise CommandError(f"no invoice or credit note has the number {number}")
    return invoice.party, invoice.document


def _write(document: InvoiceDocument, party: Party, format: str, file: BinaryIO) -> None:
    if format == "xlsx":
        workbook.write_xlsx(document, party, file)
    elif format == "pdf":
        file.write(Invoice.objects.get(number=document.number).pdf if document.number else pdf.render(document))
    elif format == "json":
        file.write(msgspec.json.format(msgspec.json.encode(as_json(document))) + b"\n")
    else:
        text.write_table(document, table := io.StringIO())
        file.write(table.getvalue().encode())
