from typing import Any

from aggregator.management.base import PlainCommand


class Command(PlainCommand):
    help = "Runs the Celery scheduler, which prompts the workers to look for due work. Run one."

    def handle(self, **_: Any) -> None:
        from aggregator.celery import app  # needs REDIS_URL, which --help does not

        app.start(["--quiet", "beat"])
