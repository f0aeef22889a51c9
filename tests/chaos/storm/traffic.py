"""The providers, the dealers and the players. They keep their own books, from what they are told and what they deal."""

import asyncio
from collections import Counter
from decimal import Decimal
from itertools import count as numbers
from random import Random

from aggregator.demo.live_tables import LiveTables
from aggregator.providers.interface import NextStep, Several
from aggregator.providers.registry import DIALECTS
from aggregator.sandbox import feeder
from aggregator.sandbox.client import Client
from aggregator.sandbox.dealer import SandboxDealer
from aggregator.sandbox.provider import SandboxProvider, Seat
from aggregator.sandbox.set_up import player_id_in
from tests.chaos.storm.deployment import ABANDONED_TABLE, ALL_TABLES, LATE_TABLE, SOURCE
from tests.chaos.storm.late_calls import LateCalls
from tests.chaos.storm.promotions import Promotions
from tests.support.dialects import has_key_pair

# Each other dialect meets the native one on its far side. Those that have both sides meet themselves too.
NATIVE_PLAYERS, PLAYERS_OF_OTHER_PAIRS = 100, 80  # The latter are shared out, so the load stays as dialects are added.
PLAYERS_AT_A_TABLE = 15
BET_S = 2
PAUSE_AFTER_REFUSAL_S = 0.5


class Balanced(Client):
    """Each attempt goes to either web process, as through a load balancer that has not noticed anything."""

    def __init__(self, http, deployment, header, code, random):
        self.http, self.party, self.secret = http, {header: code}, deployment.secret
        self._urls, self._random = deployment.web_urls, random

    @property
    def base_url(self):
        return self._random.choice(self._urls)


class CountingProvider(SandboxProvider):
    most_bets_in_a_play = 3
    confirmed = plays = 0

    async def send(self, callback):
        step = await super().send(callback)
        if step is NextStep.GO_ON:
            self.plays += isinstance(callback, Several)
            self.confirmed += (
                len(callback.callbacks) if isinstance(callback, Several) else callback.operation != "rollback"
            )
        else:
            await asyncio.sleep(PAUSE_AFTER_REFUSAL_S)
        return step


class Feeder(feeder.Feeder):
    """It can be hung, and it notices if Croupier forgets an event that it had acked."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.is_flowing, self.forgotten, self._acked = asyncio.Event(), [], Counter()
        self.is_flowing.set()

    async def _greet(self, socket, welcome):
        send = socket.send_json

        async def send_when_flowing(message):
            await self.is_flowing.wait()
            await send(message)

        await super()._greet(socket, welcome)
        socket.send_json = send_when_flowing

    def _rewind(self, table, seq):
        self._acked[table] = max(self._acked[table], self.outboxes[table].acked_seq)
        if seq < self._acked[table]:
            self.forgotten.append(f"{table} was acked to seq {self._acked[table]}, and then resumed from {seq}")
        super()._rewind(table, seq)


class Traffic:
    def __init__(self, http, deployment, seed):
        feeder.LONGEST_PAUSE_S = 2  # or the tables would be idle for most of the storm
        self._random = random = Random(seed)

        def client(header, code):
            return Balanced(http, deployment, header, code, random)

        self.operators = {code: client("X-Operator-Id", code) for code in deployment.wallet_urls}
        self._providers = {}
        for name, dialect in DIALECTS.items():
            spoken = dialect.sandbox(name, deployment.key if has_key_pair(dialect) else deployment.secret)
            self._providers[name] = CountingProvider(client("X-Provider-Id", name), spoken, f"{name}-reels", random)
        self.feeder = Feeder(client("X-Source-Id", SOURCE), ALL_TABLES)
        self._live_tables = LiveTables(self.operators["native"], self.feeder, BET_S, lambda _: None)
        self.promotions = Promotions(self.operators["native"], self._providers, random)
        self.late_calls = LateCalls(deployment.stack.environment["DATABASE_URL"])
        self.seats, self._numbers = [], numbers()

    @property
    def confirmed(self):
        """Bets and wins at the slots."""
        return sum(provider.confirmed for provider in self._providers.values())

    @property
    def plays(self):
        """Calls that had both bets and a win, and succeeded."""
        return sum(provider.plays for provider in self._providers.values())

    @property
    def books(self):
        keepers = (self._live_tables, *self._providers.values())
        return {account: net for keeper in keepers for account, net in keeper.books.items()}

    async def sit_down(self):
        pairs = [(provider, "native") for provider in self._providers]
        pairs += [(provider, name) for name in self.operators for provider in ("native", name) if provider in DIALECTS]
        others = [pair for pair in dict.fromkeys(pairs) if pair != ("native", "native")]
        counts = {("native", "native"): NATIVE_PLAYERS} | dict.fromkeys(others, PLAYERS_OF_OTHER_PAIRS // len(others))
        self._at_slots = [
            (operator, self._providers[provider], seat)
            for (provider, operator), count in counts.items()
            for seat in await self._seat(operator, f"{provider}-reels", count)
        ]
        self._late_seats = {name: await self._seat("native", f"{name}-reels", 1) for name in self._providers}
        self._at_tables = {
            table: await self._seat("native", table, 1 if table == LATE_TABLE else PLAYERS_AT_A_TABLE)
            for table in ALL_TABLES
        }

    async def play(self):
        """Until `close`, and then to the end of each round."""
        feeding = asyncio.create_task(self.feeder.run())
        rounds = [self._spin(provider, seat) for _, provider, seat in self._at_slots]
        granting = [provider for name, provider in self._providers.items() if DIALECTS[name].grants]
        own_players = [
            (one, seat) for operator, one, seat in self._at_slots if operator == "native" and one in granting
        ]
        rounds.append(self.promotions.run(own_players, self._seat_one, lambda: self._live_tables.is_closing))
        for name, [seat] in self._late_seats.items():
            rounds.append(self.late_calls.run(name, self._providers[name], seat, lambda: self._live_tables.is_closing))
        dealer = SandboxDealer(self.feeder, LATE_TABLE, self._random, BET_S)
        rounds.append(self.late_calls.deal(self._live_tables, dealer, *self._at_tables[LATE_TABLE]))
        playing = asyncio.gather(*rounds, self._abandon_rounds(), self._live_tables.run(self._at_tables))
        try:
            for done in (await asyncio.wait([feeding, playing], return_when=asyncio.FIRST_COMPLETED))[0]:
                done.result()
        finally:
            feeding.cancel()
            playing.cancel()

    def close(self):
        self._live_tables.is_closing = True

    async def _spin(self, provider, seat):
        while not self._live_tables.is_closing:
            await provider.play_round(seat)

    async def _abandon_rounds(self):
        """Each must time out, and cost its players nothing."""
        dealer = SandboxDealer(self.feeder, ABANDONED_TABLE, self._random, BET_S)
        while not self._live_tables.is_closing:
            dealer.open()
            await asyncio.gather(*(self._live_tables.bet(dealer, seat) for seat in self._at_tables[ABANDONED_TABLE]))
            await asyncio.sleep(2 * BET_S)

    async def _seat_one(self):
        [seat] = await self._seat("native", "native-reels", 1)
        return seat

    async def _seat(self, operator, game, count):
        seats = []
        for player in (f"player-{next(self._numbers)}" for _ in range(count)):
            launch = {"game": game, "player": player, "currency": "EUR"}
            _, launched = await self.operators[operator].call("POST", "/api/v1/sessions", launch)
            seats.append(
                Seat(launched["session"], player, "EUR", Decimal("0.05"), None, player_id_in(launched["launch_url"]))
            )
        self.seats += seats
        return seats
