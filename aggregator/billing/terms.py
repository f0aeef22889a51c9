"""What a contract says. `aggregator.provisioning.contracts` checks it."""

from collections.abc import Iterator
from decimal import Decimal
from functools import cached_property
from typing import Literal

from msgspec import Struct

# A game, the other party and a category. Each is None where any will do.
Selector = tuple[str | None, str | None, str | None]


class Business(Struct, frozen=True):
    """One of the two that an invoice names."""

    name: str
    address: str = ""  # on several lines
    tax_id: str = ""
    payment_details: str = ""  # where it is paid


class Tier(Struct, frozen=True):
    percent: Decimal
    up_to: Decimal | None = None  # of a month's base. The last has none.


class Share(Struct, frozen=True):
    tiers: tuple[Tier, ...]  # A flat percentage is one tier.
    games: tuple[str, ...] = ()  # sorted
    party: str | None = None  # a provider in an operator's contract, and the reverse
    category: str | None = None

    @property
    def selectors(self) -> frozenset[Selector]:
        return frozenset((game, self.party, self.category) for game in self.games or [None])


class Terms(Struct, frozen=True, dict=True):
    currency: str
    shares: tuple[Share, ...]
    minimum: Decimal | None = None
    carry_losses: bool = False
    rate_day: Literal["each", "last"] = "each"
    deduct_free_rounds: bool = True
    tax_percent: Decimal | None = None
    tax_note: str = ""
    payment_days: int = 30

    @property
    def named_games(self) -> list[str]:
        return [game for share in self.shares for game in share.games]

    def share_number(self, game: str | None, party: str, category: str) -> int | None:
        """Of the one share that the game falls under, counted from 0."""
        return next(
            (self._numbers[key] for key in _most_specific_first(game, party, category) if key in self._numbers), None
        )

    @cached_property
    def _numbers(self) -> dict[Selector, int]:
        return {selector: number for number, share in enumerate(self.shares) for selector in share.selectors}


def _most_specific_first(game: str | None, party: str, category: str) -> Iterator[Selector]:
    if game is not None:
        yield from ((game, party, None), (game, None, None))
    yield from ((None, party, category), (None, party, None), (None, None, category), (None, None, None))
