"""The sandbox provider: a slot machine that keeps its own books, from nothing but Croupier's answers."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from uuid import uuid4

import aiohttp
from msgspec.structs import replace

from aggregator.providers.interface import Callback, NextStep, SandboxFormat
from aggregator.sandbox.client import Client
from wallet.rules.records import Operation
from wallet.rules.units import Unit

MULTIPLIERS = (0, 0, 0, 0, 0, 1, 1, 2, 2, 3)
RETRY_PAUSE_S = 1.0


@dataclass(frozen=True)
class Seat:
    """A player in a launched game."""

    session: str
    player: str
    currency: str
    coin: Decimal  # in the currency, as the books are
    unit: Unit | None = None  # in which the game counts


class SandboxProvider:
    def __init__(self, client: Client, dialect: SandboxFormat, game: str, random: Random) -> None:
        self.client, self.dialect, self.game, self.random = client, dialect, game, random
        # What each player has won, less what they have staked.
        self.books: dict[tuple[str, str], Decimal] = defaultdict(Decimal)

    async def play_round(self, seat: Seat) -> None:
        account, stake = (seat.player, seat.currency), seat.coin * self.random.randint(1, 100)
        bet = Callback(
            operation=Operation.BET,
            session=seat.session,
            transaction_id=str(uuid4()),
            round_id=str(uuid4()),
            amount=seat.unit.from_currency(stake) if seat.unit else stake,
            currency=seat.unit.code if seat.unit else seat.currency,
            game=self.game,
        )
        last = replace(bet, transaction_id=str(uuid4()), refers_to_transaction_id=bet.transaction_id, round_closed=True)
        rollback = replace(last, operation=Operation.ROLLBACK)
        if (step := await self.send(bet)) is not NextStep.GO_ON:
            if step is NextStep.ROLL_BACK:
                await self.send(rollback)
            return
        self.books[account] -= stake
        if self.random.random() < 0.05:  # The game broke down, so the stake goes back.
            ending, multiplier = rollback, 1
        else:
            multiplier = self.random.choice(MULTIPLIERS)
            ending = replace(last, operation=Operation.WIN, amount=bet.amount * multiplier)
        if await self.send(ending) is NextStep.GO_ON:
            self.books[account] += stake * multiplier

    async def send(self, callback: Callback) -> NextStep:
        """Sends the same call until the answer is final."""
        while True:
            request = self.dialect.request(self.client.base_url, callback)
            status, answer, pause_s = None, b"", RETRY_PAUSE_S
            with suppress(aiohttp.ClientError, TimeoutError):
                post = self.client.http.post(request.url, data=request.body, headers=request.headers)
                async with asyncio.timeout(10), post as response:
                    answer, status = await response.read(), response.status
                    pause_s = float(response.headers.get("Retry-After", pause_s))
            if (step := self.dialect.next_step(callback, status, answer)) is not NextStep.SEND_AGAIN:
                return step
            await asyncio.sleep(pause_s)
