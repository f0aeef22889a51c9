"""What counts as a difference between the lines that share a key, and the ledger's figures for that key."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from aggregator.reconciliation.statement import damage
from aggregator.reconciliation.statement.differences import Difference, Kind
from aggregator.reconciliation.statement.outcome import Match
from aggregator.reconciliation.statement.sums.booked import Allowance, Ours, Reading, net
from aggregator.reconciliation.statement.sums.listed import Sums, Theirs
from settlement.stakes import in_currency

Key = dict[str, str]  # what a line is the sum of, such as its round and player, or its day and game

_NOTHING = Sums(Decimal(0), Decimal(0), Decimal(0))


class Comparison:
    def __init__(self, outcome: Match, fields: Sequence[str], *, is_provider: bool) -> None:
        """`fields` names the parts of a key."""
        self._outcome, self._fields, self._is_provider = outcome, fields, is_provider
        self._allowed: Counter[Allowance] = Counter()
        self._first_allowed: dict[Allowance, int] = {}
        self._ratios: set[Decimal] = set()  # of their GGR to ours, until two have been seen

    def compare(self, first: Theirs, later: Iterator[Theirs], ours: Ours | None) -> None:
        """Lines that share a key are added up, unless some are better taken for duplicates."""
        key = self._key(first.key)
        currency = key.get("currency") or (ours.currency if ours else "")
        readings = list((ours or Ours(currency)).readings(is_provider=self._is_provider))
        sums, is_duplicate = _counted(first, readings, ours)
        counted = 1
        for line in later:
            if not is_duplicate(line):
                counted += 1
                continue
            theirs, effect = _described(line.sums, currency), {currency: line.sums.ggr}
            duplicate = (Kind.DUPLICATE_IN_STATEMENT, f"as row {first.row}", theirs, effect)
            self._outcome.matched -= self._outcome.keep([self._difference(key, line, ours, *duplicate)])
        reading = min(readings, key=lambda reading: reading.distance(sums)) if len(readings) > 1 else readings[0]
        if reading.ggr and sums.ggr and len(self._ratios) < 2:
            self._ratios.add(sums.ggr / reading.ggr)
        facts = _mismatches(sums, counted, currency, key.get("player"), ours, reading)
        if self._outcome.keep(self._difference(key, first, ours, *fact) for fact in facts):
            self._outcome.matched -= counted
            return
        for allowance in reading.allowances:
            self._allowed[allowance] += 1
            self._first_allowed.setdefault(allowance, first.row)

    def absent(self, key: Sequence[Any], ours: Ours) -> bool:
        """For what the statement has no line for. Whether that is a difference."""
        reading = next(ours.readings(is_provider=self._is_provider))
        if not reading.distance(_NOTHING):
            return False
        kind = Kind.PENDING_HERE if _is_pending(_NOTHING, ours, reading) else Kind.MISSING_IN_STATEMENT
        fact = (kind, _in_ledger(ours, reading), None, {ours.currency: -reading.ggr})
        return self._outcome.keep([self._difference(self._key(key), None, ours, *fact)])

    def notes(self, scale: Decimal) -> list[str]:
        notes = [f"{kind}: {count:,}, from row {self._first_allowed[kind]}." for kind, count in self._allowed.items()]
        if self._ratios == {-1}:
            notes.append("Every GGR has the opposite sign to the ledger's. If it is the player's gain, name the signs.")
        elif len(self._ratios) == 1 and (ratio := min(self._ratios)) > 0:
            notes += damage.ratio_notes(ratio, scale)
        return notes

    def _key(self, parts: Sequence[Any]) -> Key:
        return {field: str(part) for field, part in zip(self._fields, parts, strict=True) if part is not None}

    def _difference(
        self,
        key: Key,
        line: Theirs | None,
        ours: Ours | None,
        kind: Kind,
        in_ledger: str | None,
        in_statement: str | None,
        effect: dict[str, Decimal],
    ) -> Difference:
        name = key.get("round") or " ".join(key.values())
        time = (ours and ours.time) or (line and line.time) or None
        row = line.row if line else None
        return Difference(kind, name, row, in_ledger, in_statement, effect, time, key, ours.round if ours else None)


def _counted(first: Theirs, readings: list[Reading], ours: Ours | None) -> tuple[Sums, Callable[[Theirs], bool]]:
    """The sums that stand for a key's lines, and the test of a later line that is no part of them."""
    if first.added_up is None:
        return first.sums, lambda line: False
    of_all, without_repeats = first.added_up
    answered = [later for reading in readings for later in ours.once_answered(reading)] if ours else []

    def distance(sums: Sums) -> Decimal:
        return min(reading.distance(sums) for reading in (*readings, *answered))

    if distance(of_all) and not distance(first.sums):
        return first.sums, lambda line: True
    if distance(without_repeats) < distance(of_all):
        return without_repeats, lambda line: line.is_repeat
    return of_all, lambda line: False


