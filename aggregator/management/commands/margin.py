import json
import sys
from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management import CommandError
from msgspec.structs import astuple

from aggregator.billing.document import as_json
from aggregator.billing.exchange import EURO
from aggregator.billing.margin import FIGURES, margin
from aggregator.management.base import PlainCommand, explained
from aggregator.reconciliation import months
from aggregator.reconciliation.report.text import table, wide_console
from wallet import replica
from wallet.errors import Refusal
from wallet.protocol import wire


class Command(PlainCommand):
    help = "Prints a month's fees from operators, less the fees owed to providers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--month", type=explained(months.month), required=True, help="such as 2027-03")
        parser.add_argument(
            "--in", dest="currency", type=explained(wire.currency), default=EURO, help="default: %(default)s"
        )
        parser.add_argument("--format", choices=["table", "json"], default="table")

    def handle(self, *, month: date, currency: str, format: str, **_: Any) -> None:
        try:
            found = replica.read(lambda: margin(month, currency))
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        if format == "json":
            print(json.dumps(as_json(found), indent=2))
            return
        console = wide_console(sys.stdout)
        console.print(f"Margin of {found.month}, in {currency}\n")
        rows = [*(list(astuple(row)) for row in found.rows), ["Total", *astuple(found.total)[1:]]]
        console.print(table(["operator", "provider", *FIGURES], rows))
        if found.drafts:
            console.print(f"\nFrom drafts: {', '.join(found.drafts)}.")
        if found.without_contract:
            console.print(f"\nLeft out, for want of a contract: {', '.join(found.without_contract)}.")
