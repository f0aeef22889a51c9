"""The demo's live tables: a dealer for each game, and players who bet through the client API."""

import asyncio
from collections import defaultdict
from collections.abc import Callable
from decimal import Decimal
from random import Random
from uuid import uuid4

from aggregator.sandbox.client import Client
from aggregator.sandbox.dealer import Mishap, Result, SandboxDealer
from aggregator.sandbox.feeder import Feeder
from aggregator.sandbox.provider import Seat
from settlement import stakes
from settlement.games import GAMES

# Each has the same name at the studio and in Croupier.
TABLES = {f"demo-{game.replace('_', '-')}": game for game in GAMES}


def places(coin: Decimal) -> int:
    """The demo's tables round a return to the last digit of their smallest stake."""
    return -int(coin.as_tuple().exponent)


class LiveTables:
    """It keeps books of its own, from what the dealers really dealt and the bets that were confirmed."""

    def __init__(self, operator: Client, feeder: Feeder, bet_seconds: float, tell: Callable[[str], None]) -> None:
        self.books: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
        self.is_closing = False
        self._operator, self._bet_seconds, self._tell = operator, bet_seconds, tell
        self._feeder, self._random = feeder, Random()
        self._to_show: list[Mishap | None] = [*Mishap, None]  # The first rounds show each once.

    async def run(self, seats: dict[str, list[Seat]]) -> None:
        """Until `is_closing`, and then to the end of each table's round."""
        await asyncio.gather(*(self._run_table(table, seats[table]) for table in TABLES))
        await self._feeder.flush()

    async def _run_table(self, table: str, seats: list[Seat]) -> None:
        dealer = SandboxDealer(self._feeder, table, self._random, self._bet_seconds)
        while self._to_show or not self.is_closing:
            mishap = self._to_show.pop() if self._to_show else dealer.now_and_then()
            await self._feeder.is_connected.wait()
            dealer.open()
            betting = asyncio.gather(*(self.bet(dealer, seat) for seat in seats))
            result, bets = await asyncio.gather(dealer.finish(mishap), betting)
            if mishap:
                self._tell(f"{table}, round {dealer.round_key}: {mishap}")
            if result is None:
                continue
            for seat, wagers in zip(seats, bets, strict=True):
                self.book(dealer, result, seat, wagers)

    def book(self, dealer: SandboxDealer, result: Result, seat: Seat, wagers: dict[str, Decimal]) -> None:
        game = dealer.game
        factors = game.returns(game.read(result, complete=True), True, game.pays)
        for zone, stake in wagers.items():
            returned = stakes.times(stake, factors[zone], places(seat.coin))
            self.books[seat.player, seat.currency] += returned - stake * game.debit(zone, game.pays)

    async def bet(self, dealer: SandboxDealer, seat: Seat) -> dict[str, Decimal]:
        """The wagers, if the bet was confirmed."""
        random, round_key = self._random, dealer.round_key
        await asyncio.sleep(self._bet_seconds * random.uniform(0.2, 0.8))
        zones = random.sample(dealer.game.zones, random.randint(1, 3))
        wagers = {zone: seat.coin * random.randint(1, 100) for zone in zones}
        bet = {"session": seat.session, "transaction_id": str(uuid4()), "round_key": round_key}
        listed = [{"zone": zone, "amount": f"{stake:f}"} for zone, stake in wagers.items()]
        status, _ = await self._operator.call("POST", "/api/v1/live/bets", bet | {"wagers": listed})
        return wagers if status == 200 else {}
