"""Baccarat, from an eight-deck shoe."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache
from itertools import combinations_with_replacement, product
from math import perm, prod
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from settlement.games.cards import DECK, RANK, RANKS, SUITS, Card
from settlement.games.game import LOST, PUSHED, Cards, Contradiction, Game, Pays, T, absent, given, narrow

Points = Annotated[int, Meta(ge=0, le=9)]
Winner = Literal["P", "B", "T"]

# By Banker's two-card points: the values of Player's third card on which Banker draws.
_BANKER_DRAWS_ON = {3: set(range(10)) - {8}, 4: set(range(2, 8)), 5: set(range(4, 8)), 6: {6, 7}}


class BaccaratCards(Struct, omit_defaults=True):
    P1: Card | None = None
    B1: Card | None = None
    P2: Card | None = None
    B2: Card | None = None
    P3: Card | None = None
    B3: Card | None = None


class BaccaratResult(Struct, rename="camel", omit_defaults=True):
    cards: BaccaratCards | None = None
    player: Points | None = None
    banker: Points | None = None
    winner: Winner | None = None
    player_pair: bool | None = None
    banker_pair: bool | None = None


class Opening(NamedTuple):
    """A side's first two cards."""

    points: int
    pair: bool
    perfect: bool


class Coup(NamedTuple):
    """How a round plays out, in points. A third card that was not drawn is None; one worth nothing is 0."""

    player_opening: int
    banker_opening: int
    player_third: int | None
    banker_third: int | None
    player: int
    banker: int
    winner: Winner


class Outcome(NamedTuple):
    winner: Winner
    banker_has_six: bool
    player_drew: bool
    banker_drew: bool
    player_pair: bool
    banker_pair: bool
    perfect_pair: bool


def value(card: str) -> int:
    return min(RANK[card], 10) % 10


def player_draws(player: int, banker: int) -> bool:
    return player <= 5 and banker < 8


def banker_draws(player: int, banker: int, player_third: int | None) -> bool:
    if player_third is None:
        return banker <= 5 and player < 8
    return banker <= 2 or player_third in _BANKER_DRAWS_ON.get(banker, ())


