"""What providers, studios and staff do about rounds that ended months ago, and may have been archived."""

from collections import Counter
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from aggregator.backoffice.models import Dispute
from settlement import rulings
from tests.chaos.simulator.games import Call, submission
from tests.chaos.simulator.timeline import Violation
from wallet import sessions
from wallet.archive_keys import Archived, Key
from wallet.errors import Code, Refusal
from wallet.models import Round
from wallet.rules.records import Kind, Operation


class LateCalls:
    def __init__(self, history):
        self._history, self._time, self._games = history, history.time, history.games
        self.calls = []  # those that no provider's books count
        # One that was turned away for a field left no record, and so has no stored answer.
        stored = [call for call in history.calls if call.is_repeated and (call.is_agreed or call.told.field is None)]
        self._stored = [call for call in stored if not getattr(call.command, "grant_total", None)]
        moved = [call for call in history.games.calls if call.is_agreed and not call.command.grant_total]
        self._moved = [call for call in moved if call.command.operation in (Operation.BET, Operation.WIN)]

    def begin(self, for_s):
        """Returns how many there will be."""
        of_a_call = {self._roll_back: 4, self._add_to_round: 3, self._reuse_id: 3, self._find_session: 2}
        of_a_call |= {self._play_anew: 2, self._refund: 1, self._dispute: 1}
        others = {self._repeat: 4, self._correct: 4, self._rule: 2, self._history.grants.state_any_total: 1}
        actions = [*Counter(others).elements()]
        for action in Counter(of_a_call).elements() if self._moved else ():
            actions.append(partial(action, self._time.random.choice(self._moved)))
        for action in actions:
            self._time.after(self._time.random.uniform(2, for_s), self._make, action)
        return len(actions)

    def aim_at(self, round_ids):
        """At one of these, just as the archive is busy with it."""
        names = set(Round.objects.filter(id__in=round_ids).values_list("provider_round_id", flat=True))
        if calls := [call for call in self._moved if call.key.provider_round_id in names]:
            self._time.random.choice([self._roll_back, self._add_to_round])(self._time.random.choice(calls))

    def _make(self, action):
        self._time.set_clock()
        action()

    def _send(self, command, key, name, then):
        self.calls.append(Call(self._time, self._history.webs, command, key, name, then))
        self.calls[-1].send()

    def _repeat(self):
        def compare(told):
            if told != first.told:
                details = f"{first.told} became {told}"
                raise Violation("a repeat gets its stored answer", details, [first.key.provider_round_id])

        first = self._time.random.choice(self._stored)
        self._send(first.command, first.key, first.name, compare)

    def _reuse_id(self, first):
        def require_refusal(told):
            if told.code is not Code.DUPLICATE_TRANSACTION:
                raise Violation("an id never expires", f"{first.name} was taken for new", [key.provider_round_id])

        key = self._games.new_round(first.command.session)
        self._send(replace(first.command, round_key=key), key, first.name, require_refusal)

    def _roll_back(self, first):
        self._follow(first, first.command.session, Operation.ROLLBACK, provider_reference=first.name)

    def _add_to_round(self, first):
        """With a new id, so that only the round's key says where it belongs."""
        session = self._history.launch_again(first.command.session)
        operation, kind = self._time.random.choice([(Operation.WIN, Kind.PROMO), (Operation.BET, Kind.NORMAL)])
        self._follow(first, session, operation, 4, kind=kind)

    def _follow(self, first, session, operation, amount=0, **stated):
        name = f"{first.key.provider_round_id}-late-{operation}-{len(self._games.rounds[first.key])}"
        self._games.send(submission(first.key, session, operation, name, amount, **stated))

    def _play_anew(self, first):
        self._games.play_round(self._history.launch_again(first.command.session))

    def _find_session(self, first):
        """As for a call that names neither its session nor its round."""
        key = first.key
        clues = sessions.Clues(key.provider_id, first.command.session.player_id, (first.name,))
        if isinstance(found := sessions._infer([clues])[clues], Archived) and self._restore(found.keys, key):
            found = sessions._infer([clues])[clues]
        if not isinstance(found, Archived) and found.round_id != key.provider_round_id:
            details = f"{first.name} was put in {found.round_id}"
            raise Violation("a call with no session finds its round", details, [key.provider_round_id])

    def _refund(self, first):
        if self._open(first):
            with suppress(Refusal):
                self._history.staff.refund(first.key)

    def _dispute(self, first):
        if round := self._open(first):
            Dispute.objects.get_or_create(round=round, defaults={"raised_at": self._time.moment()})

    def _open(self, first):
        key = first.key
        self._restore([Key.ROUND.of(key.provider_id, first.command.session.player_id, key.provider_round_id)], key)
        return Round.objects.filter(**key._asdict()).first()

    def _restore(self, keys, round_key):
        return self._time.random.choice(self._history.webs).restore(keys, round_key.provider_round_id)

    def _correct(self):
        table = self._time.random.choice(self._history.tables)
        if round := self._time.random.choice([*table.stored_rounds().filter(state="settled"), None]):
            table.correct(table.rounds[round.key])

    def _rule(self):
        table = self._time.random.choice(self._history.tables)
        if round := self._time.random.choice([*table.stored_rounds(), None]):
            with suppress(Refusal):
                if self._time.happens(0.3):
                    rulings.dispute(round)
                else:
                    self._history.staff.rule(table, round)
