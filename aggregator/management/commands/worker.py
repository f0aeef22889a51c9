import warnings
from typing import Any

from celery.exceptions import SecurityWarning

from aggregator.local.ports import allow_many_sockets
from aggregator.management.base import PlainCommand


class Command(PlainCommand):
    help = "Runs a Celery worker: retries, payouts, timeouts and alerts. Run any number."

    def handle(self, **_: Any) -> None:
        from aggregator.celery import app  # needs REDIS_URL, which --help does not

        allow_many_sockets()
        # Celery fears root because it can unpickle tasks. This worker accepts only JSON.
        warnings.simplefilter("ignore", SecurityWarning)
        app.start(["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"])
