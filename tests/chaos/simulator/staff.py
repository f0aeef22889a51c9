"""Support staff, who use the remedies that the back office does, and an operator who moves money by hand when asked."""

from contextlib import suppress
from datetime import timedelta

from settlement import rulings
from settlement.models import TableRound
from tests.chaos.simulator.tables import RESULTS
from tests.chaos.simulator.timeline import LONGEST_DELAY_S
from wallet import ledger
from wallet.errors import Refusal
from wallet.models import Round, Transaction
from wallet.rules.commands import Reissue, RetryNow, SettleOutside
from wallet.rules.remedies import TARGET_SETTLED_OUTSIDE


class Staff:
    def __init__(self, timeline, wallets, games, tables):
        self._time, self._wallets, self._games, self._tables = timeline, wallets, games, tables

    def meddle(self):
        self._time.set_clock()
        with suppress(Refusal):
            self._time.random.choice([self._hurry, self._refund, self._rule])()

    def clear_attention(self):
        time = self._time
        for txn in _transactions(state="attention"):
            time.set_clock()
            # A refund by hand leaves the wallet no tombstone, so staff wait until the bet cannot still be on its way.
            is_old = txn.created_at < time.moment() - timedelta(seconds=LONGEST_DELAY_S + 15)
            is_by_hand = txn.code == TARGET_SETTLED_OUTSIDE or (
                time.happens(0.3) and (is_old or txn.operation != "rollback")
            )
            if ledger.remedy_all(SettleOutside if is_by_hand else Reissue, [txn]):
                remedy = "settle outside" if is_by_hand else "reissue"
                time.note(txn.round.provider_round_id, "staff", remedy, txn.operation, str(txn.id)[-6:])
                if is_by_hand:
                    wallet = self._wallets[txn.operator.code]
                    undone = -wallet.moves().get(str(txn.target_id), 0) if txn.operation == "rollback" else None
                    wallet.by_hand[str(txn.id)] = txn.amount if undone is None else undone

    def _hurry(self):
        ledger.remedy_all(RetryNow, [txn for txn in _transactions(state="pending") if txn.operation != "bet"][:5])

    def _refund(self):
        key = self._time.random.choice(list(self._games.rounds) or [None])
        if round := key and Round.objects.filter(**key._asdict()).first():
            ledger.refund(round, transactions := ledger.refundable(round, 100))
            self._games.refunded_by_staff |= {txn.provider_transaction_id for txn in transactions}
            self._time.note(key.provider_round_id, "staff refund the round")

    def _rule(self):
        random = self._time.random
        table = random.choice(self._tables)
        rounds = TableRound.objects.filter(table__entry__code=table.code).select_related("table__entry").order_by("key")
        if not (round := random.choice([*rounds, None])):
            return
        if result := random.choice([*RESULTS, None]):
            rulings.settle(round, result, "the video shows it")
            table.record(table.rounds[round.key], "staff settle", result["winner"])
        else:
            rulings.void(round, "the video shows a misdeal")
            table.record(table.rounds[round.key], "staff void")


def _transactions(**wanted):
    return list(
        Transaction.objects.filter(**wanted).select_related("round").prefetch_related("operator").order_by("id")
    )
