"""What the slim index of the archive can be asked for. It holds a hash of each key, and the part that has it."""

from collections.abc import Collection
from enum import StrEnum

from wallet.errors import Code, Refusal


class Key(StrEnum):
    """The letters are hashed into the index, so they never change. The comments give each one's values."""

    TRANSACTION = "t"  # the provider, the operator that chose the id or else 0, and the provider's id
    ROUND = "r"  # the provider, Croupier's id of the player, and the provider's round id
    ANY_PLAYERS_ROUND = "n"  # the provider, and its round id
    ROUND_ENDING = "e"  # the provider, and what follows a slash in its round id. Some statements have only that.
    TABLE_ROUND = "b"  # its id
    PLAYER = "p"  # Croupier's id
    OWN_ID = "i"  # of a round or transaction. Only those outside their part's range of ids are in the index.

    def of(self, *values: object) -> str:
        return "/".join(map(str, [self.value, *values]))

    def sql(self, *expressions: str) -> str:
        """The same text, in SQL that both PostgreSQL and DuckDB run. It is null if any value is."""
        return f"('{self.value}/' || " + " || '/' || ".join(expressions) + ")"


class Archived(Refusal):
    """Nothing was decided, because the archive may hold one of these keys. Restore them, and try again."""

    def __init__(self, keys: Collection[str]) -> None:
        super().__init__(Code.UNAVAILABLE, "it is being brought back from the archive; send the request again")
        self.keys = frozenset(keys)


def archived_among(keys: str) -> str:
    """SQL for an array of those of a query's keys that the index has. While that is empty, the query is not run.

    Ask it in the statement that found no row for them. A round could move between two statements, and show in neither.
    """
    return f"""CASE WHEN (SELECT min(first_hash) FROM wallet_indexpage) IS NULL THEN '{{}}'
        ELSE ARRAY(SELECT key FROM archived_parts(ARRAY({keys}))) END"""
