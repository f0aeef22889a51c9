"""Temporary tables with the ledger's own columns, through which rounds go to the files and come back.

So the SQL that reads the ledger reads archived rounds too, and a file is compared in the form that a restoration gives.
Each function runs inside a transaction, and the tables last until its end.
"""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from uuid import UUID

from django.db import connection

from aggregator.archive.parquet import csv_of
from aggregator.archive.schema import (
    ATTEMPTS,
    DETAILS,
    FILED,
    FREE_TEXT,
    IN_LEDGER,
    LIVE_BETS,
    ROUNDS,
    TRANSACTIONS,
    Table,
)
from wallet.rules.records import ERASED

BLOCK_BYTES = 1 << 20

# The rounds as a file has them: with the player's id, and not the name.
FILED_ROUNDS = "filed_rounds"
_ROUND_COLUMNS = ", ".join(name for name in ROUNDS.columns if name != "player_id")
_OTHER_TABLES = [
    f"CREATE TEMPORARY TABLE {FILED_ROUNDS} ON COMMIT DROP AS"
    f" SELECT {_ROUND_COLUMNS}, ''::text AS player_id FROM wallet_round WITH NO DATA",
    f"CREATE TEMPORARY TABLE {FREE_TEXT.staged} (round_id uuid, transaction_id uuid, player_id text, field text,"
    " verdict text, text text, attempt int) ON COMMIT DROP",
]

# One statement, so that it sees each round at one moment. OFFSET keeps each lookup a probe of its own index.
_FROM_LEDGER = f"""
    WITH round AS (
        INSERT INTO {ROUNDS.staged} SELECT found.* FROM unnest(%s::uuid[]) AS wanted (id),
        LATERAL (SELECT * FROM wallet_round WHERE id = wanted.id OFFSET 0) AS found RETURNING id
    ), txn AS (
        INSERT INTO {TRANSACTIONS.staged} SELECT found.* FROM round,
        LATERAL (SELECT * FROM wallet_transaction WHERE round_id = round.id ORDER BY id) AS found
        RETURNING id, caller_operator_id
    ), attempt AS (
        INSERT INTO {ATTEMPTS.staged} SELECT found.* FROM txn,
        LATERAL (SELECT * FROM wallet_attempt WHERE transaction_id = txn.id OFFSET 0) AS found
    ), bet AS (
        INSERT INTO {LIVE_BETS.staged} SELECT found.* FROM txn,
        LATERAL (SELECT * FROM settlement_bet WHERE transaction_id = txn.id OFFSET 0) AS found
        WHERE caller_operator_id IS NOT NULL
    )
    INSERT INTO {DETAILS.staged} SELECT found.* FROM txn,
    LATERAL (SELECT * FROM wallet_details WHERE transaction_id = txn.id OFFSET 0) AS found"""

_TAKE_OUT_NAMES_AND_TEXT = f"""
    INSERT INTO {FILED_ROUNDS} SELECT {_ROUND_COLUMNS}, (
        SELECT id FROM wallet_player WHERE operator_id = round.operator_id AND name = round.player
    ) FROM {ROUNDS.staged} AS round;

    INSERT INTO {FREE_TEXT.staged}
    SELECT round_id, txn.id, player_id, field, verdict, text, number FROM (
        SELECT id, 'message', NULL, message, NULL::int FROM {TRANSACTIONS.staged} WHERE message IS NOT NULL
        UNION ALL SELECT transaction_id, 'details', NULL, text, NULL FROM {DETAILS.staged}
        UNION ALL SELECT transaction_id, 'attempt', verdict, detail, number FROM {ATTEMPTS.staged}
        WHERE detail IS NOT NULL
    ) AS said (id, field, verdict, text, number)
    JOIN {TRANSACTIONS.staged} AS txn ON txn.id = said.id JOIN {FILED_ROUNDS} AS round ON round.id = round_id"""

_PUT_BACK_NAMES = f"""
    INSERT INTO {ROUNDS.staged} ({_ROUND_COLUMNS}, player)
    SELECT {_ROUND_COLUMNS}, (SELECT name FROM wallet_player WHERE id = player_id) FROM {FILED_ROUNDS}"""
# A player's text stays in the files for a moment after their erasure, or for as long as the store is away.
_PUT_BACK_TEXT = f"""
    DELETE FROM {FREE_TEXT.staged} WHERE field <> 'message'
    AND (SELECT name FROM wallet_player WHERE id = player_id) = '{ERASED}' || player_id;
    UPDATE {TRANSACTIONS.staged} SET message = text FROM {FREE_TEXT.staged}
    WHERE field = 'message' AND id = transaction_id;
    UPDATE {ATTEMPTS.staged} AS own SET detail = text FROM {FREE_TEXT.staged} AS said WHERE field = 'attempt'
       AND (own.transaction_id, own.number, own.verdict) = (said.transaction_id, said.attempt, said.verdict);
    INSERT INTO {DETAILS.staged} (transaction_id, text)
    SELECT transaction_id, text FROM {FREE_TEXT.staged} WHERE field = 'details'"""

