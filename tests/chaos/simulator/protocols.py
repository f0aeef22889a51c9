"""A provider that uses what the studios' own protocols bring: plays, bets that end once, and adjustments."""

from decimal import Decimal
from functools import partial

from tests.chaos.simulator.games import submission
from tests.chaos.simulator.timeline import Violation
from wallet.models import Round, Transaction
from wallet.rules.commands import Play
from wallet.rules.records import Kind, Operation, RoundKey

KEYED_STAKE, KEYED_WINS = 10, (3, 5)  # No two endings together leave what one alone does.


class Protocols:
    def __init__(self, timeline, games):
        self._time, self._games = timeline, games
        self._plays, self._keyed_rounds, self._adjustments = [], {}, []

    @property
    def calls(self):
        """Those that the provider's books do not count."""
        return [*self._plays, *(call for calls in self._keyed_rounds.values() for call in calls)]

    def use_one(self, session):
        self._time.random.choices([self._play, self._bet_and_end, self._adjust], [6, 3, 1])[0](session)

    def check(self, wallets, nets):
        """It takes its own rounds out of `nets`."""
        asked = {one.provider_transaction_id: one for wallet in wallets for _, one in wallet.asked.values()}
        for call in self._plays:
            if call.told.field is None:
                self._stood_or_fell_whole(call, asked)
        for key, (bet, *endings) in self._keyed_rounds.items():
            allowed = {0, *(win - KEYED_STAKE for win in KEYED_WINS)}
            if bet.is_agreed and not any(ending.is_agreed for ending in endings):
                allowed = {-KEYED_STAKE}
            if (net := nets.pop(key, 0)) not in allowed:
                raise Violation("a bet with a key ends once", f"the player has {net}", [key.provider_round_id])
        unsent = Transaction.objects.filter(provider_transaction_id__in=self._adjustments, attempts=0)
        for name, code in unsent.exclude(code="WALLET_UNAVAILABLE").values_list("provider_transaction_id", "code"):
            raise Violation("no control stops an adjustment", f"{name} got {code}", [name.removesuffix("-adjustment")])

    def _play(self, session):
        time, random, key = self._time, self._time.random, self._games.new_round(session)

        def one(operation, number, **stated):
            amount = Decimal(random.randint(0, 3000)).scaleb(-2)
            return submission(
                key, session, operation, f"{key.provider_round_id}-{operation}-{number}", amount, **stated
            )

        bets = [one(Operation.BET, n) for n in range(random.choice([1, 1, 2, 3, 5]))]
        kinds = random.choices([Kind.NORMAL, Kind.NORMAL, Kind.JACKPOT], k=random.choice([0, 1, 1, 2, 3]))
        calls = [*bets, *(one(Operation.WIN, n, kind=kind) for n, kind in enumerate(kinds))]
        random.shuffle(calls)
        play = Play(tuple(calls), round_closed=time.happens(0.5))
        self._plays.append(
            self._games.caller(play, f"{key.provider_round_id}-play", then=partial(self._ask_singly, play))
        )
        self._plays[-1].send()
        for _ in range(random.choice([0, 0, 0, 1, 2])):
            bet, after_s = random.choice(bets), random.choice([0, 0.3, 0.6, 1, 2])
            named = {"provider_reference": bet.provider_transaction_id}
            number = len(self._games.rounds[key]) + 10
            rollback = submission(
                key, session, Operation.ROLLBACK, f"{key.provider_round_id}-rollback-{number}", **named
            )
            self._games.send(random.choice([bet, rollback, one(Operation.WIN, number, **named)]), after_s)

    def _ask_singly(self, play, told):
        """So the provider's books have each operation's own answer. A call that was turned away recorded nothing."""
        for call in play.calls if told.field is None else ():
            self._games.send(call)

    def _stood_or_fell_whole(self, call, asked):
        key, subjects = call.key, [call.key.provider_round_id]
        told = {single.name: single.told for single in self._games.rounds[key]}
        names = [one.provider_transaction_id for one in call.command.calls]
        bets = [one.provider_transaction_id for one in call.command.calls if one.operation is Operation.BET]
        if call.is_agreed and call.told.transaction_ids != tuple(told[name].transaction_id for name in names):
            raise Violation("a play is answered as its operations are", call.name, subjects)
        rows = Transaction.objects.filter(provider_transaction_id__in=names, play_bet_ids__isnull=False)
        recorded = dict(rows.values_list("provider_transaction_id", "id"))
        if any(told[name].code for name in bets):
            agreed = [name for name in recorded if not told[name].code]
            paid = [name for name in names if name not in bets and name in asked]
            if call.is_agreed or agreed or paid:
                raise Violation("a play fails whole", f"{call.name} has {[*agreed, *paid]}", subjects)
            if Round.objects.filter(closed_by_id__in=recorded.values()).exists():
                raise Violation("a failed play closes nothing", call.name, subjects)

    def _bet_and_end(self, session):
        random = self._time.random
        name = f"keyed-{len(self._keyed_rounds)}"
        key = RoundKey(session.operator_id, session.player, session.provider_id, name)
        keyed = partial(submission, key, session, bet_key=name)
        endings = [keyed(Operation.WIN, f"{name}-win-{amount}", amount) for amount in KEYED_WINS]
        endings.append(keyed(Operation.ROLLBACK, f"{name}-rollback", provider_reference=name))
        commands = [keyed(Operation.BET, name, KEYED_STAKE), *random.sample(endings, random.randint(1, 3))]
        # A repeat of its bet may rightly get another answer, once that has been rolled back.
        calls = [self._games.caller(one, one.provider_transaction_id, is_repeated=False) for one in commands]
        self._keyed_rounds[key] = calls
        for number, call in enumerate(calls):
            self._time.after(number and random.choice([0, 0.5, 2, 8]), call.send)

    def _adjust(self, session):
        key = self._games.new_round(session)
        self._adjustments.append(name := f"{key.provider_round_id}-adjustment")
        amount = self._time.random.choice([1, 29])  # The second is over any limit.
        self._games.send(submission(key, session, Operation.BET, name, amount, is_adjustment=True, round_closed=True))
