"""The providers, the dealers and the players. They keep their own books, from what they are told and what they deal."""

import asyncio
from collections import Counter
from decimal import Decimal
from random import Random

from aggregator.demo.live_tables import TABLES, Pit
from aggregator.sandbox import feeder
from aggregator.sandbox.client import Client
from aggregator.sandbox.dealer import SandboxDealer
from aggregator.sandbox.provider import Hub88Provider, SandboxProvider, Seat
from tests.chaos.storm.deployment import ABANDONED_TABLE, SOURCE

# By the provider's dialect and the wallet's. RSA is slow, and there are few cores.
SLOT_PLAYERS = {("native", "native"): 130, ("native", "hub88"): 20, ("hub88", "native"): 20, ("hub88", "hub88"): 10}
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


class Counting:
    confirmed = 0

    async def _send(self, operation, *arguments, **fields):
        is_confirmed = await super()._send(operation, *arguments, **fields)
        self.confirmed += is_confirmed and operation != "rollback"
        if not is_confirmed:
            await asyncio.sleep(PAUSE_AFTER_REFUSAL_S)
        return is_confirmed


class Native(Counting, SandboxProvider):
    pass


class Hub88(Counting, Hub88Provider):
    pass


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
        self._providers = {
            "native": Native(client("X-Provider-Id", "native"), random),
            "hub88": Hub88(client("X-Provider-Id", "hub88"), random, deployment.key, "hub88-reels"),
        }
        self.feeder = Feeder(client("X-Source-Id", SOURCE), TABLES | {ABANDONED_TABLE: "baccarat"})
        self._pit = Pit(self.operators["native"], self.feeder, BET_S, lambda _: None)
        self.seats = []

    @property
    def confirmed(self):
        """Bets and wins at the slots."""
        return sum(provider.confirmed for provider in self._providers.values())

    @property
    def books(self):
        return self._providers["native"].books | self._providers["hub88"].books | self._pit.books

    async def sit_down(self):
        self._at_slots = [
            (self._providers[provider], seat)
            for (provider, operator), count in SLOT_PLAYERS.items()
            for seat in await self._seat(operator, f"{provider}-reels", count)
        ]
        self._at_tables = {
            table: await self._seat("native", table, PLAYERS_AT_A_TABLE) for table in self.feeder.outboxes
        }

    async def play(self):
        """Until `close`, and then to the end of each round."""
        feeding = asyncio.create_task(self.feeder.run())
        rounds = [self._spin(*player) for player in self._at_slots]
        playing = asyncio.gather(*rounds, self._abandon_rounds(), self._pit.run(self._at_tables))
        try:
            for done in (await asyncio.wait([feeding, playing], return_when=asyncio.FIRST_COMPLETED))[0]:
                done.result()
        finally:
            feeding.cancel()
            playing.cancel()

    def close(self):
        self._pit.is_closing = True

    async def _spin(self, provider, seat):
        while not self._pit.is_closing:
            await provider.play_round(seat)

    async def _abandon_rounds(self):
        """Each must time out, and cost its players nothing."""
        dealer = SandboxDealer(self.feeder, ABANDONED_TABLE, self._random, BET_S)
        while not self._pit.is_closing:
            dealer.open()
            await asyncio.gather(*(self._pit.bet(dealer, seat) for seat in self._at_tables[ABANDONED_TABLE]))
            await asyncio.sleep(2 * BET_S)

    async def _seat(self, operator, game, count):
        seats = []
        for player in (f"player-{len(self.seats) + number}" for number in range(count)):
            launch = {"game": game, "player": player, "currency": "EUR"}
            _, launched = await self.operators[operator].call("POST", "/api/v1/sessions", launch)
            seats.append(Seat(launched["session"], player, "EUR", Decimal("0.05")))
        self.seats += seats
        return seats
