"""The sandbox dealer: it deals real shoes at one table, and makes the mistakes that it is asked to."""

import asyncio
import secrets
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from random import Random
from typing import Any

import msgspec

from aggregator.sandbox.feeder import Feeder
from settlement.games import GAMES
from settlement.games.cards import DECK
from settlement.games.game import Cards

CUT_CARD = 40  # With fewer cards left, the next round gets a new shoe.
MISHAP_SHARE = 0.2

Result = dict[str, Any]


class Mishap(StrEnum):
    CORRECTION = "the result was corrected"
    BAD_RESULT = "the result did not match the cards, and was held until a correction"
    DROPPED_CONNECTION = "the connection dropped, and the feed resumed"
    DISPUTE = "a correction was outside the guardrails"
    MISDEAL = "the round was cancelled"


class SandboxDealer:
    def __init__(self, feeder: Feeder, table: str, random: Random, bet_seconds: float) -> None:
        self.feeder, self.table, self.random, self.bet_seconds = feeder, table, random, bet_seconds
        self.game = GAMES[feeder.outboxes[table].game]
        self._shoe: list[str] = []
        self._run = secrets.token_hex(3)  # A round's key must differ from those of every earlier run.
        self._shoes = self._rounds = 0

    @property
    def round_key(self) -> str:
        return f"{self._run}-{self._shoes}-{self._rounds}"

    def now_and_then(self) -> Mishap | None:
        return self.random.choice(list(Mishap)) if self.random.random() < MISHAP_SHARE else None

    def open(self) -> None:
        if len(self._shoe) < CUT_CARD:
            self._shuffle()
            self._shoes, self._rounds = self._shoes + 1, 0
        self._rounds += 1
        closes_at = datetime.now(UTC) + timedelta(seconds=self.bet_seconds)
        self._emit("round.open", closesAt=closes_at.isoformat(), betSeconds=self.bet_seconds)

    async def finish(self, mishap: Mishap | None = None) -> Result | None:
        """Plays the open round out. Returns the result on which its bets should be paid, or None for a refund."""
        await asyncio.sleep(self.bet_seconds)
        self._emit("round.close")
        if mishap is Mishap.DROPPED_CONNECTION:
            await self.feeder.drop()
        cards, result = self._deal(self._shoe)
        for position, card in cards.items():
            await asyncio.sleep(self.bet_seconds / 3 / len(cards))
            self._emit("round.card", position=position, card=card)
        if mishap is Mishap.MISDEAL:
            self._emit("round.cancel", reason="a card fell from the table")
            return None
        reported = self._another_result() if mishap is Mishap.BAD_RESULT else result
        self._emit("round.result", rev=1, complete=True, result=reported)
        await asyncio.sleep(self.bet_seconds / 2)
        return self.correct(result, mishap)

    def correct(self, result: Result, mishap: Mishap | None) -> Result:
        """Sends the correction that this mishap calls for, if any. Returns the result that then stands."""
        if mishap is Mishap.DISPUTE:
            self._emit("round.correct", rev=2, complete=False, result={}, reason="the scanner is in doubt")
        elif mishap in (Mishap.BAD_RESULT, Mishap.CORRECTION):
            result = self._another_result() if mishap is Mishap.CORRECTION else result
            self._emit("round.correct", rev=2, complete=True, result=result, reason="a card was misread")
        return result

    async def rehearse(self) -> None:
        """Does once each thing that `certify-source` asks of an engineer."""
        for mishap in (None, Mishap.CORRECTION, Mishap.MISDEAL):
            self.open()
            await self.finish(mishap)
        self.feeder.set_health(self.table, "down")
        await asyncio.sleep(self.bet_seconds)
        self.feeder.set_health(self.table, "ok")

    def _shuffle(self) -> None:
        self._shoe = list(DECK) * self.game.decks
        self.random.shuffle(self._shoe)

    def _deal(self, shoe: list[str]) -> tuple[Cards, Result]:
        cards, result = self.game.deal(shoe.pop)
        return cards, msgspec.to_builtins(result)

    def _another_result(self) -> Result:
        return self._deal(self.random.sample(DECK, len(DECK)))[1]

    def _emit(self, type: str, **data: object) -> None:
        self.feeder.emit(self.table, type, data, roundKey=self.round_key, shoe=self._shoes, round=self._rounds)
