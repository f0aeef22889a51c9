"""An operator: the sandbox wallet behind its real dialect, and a record of all that Croupier asked of it."""

import json
from collections import defaultdict
from decimal import Decimal

from aggregator.sandbox.accounts import Accounts
from tests.chaos.simulator import zero_bets
from tests.chaos.simulator.timeline import Violation
from tests.chaos.simulator.units import CURRENCY, in_currency, in_unit
from wallet.dialects import DIALECTS
from wallet.dialects.interface import SandboxAnswer, operation_at
from wallet.rules.records import Operation

OPENING_BALANCE = Decimal(150)


class Wallet:
    def __init__(self, timeline):
        self._time = timeline
        self.accounts = Accounts(":memory:", OPENING_BALANCE)
        self.asked = {}  # by transaction id: its round's key, and its instruction
        self.labels = {}  # by transaction id: its unit and brand
        self.answers = {}
        self.idle_answers = defaultdict(list)  # to what went as a balance or a close, which no wallet replays
        self.contradicted = set()  # ids that were refused without the wallet's own first answer being replayed
        self.by_hand = defaultdict(Decimal)  # by transaction id
        self._statement = None  # kept between the wallet's calls, since staff look up many transactions at a time

    def send(self, attempt, request, answered):
        if asked := attempt.call.instruction:
            key, is_repeat = attempt.round_key, asked.transaction_id in self.asked
            labels = attempt.call.currency, attempt.call.brand
            first = self.asked.setdefault(asked.transaction_id, (key, asked))
            if (first, self.labels.setdefault(asked.transaction_id, labels)) != ((key, asked), labels):
                raise Violation("every attempt is the same", f"{asked} has changed", [key.provider_round_id])
            if is_repeat and asked.operation is Operation.BET and not asked.is_paired:
                raise Violation("nothing moves twice", f"{asked} was sent again", [key.provider_round_id])
            zero_bets.check_call(self, key, asked)
        dialect = DIALECTS[attempt.call.operator.dialect].sandbox("")
        operation = operation_at(dialect, request.url.path.removeprefix("/"), request.body)
        # Far more often on a retry, since only then can it contradict the wallet.
        is_turned_away = self._time.happens(min(self._time.weather.gateway * (25 if attempt.number > 1 else 1), 0.6))
        self._time.carry(self._receive, attempt, dialect, operation, request.body, is_turned_away, answered)

    def moves(self):
        """The signed amount of each transaction that moved a balance, in the wallet or by hand."""
        moves = self._own_moves()
        return moves | {id: moves.get(id, 0) + amount for id, amount in self.by_hand.items()}

    def has_paid(self, id):
        return id in self._own_moves()

    def undo_by_hand(self, rollback_id, target_id, *, wallets_part_only):
        """The operator looks at what is left of the target in its books, and reverses that."""
        moves = self.moves()
        left = (self._own_moves() if wallets_part_only else moves).get(target_id, 0)
        for id, (_, asked) in self.asked.items():
            if asked.operation is Operation.ROLLBACK and asked.refers_to_transaction_id == target_id:
                left += moves.get(id, 0)
        self.by_hand[rollback_id] = -left

    def _own_moves(self):
        if self._statement is None:
            self._statement = {line.transaction_id: Decimal(line.amount) for line in self.accounts.statement()}
        return self._statement

    def _receive(self, attempt, dialect, operation, body, is_turned_away, answered):
        time, call = self._time, dialect.read(operation, body)
        unit, call["currency"] = call["currency"], CURRENCY
        if "amount" in call:
            call["amount"] = f"{in_currency(call['amount'], unit):f}"
        refusal = "PLAYER_DISABLED" if time.happens(time.weather.refusal) else None
        if is_turned_away:
            answer = SandboxAnswer(403, {"code": "PLAYER_DISABLED"})
        elif "transaction_id" in call:
            answer, self._statement = self.accounts.transact(operation, call, refusal), None
            self.answers.setdefault(call["transaction_id"], answer)
        elif refusal:
            answer = SandboxAnswer(403, {"code": refusal})
        else:
            answer = SandboxAnswer(200, {"balance": str(self.accounts.balance(call["player"], CURRENCY))})
            if attempt.call.instruction:  # It moves nothing, and its dialect sends no id for that.
                self.idle_answers[attempt.transaction_id].append(answer)
        if answer.status != 200 and self.answers.get(attempt.transaction_id) != answer:
            self.contradicted.add(attempt.transaction_id)
        name = attempt.call.instruction and attempt.call.instruction.provider_transaction_id
        about = (operation, call.get("amount"), name, attempt.transaction_id[-6:])
        time.note(
            attempt.round_key.provider_round_id,
            "the gateway gets" if is_turned_away else "the wallet gets",
            *about,
            "and says",
            answer.body.get("code", "yes"),
        )
        if "balance" in answer.body:
            answer = answer._replace(body=answer.body | {"balance": f"{in_unit(answer.body['balance'], unit):f}"})
        status, document = dialect.write(answer, body, call)
        time.carry(answered, status, json.dumps(document).encode())
