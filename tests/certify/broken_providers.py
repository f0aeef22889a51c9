"""The sandbox provider, each time with one mistake that real games make."""

import asyncio
from collections import Counter
from uuid import uuid4

from msgspec.structs import replace

from aggregator.providers.interface import NextStep, Several
from aggregator.sandbox.grants import Grants
from aggregator.sandbox.provider import SandboxProvider
from wallet.rules.records import Kind


class Brisk(SandboxProvider):
    """It is sound, and does not wait before a repeat."""

    share_of_plays = 0

    async def _post(self, request):
        status, self.answer, _ = await super()._post(request)
        return status, self.answer, 0


class SendsPlays(Brisk):
    """It is sound too, and sends every spin that it can as one call."""

    share_of_plays, most_bets_in_a_play = 1, 3


class WithdrawsAPlayInDoubt(SendsPlays):
    """It is sound too: it rolls back each operation of a call that had no final answer."""

    async def send(self, callback):
        if not isinstance(callback, Several):
            return await super().send(callback)
        status, answer, _ = await self._post(self.dialect.request(self.client.base_url, callback))
        step = self.dialect.next_step(callback, status, answer)
        return NextStep.ROLL_BACK if step is NextStep.SEND_AGAIN else step


class PlaysWhateverItIsTold(Brisk):
    async def send(self, callback):
        await super().send(callback)
        return NextStep.GO_ON


class RaisesAnUnansweredWin(SendsPlays):
    async def send(self, callback):
        status, answer, _ = await self._post(self.dialect.request(self.client.base_url, callback))
        if status is not None:
            return self.dialect.next_step(callback, status, answer)
        if isinstance(callback, Several):
            *bets, win = callback.callbacks
            return await super().send(replace(callback, callbacks=[*bets, replace(win, amount=win.amount + 1)]))
        return await super().send(replace(callback, amount=callback.amount + 1))


class SignsBeforeItsLastEdit(Brisk):
    async def _post(self, request):
        return await super()._post(replace(request, body=request.body + b" "))


class NamesTheWrongBet(Brisk):
    async def send(self, callback):
        is_win = callback.operation == "win"
        return await super().send(replace(callback, refers_to_transaction_id="other") if is_win else callback)


class NamesAnotherGame(Brisk):
    async def send(self, callback):
        return await super().send(replace(callback, game="Gold Reels"))


class Misjudges(Brisk):
    """It takes `step` when a call of `operation` gets an answer that has the word `on`, or with None gets none.

    With no step, it sends the call again as `edit` leaves it.
    """

    step = None

    async def send(self, callback):
        while True:
            status, answer, _ = await self._post(self.dialect.request(self.client.base_url, callback))
            is_met = status is None if self.on is None else self.on.encode() in answer
            if callback.operation == self.operation and is_met:
                if step := self.react(callback):
                    return step
                callback = self.edit(callback)
            elif (step := self.dialect.next_step(callback, status, answer)) is not NextStep.SEND_AGAIN:
                return step

    def react(self, callback):
        return self.step

    def edit(self, callback):
        return callback


class PlaysWithoutFunds(Misjudges):
    operation, on, step = "bet", "INSUFFICIENT_FUNDS", NextStep.GO_ON


class PlaysOnA424(Misjudges):
    operation, on, step = "bet", "WALLET_UNAVAILABLE", NextStep.GO_ON


class PlaysAPendingBet(Misjudges):
    operation, on, step = "bet", "PENDING", NextStep.GO_ON


class PaysARefusedRoundLater(PlaysOnA424):
    async def send(self, callback):
        if callback.operation == "win" and self.on.encode() in self.answer:
            self.later = asyncio.create_task(super().send(callback))
            return NextStep.GO_ON
        return await super().send(callback)


class ForgetsAnUnansweredBet(Misjudges):
    operation, on, step = "bet", None, NextStep.GIVE_UP


class DropsAHeldWin(Misjudges):
    operation, on, step = "win", "ATTENTION", NextStep.GIVE_UP


class DropsARollback(Misjudges):
    operation, on, step = "rollback", "PENDING", NextStep.GIVE_UP


