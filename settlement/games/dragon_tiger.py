"""Dragon Tiger: one card each from an eight-deck shoe, and the higher rank wins."""

from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from functools import cache
from operator import attrgetter
from typing import Literal, NamedTuple

from msgspec import Struct

from settlement.games.cards import DECK, RANK, RANKS, SUITS, Card
from settlement.games.game import LOST, Cards, Game, Pays, absent, given, narrow

Winner = Literal["D", "T", "TIE"]


class DragonTigerCards(Struct, omit_defaults=True):
    D: Card | None = None
    T: Card | None = None


class DragonTigerResult(Struct, omit_defaults=True):
    cards: DragonTigerCards | None = None
    winner: Winner | None = None


class Outcome(NamedTuple):
    winner: Winner
    same_card: bool


class DragonTiger(Game[DragonTigerResult, Outcome]):
    shape = DragonTigerResult
    decks = 8
    positions = DragonTigerCards.__struct_fields__
    hands = {"D": "Dragon", "T": "Tiger"}
    winners = hands | {"TIE": "Tie"}
    zones = ("dragon", "tiger", "tie", "suited_tie")
    pays = {
        "dragon": Decimal(1),
        "tiger": Decimal(1),
        "tie": Decimal(8),
        "suited_tie": Decimal(50),
        "returned_on_tie": Decimal("0.5"),
    }

    def deal(self, draw: Callable[[], str]) -> tuple[Cards, DragonTigerResult]:
        cards = DragonTigerCards(draw(), draw())
        [outcome] = _outcomes(given(cards))
        return given(cards), DragonTigerResult(cards, outcome.winner)

    def cards(self, result: DragonTigerResult) -> Cards:
        return given(result.cards or DragonTigerCards())

    def missing(self, result: DragonTigerResult) -> Iterable[str]:
        return absent(result) + absent(result.cards or DragonTigerCards(), "cards.")

    def possible(self, result: DragonTigerResult, cards: Cards, complete: bool) -> Collection[Outcome]:
        return narrow(_outcomes(cards), result.winner, attrgetter("winner"), "winner")

    def stated(self, result: DragonTigerResult, complete: bool) -> Collection[Outcome]:
        return {Outcome(result.winner or winner, same_card) for winner, same_card in _outcomes(self.cards(result))}

    def chances(self) -> Mapping[Outcome, int]:
        others = self.decks * len(SUITS) * (len(RANKS) - 1)  # the cards of another rank than Dragon's
        ties = {Outcome("TIE", True): self.decks - 1, Outcome("TIE", False): self.decks * (len(SUITS) - 1)}
        return ties | {Outcome("D", False): others // 2, Outcome("T", False): others // 2}

    def pay(self, zone: str, outcome: Outcome, pays: Pays) -> Decimal:
        is_tie = outcome.winner == "TIE"
        if is_tie and zone in ("dragon", "tiger"):
            return pays["returned_on_tie"]
        wins = {
            "dragon": outcome.winner == "D",
            "tiger": outcome.winner == "T",
            "tie": is_tie,
            "suited_tie": is_tie and outcome.same_card,
        }
        return 1 + pays[zone] if wins[zone] else LOST


def _outcomes(cards: Cards) -> set[Outcome]:
    return _outcomes_of(*((cards[position],) if position in cards else DECK for position in "DT"))


@cache
def _outcomes_of(dragons: tuple[str, ...], tigers: tuple[str, ...]) -> set[Outcome]:
    return {
        Outcome("TIE" if RANK[dragon] == RANK[tiger] else "D" if RANK[dragon] > RANK[tiger] else "T", dragon == tiger)
        for dragon in dragons
        for tiger in tigers
    }


GAME = DragonTiger()
