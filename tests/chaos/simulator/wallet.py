"""An operator: the sandbox wallet behind its real dialect, and a record of all that Croupier asked of it."""

import json
from collections import defaultdict
from decimal import Decimal

from aggregator.sandbox.accounts import Accounts
from tests.chaos.simulator.timeline import Violation
from wallet.dialects import DIALECTS
from wallet.dialects.interface import SandboxAnswer
from wallet.rules.records import Operation

OPENING_BALANCE = Decimal(150)
CURRENCY = "EUR"


class Wallet:
    def __init__(self, timeline, dialect):
        self._time, self._dialect = timeline, DIALECTS[dialect].sandbox("")
        self._operations = {f"/{path}": operation for operation, path in self._dialect.paths.items()}
        self.accounts = Accounts(":memory:", OPENING_BALANCE)
        self.asked = {}  # by transaction id: its round's key, and its instruction
        self.answers = {}
        self.by_hand = defaultdict(Decimal)  # by transaction id

    def send(self, attempt, request, answered):
        if asked := attempt.call.instruction:
            key, is_repeat = attempt.round_key, asked.transaction_id in self.asked
            if self.asked.setdefault(asked.transaction_id, (key, asked)) != (key, asked):
                raise Violation("every attempt is the same", f"{asked} has changed", [key.provider_round_id])
            if is_repeat and asked.operation is Operation.BET:
                raise Violation("nothing moves twice", f"{asked} was sent again", [key.provider_round_id])
        self._time.carry(self._receive, attempt, self._operations[request.url.path], request.body, answered)

    def moves(self):
        """The signed amount of each transaction that moved a balance, in the wallet or by hand."""
        return {line.transaction_id: Decimal(line.amount) for line in self.accounts.statement()} | self.by_hand

    def _receive(self, attempt, operation, body, answered):
        time, call = self._time, self._dialect.read(operation, body)
        refusal = "PLAYER_DISABLED" if time.happens(time.weather.refusal) else None
        if operation != "balance":
            answer = self.accounts.transact(operation, call, refusal)
            self.answers.setdefault(call["transaction_id"], answer)
        elif refusal:
            answer = SandboxAnswer(403, {"code": refusal})
        else:
            answer = SandboxAnswer(200, {"balance": str(self.accounts.balance(call["player"], CURRENCY))})
        name = attempt.call.instruction and attempt.call.instruction.provider_transaction_id
        about = (operation, call.get("amount"), name, attempt.transaction_id[-6:])
        time.note(
            attempt.round_key.provider_round_id, "the wallet gets", *about, "and says", answer.body.get("code", "yes")
        )
        status, document = self._dialect.write(answer, body, call)
        time.carry(answered, status, json.dumps(document).encode())
