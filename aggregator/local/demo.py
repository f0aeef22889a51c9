"""The demo: the whole service, with a sandbox provider playing against a sandbox wallet that fails now and then."""

import asyncio
import csv
import io
import itertools
import json
import secrets
from decimal import Decimal
from random import Random
from typing import Any

import aiohttp
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from aggregator.local import ports, servers
from aggregator.local.comparison import Comparison
from aggregator.local.stack import Stack, answers
from aggregator.sandbox.client import Client
from aggregator.sandbox.provider import SandboxProvider, Seat

OPERATOR, PROVIDER, GAME = "demo-casino", "demo-studio", "demo-reels"
COINS = {"EUR": Decimal("0.05"), "JPY": Decimal(1), "BTC": Decimal("0.00000001")}
OPENING_BALANCE = Decimal(100_000)
FAULTS = {"slow": 0.03, "lose": 0.03}
PLAYERS = 24
IDLE_PAUSE_S = 5
SETTLE_DEADLINE_S = 60

_PROVISIONING = """\
[[operators]]
code = "{operator}"
secrets = ["{operator_secret}"]
wallet_url = "{wallet_url}/wallet"
currencies = {currencies}
providers = ["{provider}"]

[[providers]]
code = "{provider}"
secrets = ["{provider_secret}"]
launch_url = "https://games.example/{{game}}?session={{session}}"
games = [{{ code = "{game}", name = "Demo Reels" }}]
"""


class Demo:
    def __init__(self, stack: Stack, console: Console) -> None:
        self.stack = stack
        self.console = console
        self.operator_secret, self.provider_secret = secrets.token_hex(16), secrets.token_hex(16)

    def start(self, host: str, port: int) -> None:
        stack, wallet_port = self.stack, ports.free_port()
        self.wallet_url = ports.url_of("127.0.0.1", wallet_port)
        stack.environment["DEMO_OPERATOR_SECRET"] = self.operator_secret
        wallet = stack.command(
            "sandbox-wallet",
            *(f"--port={wallet_port}", "--secret=env:DEMO_OPERATOR_SECRET", f"--file={stack.data}/wallet.sqlite3"),
            *(f"--balance={OPENING_BALANCE}", f"--faults={json.dumps(FAULTS)}"),
            log=stack.data / "wallet.log",
        )
        stack.supervisor.start(wallet)
        file = stack.data / "demo.toml"
        names = {"operator": OPERATOR, "provider": PROVIDER, "game": GAME, "currencies": json.dumps(list(COINS))}
        servers.write_private(file, _PROVISIONING.format(**names, **vars(self)))
        stack.run("provision", str(file))
        wallet.wait_until(lambda: answers(f"{self.wallet_url}/statement"))
        self.url = stack.start_croupier(host, port, log=stack.data / "croupier.log")
        self.console.print(f"Croupier        {self.url}")
        self.console.print(f"Sandbox wallet  {self.wallet_url}/statement")
        self.console.print(f"Secrets, logs   {file}, croupier.log")
        self.console.print(
            f"The wallet is too slow for {FAULTS['slow']:.0%} of calls, and loses its answer to {FAULTS['lose']:.0%}."
        )

    async def play(self, rounds: int | None) -> Comparison:
        """Plays that many rounds, or slowly for ever, and then reads all three sets of books."""
        watch = asyncio.create_task(self._keep_running())
        async with aiohttp.ClientSession() as http:
            operator = Client(http, self.url, {"X-Operator-Id": OPERATOR}, self.operator_secret)
            provider = SandboxProvider(
                Client(http, self.url, {"X-Provider-Id": PROVIDER}, self.provider_secret), Random()
            )
            seats = await self._seat_players(operator)
            await self._play_rounds(provider, seats, rounds)
            async with http.put(f"{self.wallet_url}/faults", json={}):
                await self._wait_for_owed_money(operator)
            ledger = [row for seat in seats for row in await _read_all(operator, f"player={seat.player}")]
            async with http.get(f"{self.wallet_url}/statement") as response:
                statement = list(csv.DictReader(io.StringIO(await response.text())))
        watch.cancel()
        return Comparison(seats, provider.books, ledger, statement, OPENING_BALANCE)

    async def _seat_players(self, operator: Client) -> list[Seat]:
        run = secrets.token_hex(3)  # The data folder may hold earlier runs, whose players are not in this run's books.
        seats = []
        for number, currency in zip(range(PLAYERS), itertools.cycle(COINS)):
            player = f"player-{run}-{number}"
            launch = {"game": GAME, "player": player, "currency": currency}
            _, launched = await operator.call("POST", "/api/v1/sessions", launch)
            seats.append(Seat(launched["session"], player, currency, COINS[currency]))
        return seats

    async def _play_rounds(self, provider: SandboxProvider, seats: list[Seat], rounds: int | None) -> None:
        if rounds is None:
            self.console.print("Playing until Ctrl-C.")
        turns = itertools.count() if rounds is None else iter(range(rounds))
        columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn(), TimeElapsedColumn())
        with Progress(*columns, console=self.console) as progress:
            bar = progress.add_task("Rounds", total=rounds)

            async def keep_playing(seat: Seat) -> None:
                for _ in turns:
                    await provider.play_round(seat)
                    progress.advance(bar)
                    if rounds is None:
                        await asyncio.sleep(provider.random.uniform(0, 2 * IDLE_PAUSE_S))

            await asyncio.gather(*map(keep_playing, seats))

    async def _wait_for_owed_money(self, operator: Client) -> None:
        """Nobody repeats the rollback of a cancelled bet. It is the worker that sees it through."""
        with self.console.status("Waiting for the last retries"):
            for _ in range(2 * SETTLE_DEADLINE_S):
                if not await _read_all(operator, "state=pending"):
                    return
                await asyncio.sleep(0.5)

    async def _keep_running(self) -> None:
        while True:
            await asyncio.sleep(0.2)
            self.stack.supervisor.restart_the_dead()


async def _read_all(operator: Client, query: str) -> list[dict[str, Any]]:
    rows, path = [], f"/api/v1/transactions?{query}&limit=1000"
    while path:
        _, page = await operator.call("GET", path)
        rows += page["results"]
        path = page["next"]
    return rows
