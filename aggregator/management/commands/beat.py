from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from aggregator.management.base import PlainCommand, add_alive_file
from aggregator.stream import redis_check


class Command(PlainCommand):
    help = "Runs the Celery scheduler, which prompts the workers to look for due work. Run one."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_alive_file(parser)

    def handle(self, *, alive_file: Path | None, **_: Any) -> None:
        from aggregator.celery import app, touch_while_working  # needs REDIS_URL, which --help does not

        redis_check.require_usable()
        if alive_file:
            touch_while_working(alive_file)
        app.start(["--quiet", "beat"])