# An erasure renames the player first. So it either comes wholly after this commit, or this commit sees the new name.
_HOLD_NAMES = f"SELECT FROM wallet_player WHERE id IN (SELECT player_id FROM {FILED_ROUNDS}) ORDER BY id FOR SHARE"

# `archive_remove_rounds` works out the same of the rows that it deletes. A whole row's text leaves no column out.
_CHECKSUMS = f"""
    SELECT round_id, sum(hashtextextended(text, 0)) FROM (
        SELECT id, own::text FROM {ROUNDS.staged} AS own
        UNION ALL SELECT round_id, own::text FROM {TRANSACTIONS.staged} AS own
        UNION ALL SELECT player_round_id, own::text FROM {LIVE_BETS.staged} AS own
        UNION ALL SELECT round_id, text FROM (
            SELECT transaction_id, own::text FROM {ATTEMPTS.staged} AS own
            UNION ALL SELECT transaction_id, own::text FROM {DETAILS.staged} AS own
        ) AS beside (id, text) LEFT JOIN {TRANSACTIONS.staged} USING (id)
    ) AS whole (round_id, text) GROUP BY 1"""

_INDEXES = "SELECT pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = %s::regclass AND indisvalid"


def create() -> None:
    tables = [f"CREATE TEMPORARY TABLE {each.staged} (LIKE {each.source}) ON COMMIT DROP" for each in IN_LEDGER]
    run("SET LOCAL jit = off", "SET LOCAL work_mem = '32MB'", *tables, *_OTHER_TABLES)


def copy_from_ledger(round_ids: Collection[UUID]) -> None:
    create()
    with connection.cursor() as cursor:
        cursor.execute(_FROM_LEDGER, [array(round_ids)])
    run(_TAKE_OUT_NAMES_AND_TEXT)


def write_csv(folder: Path) -> None:
    for table in FILED:
        codes = [f"(SELECT code FROM wallet_{name} WHERE id = own.{name}_id)" for name in table.labels]
        rows = f"SELECT {', '.join([*table.columns, *codes])} FROM {_as_filed(table)} AS own"
        copy_out(rows, csv_of(folder, table))


def copy_out(rows: str, target: Path) -> None:
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY ({rows}) TO STDOUT (FORMAT csv)") as copy,
        target.open("wb") as file,
    ):
        file.writelines(copy)


def copy_from_csv(folder: Path) -> None:
    """Whole rounds, as they were in the ledger, under their players' present names."""
    create()
    copy_in(folder, FILED)
    run(_HOLD_NAMES)
    run(_PUT_BACK_NAMES, _PUT_BACK_TEXT)


def add_from_csv(folder: Path, tables: Sequence[Table]) -> None:
    """For reading alone, after `create`. It leaves out free text."""
    copy_in(folder, tables)
    run(_PUT_BACK_NAMES, f"TRUNCATE {FILED_ROUNDS}")


def index_like_ledger(table: Table) -> None:
    """Once it is full, since building an index takes a fraction of the time that keeping one up does."""
    with connection.cursor() as cursor:
        definitions = [text for (text,) in cursor.execute(_INDEXES, [table.source])]
    indexes = (f"CREATE INDEX ON {table.staged} USING {text.partition(' USING ')[2]}" for text in definitions)
    run(*indexes, f"ANALYZE {table.staged}")


def checksums() -> dict[UUID, Decimal]:
    with connection.cursor() as cursor:
        return dict(cursor.execute(_CHECKSUMS))


def run(*statements: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(";".join(statements))


def array(values: Iterable[object]) -> str:
    """Of ids or numbers, as one literal. The driver would take longer over ten thousand than the statement does."""
    return "{" + ",".join(map(str, values)) + "}"


def copy_in(folder: Path, tables: Sequence[Table]) -> None:
    for table in tables:
        statement = f"COPY {_as_filed(table)} ({', '.join(table.columns)}) FROM STDIN (FORMAT csv)"
        with (
            connection.cursor() as cursor,
            connection.wrap_database_errors,
            cursor.copy(statement) as copy,
            csv_of(folder, table).open("rb") as file,
        ):
            while block := file.read(BLOCK_BYTES):
                copy.write(block)


def _as_filed(table: Table) -> str:
    return FILED_ROUNDS if table is ROUNDS else table.staged
