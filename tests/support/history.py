"""Random histories of one round, through a ledger and the sandbox wallet's accounts, delivered in any order."""

from collections import Counter
from copy import copy
from datetime import timedelta
from decimal import Decimal
from uuid import uuid4

from hypothesis import strategies as st
from msgspec.structs import replace

from aggregator.sandbox.accounts import Accounts
from tests.support.world import commit, submission_in
from wallet.ids import ids_at
from wallet.models import Transaction
from wallet.rules.batch import Batch
from wallet.rules.commands import RecordOutcome, Reissue, Reply, RunDue, SettleOutside
from wallet.rules.decide import decide
from wallet.rules.records import SESSION_IDLE_LIMIT, Kind, Operation, Verdict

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


class RealLedger:
    def __init__(self, world):
        self._world = world

    def write(self, commands):
        return commit(*commands)

    def transactions(self, key):
        return list(Transaction.objects.filter(round__provider_round_id=key.provider_round_id).order_by("id"))

    def advance(self, **duration):
        self._world.advance(**duration)


class RulesAlone:
    """`decide`, with each round kept whole in memory. It needs no database, so it can try many more histories."""

    def __init__(self, config, session):
        self._config, self._session, self._now = config, session, session.expires_at - SESSION_IDLE_LIMIT
        self._ids, self._rounds, self._transactions = ids_at(self._now), {}, {}

    def write(self, commands):
        batch = Batch(now=self._now, config=self._config, new_id=self._ids.__next__, acquire_call=lambda *_: True)
        # Copies, so that a change which the rules forget to mark as one is lost, as it would be in the database.
        batch.load(map(copy, self._rounds.values()), map(copy, self._transactions.values()), [self._session])
        results = decide(batch, commands)
        self._rounds |= batch.changed_rounds
        self._transactions |= batch.changed_transactions
        return results

    def transactions(self, key):
        return list(self._transactions.values())

    def advance(self, **duration):
        self._now += timedelta(**duration)


class History:
    def __init__(self, ledger, session, closers, kinds=None):
        self.account, self.paid_by_hand = {"player": session.player, "currency": session.currency}, 0
        self.ledger, self.accounts = ledger, Accounts(":memory:", Decimal(100))
        self.prefix = uuid4().hex
        self.calls = {
            id: replace(
                submission_in(
                    session, operation, self.prefix + id, amount, self.prefix, target and self.prefix + target
                ),
                round_closed=id in closers and operation != "round-close",
                kind=Kind((kinds or {}).get(id, "normal")),
            )
            for id, (operation, amount, target) in CALLS.items()
        }
        self.key = self.calls["b1"].round_key
        self.out, self.told, self.bets_sent = [], {}, Counter()

    def rows(self, *states):
        return [row for row in self.ledger.transactions(self.key) if row.state in states]

    def write(self, *commands):
        results = self.ledger.write(commands)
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
        status, body, _ = self.accounts.transact(asked.operation, request | self.account, refusal)
        if status == 200:
            return Reply(verdict=Verdict.APPLIED, balance=Decimal(body["balance"]))
        return Reply(verdict=Verdict.REFUSED, code=body["code"])

    def wait(self):
        self.ledger.advance(seconds=30)
        self.write(*(RunDue(self.key, str(row.id)) for row in self.rows("pending")))

    def reissue(self):
        self.write(*(Reissue(self.key, str(row.id)) for row in self.rows("attention")))

    def settle_outside(self, *, only_undoing_by_hand=False):
        """The operator does by hand what its wallet would not."""
        by_id = {row.id: row for row in self.ledger.transactions(self.key)}
        for row in self.rows("attention"):
            target = by_id.get(row.target_id)
            if only_undoing_by_hand and not (row.operation == "rollback" and target.resolution == "settled_outside"):
                continue
            self.write(SettleOutside(self.key, str(row.id)))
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
            if all(map(self.is_final, self.told.values())) and not self.rows("pending", "attention"):
                return
            self.settle_outside(only_undoing_by_hand=True)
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
