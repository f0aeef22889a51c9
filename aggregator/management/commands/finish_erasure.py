from argparse import ArgumentParser
from typing import Any

from aggregator.erasure import finishing
from aggregator.management.base import PlainCommand


class Command(PlainCommand):
    help = "Does what is left of erasures after their commits to the ledger. Croupier runs this itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("ids", type=int, nargs="+")

    def handle(self, *, ids: list[int], **_: Any) -> None:
        for id in ids:
            finishing.finish(id)
