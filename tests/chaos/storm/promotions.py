"""An operator's grants, blocks and held wins, each made to race with the play that it governs."""

import asyncio
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from uuid import uuid4

from aiohttp import web
from msgspec.structs import replace

from aggregator.providers.interface import Callback, NextStep
from wallet.rules.records import Kind, Operation

STAKE, HELD_WIN = Decimal("0.50"), Decimal(1000)
PAUSE_S = 0.5


class Promotions:
    def __init__(self, operator, providers, random):
        self.done, self.problems, self.is_api_up = Counter(), [], True
        self._operator, self._providers, self._random = operator, providers, random
        self._native, self._runners = providers["native"], []

    async def serve_apis(self, deployment):
        @web.middleware
        async def lose_answers_while_down(request, handler):
            if self.is_api_up:
                return await handler(request)
            if self._random.random() < 0.5:
                await handler(request)
            raise web.HTTPServiceUnavailable

        for name, port in deployment.api_ports.items():
            application = self._providers[name].grants.application(deployment.verifying_key(name))
            application.middlewares.append(lose_answers_while_down)
            self._runners.append(runner := web.AppRunner(application, access_log=None, shutdown_timeout=0.1))
            await runner.setup()
            await web.TCPSite(runner, "127.0.0.1", port).start()

    async def close(self):
        for runner in self._runners:
            await runner.cleanup()

    async def run(self, at_slots, new_seat, is_closing):
        """`at_slots` has this operator's players at the providers that take grants, each with its provider."""

        async def keep(doing):
            while not is_closing():
                await doing()
                await asyncio.sleep(PAUSE_S)

        async def grant_to_anybody():
            provider, seat = self._random.choice(at_slots)
            grant_id = await self._grant(seat, provider.game, self._random.randint(1, 3))
            if self._random.random() < 0.4:
                await asyncio.sleep(self._random.choice([0, 0.3, 2]))
                await self._operator.call("POST", f"/api/v1/free-rounds/{grant_id}/cancel", {})

        async def with_new_player(scene):
            await scene(await new_seat())

        scenes = (self._race_for_the_last_round, self._block_during_a_bet, self._roll_back_a_held_win)
        await asyncio.gather(keep(grant_to_anybody), *(keep(lambda s=s: with_new_player(s)) for s in scenes))

    def compare_with_providers(self, stages):
        """`stages` has each grant's, by Croupier's id."""
        grants = [provider.grants for provider in self._providers.values()]
        taken = {id for own in grants for by_id in own.by_player.values() for id in by_id}
        live = taken - {id for own in grants for id in own.cancelled}
        if differing := live ^ {id for id, stage in stages.items() if stage == "active"}:
            self.problems.append(f"{len(differing)} grants are active on one side only, such as {min(differing)}")

    async def _grant(self, seat, game, count):
        terms = {"grant_id": str(uuid4()), "player": seat.player, "currency": "EUR", "games": [game], "count": count}
        terms |= {"stake": str(STAKE), "expires_at": (datetime.now(UTC) + timedelta(days=1)).isoformat()}
        status, answer = await self._operator.call("POST", "/api/v1/free-rounds", terms)
        self.problems += [f"a grant was refused: {answer}"] * (status not in (200, 201))
        self.done["grants"] += 1
        return terms["grant_id"]

    async def _race_for_the_last_round(self, seat):
        await self._grant(seat, self._native.game, 2)
        _, balance = await self._native.client.call("POST", "/provider/v1/balance", {"session": seat.session})
        for _ in range(30):
            for grant in self._native.grants.by_player.get(balance.get("player_id"), ()):
                bets = (replace(_bet(seat), kind=Kind.FREE_ROUND, grant=grant) for _ in range(6))
                taken = (await asyncio.gather(*map(self._native.send, bets))).count(NextStep.GO_ON)
                self.problems += [f"{taken} bets were taken on a grant of 2"] * (taken > 2)
                self.done["races for a last round"] += 1
                return
            await asyncio.sleep(0.1)

    async def _block_during_a_bet(self, seat):
        block = self._operator.call("POST", "/api/v1/players/block", {"player": seat.player})
        await asyncio.gather(self._native.play_round(seat), block)
        if await self._native.send(_bet(seat)) is NextStep.GO_ON:
            self.problems.append(f"{seat.player} made a bet after being blocked")
        self.done["blocks"] += 1

    async def _roll_back_a_held_win(self, seat):
        """Staff release what is held once a second, so some of these rollbacks meet a release."""
        if await self._native.send(bet := _bet(seat)) is not NextStep.GO_ON:
            return
        self._native.books[seat.player, seat.currency] -= STAKE
        win = replace(bet, operation=Operation.WIN, transaction_id=str(uuid4()), amount=HELD_WIN)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._native.send(win), self._random.uniform(0.1, 1.5))
        undo = {"transaction_id": str(uuid4()), "refers_to_transaction_id": win.transaction_id}
        await self._native.send(replace(bet, operation=Operation.ROLLBACK, **undo))
        self.done["held wins rolled back"] += 1


def _bet(seat):
    ids = {"session": seat.session, "transaction_id": str(uuid4()), "round_id": str(uuid4())}
    return Callback(operation=Operation.BET, amount=STAKE, currency=seat.currency, **ids)