class TriesAWinThreeTimes(Misjudges):
    operation, on, attempts = "win", "PENDING", Counter()

    def react(self, callback):
        self.attempts[callback.transaction_id] += 1
        return NextStep.GIVE_UP if self.attempts[callback.transaction_id] == 3 else None


class RepeatsUnderANewId(Misjudges):
    operation, on = "win", None

    def edit(self, callback):
        return replace(callback, transaction_id=str(uuid4()))


class SpinsAgainForARepeat(Misjudges):
    operation, on = "win", "PENDING"

    def edit(self, callback):
        return replace(callback, amount=callback.amount + 1)


class NamesNoGrant(Brisk):
    async def send(self, callback):
        return await super().send(replace(callback, grant=None))


class ChargesForAFreeRound(Brisk):
    async def send(self, callback):
        return await super().send(replace(callback, kind=Kind.NORMAL))


class PlaysAtItsOwnStake(Grants):
    def take(self, grant):
        super().take(replace(grant, stake=grant.stake * 2))


class TrustsAnybody(Grants):
    def application(self, key):
        self.dialect.verify = lambda request, key: None
        return super().application(key)


class AddsARepeatedGrant(Grants):
    def take(self, grant):
        self.used[grant.id] -= grant.count * (grant.id in self.by_player[grant.player])
        super().take(grant)


class ForgetsASpentGrant(Grants):
    def take(self, grant):
        self.used[grant.id] %= grant.count
        super().take(grant)


class RefusesARepeatedGrant(Grants):
    def take(self, grant):
        if grant.id in self.by_player[grant.player]:
            raise ValueError("it exists")
        super().take(grant)


class IgnoresACancel(Grants):
    def cancel(self, id):
        pass


class ForgetsAnEarlyCancel(Grants):
    def take(self, grant):
        self.cancelled.discard(grant.id)
        super().take(grant)


class PaysACancelledGrant(IgnoresACancel):
    """Its rounds are never all lost, which would make a total that is allowed."""

    def take(self, grant):
        super().take(replace(grant, count=50))


# Each with the scenario that is meant to catch it, and words of what that expected.
CAUGHT_BY_A_CALL = {
    SignsBeforeItsLastEdit: ("whole-round", "Signature"),
    NamesTheWrongBet: ("whole-round", "a win of a bet"),
    NamesAnotherGame: ("whole-round", "is not 1000"),
    PlaysWithoutFunds: ("refused-bet", "no win or close"),
    PlaysOnA424: ("wallet-unavailable", "no win or close"),
    PaysARefusedRoundLater: ("wallet-unavailable", "no win or close"),
    PlaysAPendingBet: ("pending-bet", "still in doubt"),
    SpinsAgainForARepeat: ("pending-win", "the same amount"),
    TrustsAnybody: ("forged-grant", "a refusal"),
    NamesNoGrant: ("named-grant", "names a grant"),
    ChargesForAFreeRound: ("named-grant", "marked as free"),
    PlaysAtItsOwnStake: ("named-grant", "the grant's stake"),
    AddsARepeatedGrant: ("repeated-grant", "no more than"),
    ForgetsASpentGrant: ("repeated-grant", "no more than"),
    RefusesARepeatedGrant: ("repeated-grant", "yes"),
    IgnoresACancel: ("cancelled-grant", "cancelled"),
    ForgetsAnEarlyCancel: ("overtaken-grant", "cancelled"),
}
# These do not look for Croupier's own codes in an answer, which not every protocol has room for.
CAUGHT_IN_ANY_DIALECT = {
    PlaysWhateverItIsTold: ("refused-bet", "no win or close"),
    RaisesAnUnansweredWin: ("lost-win-answer", "the same amount"),
}
CAUGHT_BY_WAITING = {
    ForgetsAnUnansweredBet: ("lost-bet-answer", "again, or its rollback"),
    TriesAWinThreeTimes: ("pending-win", "again"),
    DropsAHeldWin: ("held-win", "again"),
    RepeatsUnderANewId: ("lost-win-answer", "again"),
    DropsARollback: ("owed-rollback", "again"),
}
