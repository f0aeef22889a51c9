"""The sandbox provider: a slot machine that keeps its own books, from nothing but Croupier's answers."""

import asyncio
import json
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Any
from uuid import uuid4

import aiohttp

from aggregator.sandbox.client import Client
from wallet.auth import keys
from wallet.dialects import hub88_terms as terms
from wallet.rules.records import Operation

MULTIPLIERS = (0, 0, 0, 0, 0, 1, 1, 2, 2, 3)
RETRY_PAUSE_S = 1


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

    async def _send(self, operation: str, seat: Seat, round_id: str, **fields: Any) -> bool:
        body = {"session": seat.session, "round_id": round_id, **fields}
        status, _ = await self.client.call("POST", f"/provider/v1/{operation}", body)
        return status == 200


class Hub88Provider(SandboxProvider):
    """The same game, in the Hub88-compatible dialect, and with the habits of those who speak it."""

    def __init__(self, client: Client, random: Random, private_key: str, game: str) -> None:
        super().__init__(client, random)
        self._private_key, self._game = private_key, game

    async def _send(self, operation: str, seat: Seat, round_id: str, **fields: Any) -> bool:
        body = {
            "token": seat.session,
            "game_code": self._game,
            "transaction_uuid": fields["transaction_id"],
            "reference_transaction_uuid": fields.get("refers_to_transaction_id"),
            "round": round_id,
            "round_closed": fields.get("round_closed", False),
        }
        if "amount" in fields:
            body |= {"amount": terms.to_units(Decimal(fields["amount"])), "currency": seat.currency, "is_free": False}
        while (status := await self._post(operation, body)) == terms.UNKNOWN and operation != "bet":  # noqa: ASYNC110
            await asyncio.sleep(RETRY_PAUSE_S)
        if operation == "bet" and status not in (terms.OK, "RS_ERROR_NOT_ENOUGH_MONEY", "RS_ERROR_LIMIT_REACHED"):
            undoing = {"transaction_id": str(uuid4()), "refers_to_transaction_id": fields["transaction_id"]}
            await self._send("rollback", seat, round_id, **undoing, round_closed=True)
        return status == terms.OK

    async def _post(self, operation: str, fields: dict[str, Any]) -> str:
        client, body = self.client, json.dumps(fields | {"request_uuid": str(uuid4())}).encode()
        root = f"{client.base_url}/hub88/{client.party['X-Provider-Id']}/supplier/generic/v2"
        url, headers = (
            f"{root}/{terms.PATHS[Operation(operation)]}",
            {terms.SIGNATURE: keys.sign(self._private_key, body)},
        )
        with suppress(aiohttp.ClientError, TimeoutError):
            async with asyncio.timeout(10), client.http.post(url, data=body, headers=headers) as response:
                if response.status == 200:
                    return str((await response.json())["status"])
        return terms.UNKNOWN
