"""What `certify-provider` answers a game, as Croupier would, and which of the game's calls break a rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from uuid import uuid4

from msgspec.structs import replace

from aggregator.providers.interface import Callback, ProvidersGrant
from wallet.errors import Code
from wallet.rules.commands import Answer
from wallet.rules.records import Kind, Operation

OPENING_BALANCE = Decimal(1_000_000)
# A call with a known id is a repeat only if all of these are the same.
_CONTENT = ("operation", "round_id", "amount", "currency", "kind", "refers_to_transaction_id")
_REFUSED = "the certifier refused it"


class Offence(Exception):
    """A call that no game should make. Croupier's answer to it is `code`."""

    def __init__(self, code: Code, expected: str) -> None:
        self.code, self.expected = code, expected


@dataclass
class Entry:
    callback: Callback
    answer: Answer
    moved: Decimal = Decimal(0)
    # What the next attempts get in place of the answer. With None, the answer is lost.
    delays: list[Code | None] = field(default_factory=list)
    is_answered: bool = False
    is_undone: bool = False
    came_with_bet: bool = False  # in one call, so that no answer to it leaves the bet in doubt too

    @property
    def is_accepted(self) -> bool:
        """As far as the game has been told."""
        return self.is_answered and self.answer.code is None


class GameLedger:
    """One player's, in memory."""

    def __init__(self, currency: str) -> None:
        self.currency, self.balance = currency, OPENING_BALANCE
        self.entries: dict[str, Entry] = {}  # by the game's id
        self.grants: dict[str, ProvidersGrant] = {}
        self.cancelled: set[str] = set()
        self._tombstones: set[str | None] = set()

    def used(self, grant: ProvidersGrant) -> int:
        """A grant whose total has come is used up."""
        if self._has_total(grant):
            return grant.count
        return sum(
            bet.callback.grant == grant.id and bet.answer.code is None and not bet.is_undone for bet in self._bets()
        )

    def repeated(self, callback: Callback) -> Entry | None:
        """Raises Offence, as does the next."""
        known = self.entries.get(callback.transaction_id)
        for name in _CONTENT:
            if known and getattr(known.callback, name) != getattr(callback, name):
                raise Offence(Code.DUPLICATE_TRANSACTION, f"a new id, or the same {name} as this id first had")
        return known

    def record(self, callback: Callback, refusal: Code | None, *, came_with_bet: bool = False) -> Entry:
        if callback.currency not in (None, self.currency):
            raise Offence(Code.CURRENCY_MISMATCH, f"the session's currency, {self.currency}")
        if callback.operation is Operation.BET:
            self._check_grant(callback)
        elif callback.is_grant_total:
            self._check_total(callback)
        elif callback.operation is not Operation.ROLLBACK and not came_with_bet:
            self._check_bet_of(callback)
        if callback.transaction_id in self._tombstones:
            entry = Entry(callback, Answer(code=Code.DUPLICATE_TRANSACTION, message=_REFUSED, is_rolled_back=True))
        elif refusal:
            entry = Entry(callback, Answer(code=refusal, message=_REFUSED, currency=self.currency))
        else:
            target = self.entries.get(callback.refers_to_transaction_id or "")
            is_skipped = callback.operation is Operation.ROLLBACK and (target is None or target.answer.code is not None)
            self.balance += (moved := self._move(callback))
            answer = Answer(transaction_id=str(uuid4()), balance=self.balance, currency=self.currency)
            entry = Entry(callback, replace(answer, is_skipped=is_skipped), moved)
        entry.came_with_bet = came_with_bet
        self.entries[callback.transaction_id] = entry
        return entry

    def fail_together(self, entries: Sequence[Entry], failure: Answer) -> None:
        """For what a call has just recorded, if one of its bets failed."""
        for entry in entries:
            self.balance -= entry.moved
            entry.answer, entry.moved = failure, Decimal(0)

    def _has_total(self, grant: ProvidersGrant) -> bool:
        return any(
            entry.callback.is_grant_total and entry.callback.grant == grant.id for entry in self.entries.values()
        )

    def _check_total(self, total: Callback) -> None:
        if not self.grants:
            return  # The game may have free rounds of its own.
        if (grant := self.grants.get(total.grant or "")) is None:
            expected = "a total that names a grant which Croupier made"
        elif self._has_total(grant):
            expected = "no more than one total for a grant"
        elif grant.id in self.cancelled and total.amount and not self.used(grant):
            expected = "no winnings of a grant that was cancelled before it was played"
        else:
            return
        raise Offence(Code.GRANT_UNAVAILABLE, expected)

    def _bets(self) -> Iterator[Entry]:
        return (entry for entry in self.entries.values() if entry.callback.operation is Operation.BET)

    def _check_grant(self, bet: Callback) -> None:
        if bet.kind is not Kind.FREE_ROUND:
            if bet.grant in self.grants:
                raise Offence(Code.INVALID_REQUEST, "a grant's bet marked as free; the player would pay for this one")
            return
        if not self.grants:
            return  # The game may have free rounds of its own.
        if (grant := self.grants.get(bet.grant or "")) is None:
            expected = "a free bet that names a grant which Croupier made"
        elif grant.id in self.cancelled:
            expected = "no bet on a grant that has been cancelled"
        elif self.used(grant) >= grant.count:
            expected = f"no more than the grant's {grant.count} free rounds"
        elif bet.amount != grant.stake:
            expected = f"the grant's stake of {grant.stake:f} as the amount"
        else:
            return
        raise Offence(Code.GRANT_UNAVAILABLE, expected)

    def _check_bet_of(self, callback: Callback) -> None:
        """Of a win or a close."""
        bets = [bet for bet in self._bets() if bet.callback.round_id == callback.round_id]
        named = [bet for bet in bets if callback.refers_to_transaction_id in (None, bet.callback.transaction_id)]
        if bets and not any(bet.is_accepted for bet in named or bets):
            raise Offence(Code.BET_NOT_FOUND, "no win or close for a bet that was refused, or is still in doubt")
        needs_bet = callback.operation is Operation.WIN and callback.kind is Kind.NORMAL
        if needs_bet and not any(bet.is_accepted and not bet.is_undone for bet in named):
            raise Offence(Code.BET_NOT_FOUND, "a win of a bet in the same round that has not been rolled back")

    def _move(self, callback: Callback) -> Decimal:
        if callback.operation is Operation.BET:
            return Decimal(0) if callback.kind is Kind.FREE_ROUND else -callback.amount
        if callback.operation is not Operation.ROLLBACK:
            return callback.amount
        if (target := self.entries.get(callback.refers_to_transaction_id or "")) is None:
            self._tombstones.add(callback.refers_to_transaction_id)
            return Decimal(0)
        if callback.round_id not in (None, target.callback.round_id):
            raise Offence(Code.INVALID_REQUEST, "a rollback in the round of what it undoes")
        was_undone, target.is_undone = target.is_undone, True
        return Decimal(0) if was_undone else -target.moved
