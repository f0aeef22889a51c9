from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.db import transaction

from aggregator.backoffice.game_lists import store_and_record
from aggregator.catalogue import changes, daily, sync
from aggregator.management import game_lists
from aggregator.management.base import PlainCommand
from aggregator.provisioning.store import lock_setup
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet.models import Provider


class Command(PlainCommand):
    help = "Adds, updates and retires a provider's games from the list at its api_url. All or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        game_lists.add_options(parser)
        parser.add_argument("--daily", dest="is_daily", action="store_true", help=SUPPRESS)  # A worker gives it.

    def handle(self, *, dry_run: bool, is_daily: bool, **options: Any) -> None:
        with game_lists.explaining(f"provider {options['provider']}'s list"):
            provider = changes.provider_named(options["provider"])
            try:
                found = _sync(provider, dry_run=dry_run, is_daily=is_daily)
            except Unreadable as error:
                if not dry_run:
                    daily.note_failure(provider, str(error))
                if is_daily:
                    return  # The alert logs it.
                raise
        game_lists.print_changes(found, self.stdout, dry_run=dry_run)


def _sync(provider: Provider, *, dry_run: bool, is_daily: bool) -> changes.Changes:
    listed = sync.fetch(provider)
    with transaction.atomic():
        if not dry_run:
            lock_setup()
        found = changes.compare(provider, listed, retire_missing=True, for_review=is_daily)
        if cause := sync.mass_retirement(found):
            raise Unreadable(f"{cause}; if that is right, use Sync now in the back office, and apply its preview")
        if not dry_run:
            store_and_record(found, "the daily run" if is_daily else "its own list")
            daily.note_success(provider, is_daily=is_daily)
    return found
