"""The sandbox wallet's money: all that a wallet must do for Croupier, on one SQLite file."""

import json
import sqlite3
from collections.abc import Iterator
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from wallet.dialects.interface import SandboxAnswer

_SCHEMA = """
    PRAGMA journal_mode = WAL;
    CREATE TABLE IF NOT EXISTS balances (player, currency, balance, PRIMARY KEY (player, currency));
    -- Every transaction that was answered. `moved` is the signed change to the balance, and null if it was not applied.
    CREATE TABLE IF NOT EXISTS answers (id PRIMARY KEY, operation, request, status, answer, moved, time);
    -- Every id that a rollback has named, and the rollback that undid it, if there was anything to undo.
    CREATE TABLE IF NOT EXISTS rolled_back (id PRIMARY KEY, undone_by);
"""


class Line(NamedTuple):
    """A line of the statement."""

    transaction_id: str
    type: str
    amount: str
    currency: str
    player: str
    balance: str
    time: str


_DUPLICATE = SandboxAnswer(
    409, {"code": "DUPLICATE_TRANSACTION", "message": "transaction_id: was used, or rolled back"}
)


class Accounts:
    """It takes one call at a time. A wallet with many threads would lock the player's row instead.

    It never looks at sessions or closed rounds: wins and rollbacks may come long after both have ended.
    """

    def __init__(self, path: Path, opening_balance: Decimal) -> None:
        self.opening_balance = opening_balance
        self._db = sqlite3.connect(path, check_same_thread=False)
        self._db.row_factory = sqlite3.Row
        self._db.executescript(_SCHEMA)

    def balance(self, player: str, currency: str) -> Decimal:
        row = self._row("SELECT balance FROM balances WHERE player = ? AND currency = ?", player, currency)
        return self.opening_balance if row is None else Decimal(row["balance"])

    def currency_of(self, player: str) -> str:
        """The one that the player last used."""
        row = self._row("SELECT currency FROM balances WHERE player = ? ORDER BY rowid DESC", player)
        return "EUR" if row is None else str(row["currency"])

    def transact(self, operation: str, request: dict[str, Any], refuse_with: str | None = None) -> SandboxAnswer:
        """The answer and the new balance are committed together, before the answer is sent."""
        answer = self._answer(operation, request, refuse_with)
        if operation != "rollback" or answer.status != 200:
            return answer
        target = self._answered(request["refers_to_transaction_id"])
        return answer._replace(found_nothing=target is None or target["moved"] is None)

    def statement(self) -> Iterator[Line]:
        """Each bet, win and rollback that was applied, oldest first."""
        for row in self._db.execute("SELECT * FROM answers WHERE moved IS NOT NULL ORDER BY rowid"):
            request, balance = json.loads(row["request"]), _stored(row).body["balance"]
            currency, player = request["currency"], request["player"]
            yield Line(row["id"], row["operation"], row["moved"], currency, player, balance, row["time"])

    def close(self) -> None:
        self._db.close()

    def _answer(self, operation: str, request: dict[str, Any], refuse_with: str | None) -> SandboxAnswer:
        id, content = request["transaction_id"], json.dumps(request)
        known, dead = self._answered(id), self._row("SELECT * FROM rolled_back WHERE id = ?", id)
        if dead and dead["undone_by"] is None:
            return _DUPLICATE  # Its rollback found nothing to undo, so it must never move money now.
        if known:
            # A repeat hears the first answer again, with the balance of that time, and moves nothing.
            is_same = known["operation"] == operation and _by_value(json.loads(known["request"])) == _by_value(request)
            return _stored(known) if is_same else _DUPLICATE
        with self._db:
            if refuse_with:
                answer, moved = (
                    SandboxAnswer(403, {"code": refuse_with, "message": "the sandbox was told to refuse"}),
                    None,
                )
            elif operation == "rollback":
                answer, moved = self._roll_back(request)
            else:
                answer, moved = self._move(operation, request)
            row = (id, operation, content, answer.status, json.dumps(answer.body), moved, datetime.now(UTC).isoformat())
            self._db.execute("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        return answer

    def _move(self, operation: str, request: dict[str, Any]) -> tuple[SandboxAnswer, str | None]:
        if operation == "round-close":
            return self._todays_balance(request), None
        amount = Decimal(request["amount"])
        if operation == "win":
            return self._add(request, amount)
        if request["kind"] == "free_round":
            return self._add(request, Decimal(0))
        if amount > self.balance(request["player"], request["currency"]):
            refusal = {"code": "INSUFFICIENT_FUNDS", "message": "the stake is more than the balance"}
            return SandboxAnswer(402, refusal | self._todays_balance(request).body), None
        return self._add(request, -amount)

    def _roll_back(self, request: dict[str, Any]) -> tuple[SandboxAnswer, str | None]:
        target_id = request["refers_to_transaction_id"]
        target, earlier = self._answered(target_id), self._row("SELECT * FROM rolled_back WHERE id = ?", target_id)
        if earlier and earlier["undone_by"] and (first := self._answered(earlier["undone_by"])):
            return _stored(first), None  # Nothing is undone twice.
        if target and target["operation"] not in ("bet", "win"):
            return SandboxAnswer(400, {"code": "INVALID_REQUEST", "message": "only a bet or a win can be undone"}), None
        if target is None or target["moved"] is None:
            self._db.execute("INSERT OR IGNORE INTO rolled_back VALUES (?, NULL)", [target_id])
            return self._todays_balance(request), None
        self._db.execute("INSERT INTO rolled_back VALUES (?, ?)", [target_id, request["transaction_id"]])
        # What the target moved, in the target's account. Undoing a win may take the balance below zero.
        return self._add(json.loads(target["request"]), -Decimal(target["moved"]))

    def _add(self, request: dict[str, Any], change: Decimal) -> tuple[SandboxAnswer, str]:
        account = (request["player"], request["currency"])
        self._db.execute("REPLACE INTO balances VALUES (?, ?, ?)", (*account, str(self.balance(*account) + change)))
        return self._todays_balance(request), f"{change:f}"

    def _todays_balance(self, request: dict[str, Any]) -> SandboxAnswer:
        return SandboxAnswer(200, {"balance": f"{self.balance(request['player'], request['currency']):f}"})

    def _answered(self, id: str) -> sqlite3.Row | None:
        return self._row("SELECT * FROM answers WHERE id = ?", id)

    def _row(self, query: str, *values: str) -> sqlite3.Row | None:
        row: sqlite3.Row | None = self._db.execute(query, values).fetchone()
        return row


def _by_value(request: dict[str, Any]) -> dict[str, Any]:
    return request | {"amount": Decimal(request.get("amount", 0))}


def _stored(row: sqlite3.Row) -> SandboxAnswer:
    return SandboxAnswer(row["status"], json.loads(row["answer"]))
