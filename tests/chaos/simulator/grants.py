"""An operator that grants and cancels free rounds, and a provider that takes and plays them."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal
from unittest.mock import patch

from django.db import transaction

from aggregator.promotions import delivery, granting
from aggregator.providers.registry import DIALECTS
from tests.chaos.simulator.games import submission
from tests.chaos.simulator.timeline import Violation
from tests.chaos.simulator.units import CURRENCY
from wallet.configuration import configuration
from wallet.models import Grant, Transaction
from wallet.rules.commands import GrantTotal, Reply
from wallet.rules.grants import CALL_DEADLINE_MS, OwedCall
from wallet.rules.records import Kind, Operation, Verdict

STAKE = Decimal("0.40")
OUTAGE_S = 3600


class Grants:
    def __init__(self, timeline, games):
        self._time, self._games = timeline, games
        self._seats, self._cancelled_at = {}, {}  # by Croupier's id
        self.restatements = []
        # The provider's own books. It keeps no trace of a cancel that it does not know, as many do not.
        self._told, self._was_taken, self._live, self._down_until_s = {}, {}, set(), 0

    def grant(self, session):
        time = self._time
        time.set_clock()
        terms = {"player": session.player, "currency": CURRENCY, "games": ["reels"], "stake": STAKE}
        name, expires_at = f"grant-{len(self._seats)}", time.moment(time.now_s + 10**6)
        asked = granting.FreeRounds(grant_id=name, count=time.random.randint(1, 3), expires_at=expires_at, **terms)
        native, expects_total = DIALECTS["native"], time.happens(0.4)
        calls = replace(native.grants, expects_total=lambda provider: expects_total)
        with patch.dict(DIALECTS, native=replace(native, grants=calls)), transaction.atomic():
            granting.grant(session.operator_id, [asked])
        if made := Grant.objects.filter(grant_id=name).first():  # Its player may be blocked, or its operator disabled.
            self._seats[str(made.id)] = session
            time.note(name, f"the operator grants {asked.count} rounds as {name}")
            if time.happens(0.4):
                time.within(time.random.choice([3, 40]), self._cancel, made)
            for _ in range(time.random.choice([0, 1, 1, 2])):
                time.within(40, self._state_total, str(made.id), expects_total)

    def state_any_total(self):
        if grant := self._time.random.choice([*Grant.objects.order_by("id"), None]):
            self._state_total(str(grant.id), grant.expects_total)

    def go_down(self):
        self._down_until_s = self._time.now_s + OUTAGE_S
        self._time.note(None, "the provider's API goes down for an hour")

    def sweep(self, process):
        room = dict.fromkeys(configuration.current().providers, 1000)
        for grant in sorted(process.transact(lambda: delivery.claim(room)) or (), key=lambda grant: grant.id):
            self._call(process, grant)

    def stuck(self):
        if owed := Grant.objects.exclude(next_attempt_at=None).first():
            return Violation("nothing waits for ever", f"{owed} is still {owed.stage}", [owed.grant_id])
        return None

    def check(self, wallets):
        played = Counter(
            call.grant
            for key in self._games.rounds
            for call in self._games.standing(key)
            if call.operation is Operation.BET
        )
        for grant in Grant.objects.order_by("id"):
            id, subjects = str(grant.id), [grant.grant_id]
            if (id in self._live) != (grant.stage == "active"):
                details = f"{grant} is {grant.stage}, and the provider {'has' if id in self._live else 'lacks'} it"
                raise Violation("the provider has just the grants that are active", details, subjects)
            if not played[id] == grant.used <= grant.count:
                details = f"{played[id]} bets stand on {grant}, which has used {grant.used} of {grant.count}"
                raise Violation("a grant counts the bets that stand", details, subjects)
            bets = Transaction.objects.filter(grant_id=grant.grant_id, operation=Operation.BET)
            if id in self._cancelled_at and bets.filter(created_at__gt=self._cancelled_at[id]).exists():
                raise Violation("a cancelled grant takes no bets", grant, subjects)
            wins = Transaction.objects.filter(grant_id=grant.grant_id, operation=Operation.WIN, amount__gt=0)
            unasked = list(
                wins.filter(reissue_of=None, attempts__gt=0).values_list("provider_transaction_id", flat=True)
            )
            if len(unasked) > 1 and any(name.endswith("-total") for name in unasked):
                raise Violation("only staff pay a grant both ways", f"{grant} was paid by {sorted(unasked)}", subjects)
        for wallet in wallets:
            _wins_carry_their_bets_grant(wallet)

    def _state_total(self, id, expects_total):
        session = self._seats[id]
        key = self._games.new_round(session)
        # As if the provider's setting had changed since the grant was made.
        stated = {"kind": Kind.FREE_ROUND, "grant": id, "grant_total": self._time.random.choice(list(GrantTotal))}
        total = submission(key, session, Operation.WIN, f"{key.provider_round_id}-total", 7, **stated)
        if expects_total:
            self._games.send(total)
        else:  # It moves nothing, so the provider's books leave it out.
            self.restatements.append(self._games.caller(total, total.provider_transaction_id))
            self.restatements[-1].send()

    def _cancel(self, grant):
        self._time.set_clock()
        with transaction.atomic():
            granting.cancel([grant.id])
        self._cancelled_at[str(grant.id)] = self._time.moment()
        self._time.note(grant.grant_id, f"the operator cancels {grant}")

    def _call(self, process, grant):
        time, told = self._time, delivery.as_told(configuration.current(), grant)
        if self._told.setdefault(grant.id, told) != told:
            raise Violation("every attempt is the same", f"{told} has changed", [grant.grant_id])

        def record(reply):
            time.note(grant.grant_id, process.name, "hears", reply.verdict, "to the", grant.owed_call)
            process.transact(lambda: delivery.record([(grant, reply)]))

        end = process.once(record)
        time.carry(self._receive, grant, end)
        time.after(CALL_DEADLINE_MS / 1000, end, Reply(verdict=Verdict.UNKNOWN))

    def _receive(self, grant, answered):
        time = self._time
        if time.now_s < self._down_until_s:
            return
        if grant.owed_call is OwedCall.CANCEL:
            is_yes = grant.id in self._live or time.happens(0.5)
            self._live.discard(grant.id)
        elif grant.id in self._was_taken:
            is_yes = self._was_taken[grant.id] and (grant.attempts == 1 or time.happens(0.5))  # or "I have it already"
        elif is_yes := self._was_taken.setdefault(grant.id, not time.happens(time.weather.refusal)):
            self._live.add(grant.id)
            for _ in range(grant.count + 2):  # Its player has several tabs open, and it leaves counting to Croupier.
                time.within(
                    time.random.choice([0.1, 30]), self._games.play_round, self._seats[grant.id], (grant.id, STAKE)
                )
        time.note(grant.grant_id, "the provider gets the", grant.owed_call, "and says", "yes" if is_yes else "no")
        time.carry(answered, Reply(verdict=Verdict.APPLIED) if is_yes else Reply(verdict=Verdict.REFUSED, code="NO"))


def _wins_carry_their_bets_grant(wallet):
    naming = Transaction.objects.filter(operation=Operation.WIN, provider_reference__isnull=False)
    for id in sorted(map(str, naming.values_list("id", flat=True))):
        key, win = wallet.asked.get(id, (None, None))
        _, bet = wallet.asked.get(win and win.refers_to_transaction_id, (None, None))
        if bet and bet.grant_id and win.grant_id != bet.grant_id:
            raise Violation("a win has its bet's grant", f"{id} has {win.grant_id}", [key.provider_round_id])
