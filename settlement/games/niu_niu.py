"""Niu Niu: from one deck, three Players each set five cards against Banker's."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from settlement.games.cards import RANK, RANKS, Card
from settlement.games.game import LOST, Cards, Contradiction, Game, Pays, absent, given, narrow

NO_BULL, BULL_BULL, FIVE_FACES = 0, 10, 11
HAND_SIZE = 5

Seat = Literal["B", "P1", "P2", "P3"]
Side = Literal["P", "B"]
Hand = Annotated[list[Card], Meta(max_length=HAND_SIZE)]
Rank = Annotated[int, Meta(ge=NO_BULL, le=FIVE_FACES)]

SEATS: tuple[Seat, ...] = ("B", "P1", "P2", "P3")
PLAYERS = SEATS[1:]
_KINDS = [f"{rank}S" for rank in RANKS[:11]]  # To a hand's rank, suits and the three faces are all alike.
_SUITS_RISING = "DCHS"
_MULTIPLIERS = ["times_up_to_bull_6"] * 7 + ["times_bull_7_to_9"] * 3 + ["times_bull_bull", "times_five_faces"]


class NiuNiuHands(Struct, omit_defaults=True):
    B: Hand | None = None
    P1: Hand | None = None
    P2: Hand | None = None
    P3: Hand | None = None


class NiuNiuRanks(Struct, omit_defaults=True):
    B: Rank | None = None
    P1: Rank | None = None
    P2: Rank | None = None
    P3: Rank | None = None


class NiuNiuWinners(Struct, omit_defaults=True):
    P1: Side | None = None
    P2: Side | None = None
    P3: Side | None = None


class NiuNiuResult(Struct, omit_defaults=True):
    first: Card | None = None
    order: Annotated[list[Seat], Meta(min_length=4, max_length=4)] | None = None
    hands: NiuNiuHands | None = None
    ranks: NiuNiuRanks | None = None
    winners: NiuNiuWinners | None = None


class Duel(NamedTuple):
    """One Player against Banker."""

    seat: Seat
    player_rank: int
    banker_rank: int
    winner: Side


def rank_of(hand: Sequence[str]) -> int:
    if all(RANK[card] > 10 for card in hand):
        return FIVE_FACES
    values = [min(RANK[card], 10) for card in hand]
    if not any(sum(three) % 10 == 0 for three in combinations(values, 3)):
        return NO_BULL
    return sum(values) % 10 or BULL_BULL


class NiuNiu(Game[NiuNiuResult, Duel]):
    shape = NiuNiuResult
    decks = 1
    positions = ("first", *(f"{seat}.{number}" for seat in SEATS for number in range(1, HAND_SIZE + 1)))
    hands = {"first": "First card", "B": "Banker", "P1": "Player 1", "P2": "Player 2", "P3": "Player 3"}
    winners = {"P": "Player", "B": "Banker"}
    zones = tuple(f"{seat.lower()}_{kind}" for kind in ("equal", "double") for seat in PLAYERS)
    pays = dict.fromkeys(zones, Decimal("0.95")) | {
        "times_up_to_bull_6": Decimal(1),
        "times_bull_7_to_9": Decimal(2),
        "times_bull_bull": Decimal(3),
        "times_five_faces": Decimal(5),
    }

    def deal(self, draw: Callable[[], str]) -> tuple[Cards, NiuNiuResult]:
        first = draw()
        order = _order_from(RANK[first] - 1)
        hands: dict[str, list[Card]] = {seat: [draw() for _ in range(HAND_SIZE)] for seat in order}
        ranks = {seat: rank_of(hand) for seat, hand in hands.items()}
        winners: dict[str, Side] = {
            seat: _winners(ranks[seat], ranks["B"], hands[seat], hands["B"])[0] for seat in PLAYERS
        }
        result = NiuNiuResult(first, order, NiuNiuHands(**hands), NiuNiuRanks(**ranks), NiuNiuWinners(**winners))
        return self.cards(result), result

    def cards(self, result: NiuNiuResult) -> Cards:
        cards = {"first": result.first} if result.first else {}
        hands = given(result.hands or NiuNiuHands())
        for seat in dict.fromkeys([*(result.order or ()), *SEATS]):
            cards |= {f"{seat}.{number}": card for number, card in enumerate(hands.get(seat, ()), start=1)}
        return cards

    def card_path(self, position: str) -> str:
        seat, _, number = position.partition(".")
        return f"hands.{seat}[{int(number) - 1}]" if number else position

    def missing(self, result: NiuNiuResult) -> Iterable[str]:
        yield from absent(result)
        yield from absent(result.hands or NiuNiuHands(), "hands.")
        yield from absent(result.ranks or NiuNiuRanks(), "ranks.")
        yield from absent(result.winners or NiuNiuWinners(), "winners.")
        cards = self.cards(result)
        yield from (self.card_path(position) for position in self.positions if position not in cards)

    def repeated(self, cards: Cards) -> dict[str, str]:
        first_at: dict[str, str] = {}
        return {at: first_at[card] for at, card in cards.items() if first_at.setdefault(card, at) != at}

    def possible(self, result: NiuNiuResult, cards: Cards, complete: bool) -> Collection[Duel]:
        for position, earlier in self.repeated(cards).items():
            raise Contradiction(f"{self.card_path(position)}: is {cards[position]}, and so is {earlier}, in one deck")
        if result.order:
            start = RANK[cards["first"]] - 1 if "first" in cards else SEATS.index(result.order[0])
            if result.order != _order_from(start):
                raise Contradiction(f"order: must be {', '.join(_order_from(start))}")
        stated_ranks, stated_winners = given(result.ranks or NiuNiuRanks()), given(result.winners or NiuNiuWinners())
        ranks = {seat: narrow(_ranks(cards, seat), stated_ranks.get(seat), int, f"ranks.{seat}") for seat in SEATS}
        duels: list[Duel] = []
        for seat in PLAYERS:
            unstated = _duels(seat, ranks[seat], ranks["B"], cards)
            duels += (kept := narrow(unstated, stated_winners.get(seat), attrgetter("winner"), f"winners.{seat}"))
            ranks["B"] = list({duel.banker_rank for duel in kept})  # The three duels share one Banker.
        return [duel for duel in duels if duel.banker_rank in ranks["B"]]

    def stated(self, result: NiuNiuResult, complete: bool) -> Collection[Duel]:
        cards = self.cards(result)
        stated_ranks, stated_winners = given(result.ranks or NiuNiuRanks()), given(result.winners or NiuNiuWinners())
        ranks = {seat: [stated_ranks[seat]] if seat in stated_ranks else _ranks(cards, seat) for seat in SEATS}
        return [
            duel._replace(winner=stated_winners.get(seat, duel.winner))
            for seat in PLAYERS
            for duel in _duels(seat, ranks[seat], ranks["B"], cards)
        ]

    def chances(self) -> Mapping[Duel, int]:
        """Swap the two hands of any duel, and its winner is swapped. So ranks change an edge's size, not its side."""
        sides: tuple[Side, ...] = ("P", "B")
        return {Duel(seat, NO_BULL, NO_BULL, winner): 1 for seat in PLAYERS for winner in sides}

    def pay(self, zone: str, outcome: Duel, pays: Pays) -> Decimal | None:
        if not zone.startswith(outcome.seat.lower()):
            return None
        if zone.endswith("equal"):
            return 1 + pays[zone] if outcome.winner == "P" else LOST
        if outcome.winner == "P":
            return self.debit(zone, pays) + pays[zone] * pays[_MULTIPLIERS[outcome.player_rank]]
        return self.debit(zone, pays) - pays[_MULTIPLIERS[outcome.banker_rank]]

    def debit(self, zone: str, pays: Pays) -> Decimal:
        """A double takes the most that it can lose."""
        return max(pays[name] for name in _MULTIPLIERS) if zone.endswith("double") else Decimal(1)


