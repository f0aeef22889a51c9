import sys
from argparse import ArgumentParser
from datetime import date
from typing import Any

from django.core.management import CommandError

from aggregator.backoffice import audit
from aggregator.billing import closing
from aggregator.management.base import PlainCommand, explained
from aggregator.reconciliation import months
from aggregator.reconciliation.models import ClosedMonth
from aggregator.reconciliation.report.text import table, wide_console
from settlement.stakes import in_currency
from wallet.errors import Refusal


class Command(PlainCommand):
    help = "Closes a month for good, so that it can be invoiced. For a closed month, it prints what was stored."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("month", type=explained(months.month), metavar="MONTH", help="such as 2027-03")

    def handle(self, *, month: date, **_: Any) -> None:
        console, name = wide_console(sys.stdout), f"{month:%Y-%m}"
        try:
            closing.close(month, record=lambda: audit.record(None, "closed a month", name))
            console.print(f"Closed {name}.")
        except Refusal as refusal:
            if not (closed := ClosedMonth.objects.filter(month=month).first()):
                raise CommandError(refusal.message) from None
            console.print(f"{name} was closed already, on {closed.closed_at:%Y-%m-%d}. Nothing has changed.")
        summaries = closing.summaries(month)
        cuts = [[code, cut.time_zone, cut.midnights[0], cut.midnights[-1], cut.digest] for code, cut, *_ in summaries]
        sums = [
            [
                each.operator,
                currency,
                rounds,
                *(in_currency(amount, currency) for amount in (stakes, wins, stakes - wins)),
            ]
            for each in summaries
            for currency, rounds, stakes, wins in each.totals
        ]
        unfinished = [
            [each.operator, own.kind, own.currency, own.count, in_currency(own.amount, own.currency), _listed(own)]
            for each in summaries
            for own in each.unfinished
        ]
        console.print("", table(["operator", "time_zone", "start", "end", "digest"], cuts))
        if sums:
            console.print("", table(["operator", "currency", "rounds", "stakes", "wins", "ggr"], sums))
        if unfinished:
            console.print("\nUnfinished at the closing. Money that moves later counts in the month in which it does.")
            console.print(table(["operator", "kind", "currency", "count", "amount", "ids"], unfinished))
        else:
            console.print("\nNothing was pending, in attention or disputed.")


def _listed(unfinished: closing.Unfinished) -> str:
    more = unfinished.count - len(unfinished.ids)
    return "\n".join([*map(str, unfinished.ids), *[f"and {more:,} more"] * bool(more)])
