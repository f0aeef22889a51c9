import asyncio
from argparse import ArgumentParser, ArgumentTypeError
from random import Random
from typing import Any

import aiohttp
from django.core.management import CommandError

from aggregator.management.base import PlainCommand, add_secret, positive
from aggregator.sandbox.client import Client
from aggregator.sandbox.dealer import SandboxDealer
from aggregator.sandbox.feeder import Feeder, Rejected
from settlement.games import GAMES


def _table(text: str) -> tuple[str, str]:
    table, _, game = text.rpartition("=")
    if not table or game not in GAMES:
        raise ArgumentTypeError(f"{text!r} is not NAME=GAME, with a game from {', '.join(GAMES)}")
    return table, game


class Command(PlainCommand):
    help = "Runs a stand-in for a studio: it deals real shoes, and feeds them to Croupier over a WebSocket."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "tables",
            type=_table,
            nargs="+",
            metavar="NAME=GAME",
            help="the source's name for a table, and its game: B001=baccarat",
        )
        parser.add_argument("--url", default="http://127.0.0.1:8000", help="Croupier's (default: %(default)s)")
        parser.add_argument("--source", required=True, help="the source's code")
        add_secret(parser, "the source's")
        parser.add_argument("--bet-seconds", type=positive, default=10, help="default: %(default)s")
        parser.add_argument("--mishaps", action="store_true", help="now and then a correction, a dispute and the like")
        parser.add_argument("--rehearse", action="store_true", help="do all that certify-source asks, over and over")

    def handle(self, **options: Any) -> None:
        if not options["url"].startswith(("http://", "https://")):
            raise CommandError("--url: must begin with http:// or https://, and have no path")
        try:
            asyncio.run(self._deal(**options))
        except Rejected as error:
            raise CommandError(str(error)) from None

    async def _deal(
        self,
        secret: str,
        url: str,
        source: str,
        tables: list[tuple[str, str]],
        bet_seconds: int,
        mishaps: bool,
        rehearse: bool,
        **_: Any,
    ) -> None:
        async def keep_dealing(dealer: SandboxDealer) -> None:
            while True:
                await dealer.feeder.is_connected.wait()
                if rehearse:
                    await dealer.rehearse()
                dealer.open()
                print(f"{dealer.table}: round {dealer.round_key} is open", flush=True)
                await dealer.finish(mishap := dealer.now_and_then() if mishaps else None)
                if mishap:
                    print(f"{dealer.table}: {mishap}", flush=True)

        async with aiohttp.ClientSession() as http:
            feeder = Feeder(Client(http, url.rstrip("/"), {"X-Source-Id": source}, secret), dict(tables))
            dealers = [SandboxDealer(feeder, table, Random(), bet_seconds) for table in feeder.outboxes]
            await asyncio.gather(feeder.run(), *map(keep_dealing, dealers))