def _order_from(start: int) -> list[Seat]:
    return [SEATS[(start + step) % len(SEATS)] for step in range(len(SEATS))]


def _hand(cards: Cards, seat: Seat) -> list[str]:
    return [card for position, card in cards.items() if position.startswith(f"{seat}.")]


def _ranks(cards: Cards, seat: Seat) -> list[int]:
    """Those that its hand has, or can still come to."""
    return _ranks_with(*sorted(_KINDS[min(RANK[card], len(_KINDS)) - 1] for card in _hand(cards, seat)))


@cache
def _ranks_with(*known: str) -> list[int]:
    return sorted({rank_of(known + rest) for rest in combinations_with_replacement(_KINDS, HAND_SIZE - len(known))})


def _duels(seat: Seat, player_ranks: list[int], banker_ranks: list[int], cards: Cards) -> list[Duel]:
    hands = _hand(cards, seat), _hand(cards, "B")
    return [
        Duel(seat, player, banker, winner)
        for player, banker in product(player_ranks, banker_ranks)
        for winner in _winners(player, banker, *hands)
    ]


def _winners(player_rank: int, banker_rank: int, player: Sequence[str], banker: Sequence[str]) -> list[Side]:
    """Both, where the ranks are equal and the cards that would part them are not known."""
    if player_rank != banker_rank:
        return ["P" if player_rank > banker_rank else "B"]
    if len(player) == len(banker) == HAND_SIZE and _highest(player) != _highest(banker):
        return ["P" if _highest(player) > _highest(banker) else "B"]
    return ["P", "B"]


def _highest(hand: Sequence[str]) -> tuple[int, int]:
    return max((RANK[card], _SUITS_RISING.index(card[-1])) for card in hand)


GAME = NiuNiu()
