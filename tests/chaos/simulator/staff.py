"""Support staff, who use the remedies that the back office does, and an operator who moves money by hand when asked."""

from contextlib import suppress
from datetime import timedelta
from functools import partial

from settlement import rulings
from tests.chaos.simulator.tables import RESULTS
from tests.chaos.simulator.timeline import LONGEST_DELAY_S
from tests.chaos.simulator.units import CURRENCY, SIZES
from wallet import ledger
from wallet.configuration import configuration
from wallet.dialects import DIALECTS
from wallet.errors import Refusal
from wallet.models import Operator, Provider, Round, Transaction
from wallet.rules.commands import Reissue, RetryNow, SettleOutside
from wallet.rules.remedies import TARGET_SETTLED_OUTSIDE


class Staff:
    def __init__(self, timeline, wallets, games, tables):
        self._time, self._wallets, self._games, self._tables = timeline, wallets, games, tables

    def meddle(self):
        self._time.set_clock()
        with suppress(Refusal):
            self._time.random.choice([self._hurry, self._refund_any, self._rule_on_any])()

    def change_settings(self):
        random, code = self._time.random, self._time.random.choice(list(self._wallets))
        choices = {"dialect": list(DIALECTS), "enabled": [True, True, False], "deadline_ms": [500, 3000, 20_000]}
        choices["units"] = [{} if unit == CURRENCY else {CURRENCY: unit} for unit in SIZES]
        name, party = random.choice([*choices, "units"]), Operator.objects.filter(code=code)
        if name == "units" and self._time.happens(0.4):
            party = Provider.objects.filter(code=(code := "spinworks"))
        party.update(**{name: (value := random.choice(choices[name]))})
        configuration.reload()
        self._time.note(None, f"staff set {name} of {code} to {value}")

    def clear_attention(self):
        time = self._time
        for txn in _transactions(state="attention"):
            time.set_clock()
            wallet, id = self._wallets[txn.operator.code], str(txn.id)
            # A refund by hand leaves the wallet no tombstone, so staff wait until no call can still be on its way.
            is_old = (txn.last_attempt_at or txn.created_at) < time.moment() - timedelta(seconds=LONGEST_DELAY_S + 15)
            is_by_hand = txn.code == TARGET_SETTLED_OUTSIDE or (
                time.happens(0.3) and (is_old or txn.operation != "rollback")
            )
            wallet_paid = is_by_hand and txn.operation == "win" and wallet.has_paid(id) and time.happens(0.5)
            if ledger.remedy_all(partial(SettleOutside, wallet_paid=wallet_paid) if is_by_hand else Reissue, [txn]):
                remedy = "find paid" if wallet_paid else "settle outside" if is_by_hand else "reissue"
                time.note(txn.round.provider_round_id, "staff", remedy, txn.operation, id[-6:])
                if is_by_hand and txn.operation == "rollback":
                    wallet.undo_by_hand(id, str(txn.target_id), wallets_part_only=txn.resolves_as is not None)
                elif is_by_hand and not wallet_paid:
                    wallet.by_hand[id] = txn.amount

    def _hurry(self):
        ledger.remedy_all(RetryNow, [txn for txn in _transactions(state="pending") if txn.operation != "bet"][:5])

    def _refund_any(self):
        self.refund(self._time.random.choice(list(self._games.rounds) or [None]))

    def _rule_on_any(self):
        table = self._time.random.choice(self._tables)
        if round := self._time.random.choice([*table.stored_rounds(), None]):
            self.rule(table, round)

    def refund(self, key):
        if round := key and Round.objects.filter(**key._asdict()).first():
            ledger.refund(round, transactions := ledger.refundable(round, 100))
            self._games.refunded_by_staff |= {txn.provider_transaction_id for txn in transactions}
            self._time.note(key.provider_round_id, "staff refund the round")

    def rule(self, table, round):
        if result := self._time.random.choice([*RESULTS, None]):
            rulings.settle(round, result, "the video shows it")
            table.record(table.rounds[round.key], "staff settle", result["winner"])
        else:
            rulings.void(round, "the video shows a misdeal")
            table.record(table.rounds[round.key], "staff void")


def _transactions(**wanted):
    return list(
        Transaction.objects.filter(**wanted).select_related("round").prefetch_related("operator").order_by("id")
    )
