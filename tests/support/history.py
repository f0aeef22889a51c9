"""Random histories of one round, through the real ledger and the sandbox wallet's accounts, delivered in any order."""

from collections import Counter
from decimal import Decimal
from uuid import uuid4

from hypothesis import strategies as st
from msgspec.structs import replace

from aggregator.sandbox.accounts import Accounts
from tests.support.world import commit, submission
from wallet.models import Transaction
from wallet.rules.commands import RecordOutcome, Reissue, Reply, RunDue, SettleOutside
from wallet.rules.records import Kind, Operation, Verdict

# Few ids, so that they meet: each always means the same call, and sending one again is a provider's repeat.
CALLS = {
    "b1": ("bet", 1, None),
    "b2": ("bet", 2, None),
    "w1": ("win", 4, "b1"),
    "w2": ("win", 8, None),
    "w3": ("win", 16, "b2"),
    "xb1": ("rollback", 0, "b1"),
    "xb1-again": ("rollback", 0, "b1"),
    "xb2": ("rollback", 0, "b2"),
    "xw1": ("rollback", 0, "w1"),
    "xw2": ("rollback", 0, "w2"),
    "c1": ("round-close", 0, None),
}
FATES = ["answered"] * 4 + ["refused", "request lost", "answer lost", "process died"]

send = st.tuples(st.just("send"), st.lists(st.sampled_from(list(CALLS)), min_size=1, max_size=3))
deliver = st.tuples(st.just("deliver"), st.integers(0, 3), st.sampled_from(FATES))


class History:
    def __init__(self, world, seat, closers, kinds=None):
        self.account, self.paid_by_hand = {"player": seat.player, "currency": seat.currency}, 0
        self.world, self.accounts = world, Accounts(":memory:", Decimal(100))
        self.prefix = uuid4().hex
        self.calls = {
            id: replace(
                submission(seat, operation, self.prefix + id, amount, self.prefix, target and self.prefix + target),
                round_closed=id in closers and operation != "round-close",
                kind=Kind((kinds or {}).get(id, "normal")),
            )
            for id, (operation, amount, target) in CALLS.items()
        }
        self.key = self.calls["b1"].round_key
        self.rows = Transaction.objects.filter(round__provider_round_id=self.prefix)
        self.out, self.told, self.bets_sent = [], {}, Counter()

    def write(self, *commands):
        results = commit(*commands)
        self.out += [attempt for result in results for attempt in result.attempts]
        return results

    def send(self, ids):
        for id, result in zip(ids, self.write(*(self.calls[id] for id in ids)), strict=True):
            if self.is_final(self.told.get(id)):
                assert result.answer == self.told[id]
            self.told[id] = result.answer

    def deliver(self, index=0, fate="answered"):
        if not self.out:
            return
        attempt = self.out.pop(index % len(self.out))
        reply = Reply(verdict=Verdict.UNKNOWN) if fate == "request lost" else self.ask_wallet(attempt.call, fate)
        if fate != "process died":
            reply = Reply(verdict=Verdict.UNKNOWN) if fate == "answer lost" else reply
            self.write(RecordOutcome(self.key, attempt.transaction_id, attempt, reply, 1))

    def ask_wallet(self, call, fate):
        if (asked := call.instruction) is None:
            return Reply(verdict=Verdict.APPLIED, balance=self.accounts.balance(**self.account))
        self.bets_sent[asked.transaction_id] += asked.operation is Operation.BET
        request = {name: str(getattr(asked, name)) for name in asked.__struct_fields__}
        refusal = "PLAYER_DISABLED" if fate == "refused" else None
        status, body = self.accounts.transact(asked.operation, request | self.account, refusal)
        if status == 200:
            return Reply(verdict=Verdict.APPLIED, balance=Decimal(body["balance"]))
        return Reply(verdict=Verdict.REFUSED, code=body["code"])

    def wait(self):
        self.world.advance(seconds=30)
        self.write(*(RunDue(self.key, str(row.id)) for row in self.rows.filter(state="pending").order_by("id")))

    def reissue(self):
        self.write(*(Reissue(self.key, str(row.id)) for row in self.rows.filter(state="attention").order_by("id")))

    def settle_outside(self, rows=None):
        """The operator does by hand what its wallet would not."""
        for row in (self.rows if rows is None else rows).filter(state="attention").order_by("id"):
            self.write(SettleOutside(self.key, str(row.id)))
            target = row.target
            if row.operation == "win":
                self.paid_by_hand += row.amount
            elif row.operation == "rollback" and target.operation == "win":
                self.paid_by_hand -= row.amount
            elif row.operation == "rollback":  # It gives back what its own books show that the bet took.
                self.paid_by_hand -= sum(
                    Decimal(line.amount) for line in self.accounts.statement() if line.transaction_id == str(target.id)
                )

    def heal(self):
        for _ in range(30):
            while self.out:
                self.deliver()
            self.send(list(self.told))
            if all(map(self.is_final, self.told.values())) and not self.rows.filter(state__in=["pending", "attention"]):
                return
            self.settle_outside(self.rows.filter(target__resolution="settled_outside", operation="rollback"))
            self.reissue()
            self.wait()
        raise AssertionError("something waits for ever")

    def net_by_the_providers_books(self):
        agreed = [CALLS[id] + (id,) for id, answer in self.told.items() if answer.code is None]
        undone = {target for operation, _, target, _ in agreed if operation == "rollback"}
        return sum(
            amount * (-1 if operation == "bet" else 1) for operation, amount, _, id in agreed if id not in undone
        )

    @staticmethod
    def is_final(answer):
        return answer is not None and (answer.code is None or answer.code.status < 500)
