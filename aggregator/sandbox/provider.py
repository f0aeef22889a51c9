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

from aggregator.providers.interface import BalanceRequest, Callback, HeardGrant, NextStep, SandboxFormat, Several
from aggregator.sandbox.client import Client
from aggregator.sandbox.grants import Grants
from settlement import stakes
from wallet.errors import Refusal
from wallet.protocol.requests import Outgoing
from wallet.rules.records import Kind, Operation
from wallet.rules.units import Unit

MULTIPLIERS = (0, 0, 0, 0, 0, 1, 1, 2, 2, 3)
BREAKDOWNS = 0.05  # the share of rounds in which the game fails, and rolls the bet back
PLAYS = 0.3  # the share of paid spins that go as one call, in a dialect that has such calls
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

    @property
    def account(self) -> tuple[str, str]:
        return self.player, self.currency

    def in_currency(self, amount: Decimal) -> Decimal:
        """Of an amount as the game counts it."""
        return self.unit.to_currency(amount) if self.unit else amount


class SandboxProvider:
    share_of_plays, most_bets_in_a_play = PLAYS, 1

    def __init__(self, client: Client, dialect: SandboxFormat, game: str, random: Random) -> None:
        self.client, self.dialect, self.game, self.random = client, dialect, game, random
        # What each player has won, less what they have staked.
        self.books: dict[tuple[str, str], Decimal] = defaultdict(Decimal)
        self.grants = Grants(dialect)
        self._players: dict[str, str] = {}  # by session

    async def play_round(self, seat: Seat, breakdowns: float = BREAKDOWNS) -> None:
        """It is a free round if the player has one."""
        grant = await self._use_free_round(seat)
        if grant and self.dialect.sends_grant_total:
            await self._play_whole_grant(seat, grant)
        elif grant:
            bet = replace(self.new_bet(seat), amount=grant.stake, kind=Kind.FREE_ROUND, grant=grant.id)
            if not await self._bet_and_then_win(seat, bet, breaks_down=self.random.random() < breakdowns):
                self.grants.give_back(grant)
        else:
            breaks_down = self.random.random() < breakdowns
            if self.dialect.sends_plays and not breaks_down and self.random.random() < self.share_of_plays:
                await self._bet_and_win_at_once(seat)
            else:
                await self._bet_and_then_win(seat, self.new_bet(seat), breaks_down=breaks_down)

    def new_bet(self, seat: Seat) -> Callback:
        """In a round of its own, and with all that any dialect may need."""
        stake = seat.coin * self.random.randint(1, 100)
        return Callback(
            operation=Operation.BET,
            session=seat.session,
            player_id=seat.player_id,
            transaction_id=str(uuid4()),
            round_id=str(uuid4()),
            amount=seat.unit.from_currency(stake) if seat.unit else stake,
            currency=seat.games_currency,
            game=self.game,
        )

    async def play_on_request(self, request: web.Request) -> web.Response:
        """Plays a round of the query's `session`, `currency` and `player_id`. `ending` may be `win` or `rollback`."""
        session, currency = request.query.get("session"), request.query.get("currency")
        breakdowns = {None: BREAKDOWNS, "win": 0, "rollback": 1}.get(request.query.get("ending"))
        if not (session and currency) or breakdowns is None:
            return web.Response(status=400, text="Give session and currency. ending may be win or rollback.\n")
        coin = Decimal(1).scaleb(-min(stakes.usual_places(currency), FINEST_COIN_PLACES))
        await self.play_round(
            Seat(session, session, currency, coin, player_id=request.query.get("player_id")), breakdowns
        )
        return web.Response(text=f"The session's net is {self.books[session, currency]:f} {currency}.\n")

    async def send(self, callback: Callback | Several) -> NextStep:
        """Sends the same call until the answer is final."""
        while True:
            status, answer, pause_s = await self._post(self.dialect.request(self.client.base_url, callback))
            if (step := self.dialect.next_step(callback, status, answer)) is not NextStep.SEND_AGAIN:
                return step
            await asyncio.sleep(pause_s)

    async def _bet_and_then_win(self, seat: Seat, bet: Callback, *, breaks_down: bool) -> bool:
        """Says whether the bet stands."""
        cost = Decimal(0) if bet.grant else seat.in_currency(bet.amount)
        rollback = replace(following(bet, Operation.ROLLBACK), round_closed=True)
        if (step := await self.send(bet)) is not NextStep.GO_ON:
            if step is NextStep.ROLL_BACK:
                await self.send(rollback)
            return False
        self.books[seat.account] -= cost
        if breaks_down:
            if is_undone := await self.send(rollback) is NextStep.GO_ON:
                self.books[seat.account] += cost
            return not is_undone
        win = replace(following(bet, Operation.WIN), amount=self._winnings(bet.amount), round_closed=True)
        if await self.send(win) is NextStep.GO_ON:
            self.books[seat.account] += seat.in_currency(win.amount)
        return True

    async def _bet_and_win_at_once(self, seat: Seat) -> None:
        first, count = self.new_bet(seat), self.random.randint(1, self.most_bets_in_a_play)
        bets = [first, *(replace(self.new_bet(seat), round_id=first.round_id) for _ in range(count - 1))]
        staked = sum((bet.amount for bet in bets), Decimal(0))
        win = replace(first, operation=Operation.WIN, transaction_id=str(uuid4()), amount=self._winnings(staked))
        step = await self.send(Several([*bets, win], round_closed=True))
        if step is NextStep.GO_ON:
            self.books[seat.account] += seat.in_currency(win.amount - staked)
        elif step is NextStep.ROLL_BACK:
            for callback in (win, *bets):  # Any of them may have been applied.
                await self.send(following(callback, Operation.ROLLBACK))

    async def _play_whole_grant(self, seat: Seat, grant: HeardGrant) -> None:
        """Its rounds make no calls. One of them has been taken already."""
        total = sum((self._winnings(grant.stake) for _ in range(1 + self.grants.use_up(grant))), Decimal(0))
        of_grant = replace(self.new_bet(seat), kind=Kind.FREE_ROUND, grant=grant.id, is_grant_total=True)
        if (
            await self.send(replace(of_grant, operation=Operation.WIN, amount=total, round_closed=True))
            is NextStep.GO_ON
        ):
            self.books[seat.account] += seat.in_currency(total)

    def _winnings(self, stake: Decimal) -> Decimal:
        return stake * self.random.choice(MULTIPLIERS)

    async def _use_free_round(self, seat: Seat) -> HeardGrant | None:
        """A grant names a player and no session, so the game asks whose session it is."""
        if self.grants.by_player and seat.session not in self._players:
            asked = BalanceRequest(seat.session, seat.player_id, seat.games_currency)
            _, answer, _ = await self._post(self.dialect.balance_request(self.client.base_url, asked, self.game))
            with suppress(Refusal):  # It asks again before the next round.
                if player := self.dialect.player_in(answer):
                    self._players[seat.session] = player
        player = self._players.get(seat.session, seat.player_id or "")  # Some dialects' balances name nobody.
        return self.grants.use(player, seat.games_currency, self.game)

    async def _post(self, request: Outgoing) -> tuple[int | None, bytes, float]:
        """The status, which is None if no answer came, the body, and the seconds to wait before a repeat."""
        with suppress(aiohttp.ClientError, TimeoutError):
            post = self.client.http.post(request.url, data=request.body, headers=request.headers)
            async with asyncio.timeout(10), post as response:
                return response.status, await response.read(), float(response.headers.get("Retry-After", RETRY_PAUSE_S))
        return None, b"", RETRY_PAUSE_S


def following(callback: Callback, operation: Operation) -> Callback:
    """A new call in the same round, which refers to this one."""
    return replace(
        callback, operation=operation, transaction_id=str(uuid4()), refers_to_transaction_id=callback.transaction_id
    )
