"""Players whose every round is left to be archived, and is then repeated, rolled back, corrected or disputed."""

import asyncio
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from itertools import cycle

import psycopg
from msgspec.structs import replace

from aggregator.providers.interface import NextStep
from aggregator.sandbox.dealer import Mishap
from aggregator.sandbox.provider import following
from wallet.rules.records import Operation

BETS_END_ONCE = {
    "evolution"
}  # In these dialects, a rollback of a bet that has its win is agreed to, and moves nothing.
_ROUNDS_SINCE = "SELECT FROM wallet_round WHERE player = %s AND created_at >= %s"


class LateCalls:
    def __init__(self, database_url):
        self.done, self.dealt, self.problems, self._database_url = Counter(), Counter(), [], database_url

    async def run(self, dialect, provider, seat, is_closing):
        """At least once."""

        def is_enough():
            return is_closing() and self.done[dialect]

        while not is_enough():
            began_at, bet = datetime.now(UTC), provider.new_bet(seat)
            if (step := await provider.send(bet)) is not NextStep.GO_ON:
                if step is NextStep.ROLL_BACK:
                    await provider.send(replace(following(bet, Operation.ROLLBACK), round_closed=True))
                continue
            provider.books[seat.account] -= bet.amount
            win = replace(following(bet, Operation.WIN), amount=2 * bet.amount, round_closed=True)
            if await provider.send(win) is not NextStep.GO_ON:
                continue
            provider.books[seat.account] += win.amount
            while not await asyncio.to_thread(self._is_archived, seat.player, began_at):
                if is_enough():
                    return
                await asyncio.sleep(1)
            # Together, so that either may be the one that brings the round back.
            steps = await asyncio.gather(provider.send(win), provider.send(following(bet, Operation.ROLLBACK)))
            if set(steps) != {NextStep.GO_ON}:
                self.problems.append(f"a repeat and a rollback in an archived round of {dialect} got {steps}")
            provider.books[seat.account] += 0 if dialect in BETS_END_ONCE else bet.amount
            self.done[dialect] += 1

    async def deal(self, tables, dealer, seat):
        """Corrects and disputes in turn, and does each at least once."""
        turns = cycle([Mishap.CORRECTION, Mishap.DISPUTE])

        def is_enough():
            return tables.is_closing and self.dealt[Mishap.DISPUTE]

        while not is_enough():
            await dealer.feeder.is_connected.wait()
            began_at = datetime.now(UTC)
            dealer.open()
            result, wagers = await asyncio.gather(dealer.finish(), tables.bet(dealer, seat))
            while wagers and not is_enough():
                if await asyncio.to_thread(self._is_archived, seat.player, began_at):
                    result = dealer.correct(result, mishap := next(turns))
                    self.dealt[mishap] += 1
                    break
                await asyncio.sleep(1)
            tables.book(dealer, result, seat, wagers)
        await dealer.feeder.flush()

    def _is_archived(self, player, since):
        with suppress(psycopg.Error), psycopg.connect(self._database_url, connect_timeout=5) as database:
            return not database.execute(_ROUNDS_SINCE, [player, since]).rowcount
        return False
