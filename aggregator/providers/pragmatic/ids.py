"""The two ids that have parts: a player's has the currency, and a round's has the game."""

from typing import NamedTuple
from urllib.parse import quote, unquote

from wallet.errors import Code, Refusal
from wallet.protocol import wire


class User(NamedTuple):
    """A bet carries no currency, so the provider knows a player once for each."""

    player_id: str
    currency: str  # or a unit's code

    @classmethod
    def named(cls, user_id: str) -> "User":
        player_id, _, currency = user_id.rpartition("_")
        if not (player_id and wire.CURRENCY_OR_UNIT.fullmatch(currency)):
            raise Refusal(Code.PLAYER_NOT_FOUND, "is not one that Croupier gave", field="userId")
        return cls(player_id, currency)

    @property
    def id(self) -> str:
        return f"{self.player_id}_{self.currency}"


def round_in(game_id: str, round_id: str) -> str:
    """Two games may have one `roundId`. Quoting keeps every pair apart, and apart from the rounds of prizes."""
    return f"{quote(game_id, safe='')}/{round_id}"


def parts_of_round(round: str) -> tuple[str, str] | None:
    """The `gameId` and `roundId`. None for a round that the provider does not know, such as a prize's."""
    game_id, slash, round_id = round.partition("/")
    return (unquote(game_id), round_id) if slash and ":" not in game_id else None
