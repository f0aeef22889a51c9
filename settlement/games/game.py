"""What a game must say, and what follows from that for every game.

A result is a set of facts, perhaps with some missing. A game lists the outcomes that those facts still allow. If there
is none, the result is inconsistent. A zone that returns the same in all of them is decided, and any other is refunded.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from settlement.games.cards import DECK
from wallet.protocol import validation

Result = TypeVar("Result", bound=Struct)
Outcome = TypeVar("Outcome")
T = TypeVar("T")

Cards = Mapping[str, str]  # by position
Pays = Mapping[str, Decimal]

LOST, PUSHED = Decimal(0), Decimal(1)


class Contradiction(Exception):
    """Its message begins with the path of a field of the result."""


class Game(ABC, Generic[Result, Outcome]):
    shape: type[Result]  # the wire format, with every field optional
    decks: ClassVar[int]
    positions: ClassVar[tuple[str, ...]]
    hands: ClassVar[Mapping[str, str]]  # what people call each, by the start of its positions
    winners: ClassVar[Mapping[str, str]]  # what people call each value of a winner
    zones: ClassVar[tuple[str, ...]]
    pays: ClassVar[Pays]  # the figures that a table may override: one for each zone, and any others

    @abstractmethod
    def deal(self, draw: Callable[[], str]) -> tuple[Cards, Result]:
        """Plays a round: its cards in the order dealt, and its result."""

    @abstractmethod
    def cards(self, result: Result) -> Cards: ...

    @abstractmethod
    def missing(self, result: Result) -> Iterable[str]:
        """The paths of the fields that a complete result has and this one lacks."""

    @abstractmethod
    def possible(self, result: Result, cards: Cards, complete: bool) -> Iterable[Outcome]:
        """The outcomes that agree with the result, these cards and the rules. Raises Contradiction if none does.

        A check does not go through them, so where they are many, they are best made as they are asked for.
        """

    @abstractmethod
    def stated(self, result: Result, complete: bool) -> Collection[Outcome]:
        """The outcomes of a result that contradicts itself, believing its winners over its points and cards."""

    @abstractmethod
    def pay(self, zone: str, outcome: Outcome, pays: Pays) -> Decimal | None:
        """All that a stake of 1 returns. None if the outcome has no bearing on this zone."""

    @abstractmethod
    def chances(self) -> Mapping[Outcome, int]:
        """Weights under which each zone favours the same side as it does at a real table."""

    def player_edge(self, zone: str, pays: Pays) -> Fraction:
        """What a stake of 1 gains on average. Below zero, the house has the edge."""
        paid = [(self.pay(zone, outcome, pays), weight) for outcome, weight in self.chances().items()]
        gains = [(Fraction(back - self.debit(zone, pays)), weight) for back, weight in paid if back is not None]
        return sum((gain * weight for gain, weight in gains), Fraction()) / sum(weight for _, weight in gains)

    def debit(self, zone: str, pays: Pays) -> Decimal:
        """What a stake of 1 takes from the wallet, and so what its refund returns."""
        return Decimal(1)

    def card_path(self, position: str) -> str:
        return f"cards.{position}"

    def odds(self, zone: str, pays: Pays) -> Decimal:
        """What a stake of 1 usually returns when it wins."""
        return self.debit(zone, pays) + pays[zone]

    def read(self, document: object, complete: bool, at: str = "result") -> Result:
        """Raises InvalidField."""
        result = validation.convert(document, self.shape, at)
        for path in self.missing(result) if complete else ():
            raise validation.InvalidField(f"{at}.{path}", "is required in a complete result")
        return result

    def result_of(self, cards: Cards) -> Result:
        """The result that these cards make. Raises Contradiction if the rules would deal more of them, or fewer."""
        drawn: list[str] = []
        while True:
            # Where the next card goes depends only on those before it, so any will do for the rest.
            dealt, result = self.deal(chain(drawn, DECK).__next__)
            if len(dealt) == len(drawn):
                break
            if (position := list(dealt)[len(drawn)]) not in cards:
                raise Contradiction(f"{position}: is missing, but the rules deal it")
            drawn.append(cards[position])
        for position in sorted(cards.keys() - dealt.keys()):
            raise Contradiction(f"{position}: must be left empty, since the rules do not deal it")
        return result

    def repeated(self, cards: Cards) -> dict[str, str]:
        """Each position whose card cannot also be at an earlier position, with that one. A shoe has many of each."""
        return {}

    def contradiction(self, result: Result, complete: bool, dealt: Iterable[tuple[str, str]] = ()) -> str | None:
        """Why the result cannot be true, if it cannot. `dealt` has the positions and cards seen during the round."""
        cards = dict(self.cards(result))
        for position, card in dealt:
            if (cards.get(position) if complete else cards.setdefault(position, card)) != card:
                given = cards.get(position, "missing")
                return f"{self.card_path(position)}: is {given}, but the card dealt at {position} was {card}"
        try:
            self.possible(result, cards, complete)
        except Contradiction as contradiction:
            return str(contradiction)
        return None

    def returns(self, result: Result, complete: bool, pays: Pays) -> dict[str, Decimal]:
        """For each zone, all that a stake of 1 returns."""
        try:
            outcomes: Collection[Outcome] = set(self.possible(result, self.cards(result), complete))
        except Contradiction:
            outcomes = self.stated(result, complete)
        returns = {}
        for zone in self.zones:
            paid, *others = {each for outcome in outcomes if (each := self.pay(zone, outcome, pays)) is not None}
            returns[zone] = self.debit(zone, pays) if others else paid
        return returns


def narrow(candidates: Iterable[T], fact: object, of: Callable[[T], object], path: str) -> list[T]:
    """Keeps the candidates that agree with a fact. A fact of None was not given, and keeps them all."""
    candidates = list(candidates)
    kept = candidates if fact is None else [candidate for candidate in candidates if of(candidate) == fact]
    if not kept:
        allowed = " or ".join(sorted({str(of(candidate)) for candidate in candidates}))
        raise Contradiction(f"{path}: is {fact}, but the other facts make it {allowed}")
    return kept


def given(fields: Struct) -> dict[str, Any]:
    return {name: value for name in fields.__struct_fields__ if (value := getattr(fields, name)) is not None}


def absent(fields: Struct, prefix: str = "", *, but: Collection[str] = ()) -> list[str]:
    names = zip(fields.__struct_fields__, fields.__struct_encode_fields__, strict=True)
    return [prefix + on_wire for name, on_wire in names if getattr(fields, name) is None and name not in but]
