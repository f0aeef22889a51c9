"""The sandbox provider: a slot machine that keeps its own books, from nothing but Croupier's answers."""

import asyncio
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from uuid import uuid4

import aiohttp
from aiohttp import web
from msgspec.structs import replace

from aggregator.providers.interface import BalanceRequest, Callback, HeardGrant, NextStep, SandboxFormat
from aggregator.sandbox.client import Client
from aggregator.sandbox.grants import Grants
from settlement import stakes
from wallet.errors import Refusal
from wallet.protocol.requests import Outgoing
from wallet.rules.records import Kind, Operation
from wallet.rules.units import Unit

MULTIPLIERS = (0, 0, 0, 0, 0, 1, 1, 2, 2, 3)
BREAKDOWNS = 0.05  # the share of rounds in which the game fails, and rolls the bet back
FINEST_COIN_PLACES = 5  # which every dialect can carry
RETRY_PAUSE_S = 1.0


@dataclass(frozen=True)
class Seat:
    """A player in a launched game."""

    session: str
    player: str
    currency: str
    coin: Decimal  # in the currency, as the books are
    unit: Unit | None = None  # in which the game counts
    player_id: str | None = None  # from the launch, for a dialect whose calls name the player

    @property
    def games_currency(self) -> str:
        return self.unit.code if self.unit else self.currency


class SandboxProvider:
    def __init__(self, client: Client, dialect: SandboxFormat, game: str, random: Random) -> None:
        self.client, self.dialect, self.game, self.random = client, dialect, game, random
        # What each player has won, less what they have staked.
        self.books: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
        self.grants = Grants(dialect)
        self._players: dict[str, str] = {}  # by session

    async def play_round(self, seat: Seat, breakdowns: float = BREAKDOWNS) -> None:
        """It is a free round if the player has one."""
        account, grant = (seat.player, seat.currency), await self._use_free_round(seat)
        if grant:
            stake = seat.unit.to_currency(grant.stake) if seat.unit else grant.stake
        else:
            stake = seat.coin * self.random.randint(1, 100)
        bet = Callback(
            operation=Operation.BET,
            session=seat.session,
            player_id=seat.player_id,
            transaction_id=str(uuid4()),
            round_id=str(uuid4()),
            amount=seat.unit.from_currency(stake) if seat.unit else stake,
            currency=seat.games_currency,
            game=self.game,
            kind=Kind.FREE_ROUND if grant else Kind.NORMAL,
            grant=grant.id if grant else None,
        )
        last = replace(bet, transaction_id=str(uuid4()), refers_to_transaction_id=bet.transaction_id, round_closed=True)
        rollback, cost = replace(last, operation=Operation.ROLLBACK), Decimal(0) if grant else stake
        if (step := await self.send(bet)) is NextStep.GO_ON:
            self.books[account] -= cost
            if self.random.random() >= breakdowns:
                multiplier = self.random.choice(MULTIPLIERS)
                win = replace(last, operation=Operation.WIN, amount=bet.amount * multiplier)
                if await self.send(win) is NextStep.GO_ON:
                    self.books[account] += stake * multiplier
                return
            if await self.send(rollback) is not NextStep.GO_ON:
                return
            self.books[account] += cost
        elif step is NextStep.ROLL_BACK:
            await self.send(rollback)
        if grant:
            self.grants.give_back(grant)

    async def play_on_request(self, request: web.Request) -> web.Response:
        """Plays one round of the query's `session` and `currency`. Its `ending` may be `win` or `rollback`."""
        session, currency = request.query.get("session"), request.query.get("currency")
        breakdowns = {None: BREAKDOWNS, "win": 0, "rollback": 1}.get(request.query.get("ending"))
        if not (session and currency) or breakdowns is None:
            return web.Response(status=400, text="Give session and currency. ending may be win or rollback.\n")
        coin = Decimal(1).scaleb(-min(stakes.usual_places(currency), FINEST_COIN_PLACES))
        await self.play_round(Seat(session, session, currency, coin), breakdowns)
        return web.Response(text=f"The session's net is {self.books[session, currency]:f} {currency}.\n")

    async def send(self, callback: Callback) -> NextStep:
        """Sends the same call until the answer is final."""
        while True:
            status, answer, pause_s = await self._post(self.dialect.request(self.client.base_url, callback))
            if (step := self.dialect.next_step(callback, status, answer)) is not NextStep.SEND_AGAIN:
                return step
            await asyncio.sleep(pause_s)

    async def _use_free_round(self, seat: Seat) -> HeardGrant | None:
        """A grant names a player and no session, so the game asks whose session it is."""
        if self.grants.by_player and seat.session not in self._players:
            asked = BalanceRequest(seat.session, seat.player_id, seat.games_currency)
            _, answer, _ = await self._post(self.dialect.balance_request(self.client.base_url, asked, self.game))
            with suppress(Refusal):  # It asks again before the next round.
                if player := self.dialect.player_in(answer):
                    self._players[seat.session] = player
        return self.grants.use(self._players.get(seat.session, ""), seat.games_currency, self.game)

    async def _post(self, request: Outgoing) -> tuple[int | None, bytes, float]:
        """The status, which is None if no answer came, the body, and the seconds to wait before a repeat."""
        with suppress(aiohttp.ClientError, TimeoutError):
            post = self.client.http.post(request.url, data=request.body, headers=request.headers)
            async with asyncio.timeout(10), post as response:
                return response.status, await response.read(), float(response.headers.get("Retry-After", RETRY_PAUSE_S))
        return None, b"", RETRY_PAUSE_S
