import warnings
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from celery.exceptions import SecurityWarning

from aggregator.local.ports import allow_many_sockets
from aggregator.management.base import PlainCommand, add_alive_file
from aggregator.stream import redis_check


class Command(PlainCommand):
    help = "Runs a Celery worker: retries, payouts, timeouts and alerts. Run any number."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_alive_file(parser)

    def handle(self, *, alive_file: Path | None, **_: Any) -> None:
        from aggregator.celery import app, touch_while_working  # needs REDIS_URL, which --help does not

        redis_check.require_usable()
        if alive_file:
            touch_while_working(alive_file)
        allow_many_sockets()
        # Celery fears root because it can unpickle tasks. This worker accepts only JSON.
        warnings.simplefilter("ignore", SecurityWarning)
        app.start(["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"])
