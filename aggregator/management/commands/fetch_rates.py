from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import transaction

from aggregator.backoffice.rates import store_and_record
from aggregator.billing.models import RateFetch
from aggregator.billing.rates import fetching, storing
from aggregator.billing.rates.given import GivenRate
from aggregator.management.base import PlainCommand
from aggregator.management.game_lists import explaining
from aggregator.reconciliation.statement.sheets import Unreadable


class Command(PlainCommand):
    help = "Adds the exchange rates at CROUPIER_RATES_URL, as a worker does daily. All or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--daily", dest="is_daily", action="store_true", help=SUPPRESS)  # A worker gives it.

    def handle(self, *, is_daily: bool, **_: Any) -> None:
        if not settings.CROUPIER_RATES_URL:
            raise CommandError("CROUPIER_RATES_URL is not set")
        with explaining("CROUPIER_RATES_URL"):
            try:
                found = _store(fetching.fetch(settings.CROUPIER_RATES_URL).rates)
            except Unreadable as error:
                RateFetch.note_failure(str(error))
                if is_daily:
                    return  # The alert logs it.
                raise
        self.stdout.write("\n".join([*found.replaced_lines(), *found.first_lines(), found.counts]))


def _store(rates: list[GivenRate]) -> storing.Changes:
    with transaction.atomic():
        found = storing.compare(rates, is_fetched=True)
        if found.jumps:
            raise Unreadable("\n".join(f"{line} If that is right, type it in Rates." for line in found.jump_lines()))
        store_and_record(found, "the daily fetch")
        RateFetch.note_success()
    return found
