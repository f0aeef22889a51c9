"""The sandbox wallet, each time with one mistake that real wallets make."""

import asyncio
import json
from decimal import Decimal

from aggregator.sandbox.accounts import Accounts
from aggregator.sandbox.wallet import SandboxWallet
from wallet.dialects.interface import SandboxAnswer

NO = SandboxAnswer(403, {"code": "PLAYER_DISABLED"})


class NoTombstone(Accounts):
    def _roll_back(self, request):
        outcome = super()._roll_back(request)
        self._db.execute("DELETE FROM rolled_back WHERE undone_by IS NULL")
        return outcome


class TodaysBalanceOnARepeat(Accounts):
    def transact(self, operation, request, refuse_with=None):
        answer = super().transact(operation, request, refuse_with)
        return self._todays_balance(request) if answer.status == 200 else answer


class FloatArithmetic(Accounts):
    def _add(self, request, change):
        before = self.balance(request["player"], request["currency"])
        return super()._add(request, Decimal(repr(float(before) + float(change))) - before)


class RoundsToCents(Accounts):
    def _add(self, request, change):
        return super()._add(request, round(change, 2))


class RefundsARefusedBet(Accounts):
    def _roll_back(self, request):
        target = self._answered(request["refers_to_transaction_id"])
        if target and target["moved"] is None:
            return self._add(request, Decimal(json.loads(target["request"])["amount"]))
        return super()._roll_back(request)


class ReversesTwice(Accounts):
    def _roll_back(self, request):
        self._db.execute("DELETE FROM rolled_back WHERE undone_by IS NOT NULL")
        return super()._roll_back(request)


class ForgetsWins(Accounts):
    def transact(self, operation, request, refuse_with=None):
        self._db.execute("DELETE FROM answers WHERE operation = 'win' AND id = ?", [request["transaction_id"]])
        return super().transact(operation, request, refuse_with)


class ForgetsRefusals(Accounts):
    def transact(self, operation, request, refuse_with=None):
        self._db.execute("DELETE FROM answers WHERE status <> 200")
        return super().transact(operation, request, refuse_with)


class LooksOnlyAtTheId(Accounts):
    def transact(self, operation, request, refuse_with=None):
        known = self._answered(request["transaction_id"])
        return super().transact(*(known["operation"], json.loads(known["request"])) if known else (operation, request))


class RefusesAnUnseenRollback(Accounts):
    def _roll_back(self, request):
        return super()._roll_back(request) if self._answered(request["refers_to_transaction_id"]) else (NO, None)


class NeverGoesNegative(Accounts):
    def _add(self, request, change):
        is_covered = self.balance(request["player"], request["currency"]) + change >= 0
        return (
            super()._add(request, change) if is_covered else (SandboxAnswer(402, {"code": "INSUFFICIENT_FUNDS"}), None)
        )


class ChargesForFreeRounds(Accounts):
    def _move(self, operation, request):
        return super()._move(operation, request | {"kind": "normal"})


class KeepsTheLastCoin(Accounts):
    def _move(self, operation, request):
        is_all = operation == "bet" and Decimal(request["amount"]) == self.balance(
            request["player"], request["currency"]
        )
        return (NO, None) if is_all else super()._move(operation, request)


class RefusesZero(Accounts):
    def _move(self, operation, request):
        return (NO, None) if request.get("amount") == "0" else super()._move(operation, request)


class KeepsAFreeRoundsWin(Accounts):
    def _roll_back(self, request):
        target = self._answered(request["refers_to_transaction_id"])
        is_free = target and json.loads(target["request"])["kind"] == "free_round"
        return (self._todays_balance(request), None) if is_free else super()._roll_back(request)


class UndoesOnlyWinsOfBets(Accounts):
    def _roll_back(self, request):
        bets = self._db.execute("SELECT request FROM answers WHERE operation = 'bet'")
        is_played = any(json.loads(bet["request"])["round_id"] == request["round_id"] for bet in bets)
        return super()._roll_back(request) if is_played else (NO, None)


class LosesUpdates(SandboxWallet):
    careless = "bet"

    async def answer(self, operation, call, refuse_with):
        account = (call["player"], call["currency"])
        stale = self.accounts.balance(*account)
        if operation == self.careless:
            await asyncio.sleep(0.05)
            self.accounts._add(call, stale - self.accounts.balance(*account))
        return await super().answer(operation, call, refuse_with)


class LosesCredits(LosesUpdates):
    careless = "win"


class ChecksForARepeatAndThenActs(SandboxWallet):
    async def answer(self, operation, call, refuse_with):
        if operation == "bet" and not self.accounts._answered(call["transaction_id"]):
            await asyncio.sleep(0.05)
            self.accounts._db.execute("DELETE FROM answers WHERE id = ?", [call["transaction_id"]])
        return await super().answer(operation, call, refuse_with)