def _mismatches(
    sums: Sums, lines: int, currency: str, player: str | None, ours: Ours | None, reading: Reading
) -> Iterator[tuple[Kind, str | None, str | None, dict[str, Decimal]]]:
    """A line may differ in several ways. The first carries its whole effect."""
    is_apart = bool(reading.distance(sums))
    if ours and not is_apart and currency == ours.currency and not ours.other_player:
        return
    theirs = _described(sums, currency) + (f", in {lines:,} lines" if lines > 1 else "")
    if ours is None:
        yield Kind.MISSING_IN_LEDGER, None, theirs, {currency: sums.ggr}
        return
    kind = Kind.AMOUNT_MISMATCH if reading.distance(_NOTHING) else Kind.MISSING_IN_LEDGER
    if any(_is_pending(sums, ours, one) for one in (reading, net(ours.booked))):
        kind = Kind.PENDING_HERE
    facts = (
        (Kind.CURRENCY_MISMATCH, currency != ours.currency, ours.currency, currency),
        (kind, is_apart, _in_ledger(ours, reading), theirs),
        (Kind.PLAYER_MISMATCH, bool(ours.other_player), ours.other_player, player),
    )
    effect = {ours.currency: -reading.ggr}
    effect[currency] = effect.get(currency, 0) + sums.ggr
    for kind, differs, in_ledger, in_statement in facts:
        if differs:
            yield kind, in_ledger, in_statement, effect
            effect = {}


def _is_pending(sums: Sums, ours: Ours, reading: Reading) -> bool:
    return any(not later.distance(sums) for later in ours.once_answered(reading))


def _in_ledger(ours: Ours, reading: Reading) -> str:
    """With the figures that count in neither the bet nor the win, since one of them often explains the difference."""
    pending = net(ours.pending) if ours.pending else Reading(Decimal(0), Decimal(0))
    aside = {
        "pending bet": pending.bet,
        "pending win": pending.win,
        "cancelled": ours.booked.cancelled_bets,
        "free stakes": ours.booked.free_round_bets,
        "settled outside": ours.booked.settled_outside,
    }
    listed = _listed({name: amount for name, amount in aside.items() if amount}, ours.currency)
    return _described(Sums(reading.bet, reading.win, reading.ggr), ours.currency) + (f" ({listed})" if listed else "")


def _described(sums: Sums, currency: str) -> str:
    follows = sums.bet is not None and sums.win is not None and sums.bet - sums.win == sums.ggr
    amounts = {"bet": sums.bet, "win": sums.win, "GGR": None if follows else sums.ggr}
    stated = {name: amount for name, amount in amounts.items() if amount is not None}
    return f"{_listed(stated, currency)} {currency}".strip()


def _listed(amounts: dict[str, Decimal], currency: str) -> str:
    return ", ".join(f"{name} {in_currency(amount, currency):f}" for name, amount in amounts.items())
