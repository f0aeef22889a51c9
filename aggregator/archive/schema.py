"""The archive's tables, and how each column looks in the ledger and in a file. docs/archive.md describes them.

A column that the ledger gains must be added here. Until it is, the comparison fails, and nothing is archived.
"""

from typing import NamedTuple

from wallet.archive_keys import Key
from wallet.protocol.wire import MAX_PLACES


class Type(NamedTuple):
    """DuckDB's SQL for a column, from and to the text that PostgreSQL writes. `{0}` is its name."""

    stored: str
    restored: str = "{0}"


def _plain(name: str) -> Type:
    return Type(f"{{0}}::{name} AS {{0}}")


def _array(name: str) -> Type:
    return Type(
        f"string_split(trim({{0}}, '{{{{}}}}'), ',')::{name}[] AS {{0}}",
        "'{{' || array_to_string({0}, ',') || '}}'",
    )


ID, INTEGER, BIGINT, BOOLEAN, TEXT, TIME = map(_plain, ("UUID", "INTEGER", "BIGINT", "BOOLEAN", "TEXT", "TIMESTAMPTZ"))
# "12.50" and "12.5" are one number, and two different answers.
AMOUNT = Type(
    f"{{0}}::DECIMAL(38, {MAX_PLACES}) AS {{0}}, length(split_part({{0}}, '.', 2))::TINYINT AS {{0}}_scale",
    f"rtrim(left({{0}}::TEXT, length({{0}}::TEXT) - {MAX_PLACES} + {{0}}_scale), '.')",
)


class Table(NamedTuple):
    name: str  # of its folder in the archive
    source: str  # in the ledger
    round_id: str  # SQL, for the round of a row
    columns: dict[str, Type]
    labels: tuple[str, ...] = ()  # Codes, for people who read the files. Each goes with an id among the columns.

    @property
    def staged(self) -> str:
        return f"staged_{self.name}"


def _each(type: Type, names: str) -> dict[str, Type]:
    return dict.fromkeys(names.split(), type)


_CODES = ("operator", "provider", "game")
_OF_ITS_TRANSACTION = "(SELECT round_id FROM {transactions} AS own WHERE own.id = transaction_id)"

ROUNDS = Table(
    "rounds",
    "wallet_round",
    "id",
    _each(ID, "id closed_by_id")
    | _each(TEXT, "player_id provider_round_id currency brand")
    | _each(INTEGER, "operator_id provider_id game_id last_position void_count")
    | _each(BIGINT, "session_id")
    | _each(AMOUNT, "staked won")
    | _each(TIME, "created_at closed_at auto_close_at"),
    _CODES,
)
TRANSACTIONS = Table(
    "transactions",
    "wallet_transaction",
    "round_id",
    _each(ID, "id round_id target_id root_id reissue_of_id")
    | _each(TEXT, "provider_transaction_id provider_reference operation kind state currency")
    | _each(AMOUNT, "amount jackpot_contribution")
    | _each(TEXT, "balance code resolution resolves_as amount_as_sent brand grant_id campaign bet_key terms")
    | _each(TIME, "created_at decided_at resolved_at last_attempt_at lease_until next_attempt_at")
    | _each(INTEGER, "operator_id provider_id game_id caller_operator_id position attempts scheduled_attempts")
    | _each(BIGINT, "session_id")
    | _each(BOOLEAN, "round_closed is_paired awaits_balance")
    | {
        "flags": _array("TEXT"),
        "play_bet_ids": _array("TEXT"),
    },  # pandas cannot read a list of UUIDs.  # pandas cannot read a list of UUIDs.
    _CODES,
)
ATTEMPTS = Table(
    "attempts",
    "wallet_attempt",
    _OF_ITS_TRANSACTION,
    {"transaction_id": ID, "verdict": TEXT, "started_at": TIME} | _each(INTEGER, "number duration_ms status"),
)
LIVE_BETS = Table(
    "live_bets",
    "settlement_bet",
    "player_round_id",
    _each(ID, "transaction_id round_id player_round_id win_id")
    | _each(TEXT, "wagers returns")
    | {"placed_at": TIME, "pay_table_id": BIGINT, "places": INTEGER, "is_refunded": BOOLEAN},
)
# Free text is kept apart, so that erasing a player rewrites no file that holds money.
FREE_TEXT = Table(
    "texts",
    "",
    "round_id",
    _each(ID, "round_id transaction_id") | _each(TEXT, "player_id field verdict text") | {"attempt": INTEGER},
)
DETAILS = Table("details", "wallet_details", _OF_ITS_TRANSACTION, {})  # It has no file but that of free text.

FILED = (ROUNDS, TRANSACTIONS, ATTEMPTS, LIVE_BETS, FREE_TEXT)
IN_LEDGER = (ROUNDS, TRANSACTIONS, ATTEMPTS, LIVE_BETS, DETAILS)

_ROUND_ENDING = "substr(provider_round_id, nullif(strpos(provider_round_id, '/'), 0) + 1)"


def keys(rounds: str, transactions: str, live_bets: str) -> str:
    """SQL for the `key` and `round_id` of every key in those tables, which are as a file has them."""
    sources = [
        (Key.ROUND.sql("provider_id", "player_id", "provider_round_id"), "id", rounds),
        (Key.ANY_PLAYERS_ROUND.sql("provider_id", "provider_round_id"), "id", rounds),
        (Key.ROUND_ENDING.sql("provider_id", _ROUND_ENDING), "id", rounds),
        (Key.PLAYER.sql("player_id"), "id", rounds),
        (Key.OWN_ID.sql("id"), "id", rounds),
        (
            Key.TRANSACTION.sql("provider_id", "coalesce(caller_operator_id, 0)", "provider_transaction_id"),
            "round_id",
            transactions,
        ),
        (Key.OWN_ID.sql("id"), "round_id", transactions),
        (Key.TABLE_ROUND.sql("round_id"), "player_round_id", live_bets),
    ]
    return " UNION ALL ".join(f"SELECT {key} AS key, {id} AS round_id FROM {table}" for key, id, table in sources)