class IsSlow(SandboxWallet):
    async def answer(self, operation, call, refuse_with):
        await asyncio.sleep(0.5 * (operation == "bet"))
        return await super().answer(operation, call, refuse_with)


class TrustsAnybody(SandboxWallet):
    def application(self):
        self.dialect.verify = lambda request: None
        return super().application()


class TrustsAnyRollback(SandboxWallet):
    def application(self):
        verify = self.dialect.verify
        self.dialect.verify = lambda request: request.target.endswith("rollback") or verify(request)
        return super().application()


class Picky(SandboxWallet):
    async def call(self, operation, request):
        body = await request.read()
        return await super().call(operation, request) if self.likes(operation, json.loads(body)) else self.no(body)

    def no(self, body):
        return self.respond(NO, body, {})


class RefusesUnknownFields(Picky):
    def likes(self, operation, fields):
        return not any(isinstance(value, dict) for value in fields.values())


class RefusesAClosingRollback(Picky):
    def likes(self, operation, fields):
        return not (operation == "rollback" and (fields.get("round_closed") or fields.get("finished")))


class RefusesABrand(Picky):
    def likes(self, operation, fields):
        return not {"brand", "sub_partner_id"} & set(fields)


class RefusesAGrant(Picky):
    def likes(self, operation, fields):
        return not {"grant_id", "reward_uuid"} & set(fields)


class RefusesACampaignWithNoGrant(Picky):
    def likes(self, operation, fields):
        return "campaign" not in fields or "grant_id" in fields


class NeedsABetForEachWin(Picky):
    def likes(self, operation, fields):
        return operation != "win" or fields.get("refers_to_transaction_id") or fields.get("reference_transaction_uuid")


class AddsTheContributionToTheStake(SandboxWallet):
    def application(self):
        read = self.dialect.read

        def misread(operation, body):
            call, extra = read(operation, body), json.loads(body).get("jackpot_contribution")
            return call | {"amount": str(Decimal(call["amount"]) + Decimal(extra))} if extra else call

        self.dialect.read = misread
        return super().application()


class ChecksTheTokenOfAWin(Picky):
    def likes(self, operation, fields):
        return (fields.get("token") or fields["session_id"]) == "live"


class RefusesWinsInAClosedRound(Picky):
    def application(self):
        self.closed = set()
        return super().application()

    def likes(self, operation, fields):
        round_id = fields.get("round_id") or fields.get("round")
        was_closed = round_id in self.closed
        if operation == "round-close" or fields.get("round_closed") or fields.get("finished"):
            self.closed.add(round_id)
        return not was_closed


# Each with the scenario that is meant to catch it.
BROKEN = {
    NoTombstone: "late-bet",
    TodaysBalanceOnARepeat: "old-balance",
    FloatArithmetic: "largest-win",
    RoundsToCents: "finest-amount",
    RefundsARefusedBet: "rollback-of-refused-bet",
    ReversesTwice: "bet-undone-twice",
    ForgetsWins: "repeated-win",
    ForgetsRefusals: "repeated-refusal",
    LooksOnlyAtTheId: "other-amount",
    RefusesAnUnseenRollback: "rollback-of-unseen-bet",
    NeverGoesNegative: "win-undone-below-zero",
    ChargesForFreeRounds: "free-round",
    KeepsTheLastCoin: "whole-balance",
    RefusesZero: "zero-win",
    LosesUpdates: "concurrent-bets",
    ChecksForARepeatAndThenActs: "concurrent-repeats",
    LosesCredits: "concurrent-wins",
    KeepsAFreeRoundsWin: "free-round-rollback",
    TrustsAnyRollback: "no-signature",
    RefusesAClosingRollback: "begun-by-croupier",
    IsSlow: "deadline",
    TrustsAnybody: "wrong-key",
    RefusesUnknownFields: "unknown-fields",
    ChecksTheTokenOfAWin: "expired-session",
    RefusesWinsInAClosedRound: "win-in-closed-round",
    RefusesABrand: "brand",
    RefusesAGrant: "granted-round",
    UndoesOnlyWinsOfBets: "prize",
    RefusesACampaignWithNoGrant: "prize",
    NeedsABetForEachWin: "win-without-bet",
    AddsTheContributionToTheStake: "jackpot-contribution",
}
# By dialect, those that cannot be made in it, since its calls lack the field or its protocol lacks the rule.
_ONLY_NATIVE = (RefusesACampaignWithNoGrant, AddsTheContributionToTheStake)
NOT_IN = {
    "hub88": _ONLY_NATIVE,
    "softswiss-v2": (
        *_ONLY_NATIVE,
        *(ChargesForFreeRounds, KeepsAFreeRoundsWin, RefusesZero, RefusesABrand, RefusesAGrant, NeedsABetForEachWin),
        *(ForgetsRefusals, LooksOnlyAtTheId),
    ),
}
