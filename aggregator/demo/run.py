"""The demo: the whole service, with sandbox slots and live tables, and a sandbox wallet that fails now and then."""

import asyncio
import csv
import io
import itertools
import json
import secrets
import subprocess
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from random import Random

import aiohttp
import psycopg
from django.core.management import CommandError
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress, TimeElapsedColumn

from aggregator.cli import own_command
from aggregator.demo import billing, campaign
from aggregator.demo.cases import Cases
from aggregator.demo.comparison import Account, Comparison
from aggregator.demo.live_tables import TABLES, LiveTables
from aggregator.demo.lobby import Lobby
from aggregator.demo.parties import (
    BRANDS,
    COINS,
    GAME,
    MILLIBITCOIN,
    OPERATOR,
    PROVIDER,
    PROVIDER_GAME_CODE,
    SOURCE,
    STAFF,
    DemoParties,
)
from aggregator.local import ports, servers
from aggregator.local.serving import serving
from aggregator.local.stack import Stack, answers
from aggregator.sandbox.client import Client
from aggregator.sandbox.feeder import Feeder
from aggregator.sandbox.grants import API_PATH
from aggregator.sandbox.provider import SandboxProvider, Seat
from aggregator.sandbox.set_up import player_id_in
from wallet.auth import keys

OPENING_BALANCE = Decimal(100_000)
FAULTS = {"slow": 0.03, "lose": 0.03}
PLAYERS, PLAYERS_AT_A_TABLE = 24, 6
BET_S, BRISK_BET_S = 10, 1.5
IDLE_PAUSE_S = 5
SETTLE_DEADLINE_S = 60


