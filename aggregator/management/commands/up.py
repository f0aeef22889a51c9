import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from aggregator.local.ports import require_free
from aggregator.local.stack import open_stack, until_signalled
from aggregator.management.base import PlainCommand, add_address


class Command(PlainCommand):
    help = "Migrates, then runs web, worker and scheduler, with an embedded PostgreSQL and Valkey unless given others."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser)
        parser.add_argument(
            "--data", type=Path, default=settings.CROUPIER_DATA, help="default: CROUPIER_DATA, or else .croupier"
        )
        parser.add_argument("--provision", type=Path, metavar="FILE", help="provision from this file first")

    def handle(self, *, host: str, port: int, data: Path, provision: Path | None, **_: Any) -> None:
        require_free(host, port)
        with until_signalled(), open_stack(data) as stack:
            if provision:
                stack.run("provision", str(provision))
            url = stack.start_croupier(host, port)
            print(f"Croupier is up at {url}, with its data in {stack.data}. Ctrl-C stops it.", flush=True)
            while True:
                time.sleep(0.2)
                stack.supervisor.restart_the_dead()
