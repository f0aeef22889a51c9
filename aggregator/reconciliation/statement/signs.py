"""Which of a statement's lines went the other way than their type says.

A minus means nothing alone: some files put it on what the player paid, some on what the house paid, and some on
nothing. So a line is held against the convention that the rest of its file follows.
"""

from collections.abc import Callable, Collection, Iterable
from enum import StrEnum
from typing import NamedTuple

from django.db import connection

from aggregator.reconciliation import scope
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet import accounting
from wallet.accounting import UNDOES_A_WIN

_SAME_GROUP = "type, side, is_negative, operation, our_kind, our_undoes"
_GROUPS = f"""
    SELECT {_SAME_GROUP}, count(*), min(number) FROM pair
    WHERE amount > 0 AND type NOT IN ('free-bet', 'round-close') GROUP BY {_SAME_GROUP}"""
_TURN = f"""
    UPDATE pair SET {{change}}, is_turned = true, is_plainly_equal = false
    WHERE amount > 0 AND NOT is_turned AND ({_SAME_GROUP}) IS NOT DISTINCT FROM (%s, %s, %s, %s, %s, %s)"""
_NEGATE = "amount = -amount"
_OTHER_SIDE = "type = CASE type WHEN 'debit' THEN 'credit' ELSE 'debit' END"


class Signs(StrEnum):
    NONE = "none"
    PLAYER = "player"  # Debits are negative.
    HOUSE = "house"  # Credits are.
    IGNORE = "ignore"  # never assumed


_CONVENTIONS = (Signs.NONE, Signs.PLAYER, Signs.HOUSE)
NOTES = {
    Signs.PLAYER: "Signs were read as the player's, with bets negative and wins positive.",
    Signs.HOUSE: "Signs were read as the house's, with bets positive and wins negative.",
    Signs.IGNORE: "Signs were ignored.",
}


class _Group(NamedTuple):
    """Lines that are written alike, of transactions that are alike."""

    type: str
    side: str | None
    is_negative: bool
    operation: str | None
    kind: str | None
    undoes: str | None
    lines: int
    first_row: int

    @property
    def is_rollback(self) -> bool:
        return self.type.endswith("rollback")

    @property
    def is_debit(self) -> bool:
        if self.type == "rollback":
            return self.undoes in UNDOES_A_WIN
        return self.type in ("bet", "debit", "win-rollback")

    @property
    def is_free_stake(self) -> bool:
        return accounting.is_free_stake(self.operation or "", self.kind or "", self.undoes)

    def goes_against(self, signs: Signs, has_house_sides: bool) -> bool:
        """The wrong sign on the wrong side is right: a refund may be written as a negative debit."""
        is_shown_as_debit = self.is_debit if self.side is None else (self.side == "debit") != has_house_sides
        should_be_negative = signs == (Signs.PLAYER if is_shown_as_debit else Signs.HOUSE)
        return (self.is_negative != should_be_negative) != (is_shown_as_debit != self.is_debit)


class _Reading(NamedTuple):
    exceptions: tuple[int, int]  # how many lines go against the convention: other than rollbacks, and rollbacks
    signs: Signs
    turned: frozenset[_Group]
    excused: frozenset[_Group]  # rollbacks with a convention of their own


def apply(given: str | None) -> list[str]:
    """Gives each such line of the table `pair` a negative amount, or the other side. Returns notes for the user."""
    if given == Signs.IGNORE:
        return [NOTES[Signs.IGNORE]]
    groups = [group for row in scope.rows(_GROUPS, {}) if not (group := _Group(*row)).is_free_stake]
    readings = [_read(groups, signs, is_given=bool(given)) for signs in ([Signs(given)] if given else _CONVENTIONS)]
    best, *rivals = sorted(readings, key=lambda reading: reading.exceptions)
    for rival in rivals:
        if rival.exceptions == best.exceptions and (disputed := rival.turned ^ best.turned):
            rows = sorted(group.first_row for group in disputed)
            raise Unreadable(
                f"rows {rows[0]} and {rows[-1]}: their signs disagree, and the other rows do not show which is right; "
                "give --signs player (bets are negative), house (wins are negative), none or ignore"
            )
    with connection.cursor() as cursor:
        for group in best.turned:
            is_bare_side = group.type in ("debit", "credit") and (
                group.side == group.type or (group.side is None and best.signs == Signs.NONE)
            )
            cursor.execute(_TURN.format(change=_OTHER_SIDE if is_bare_side else _NEGATE), group[:6])
    notes = [NOTES[best.signs]] if best.signs in NOTES and not given else []
    if best.excused:
        notes.append(
            f"Rollbacks are signed unlike the other lines, from row {min(group.first_row for group in best.excused)}, "
            "and were taken to undo their targets. Name the signs to count that as a difference."
        )
    return notes


def _read(groups: list[_Group], signs: Signs, *, is_given: bool) -> _Reading:
    # In the house's own books, a bet is a credit.
    has_house_sides = _most([g for g in groups if g.type == "bet" and g.side], lambda group: group.side == "credit")
    against = frozenset(group for group in groups if group.goes_against(signs, has_house_sides))
    turned, excused = set(against), set[_Group]()
    # Many exporters give every rollback one sign, or that of its target.
    for is_debit in () if is_given else (False, True):
        rollbacks = {group for group in groups if group.is_rollback and group.is_debit == is_debit}
        if _most(rollbacks, against.__contains__):
            turned ^= rollbacks
            excused |= rollbacks & against
    of_rollbacks = _lines(group for group in against if group.is_rollback)
    return _Reading((_lines(against) - of_rollbacks, of_rollbacks), signs, frozenset(turned), frozenset(excused))


def _most(groups: Collection[_Group], holds: Callable[[_Group], bool]) -> bool:
    return 2 * _lines(filter(holds, groups)) > _lines(groups)


def _lines(groups: Iterable[_Group]) -> int:
    return sum(group.lines for group in groups)
