import os
import sys
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from aggregator.erasure import export
from aggregator.management.base import PlainCommand
from wallet.errors import Refusal


class Command(PlainCommand):
    help = "Prints all that is held on a player, for the API's export. Croupier runs this itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--operator-id", type=int, required=True)
        parser.add_argument("--player", required=True)

    def handle(self, *, operator_id: int, player: str, **_: Any) -> None:
        try:
            export.write(operator_id, player, sys.stdout.buffer)
        except Refusal as refusal:
            raise CommandError(refusal.message, returncode=os.EX_UNAVAILABLE) from None