class Demo:
    def __init__(self, stack: Stack, console: Console, dialect: str) -> None:
        self.stack = stack
        self.console = console
        self.parties = DemoParties(dialect, stack.environment["SECRET_KEY"])
        self.first_day = datetime.now(UTC).date()
        with psycopg.connect(stack.environment["DATABASE_URL"]) as database:
            self.found_operators = {code for (code,) in database.execute("SELECT code FROM wallet_operator")}
        # Made-up rates would replace those by which another operator is billed.
        self.has_billing = self.found_operators <= {OPERATOR}

    def refuse_real_data(self) -> None:
        """CROUPIER_DATA may name the folder of an `up`, and nothing can be taken out of a ledger again."""
        if (codes := self.found_operators) and OPERATOR not in codes:
            raise CommandError(f"{self.stack.data} holds operator {min(codes)}, and no demo; give another --data")

    def start(self, host: str, port: int) -> None:
        stack, wallet_port, self.host = self.stack, ports.free_port(), host
        self.lobby_port = (port + 1) % 65_536  # The same at each start, so that an open tab finds it again.
        self.wallet_url, self.api_port = ports.url_of("127.0.0.1", wallet_port), ports.free_port()
        wallet = stack.command(
            "sandbox-wallet",
            *(f"--port={wallet_port}", *self._wallet_credentials(), f"--file={stack.data}/wallet.sqlite3"),
            *(f"--balance={OPENING_BALANCE}", f"--faults={json.dumps(FAULTS)}"),
            log=stack.data / "wallet.log",
        )
        stack.supervisor.start(wallet)
        file = self._provision(api_url="")  # Until the players are seated, or their launches might be sent there.
        if self.has_billing:
            (rates := stack.data / "made-up-rates.csv").write_text(billing.rates_csv(self.first_day))
            stack.run("import-rates", str(rates), "--accept-jumps")
        wallet.wait_until(lambda: answers(f"{self.wallet_url}/statement"))
        self.url = stack.start_croupier(host, port, log=stack.data / "croupier.log")
        self.console.print(f"Croupier        {self.url}")
        self.console.print(f"Back office     {self.url}/admin/")
        for name, (role, operator) in STAFF.items():
            self.console.print(
                f"  {name:18} password {self.parties.password(name)}  ({role}, {operator or 'platform'})"
            )
        if self.has_billing:
            draft = f"month-end/draft/?month={self.first_day:%Y-%m}&party=operator:{OPERATOR}"
            self.console.print(f"Draft invoice   {self.url}/admin/{draft}  (as demo-admin)")
        self.console.print(f"Sandbox wallet  {self.wallet_url}/statement")
        self.console.print(f"Secrets, logs   {file}, croupier.log")
        self.console.print(
            f"The wallet is too slow for {FAULTS['slow']:.0%} of calls, and loses its answer to {FAULTS['lose']:.0%}."
        )
        self.console.print(
            billing.MADE_UP if self.has_billing else "The demo adds no rates or contracts beside other operators."
        )

    async def play(self, rounds: int | None) -> Comparison:
        """Plays that many slot rounds, or slowly for ever, with the live tables beside them."""
        watch = asyncio.create_task(self._keep_running())
        async with aiohttp.ClientSession() as http, AsyncExitStack() as beside:
            if rounds is None:
                await beside.enter_async_context(self._serving_lobby())
            operator = Client(http, self.url, {"X-Operator-Id": OPERATOR}, self.parties.operator_secret)
            source = Client(http, self.url, {"X-Source-Id": SOURCE}, self.parties.source_secret)
            studio = Client(http, self.url, {"X-Provider-Id": PROVIDER}, self.parties.provider_secret)
            credential = self.parties.provider_key or self.parties.provider_secret
            dialect = self.parties.provider_dialect.sandbox(PROVIDER, credential)
            provider = SandboxProvider(studio, dialect, PROVIDER_GAME_CODE, Random())
            feeder = Feeder(source, TABLES)
            live_tables = LiveTables(operator, feeder, BRISK_BET_S if rounds else BET_S, self.console.print)
            await self._show_catalogue(operator)
            at_reels = await _seat_players(operator, GAME, PLAYERS)
            at_tables = {table: await _seat_players(operator, table, PLAYERS_AT_A_TABLE) for table in TABLES}
            cases = Cases(operator, provider, feeder, self.wallet_url)
            if rounds is None:
                await cases.seat_winners(GAME)
            if self.parties.provider_dialect.grants:
                api = provider.grants.application(self.parties.key_at_provider)
                await beside.enter_async_context(serving(api, "127.0.0.1", self.api_port))
                await asyncio.to_thread(self._provision, ports.url_of("127.0.0.1", self.api_port) + API_PATH)
                granted = await campaign.grant(operator, at_reels[::4])
                self.console.print(f"Campaign {campaign.CAMPAIGN} has given free rounds to {granted} players.")
            else:
                self.console.print(f"There is no campaign, since {self.parties.provider_dialect.name} has no grants.")
            async with asyncio.TaskGroup() as tasks:
                feeding = tasks.create_task(feeder.run())
                if rounds is None:
                    await cases.leave(FAULTS)
                    self.console.print("A dispute, a held round, a refused win and a held win are waiting for staff.")
                dealing = tasks.create_task(live_tables.run(at_tables))
                await self._play_rounds(provider, at_reels, rounds)
                live_tables.is_closing = True
                await dealing
                feeding.cancel()
            async with http.put(f"{self.wallet_url}/faults", json={}):
                seats = list(itertools.chain(at_reels, *at_tables.values()))
                comparison = await self._compare_when_settled(operator, seats, provider.books | live_tables.books)
        watch.cancel()
        return comparison

    def reconcile(self) -> bool:
        """Shows what finance would: the report, and a match against the wallet's statement. Says whether they agree."""
        days = (f"--operator={OPERATOR}", f"--from={self.first_day}", f"--to={datetime.now(UTC).date()}")
        is_reported = self._show("report", *days, "--group-by=brand")
        return self._show("reconcile", "statement.csv", *days) and is_reported

    def show_invoice(self) -> bool:
        """Shows the operator's draft for this month, if it has a contract. Returns False if that fails."""
        if not self.has_billing:
            return True
        is_drafted = self._show(
            "invoice", f"--operator={OPERATOR}", f"--month={self.first_day:%Y-%m}", "--format=table"
        )
        self.console.print(billing.MADE_UP)
        return is_drafted

    def _show(self, *arguments: str) -> bool:
        """Runs a command on the terminal, and says whether it succeeded."""
        self.console.print(f"\n$ croupier {' '.join(arguments)}", style="bold")
        argv, environment = own_command(*arguments, environment=self.stack.environment)
        return subprocess.call(argv, env=environment, cwd=self.stack.data) == 0

    def _provision(self, api_url: str) -> Path:
        contracts = f"\n{billing.CONTRACTS}" if self.has_billing else ""
        file = self.stack.data / "demo.toml"
        servers.write_private(file, self.parties.provisioning(self.wallet_url, api_url) + contracts)
        self.stack.run("provision", str(file))
        return file

    @asynccontextmanager
    async def _serving_lobby(self) -> AsyncIterator[None]:
        lobby = Lobby(self.url, OPERATOR, self.parties.operator_secret, self.parties.stream_key, OPENING_BALANCE)
        async with serving(lobby.application(), self.host, port := ports.free_port(self.lobby_port)):
            self.console.print(f"Lobby           {ports.url_of(self.host, port)}")
            yield

    async def _show_catalogue(self, operator: Client) -> None:
        for brand in BRANDS:
            games = await operator.read_all(f"/api/v1/games?brand={brand}&provider={PROVIDER}")
            self.console.print(f"Brand {brand} offers {', '.join(game['name'] for game in games)}.")
        self.console.print(f"The games count in {MILLIBITCOIN.code}, and the ledger and the wallet in BTC.")

    def _wallet_credentials(self) -> list[str]:
        """The sandbox wallet's options. The values go through the environment, since anyone can read a command line."""
        dialect = f"--dialect={self.parties.wallet_dialect.name}"
        if self.parties.croupier_key:
            self.stack.environment["DEMO_PUBLIC_KEY"] = keys.public_half(self.parties.croupier_key)
            return [dialect, "--public-key=env:DEMO_PUBLIC_KEY"]
        self.stack.environment["DEMO_OPERATOR_SECRET"] = self.parties.operator_secret
        return [dialect, "--secret=env:DEMO_OPERATOR_SECRET"]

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

    async def _compare_when_settled(
        self, operator: Client, seats: list[Seat], books: dict[Account, Decimal]
    ) -> Comparison:
        """The worker may still have a table to pay, or the rollback of a cancelled bet to see through."""
        give_up_at = time.monotonic() + SETTLE_DEADLINE_S
        with self.console.status("Waiting for the last payouts and retries"):
            while True:
                await asyncio.sleep(1)
                is_late = time.monotonic() > give_up_at
                if await operator.read_all("/api/v1/transactions?state=pending") and not is_late:
                    continue
                paths = [f"/api/v1/transactions?player={seat.player}" for seat in seats]
                ledger = [row for path in paths for row in await operator.read_all(path)]
                async with operator.http.get(f"{self.wallet_url}/statement") as response:
                    text = await response.text()
                (self.stack.data / "statement.csv").write_text(text, newline="")
                statement = list(csv.DictReader(io.StringIO(text)))
                comparison = Comparison(seats, books, ledger, statement, OPENING_BALANCE)
                if comparison.agrees or is_late:
                    return comparison

    async def _keep_running(self) -> None:
        while True:
            await asyncio.sleep(0.2)
            self.stack.supervisor.restart_the_dead()


async def _seat_players(operator: Client, game: str, count: int) -> list[Seat]:
    run = secrets.token_hex(3)  # The data folder may hold earlier runs, whose players are not in this run's books.
    seats = []
    for number, currency, brand in zip(range(count), itertools.cycle(COINS), itertools.cycle(BRANDS)):
        launch = {"game": game, "player": f"player-{run}-{number}", "currency": currency, "brand": brand}
        _, launched = await operator.call("POST", "/api/v1/sessions", launch)
        unit = MILLIBITCOIN if game == GAME and currency == MILLIBITCOIN.currency else None
        player_id = player_id_in(launched["launch_url"])
        seats.append(Seat(launched["session"], launch["player"], currency, COINS[currency], unit, player_id))
    return seats
