"""Operators who block players, end sessions, announce maintenance and set limits, and what must then hold."""

from collections import defaultdict
from decimal import Decimal

from django.db import transaction

from tests.chaos.simulator.timeline import Violation
from tests.chaos.simulator.units import CURRENCY
from wallet import controls
from wallet.configuration import configuration
from wallet.models import Attempt, Session, Transaction

MAX_BET, HOLD_OVER = Decimal(28), Decimal(35)


class Controls:
    def __init__(self, timeline):
        self._time, self._has_limits = timeline, timeline.happens(0.5)
        self._periods = defaultdict(list)  # by what is barred: when each bar began, and when it ended

    def limits(self):
        """For each operator's entry in the provisioning file."""
        limits = {"max_bet": MAX_BET, "hold_wins_over": HOLD_OVER} if self._has_limits else {}
        return {key: {CURRENCY: str(amount)} for key, amount in limits.items()}

    def use_one(self, session):
        time, operator_id = self._time, session.operator_id
        time.set_clock()
        now, until = time.moment(), time.moment(time.now_s + time.random.uniform(1, 15))
        with transaction.atomic():
            match what := time.random.choice(["blocks", "ends the session of", "has a maintenance, seen by"]):
                case "blocks":
                    controls.block(operator_id, session.player, None, until)
                    self._bar(("player", operator_id, session.player), now, until)
                case "ends the session of":
                    controls.end_sessions(Session.objects.filter(id=session.id))
                    self._bar(("session", session.id), now, time.moment(10**6))
                case _:
                    controls.set_maintenance(operator_id, until)
                    self._bar(("wallet", operator_id), now, until)
        configuration.reload()
        time.note(None, f"an operator {what} {session.player}")

    def check(self):
        rows = list(Transaction.objects.select_related("round").order_by("round_id", "position", "id"))
        for bet in (txn for txn in rows if txn.operation == "bet" and txn.attempts and txn.flags != ["adjustment"]):
            for barred in ("player", bet.operator_id, bet.round.player), ("session", bet.session_id):
                if self._is_barred(barred, bet.created_at):
                    raise _violation(f"a barred {barred[0]} makes no bet", bet)
            if self._has_limits and bet.amount > MAX_BET:
                raise _violation("no bet is over the limit", bet)
        for attempt in Attempt.objects.select_related("transaction").order_by("transaction_id", "number"):
            if self._is_barred(("wallet", attempt.transaction.operator_id), attempt.started_at):
                raise _violation("no wallet is called in its maintenance", attempt.transaction)
        by_round = defaultdict(list)
        for txn in rows if self._has_limits else ():
            by_round[txn.round_id].append(txn)
        for txns in by_round.values():
            _just_the_wins_past_the_limit_are_held(txns)

    def _bar(self, barred, start, end):
        """It replaces any that is still in force."""
        self._periods[barred] = [*((since, min(until, start)) for since, until in self._periods[barred]), (start, end)]

    def _is_barred(self, barred, moment):
        return any(since < moment < until for since, until in self._periods[barred])


def _just_the_wins_past_the_limit_are_held(txns):
    wins = [txn for txn in txns if txn.operation == "win" and txn.reissue_of_id is None]
    rollbacks = [txn for txn in txns if txn.operation == "rollback" and txn.resolves_as is None]
    for win in wins:
        undone = {rollback.root_id for rollback in rollbacks if rollback.position < win.position}
        counted = [other for other in wins if other.position <= win.position and other.id not in undone]
        # One that was refused in the commit that recorded this win may have come before it or after.
        least = sum(other.amount for other in counted if other.state != "refused" or other.decided_at > win.created_at)
        most = sum(other.amount for other in counted if other.state != "refused" or other.decided_at >= win.created_at)
        if win.attempts and win.amount and least > HOLD_OVER:
            raise _violation("a win past the limit waits for staff", win)
        if win.code == "WIN_HELD" and most <= HOLD_OVER:
            raise _violation("a win within the limit is not held", win)


def _violation(promise, txn):
    return Violation(promise, f"the {txn.operation} {txn.id}, of {txn.amount}", [txn.round.provider_round_id])
