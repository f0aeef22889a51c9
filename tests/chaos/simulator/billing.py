"""Finance: the month ends in the storm, time zones change, and the invoices must match the wallets' own books."""

from collections import defaultdict
from decimal import ROUND_HALF_UP, Decimal
from random import Random

from aggregator.billing import checking, closing, daily, drafts, issuing
from aggregator.billing.margin import margin
from aggregator.reconciliation.models import ClosedMonth
from aggregator.reconciliation.months import last_day
from aggregator.reconciliation.report.contents import report
from aggregator.reconciliation.scope import Parties
from tests.chaos.simulator.timeline import Violation
from tests.chaos.simulator.units import LEDGER_STEP
from tests.support.billing import APRIL, MARCH, add_rates, party, sign
from wallet.models import Operator, Transaction
from wallet.rules.records import Operation

# In the first two, the month ends during play. In the others it ended before, or ends an hour later.
ZONES = ["UTC", "Atlantic/Azores", "Europe/Athens", "Atlantic/Cape_Verde"]
# Invoices are in a currency with the ledger's digits, at a rate that needs no rounding.
CURRENCY, RATE = "BTC", 3
TIER, LOW_PERCENT, HIGH_PERCENT, MINIMUM = 10, 20, 10, 15
SIGNS = {"jackpot_contributions": 1, "jackpot_wins": -1, "promo_wins": -1}


class Billing:
    """It draws from a generator of its own, so a history's play is the same with and without it."""

    def __init__(self, time, seed, wallets):
        self._time, self._random, self._wallets, self._as_closed = time, Random(f"billing {seed}"), wallets, None
        self._invoices = defaultdict(list)  # by the operator's code
        self._deducts_free_rounds = self._random.random() < 0.5
        tiers = [{"up_to": TIER, "percent": LOW_PERCENT}, {"percent": HIGH_PERCENT}]
        terms = {"currency": CURRENCY, "carry_losses": True, "deduct_free_rounds": self._deducts_free_rounds}
        for code in (*wallets, "spinworks", "live"):
            sign(code, {"tiers": tiers}, minimum=MINIMUM, **terms)
        add_rates(last_day(MARCH), **{CURRENCY: RATE})

    def begin(self, for_s):
        for action in [daily.catch_up] * 3 + [self._change_zone, self._close] * self._random.choice([0, 1, 3]):
            self._time.after(self._random.uniform(0, for_s), action)

    def check(self):
        daily.catch_up()
        self.require_totals_to_agree(MARCH, APRIL)
        self.close(MARCH, APRIL)
        self.require_totals_to_agree(MARCH, APRIL)
        self.require_march_as_closed()
        self.invoice(MARCH, APRIL)

    def close(self, *months):
        for month in months:
            self._time.run_for(31 * 86_400)
            self._time.set_clock()
            self._close(month)
            self._change_zone()

    def require_totals_to_agree(self, *months):
        for difference in [each for month in months for each in checking.differences(month)]:
            raise Violation("the daily totals are the ledger's", difference)

    def require_march_as_closed(self):
        if self._as_closed and (march := self._march()) != self._as_closed:
            raise Violation("a closed month never changes", f"{self._as_closed} became {march}")

    def invoice(self, *months):
        """The last months in which money moved. It needs every round in the ledger."""
        for code, wallet in self._wallets.items():
            invoices = self._invoices[code]
            invoices += self._issued(code, months)
            _require_fees(invoices)
            self._require_the_wallets_figures(code, wallet, [line for each in invoices for line in each.lines])
        for row in (row for month in months for row in margin(month, CURRENCY).rows):
            if row.base_in != row.base_out:
                raise Violation("both sides bill the same", row)

    def _change_zone(self):
        code, zone = self._random.choice(list(self._wallets)), self._random.choice(ZONES)
        Operator.objects.filter(code=code).update(time_zone=zone)
        self._time.note(None, f"staff set the time zone of {code} to {zone}")

    def _close(self, month=MARCH):
        if not closing.why_not_closable(month):
            closing.close(month)
            self._as_closed = self._as_closed or (month == MARCH and self._march())
            self._time.note(None, f"finance closes {month:%B}")

    def _march(self):
        def figures(code):
            parties = Parties.named(code, None)
            with report(parties, parties.period(MARCH, last_day(MARCH))) as made:
                return made.heading["digest"], made.sections["totals"].rows, drafts.draft(party(code), MARCH).lines

        return list(map(figures, self._wallets))

    def _issued(self, code, months):
        """Each is credited and issued again, which must leave no trace on the next."""
        invoices = []
        for month in ClosedMonth.objects.filter(month__in=months).order_by("month").values_list("month", flat=True):
            fingerprint = issuing.issuable(party(code), month).fingerprint()
            first = issuing.issue(party(code), month, fingerprint)
            if issuing.credit(first.number, "to be sure").document.total != -first.total:
                raise Violation("a credit note cancels exactly", first.document)
            invoices.append(issuing.issue(party(code), month, fingerprint).document)
        return invoices

    def _require_the_wallets_figures(self, code, wallet, lines):
        moved = defaultdict(Decimal)
        # The amounts are the wallet's. The ledger only says what each id is, since some were paid by hand, unsent.
        txns = {str(txn.id): txn for txn in Transaction.objects.filter(operator__code=code)}
        for id, amount in wallet.moves().items():
            original = txns[str(txns[id].target_id)] if txns[id].operation == Operation.ROLLBACK else txns[id]
            if original.operation == Operation.WIN:
                moved[f"{original.kind}_wins"] += amount
            elif original.jackpot_contribution:
                moved["jackpot_contributions"] -= Decimal(amount) / 2
            moved["share"] -= amount
        moved["share"] -= sum(sign * moved[kind] for kind, sign in SIGNS.items())
        moved["share"] += 0 if self._deducts_free_rounds else moved["free_round_wins"]
        for kind in "share", *SIGNS:
            figure = "base" if kind == "share" else "amount"
            billed = sum(getattr(line, figure) for line in lines if line.kind == kind)
            if billed != moved[kind] * SIGNS.get(kind, 1) * RATE:
                details = f"{code} has {billed} {CURRENCY} of {kind}, where {moved[kind]} moved"
                raise Violation("invoices agree with the wallet", details)


def _require_fees(invoices):
    losses = defaultdict(Decimal)
    for invoice in invoices:
        fees = 0
        for line in (line for line in invoice.lines if line.kind == "share"):
            net = line.base + losses[line.provider]
            losses[line.provider], charged = min(net, 0), Decimal(max(net, 0))
            fee = (min(charged, TIER) * LOW_PERCENT + max(charged - TIER, 0) * HIGH_PERCENT) / Decimal(100)
            if line.amount != fee.quantize(LEDGER_STEP, ROUND_HALF_UP):  # In the total, the minimum could hide it.
                raise Violation("fees are as agreed", f"{fee} is due on {line}")
            fees += line.amount
        pools = sum(line.amount for line in invoice.lines if line.kind in SIGNS)
        if invoice.total != max(fees, MINIMUM) + pools:
            raise Violation("fees are as agreed", f"{fees} in fees and {pools} in pools came to {invoice}")
