"""A provider, which sends a round's calls in any order, and knows only what it is told."""

from collections import defaultdict
from decimal import Decimal

from tests.chaos.simulator.timeline import Violation
from wallet.rules.commands import Submit
from wallet.rules.records import Kind, Operation, RoundKey

LONGEST_PAUSE_S = 300


class Call:
    """It is sent until its answer is final, and now and then afterwards."""

    def __init__(self, timeline, webs, command, key, name):
        self.command, self.key, self.name, self.told = command, key, name, None
        self._time, self._webs, self._pause_s = timeline, webs, 4

    @property
    def is_agreed(self):
        return self.told is not None and self.told.code is None

    def send(self, is_idle_repeat=False):
        time = self._time
        if self.told is None or is_idle_repeat:
            time.note(self.key.provider_round_id, "the caller sends", self.name)
            time.carry(time.random.choice(self._webs).submit, self.command, self._on_its_way)
        if self.told is None:
            time.after(self._pause_s * time.random.uniform(1, 1.5), self.send)
            self._pause_s = min(2 * self._pause_s, LONGEST_PAUSE_S)

    def _on_its_way(self, answer):
        self._time.carry(self._hear, answer)

    def _hear(self, answer):
        self._time.note(self.key.provider_round_id, "the caller hears", answer.code or "yes", "to", self.name)
        if answer.code is not None and answer.code.status >= 500:
            return
        if self.told not in (None, answer):
            raise Violation("a final answer stands", f"{self.told} became {answer}", [self.key.provider_round_id])
        if self.told is None and self._time.happens(0.1):
            self._time.within(30, self.send, True)
        self.told = answer


class Games:
    def __init__(self, timeline, webs):
        self._time, self._webs = timeline, webs
        self.rounds = defaultdict(list)  # of calls, by key
        self.refunded_by_staff = set()  # the provider's ids

    @property
    def calls(self):
        return [call for calls in self.rounds.values() for call in calls]

    def play_round(self, session):
        time, random = self._time, self._time.random
        key = RoundKey(session.operator_id, session.player, session.provider_id, f"round-{len(self.rounds)}")
        calls, at_s = self.rounds[key], 0

        def call(operation, refers_to=None, kind=Kind.NORMAL, name=None, closes=0.1):
            nonlocal at_s
            has_amount = operation in (Operation.BET, Operation.WIN)
            command = Submit(
                round_key=key,
                session=session,
                game_id=session.game_id,
                operation=operation,
                provider_transaction_id=name or f"{key.provider_round_id}-{operation}-{len(calls)}",
                provider_reference=refers_to,
                amount=Decimal(random.randint(0, 3000) * has_amount).scaleb(-2),
                currency=session.currency,
                kind=kind,
                round_closed=operation is not Operation.CLOSE and time.happens(closes),
            )
            calls.append(Call(time, self._webs, command, key, command.provider_transaction_id))
            time.after(at_s, calls[-1].send)
            at_s += random.choice([0, 0.3, 1.5, 1.5, 4, 4, 20])
            return command.provider_transaction_id

        bets = [call(Operation.BET, kind=random.choice([Kind.NORMAL] * 7 + [Kind.FREE_ROUND]), closes=0.02)]
        wins = []
        for _ in range(random.choice([1, 1, 1, 2, 4, 8])):
            match random.choices(["bet", "win", "gift", "rollback", "close", "reuse"], [2, 6, 1, 3, 1, 0.3])[0]:
                case "bet":
                    bets.append(call(Operation.BET))
                case "win":
                    wins.append(call(Operation.WIN, random.choice([*bets, None]), closes=0.3))
                case "gift":
                    wins.append(call(Operation.WIN, kind=random.choice([Kind.PROMO, Kind.JACKPOT, Kind.FREE_ROUND])))
                case "rollback":
                    call(Operation.ROLLBACK, random.choice([*bets, *wins, *wins, f"{key.provider_round_id}-unsent"]))
                case "close":
                    call(Operation.CLOSE)
                case "reuse":
                    call(Operation.BET, name=random.choice(bets))

    def net(self, key):
        """What the player won in a round, less the stakes, by the provider's books."""
        agreed = {call.name: call.command for call in self.rounds[key] if call.is_agreed}
        undone = {call.provider_reference for call in agreed.values() if call.operation is Operation.ROLLBACK}
        return sum(
            move_of(call) for name, call in agreed.items() if name not in undone and name not in self.refunded_by_staff
        )


def move_of(call):
    if call.operation is Operation.BET:
        return 0 if call.kind is Kind.FREE_ROUND else -call.amount
    return call.amount if call.operation is Operation.WIN else 0
