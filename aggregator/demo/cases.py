"""The work that the demo leaves for staff: a refused win, a held win, a disputed round and a held one."""

import asyncio
import secrets
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any
from uuid import uuid4

import msgspec
from msgspec.structs import replace

from aggregator.demo.parties import COINS
from aggregator.sandbox.client import Client
from aggregator.sandbox.feeder import Feeder
from aggregator.sandbox.provider import SandboxProvider, Seat, following
from aggregator.sandbox.set_up import player_id_in
from settlement.games import GAMES
from wallet.rules.records import Operation

TABLE = "demo-baccarat"
PAYOUT_S, RESEND_FOR_S = 1, 2
WAGERS = {
    "high-roller": {"banker": "50", "banker_pair": "5"},
    "night-owl": {"player": "25"},
    "first-timer": {"player": "10", "tie": "2"},
}


class Cases:
    def __init__(self, operator: Client, provider: SandboxProvider, feeder: Feeder, wallet_url: str) -> None:
        self._operator, self._provider, self._feeder, self._wallet_url = operator, provider, feeder, wallet_url

    async def seat_winners(self, game: str) -> None:
        self._refused, self._held = await self._launch(game, "lucky-streak"), await self._launch(game, "big-winner")

    async def leave(self, usual_faults: dict[str, float]) -> None:
        """Run it before anybody else plays: it has the wallet and the table to itself."""
        await self._set_faults(refuse=1, operations=["win"])
        await self._win_at_the_reels(self._refused, Decimal(480))
        await self._set_faults()
        await self._win_at_the_reels(self._held, Decimal(64_000))  # It is over the operator's `hold_wins_over`.
        await self._feeder.is_connected.wait()
        await self._dispute_a_round()
        await self._deal("9S 2H KD 3C", winner="B")  # It is held.
        await self._set_faults(**usual_faults)

    async def _win_at_the_reels(self, seat: Seat, amount: Decimal) -> None:
        await self._provider.send(bet := replace(self._provider.new_bet(seat), amount=Decimal(2)))
        with suppress(TimeoutError):  # A provider sends such a win again until staff act. It is owed either way.
            async with asyncio.timeout(RESEND_FOR_S):
                await self._provider.send(replace(following(bet, Operation.WIN), amount=amount, round_closed=True))

    async def _dispute_a_round(self) -> None:
        """The correction changes a card so that Banker wins, and still names Player."""
        key = await self._deal("4H KS 3D 6C")
        correction = _dealt("4H KS 3D 8C")[1] | {"winner": "P"}
        data = {"rev": 2, "complete": True, "result": correction, "reason": "Banker's second card was misread"}
        self._feeder.emit(TABLE, "round.correct", data, roundKey=key)

    async def _deal(self, shoe: str, **mistakes: str) -> str:
        feeder, key = self._feeder, secrets.token_hex(4)
        closes_at = datetime.now(UTC) + timedelta(seconds=30)
        feeder.emit(TABLE, "round.open", {"closesAt": closes_at.isoformat()}, roundKey=key)
        await feeder.flush()
        for player, wagers in WAGERS.items():
            seat = await self._launch(TABLE, player)
            bet = {"session": seat.session, "transaction_id": str(uuid4()), "round_key": key}
            listed = [{"zone": zone, "amount": stake} for zone, stake in wagers.items()]
            await self._operator.call("POST", "/api/v1/live/bets", bet | {"wagers": listed})
        feeder.emit(TABLE, "round.close", {}, roundKey=key)
        cards, result = _dealt(shoe)
        for position, card in cards.items():
            feeder.emit(TABLE, "round.card", {"position": position, "card": card}, roundKey=key)
        feeder.emit(TABLE, "round.result", {"rev": 1, "complete": True, "result": result | mistakes}, roundKey=key)
        await asyncio.sleep(PAYOUT_S)
        return key

    async def _launch(self, game: str, player: str) -> Seat:
        launch = {"game": game, "player": player, "currency": "EUR"}
        _, launched = await self._operator.call("POST", "/api/v1/sessions", launch)
        return Seat(launched["session"], player, "EUR", COINS["EUR"], player_id=player_id_in(launched["launch_url"]))

    async def _set_faults(self, **faults: object) -> None:
        async with self._operator.http.put(f"{self._wallet_url}/faults", json=faults) as response:
            response.raise_for_status()


def _dealt(shoe: str) -> tuple[dict[str, str], dict[str, Any]]:
    cards, result = GAMES["baccarat"].deal(iter(shoe.split()).__next__)
    return dict(cards), msgspec.to_builtins(result)
