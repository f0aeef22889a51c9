"""A card is its rank and its suit, as in "10H"."""

from typing import Annotated

from wallet.protocol.bodies import schema

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = "SHDC"
DECK = tuple(rank + suit for rank in RANKS for suit in SUITS)

# From 1 for an ace to 13 for a king.
RANK = {card: RANKS.index(card[:-1]) + 1 for card in DECK}


def checked_card(value: object) -> str:
    if not isinstance(value, str) or value not in RANK:
        raise ValueError('must be a card such as "AS" or "10H": A, 2 to 10, J, Q or K, and then S, H, D or C')
    return value


Card = Annotated[str, checked_card, schema(pattern=f"^(A|[2-9]|10|J|Q|K)[{SUITS}]$")]