class Baccarat(Game[BaccaratResult, Outcome]):
    shape = BaccaratResult
    decks = 8
    positions = BaccaratCards.__struct_fields__
    hands = {"P": "Player", "B": "Banker"}
    winners = hands | {"T": "Tie"}
    zones = (
        *("player", "banker", "banker_no_commission", "tie"),
        *("player_pair", "banker_pair", "either_pair", "perfect_pair", "big", "small", "lucky_six"),
    )
    pays = {
        "player": Decimal(1),
        "banker": Decimal("0.95"),
        "banker_no_commission": Decimal(1),
        "banker_no_commission_on_six": Decimal("0.5"),
        "tie": Decimal(8),
        "player_pair": Decimal(11),
        "banker_pair": Decimal(11),
        "either_pair": Decimal(5),
        "perfect_pair": Decimal(25),
        "big": Decimal("0.54"),
        "small": Decimal("1.5"),
        "lucky_six": Decimal(12),
        "lucky_six_three_cards": Decimal(20),
    }

    def deal(self, draw: Callable[[], str]) -> tuple[Cards, BaccaratResult]:
        cards = {position: draw() for position in ("P1", "B1", "P2", "B2")}
        player, banker = _opening(cards["P1"], cards["P2"]), _opening(cards["B1"], cards["B2"])
        if player_draws(player.points, banker.points):
            cards["P3"] = draw()
        if banker_draws(player.points, banker.points, _third(cards, "P")):
            cards["B3"] = draw()
        coup = _coup(player.points, banker.points, _third(cards, "P"), _third(cards, "B"))
        facts = (coup.player, coup.banker, coup.winner, player.pair, banker.pair)
        return cards, BaccaratResult(BaccaratCards(**cards), *facts)

    def cards(self, result: BaccaratResult) -> Cards:
        return given(result.cards or BaccaratCards())

    def missing(self, result: BaccaratResult) -> Iterable[str]:
        return absent(result) + absent(result.cards or BaccaratCards(), "cards.", but=("P3", "B3"))

    def possible(self, result: BaccaratResult, cards: Cards, complete: bool) -> Iterable[Outcome]:
        players = narrow(_openings(cards, "P"), result.player_pair, attrgetter("pair"), "playerPair")
        bankers = narrow(_openings(cards, "B"), result.banker_pair, attrgetter("pair"), "bankerPair")
        points = product({opening.points for opening in players}, {opening.points for opening in bankers})
        coups = [coup for opening in points for coup in _coups(*opening)]
        for side, name in ("P", "player"), ("B", "banker"):
            third = _third(cards, side)
            if complete or third is not None:
                coups = [coup for coup in coups if getattr(coup, f"{name}_third") == third]
            if not coups:
                cause = f"is missing, but {name.title()} must draw" if third is None else "must not be drawn"
                raise Contradiction(f"cards.{side}3: {cause}")
        for fact in ("player", "banker", "winner"):
            coups = narrow(coups, getattr(result, fact), attrgetter(fact), fact)
        return _outcomes(coups, players, bankers)

    def stated(self, result: BaccaratResult, complete: bool) -> Collection[Outcome]:
        cards = self.cards(result)
        points = [range(10) if stated is None else [stated] for stated in (result.player, result.banker)]
        drew = [{True} if f"{side}3" in cards else {False, not complete} for side in "PB"]
        pairs = [
            {(opening.pair if flag is None else flag, opening.perfect) for opening in _openings(cards, side)}
            for side, flag in (("P", result.player_pair), ("B", result.banker_pair))
        ]
        return {
            Outcome(
                result.winner or _winner(player, banker),
                banker == 6,
                player_drew,
                banker_drew,
                player_pair,
                banker_pair,
                (player_pair and player_perfect) or (banker_pair and banker_perfect),
            )
            for player, banker in product(*points)
            for player_drew, banker_drew in product(*drew)
            for (player_pair, player_perfect), (banker_pair, banker_perfect) in product(*pairs)
        }

    def chances(self) -> Mapping[Outcome, int]:
        return _chances(self.decks)

    def pay(self, zone: str, outcome: Outcome, pays: Pays) -> Decimal:
        if outcome.winner == "T" and zone in ("player", "banker", "banker_no_commission"):
            return PUSHED
        is_big = outcome.player_drew or outcome.banker_drew
        wins = {
            "player": outcome.winner == "P",
            "banker": outcome.winner == "B",
            "banker_no_commission": outcome.winner == "B",
            "tie": outcome.winner == "T",
            "player_pair": outcome.player_pair,
            "banker_pair": outcome.banker_pair,
            "either_pair": outcome.player_pair or outcome.banker_pair,
            "perfect_pair": outcome.perfect_pair,
            "big": is_big,
            "small": not is_big,
            "lucky_six": outcome.winner == "B" and outcome.banker_has_six,
        }
        if not wins[zone]:
            return LOST
        if zone == "banker_no_commission" and outcome.banker_has_six:
            return 1 + pays["banker_no_commission_on_six"]
        if zone == "lucky_six" and outcome.banker_drew:
            return 1 + pays["lucky_six_three_cards"]
        return 1 + pays[zone]


def _opening(first: str, second: str) -> Opening:
    return Opening((value(first) + value(second)) % 10, RANK[first] == RANK[second], first == second)


def _openings(cards: Cards, side: str) -> set[Opening]:
    """All that a side's first two cards may be."""
    known = [card for position in (f"{side}1", f"{side}2") if (card := cards.get(position))]
    return {_opening(*known)} if len(known) == 2 else _openings_with(*known)


