"""The sandbox provider: a slot machine that keeps its own books, from nothing but Croupier's answers."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from uuid import uuid4

from aggregator.sandbox.client import Client

MULTIPLIERS = (0, 0, 0, 0, 0, 1, 1, 2, 2, 3)


@dataclass(frozen=True)
class Seat:
    """A player in a launched game."""

    session: str
    player: str
    currency: str
    coin: Decimal


class SandboxProvider:
    def __init__(self, client: Client, random: Random) -> None:
        self.client = client
        self.random = random
        # What each player has won, less what they have staked.
        self.books: dict[tuple[str, str], Decimal] = defaultdict(Decimal)

    async def play_round(self, seat: Seat) -> None:
        round_id, bet_id = str(uuid4()), str(uuid4())
        account = (seat.player, seat.currency)
        stake = seat.coin * self.random.randint(1, 100)
        bet = {"transaction_id": bet_id, "amount": f"{stake:f}", "currency": seat.currency}
        if not await self._send("bet", seat, round_id, **bet):
            return  # Every 4xx is final, 424 too: Croupier itself undoes whatever the wallet may have taken.
        self.books[account] -= stake

        last = {"transaction_id": str(uuid4()), "refers_to_transaction_id": bet_id, "round_closed": True}
        if self.random.random() < 0.05:  # The game broke down, so the stake goes back.
            if await self._send("rollback", seat, round_id, **last):
                self.books[account] += stake
        else:
            prize = stake * self.random.choice(MULTIPLIERS)
            if await self._send("win", seat, round_id, amount=f"{prize:f}", currency=seat.currency, **last):
                self.books[account] += prize

    async def _send(self, operation: str, seat: Seat, round_id: str, **fields: object) -> bool:
        body = {"session": seat.session, "round_id": round_id, **fields}
        status, _ = await self.client.call("POST", f"/provider/v1/{operation}", body)
        return status == 200
