import asyncio
import os
import sys
from argparse import ArgumentParser
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rich.console import Console

from aggregator.demo.run import Demo
from aggregator.local.ports import require_free
from aggregator.local.stack import open_stack, until_signalled
from aggregator.management.base import PlainCommand, add_address, add_dialect, positive
from aggregator.providers.registry import DIALECTS

_OF_A_DEPLOYMENT = ("CROUPIER_ALERT_URL", "CROUPIER_OUTBOUND_", "CROUPIER_RATES_URL", "DATABASE_REPLICA_URL")


class Command(PlainCommand):
    help = "Runs everything, with sandbox slots and live tables, and a sandbox wallet that times out and loses answers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser)
        add_dialect(parser, "the slot game's, and the wallet's if it is one for wallets too", DIALECTS)
        parser.add_argument(
            "--rounds", type=positive, help="stop after this many slot rounds, and exit 0 only if the books agree"
        )
        parser.add_argument(
            "--data",
            type=Path,
            default=os.environ.get("CROUPIER_DATA") or None,
            help="default: CROUPIER_DATA, or else a temporary folder",
        )
        parser.add_argument(
            "--use-database-url",
            action="store_true",
            help="use DATABASE_URL and REDIS_URL, and leave play money and logins there for good",
        )

    def handle(
        self,
        *,
        host: str,
        port: int,
        rounds: int | None,
        data: Path | None,
        dialect: str,
        use_database_url: bool,
        **_: Any,
    ) -> None:
        require_free(host, port)
        console = Console(highlight=False, markup=False, soft_wrap=True)
        status = 130 if rounds else 0
        with until_signalled(), ExitStack() as cleanup:
            data = data or Path(cleanup.enter_context(TemporaryDirectory(prefix="croupier-demo-")))
            ignored = _OF_A_DEPLOYMENT + (() if use_database_url else ("DATABASE_URL", "REDIS_URL"))
            environment = {name: value for name, value in os.environ.items() if not name.startswith(ignored)}
            if os.environ.get("DATABASE_URL") and not use_database_url:
                console.print("DATABASE_URL is set, and the demo leaves that database alone.", style="yellow")
            console.print("Starting the database, the broker, and Croupier's web, worker and scheduler")
            demo = Demo(cleanup.enter_context(open_stack(data, environment)), console, dialect)
            if not use_database_url:
                demo.refuse_real_data()
            demo.start(host, port)
            comparison = asyncio.run(demo.play(rounds))
            comparison.show(console)
            is_matched = demo.reconcile()
            is_drafted = demo.show_invoice()
            status = 0 if comparison.agrees and is_matched and is_drafted else 1
        sys.exit(status)
