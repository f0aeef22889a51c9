from argparse import ArgumentParser
from typing import Any

from aggregator.backoffice.jobs.running import Run
from aggregator.management.base import PlainCommand


class Command(PlainCommand):
    help = "Runs one of the back office's jobs: a report, a statement or a list of games. Workers run this themselves."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("id")
        parser.add_argument("run", type=int)

    def handle(self, *, id: str, run: int, **_: Any) -> None:
        Run(id, run).carry_out()
