"""A provider, which sends a round's calls in any order, and knows only what it is told."""

from collections import defaultdict
from decimal import ROUND_UP, Decimal

from msgspec.structs import replace

from tests.chaos.simulator.timeline import Violation
from tests.chaos.simulator.units import CURRENCY, LEDGER_STEP, in_currency, in_unit
from wallet.rules.commands import Submit
from wallet.rules.records import Kind, Operation, RoundKey

LONGEST_PAUSE_S = 300
STEPS = {"bet": 2, "win": 6, "gift": 1, "rollback": 3, "close": 1, "reuse": 0.3, "fine bet": 0.1, "fine win": 0.4}
TOO_FINE_FOR_THE_LEDGER, TOO_FINE_FOR_SOME_WALLETS = Decimal("0.000000001"), Decimal("0.0000001")


class Call:
    """It is sent until its answer is final, and now and then afterwards."""

    def __init__(self, timeline, webs, command, key, name, then=None, is_repeated=True):
        self._then, self.is_repeated = then, is_repeated
        self.command, self.key, self.name, self.told = command, key, name, None
        self.told_in = None  # the currency or unit of its answer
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
        if answer.balance is not None:
            answer = replace(answer, balance=in_currency(answer.balance, answer.currency))
        # A round in which nothing has moved may still take another unit, so only what the figures are worth must stand.
        self.told_in, answer = (
            answer.currency,
            replace(answer, currency=None, amount=None, round_unit=None, restored_balance=None),
        )
        if self.is_repeated and self.told not in (None, answer):
            raise Violation("a final answer stands", f"{self.told} became {answer}", [self.key.provider_round_id])
        is_first, self.told = self.told is None, answer
        if is_first and self.is_repeated and self._time.happens(0.1):
            self._time.within(30, self.send, True)
        if is_first and self._then:
            self._then(answer)


class Games:
    def __init__(self, timeline, webs, launch_again):
        self._time, self._webs, self._launch_again = timeline, webs, launch_again
        self.rounds = defaultdict(list)  # of calls, by key
        self.refunded_by_staff = set()  # the provider's ids

    @property
    def calls(self):
        return [call for calls in self.rounds.values() for call in calls]

    def new_round(self, session):
        key = RoundKey(session.operator_id, session.player, session.provider_id, f"round-{len(self.rounds)}")
        self.rounds[key] = []
        return key

    def send(self, command, after_s=0):
        """It counts in the provider's books."""
        self.rounds[command.round_key].append(call := self.caller(command, command.provider_transaction_id))
        self._time.after(after_s, call.send)
        return call

    def caller(self, command, name, **options):
        return Call(self._time, self._webs, command, command.round_key, name, **options)

    def play_round(self, session, grant=None):
        """`grant` is the id and the stake of one, for a round that begins with its free bet."""
        time, random = self._time, self._time.random
        key = self.new_round(session)
        calls, at_s = self.rounds[key], 0

        def call(operation, refers_to=None, kind=Kind.NORMAL, name=None, closes=0.1, too_fine=0, grant=(None, None)):
            nonlocal at_s, session
            if time.happens(0.1):
                session = self._launch_again(session)
            amount, unit = Decimal(0), None
            if operation in (Operation.BET, Operation.WIN):
                unit = "mEUR" if too_fine else random.choice([session.provider_currency] * 4 + [CURRENCY])
                amount = in_unit(grant[1] or Decimal(random.randint(0, 3000)).scaleb(-2) + too_fine, unit)
            name = name or f"{key.provider_round_id}-{operation}-{len(calls)}"
            is_last = operation is not Operation.CLOSE and time.happens(closes)
            stated = {"provider_reference": refers_to, "kind": kind, "grant": grant[0], "round_closed": is_last}
            if operation is Operation.BET and kind is Kind.NORMAL and not too_fine and len(calls) % 2:
                stated["jackpot_contribution"] = amount / 2
            self.send(submission(key, session, operation, name, amount, currency=unit, **stated), at_s)
            at_s += random.choice([0, 0.3, 1.5, 1.5, 4, 4, 20])
            return name

        kind = Kind.FREE_ROUND if grant or time.happens(0.12) else Kind.NORMAL
        bets = [call(Operation.BET, kind=kind, closes=0.02, grant=grant or (None, None))]
        wins = []
        for _ in range(random.choice([1, 1, 1, 2, 4, 8])):
            match random.choices(list(STEPS), STEPS.values())[0]:
                case "bet":
                    bets.append(call(Operation.BET))
                case "win" if grant and time.happens(0.6):
                    wins.append(call(Operation.WIN, bets[0], Kind.FREE_ROUND, closes=0.3, grant=(grant[0], None)))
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
                case "fine bet":
                    call(Operation.BET, too_fine=TOO_FINE_FOR_THE_LEDGER)
                case "fine win":
                    too_fine = random.choice([TOO_FINE_FOR_THE_LEDGER, TOO_FINE_FOR_SOME_WALLETS])
                    wins.append(call(Operation.WIN, random.choice(bets), closes=0.3, too_fine=too_fine))

    def standing(self, key):
        """The calls of a round that were agreed to and not undone, by the provider's books."""
        agreed = {call.name: call.command for call in self.rounds[key] if call.is_agreed}
        undone = {call.provider_reference for call in agreed.values() if call.operation is Operation.ROLLBACK}
        return [call for name, call in agreed.items() if name not in undone and name not in self.refunded_by_staff]

    def net(self, key):
        """What the player won in a round, less the stakes."""
        return sum(map(move_of, self.standing(key)))


def submission(key, session, operation, name, amount=0, **stated):
    has_money = operation in (Operation.BET, Operation.WIN)
    usual = {"currency": CURRENCY if has_money else None, "provider_reference": None, "kind": Kind.NORMAL}
    return Submit(
        round_key=key,
        session=session,
        game_id=session.game_id,
        operation=operation,
        provider_transaction_id=name,
        amount=Decimal(amount),
        **usual | {"round_closed": False} | stated,
    )


def move_of(call):
    """In the currency. A win that is finer than the ledger is rounded in the player's favour."""
    if call.operation is Operation.BET:
        return 0 if call.kind is Kind.FREE_ROUND else -worth_of(call)
    return worth_of(call).quantize(LEDGER_STEP, ROUND_UP) if call.operation is Operation.WIN else 0


def worth_of(call):
    return in_currency(call.amount, call.currency)
