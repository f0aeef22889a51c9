"""A plan says what an action would do as things stand, and has the call that does it.

`rounds`, `remedies`, `invoices` and `erasures` each have a `plan`, which raises Refusal if the action does not apply.
"""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

import msgspec

from aggregator.backoffice.billing.overview import Entry
from aggregator.backoffice.models import Staff
from wallet.accounting import balance_change
from wallet.models import Transaction
from wallet.rules.records import Operation, State

# Each holds a lock until the commit, and PostgreSQL has room for a few thousand.
MOST_OPERATIONS = 1000
IN_DOUBT = "Some of these wins may have been paid. Each is rolled back first, so its player may have that much less."


class Line(msgspec.Struct):
    operator: str
    player: str
    currency: str
    change: Decimal  # to the player's balance
    detail: str
    round_id: UUID
    # In the whole of the player's round. A remedy's line has neither.
    due: Decimal | None = None  # afterwards
    paid: Decimal | None = None  # so far


class Preview(msgspec.Struct):
    """All that a decision rests on. If any of it is different at approval, nothing moves."""

    lines: list[Line]
    warnings: list[str] = []
    version: int | None = None  # of its round
    ids: list[UUID] = []  # of the operations that a remedy covers
    invoices: list[Entry] = []  # to be issued, or a credit note

    def facts(self) -> object:
        """Without the lines' wording, which another release may have otherwise."""
        changes = [(line.round_id, line.change) for line in self.lines]
        return self.version, self.warnings, changes, [entry.fingerprint for entry in self.invoices]


class Plan(NamedTuple):
    title: str
    operator_id: int | None
    preview: Preview
    carry_out: Callable[[Staff], str | None]  # It may say what it left undone.


def change_of_balance(txn: Transaction) -> Decimal:
    if txn.operation == Operation.ROLLBACK and txn.target and txn.target.state == State.ATTENTION:
        return Decimal(0)  # It undoes a win in doubt, which the ledger never counted.
    undoes = txn.target.operation if txn.operation == Operation.ROLLBACK and txn.target else None
    return balance_change(txn.operation, txn.kind, undoes, Decimal(txn.amount))