@cache
def _openings_with(*known: str) -> set[Opening]:
    any_card = [rank + suit for rank in RANKS for suit in "SH"]  # Two suits are enough to stand for all.
    return {_opening(first, second) for first in known or any_card for second in (*any_card, *known)}


def _outcomes(coups: list[Coup], players: list[Opening], bankers: list[Opening]) -> Iterator[Outcome]:
    endings = {
        (*coup[:2], coup.winner, coup.banker == 6, coup.player_third is not None, coup.banker_third is not None)
        for coup in coups
    }
    for player_points, banker_points, winner, six, player_drew, banker_drew in endings:
        for player in (opening for opening in players if opening.points == player_points):
            for banker in (opening for opening in bankers if opening.points == banker_points):
                perfect = player.perfect or banker.perfect
                yield Outcome(winner, six, player_drew, banker_drew, player.pair, banker.pair, perfect)


def _third(cards: Cards, side: str) -> int | None:
    return value(cards[f"{side}3"]) if f"{side}3" in cards else None


@cache
def _coups(player: int, banker: int) -> list[Coup]:
    """Every way in which a round may go on from these two-card points."""

    def thirds(draws: bool) -> Iterator[int | None]:
        yield from range(10) if draws else [None]

    return [
        _coup(player, banker, player_third, banker_third)
        for player_third in thirds(player_draws(player, banker))
        for banker_third in thirds(banker_draws(player, banker, player_third))
    ]


def _coup(player_opening: int, banker_opening: int, player_third: int | None, banker_third: int | None) -> Coup:
    player, banker = (player_opening + (player_third or 0)) % 10, (banker_opening + (banker_third or 0)) % 10
    return Coup(player_opening, banker_opening, player_third, banker_third, player, banker, _winner(player, banker))


def _winner(player: int, banker: int) -> Winner:
    return "T" if player == banker else "P" if player > banker else "B"


@cache
def _chances(decks: int) -> dict[Outcome, int]:
    """From a full shoe. No zone depends on both the points and the pairs, so the two are counted apart."""
    endings, pairs = _ending_ways(decks).items(), _pair_ways(decks).items()
    return {Outcome(*ending, *pair): ways * pair_ways for ending, ways in endings for pair, pair_ways in pairs}


def _ending_ways(decks: int) -> Counter[tuple[Winner, bool, bool, bool]]:
    """Of all the ways to draw six cards, how many end so."""
    shoe, endings = Counter(value(card) for card in DECK * decks), Counter[tuple[Winner, bool, bool, bool]]()
    for player, banker in product(combinations_with_replacement(range(10), 2), repeat=2):
        orders = len(set(player)) * len(set(banker))
        for coup in _coups(sum(player) % 10, sum(banker) % 10):
            drawn = [*player, *banker, *(third for third in coup[2:4] if isinstance(third, int))]
            undrawn = perm(shoe.total() - len(drawn), 6 - len(drawn))
            ending = (coup.winner, coup.banker == 6, coup.player_third is not None, coup.banker_third is not None)
            endings[ending] += orders * _ways(drawn, shoe) * undrawn
    return endings


def _pair_ways(decks: int) -> Counter[tuple[bool, bool, bool]]:
    shoe, pairs = Counter(DECK * decks), Counter[tuple[bool, bool, bool]]()
    # Any first card will do, and one second card for each thing that it can be to the first.
    for second, alike in ("AS", 1), ("AH", len(SUITS) - 1), ("2S", len(DECK) - len(SUITS)):
        for cards in product(DECK, repeat=2):
            player, banker = _opening("AS", second), _opening(*cards)
            pairs[player.pair, banker.pair, player.perfect or banker.perfect] += alike * _ways(
                ["AS", second, *cards], shoe
            )
    return pairs


def _ways(drawn: list[T], shoe: Counter[T]) -> int:
    return prod(shoe[card] - drawn[:n].count(card) for n, card in enumerate(drawn))


GAME = Baccarat()
