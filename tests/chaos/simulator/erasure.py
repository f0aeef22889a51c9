"""Players who are erased in mid-play, with the faults on again, and what must then hold.

It comes after a history's other checks, because those know each round by its player's name.
"""

from collections import Counter, defaultdict
from contextlib import suppress
from decimal import Decimal

from django.db import transaction
from msgspec.structs import replace

from tests.chaos.simulator.games import Games, submission
from tests.chaos.simulator.timeline import Violation, Weather
from wallet import controls, erasure, sessions
from wallet.errors import Refusal
from wallet.models import Attempt, Erasure, Round, Session, Transaction
from wallet.rules.erased import STALE
from wallet.rules.records import Kind, Operation, RoundKey

NAME, PLAY_S, ROUNDS_EACH = "leaver", 40, 4
LONGEST_CALM_S = 4 * 3600


class _Endpoint:
    """A call comes with the session as it was cached. Told that it is stale, a web process reads it again."""

    def __init__(self, process):
        self._process = process

    def submit(self, call, answer):
        def hear(told):
            if told != STALE:
                return answer(told)
            session = sessions._read([call.session.token])[call.session.token]
            key = call.round_key._replace(player=session.player)
            return self._process.submit(replace(call, session=session, round_key=key), answer)

        self._process.submit(call, hear)


class _Games(Games):
    def new_round(self, session):
        key = RoundKey(session.operator_id, session.player, session.provider_id, f"last-round-{len(self.rounds)}")
        self.rounds[key] = []
        return key


class Erasures:
    def __init__(self, timeline, webs, wallets, staff, sweep):
        self._time, self._webs, self._wallets, self._staff, self._sweep = timeline, webs, wallets, staff, sweep
        self._games = _Games(timeline, [*map(_Endpoint, webs)], lambda session: session)

    def run(self, seats):
        """Each operator's player has the same name."""
        time = self._time
        time.weather = Weather.drawn(time.random)
        for session in seats:
            for _ in range(ROUNDS_EACH):
                time.within(PLAY_S, self._games.play_round, session)
            time.within(PLAY_S, self._erase, session)
        for _ in range(10):
            time.within(2 * PLAY_S, self._sweep)
        time.run_for(2 * PLAY_S)
        time.weather, pause_s, give_up_at_s = Weather(), 5, time.now_s + LONGEST_CALM_S
        while (waiting := self._waiting(len(seats))) and time.now_s < give_up_at_s:
            self._staff.clear_attention()
            self._sweep()
            time.run_for(pause_s)
            pause_s = min(2 * pause_s, 600)
        self._check()
        if waiting:
            raise Violation("nothing waits for ever", waiting)

    def _erase(self, session, pause_s=1):
        def attempt():
            with suppress(Refusal), transaction.atomic():
                controls.end_sessions(Session.objects.filter(id=session.id))
                erasure.begin(session.operator_id, NAME)

        self._time.random.choice(self._webs).transact(attempt)
        if Erasure.objects.filter(operator=session.operator_id).exists():  # Its process may have died after the commit.
            self._time.note(None, f"operator {session.operator_id} erases {NAME}")
            self._call_late(session)
        else:
            self._time.within(pause_s, self._erase, session, min(1.3 * pause_s, 300))

    def _call_late(self, session):
        """A rollback or a jackpot in each of the player's rounds, and a jackpot in a new one."""
        games, random = self._games, self._time.random
        for key in [*(key for key in games.rounds if key.operator_id == session.operator_id), games.new_round(session)]:
            name = f"{key.provider_round_id}-late"
            standing = [call for call in games.standing(key) if call.operation in (Operation.BET, Operation.WIN)]
            if standing and self._time.happens(0.6):
                target = random.choice(standing).provider_transaction_id
                call = submission(key, session, Operation.ROLLBACK, name, provider_reference=target)
            else:
                call = submission(key, session, Operation.WIN, name, random.randint(0, 9), kind=Kind.JACKPOT)
            games.send(call, random.uniform(0, 5))

    def _waiting(self, players):
        if Erasure.objects.count() < players:
            return "a player is not erased"
        if txn := Transaction.objects.filter(state__in=["pending", "attention"]).first():
            return f"{txn.id} is still {txn.state}"
        return next((f"{call.name} has no final answer" for call in self._games.calls if call.told is None), None)

    def _check(self):
        rounds = Round.objects.filter(provider_round_id__startswith="last-round-")
        for name, count in Counter(rounds.values_list("provider_round_id", flat=True)).items():
            if count > 1:
                raise Violation("an erased name is never written again", f"{name} is in the ledger twice", [name])
        for operator_id, erased_at in Erasure.objects.values_list("operator", "began_at"):
            own = rounds.filter(operator=operator_id)
            for name in own.filter(player=NAME).values_list("provider_round_id", flat=True):
                raise Violation("an erased name is never written again", f"{name} has it", [name])
            for attempt in Attempt.objects.filter(transaction__round__in=own, started_at__gt=erased_at):
                subjects = [attempt.transaction.round.provider_round_id]
                raise Violation("an erased player's wallet is never called", attempt.transaction_id, subjects)
        moves = {id: amount for wallet in self._wallets.values() for id, amount in wallet.moves().items()}
        nets = defaultdict(Decimal)
        for id, name in Transaction.objects.filter(round__in=rounds).values_list("id", "round__provider_round_id"):
            nets[name] += moves.get(str(id), 0)
        for key in self._games.rounds:
            name, due = key.provider_round_id, self._games.net(key)
            if all(call.told for call in self._games.rounds[key]) and nets[name] != due:
                raise Violation("an erased player is paid what is owed", f"{nets[name]} of {due} in {name}", [name])
