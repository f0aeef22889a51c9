"""The ledger's three statements. Each is prepared once, and takes a whole batch as JSON.

Details and grants have statements of their own, which run only for a batch that has any.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from hashlib import blake2b
from zlib import crc32

import msgspec
from django.conf import settings

from wallet.accounting import STANDS, STATE_OF_ITS_PLAY
from wallet.archive_keys import Key, archived_among
from wallet.database import AWAIT_STANDBYS, Lock, prepared
from wallet.ledger import changes, grant_rows
from wallet.rules.batch import Batch
from wallet.rules.commands import Command, TransactionCommand, calls_in
from wallet.rules.config import ConfigSnapshot
from wallet.rules.records import (
    SESSION_IDLE_LIMIT,
    AttemptRecord,
    Block,
    Operation,
    Round,
    RoundKey,
    Session,
    TransactionRecord,
)

# A round with more open transactions than this is crowded. It loads this many of each kind that waits.
MOST_OPEN = 32

_TRANSACTION_CHANGES = [
    *("target_id", "state", "code", "message", "balance", "awaits_balance", "decided_at", "resolution", "resolved_at"),
    *("attempts", "scheduled_attempts", "last_attempt_at", "lease_until", "next_attempt_at"),
]
_ROUND_CHANGES = [
    *("session_id", "currency", "brand", "last_position", "void_count"),
    *("staked", "won", "closed_at", "closed_by_id", "auto_close_at"),
]


class LoadedRows(msgspec.Struct):
    rounds: list[Round]
    transactions: list[TransactionRecord]
    sessions: list[Session]
    blocks: list[Block]
    crowded_round_ids: set[str]
    upgrade_is_finished: bool
    archived: list[tuple[int, str]]  # the number of a command, and a key that the archive may hold


def _columns(record: type[msgspec.Struct]) -> str:
    return ", ".join(record.__struct_fields__)


def _insert(table: str, record: type[msgspec.Struct], parameter: str, changes: Iterable[str] = ()) -> str:
    updates = ", ".join(f"{column} = excluded.{column}" for column in changes)
    return f"""
        INSERT INTO {table} ({_columns(record)})
        SELECT {_columns(record)} FROM json_populate_recordset(NULL::{table}, %({parameter})s::json)
        ON CONFLICT {f"(id) DO UPDATE SET {updates}" if updates else "DO NOTHING"}"""


_TRANSACTION_COLUMNS = _columns(TransactionRecord)
_IS_UPGRADED = "NOT EXISTS (SELECT FROM wallet_unfinishedupgrade WHERE from_format > 0)"


def _sum(column: str, operation: Operation) -> str:
    """A round of release 0.1.0 has none yet. This works it out once, as `LoadedRound` would have kept it."""
    return f"""CASE WHEN {column} IS NOT NULL THEN {column} WHEN {_IS_UPGRADED} THEN (
        SELECT coalesce(sum(amount), 0) FROM wallet_transaction AS txn
        WHERE round_id = wallet_round.id AND operation = '{operation}' AND {STANDS}
    ) END AS {column}"""


_SUMS = {"staked": _sum("staked", Operation.BET), "won": _sum("won", Operation.WIN)}
_ROUND_COLUMNS = ", ".join(_SUMS.get(name, name) for name in Round.__struct_fields__)

# The settings last for the transaction. A plan is made once, perhaps while the tables are empty, and must still be
# right at a billion rows, so only index scans are left to choose from. A process that freezes while it holds locks
# is cut off.
_LOCK = f"""
    WITH settings AS MATERIALIZED (
        SELECT set_config('lock_timeout', %(timeout_ms)s, true),
               set_config('idle_in_transaction_session_timeout', '5s', true),
               set_config('plan_cache_mode', 'force_generic_plan', true),
               set_config('enable_seqscan', 'off', true),
               set_config('enable_bitmapscan', 'off', true),
               set_config('jit', 'off', true),
               {AWAIT_STANDBYS}
    )
    SELECT coalesce(json_agg(key), '[]')::text
    FROM settings, LATERAL (
        SELECT (value->>0)::bigint, (value->>1)::int FROM json_array_elements(%(keys)s::json)
    ) AS wanted (key, player)
    WHERE CASE
        WHEN %(wait)s
        THEN pg_advisory_xact_lock_shared({Lock.PLAYER:d}, player)::text || pg_advisory_xact_lock(key)::text = ''
        ELSE pg_try_advisory_xact_lock_shared({Lock.PLAYER:d}, player) AND pg_try_advisory_xact_lock(key)
    END"""

_LINKS = "id, root_id, target_id, play_bet_ids"
_WANTED_ROUNDS = (
    "json_to_recordset(%(rounds)s::json) AS wanted (n int, o int, player text, p int, round text, bets int)"
)
_PLAYER_ID = "(SELECT id FROM wallet_player WHERE operator_id = wanted.o AND name = wanted.player)"

# Loads what `wallet.rules.batch.LoadedRound` describes. LIMIT and OFFSET keep each lookup a probe of its own index.
_LOAD = f"""
    WITH round AS MATERIALIZED (
        SELECT found.*, wanted.n, wanted.bets, found.last_position > %(most_open)s AND (
            SELECT true FROM (VALUES ('pending'), ('attention')) AS unfinished (state), LATERAL (
                SELECT FROM wallet_transaction WHERE round_id = found.id AND state = unfinished.state OFFSET 0
            ) AS open OFFSET %(most_open)s LIMIT 1
        ) IS NOT NULL AS is_crowded
        FROM {_WANTED_ROUNDS}, LATERAL (
            SELECT {_ROUND_COLUMNS} FROM wallet_round
            WHERE (operator_id, player, provider_id, provider_round_id)
                = (wanted.o, wanted.player, wanted.p, wanted.round)
            LIMIT 1
        ) AS found
    ), crowded AS MATERIALIZED (
        SELECT id FROM round WHERE is_crowded
    ), pending_bet AS MATERIALIZED (
        SELECT bet.* FROM crowded, LATERAL (
            SELECT id, round_id, position, play_bet_ids FROM wallet_transaction
            WHERE round_id = crowded.id AND state = 'pending' AND operation = 'bet' OFFSET 0
        ) AS bet
    ), named AS MATERIALIZED (
        SELECT wanted.*, found.*
        FROM json_to_recordset(%(names)s::json) AS wanted (n int, p int, name text, o int) LEFT JOIN LATERAL (
            SELECT {_LINKS} FROM wallet_transaction
            WHERE provider_transaction_id = wanted.name AND provider_id = wanted.p
              AND caller_operator_id IS NOT DISTINCT FROM wanted.o
            LIMIT 1
        ) AS found ON true
    ), absent (n, key) AS MATERIALIZED (
        SELECT n, {Key.TRANSACTION.sql("p", "coalesce(o, 0)", "name")} FROM named WHERE id IS NULL
        UNION ALL
        SELECT n, {Key.ROUND.sql("p", _PLAYER_ID, "round")} FROM {_WANTED_ROUNDS} WHERE n NOT IN (SELECT n FROM round)
    ), seed AS (
        SELECT open.* FROM round, (VALUES ('pending'), ('attention')) AS unfinished (state), LATERAL (
            SELECT {_LINKS} FROM wallet_transaction
            WHERE round_id = round.id AND state = unfinished.state OFFSET 0
        ) AS open
        WHERE NOT round.is_crowded
        UNION ALL
        SELECT id, NULL, NULL, play_bet_ids FROM pending_bet
        UNION ALL
        SELECT undecided.* FROM (SELECT round_id, min(position) FROM pending_bet GROUP BY 1) AS bet, LATERAL (
            SELECT {_LINKS} FROM wallet_transaction
            WHERE round_id = bet.round_id AND state = 'pending' AND operation = 'win' AND position > bet.min
              AND target_id IS NULL OFFSET 0
        ) AS undecided
        UNION ALL
        SELECT waiting.* FROM crowded, (
            VALUES ('win', false), ('win', true), ('rollback', true), ('round-close', false), ('round-close', true)
        ) AS kind (operation, round_closed), LATERAL (
            SELECT {_LINKS} FROM wallet_transaction
            WHERE round_id = crowded.id AND state = 'pending' AND next_attempt_at IS NULL AND operation <> 'bet'
              AND operation = kind.operation AND round_closed = kind.round_closed
            ORDER BY position LIMIT %(most_open)s
        ) AS waiting
        UNION ALL
        SELECT {_LINKS} FROM named WHERE id IS NOT NULL
        UNION ALL
        SELECT keyed.* FROM json_to_recordset(%(keys)s::json) AS wanted (p int, round text, player text, key text)
        JOIN round ON (provider_id, provider_round_id, round.player) = (wanted.p, wanted.round, wanted.player),
        LATERAL (
            SELECT {_LINKS} FROM wallet_transaction WHERE round_id = round.id AND bet_key = wanted.key OFFSET 0
        ) AS keyed
        UNION ALL
        SELECT own.* FROM json_array_elements_text(%(ids)s::json) AS wanted (id), LATERAL (
            SELECT {_LINKS} FROM wallet_transaction WHERE id = wanted.id::uuid LIMIT 1
        ) AS own
        UNION ALL
        SELECT confirmed_bet.* FROM round, LATERAL (
            SELECT {_LINKS} FROM wallet_transaction AS bet
            WHERE round_id = round.id AND state = 'confirmed' AND operation = 'bet'
              AND NOT EXISTS (SELECT FROM wallet_transaction WHERE root_id = bet.id OFFSET 0)
              AND (play_bet_ids IS NULL OR {STATE_OF_ITS_PLAY} = 'confirmed')
            ORDER BY position DESC LIMIT round.bets
        ) AS confirmed_bet
        UNION ALL
        SELECT zero_bet.* FROM round, LATERAL (
            SELECT {_LINKS} FROM wallet_transaction
            WHERE round_id = round.id AND state = 'confirmed' AND operation = 'zero-bet'
            ORDER BY position DESC LIMIT least(round.bets, 1)
        ) AS zero_bet
    ), txn AS MATERIALIZED (
        SELECT member.*
        FROM (
            SELECT DISTINCT unnest(ARRAY[
                coalesce(root_id, id), target_id,
                CASE WHEN root_id IS NOT NULL THEN (
                    SELECT target_id FROM wallet_transaction WHERE id = seed.target_id
                ) END
            ] || play_bet_ids) FROM seed
        ) AS family (id), LATERAL (
            (SELECT {_TRANSACTION_COLUMNS} FROM wallet_transaction WHERE id = family.id AND root_id IS NULL OFFSET 0)
            UNION ALL
            (SELECT {_TRANSACTION_COLUMNS} FROM wallet_transaction WHERE root_id = family.id OFFSET 0)
        ) AS member
        WHERE family.id IS NOT NULL
    ), session AS (
        SELECT {_columns(Session)} FROM wallet_session WHERE id = ANY (ARRAY(
            SELECT value::bigint FROM json_array_elements_text(%(sessions)s::json)
            UNION ALL SELECT session_id FROM txn
            UNION ALL SELECT session_id FROM round
        ))
    )
    SELECT json_build_object(
        'rounds', (SELECT coalesce(json_agg(round), '[]') FROM round),
        'transactions', (SELECT coalesce(json_agg(txn), '[]') FROM txn),
        'sessions', (SELECT coalesce(json_agg(session), '[]') FROM session),
        'crowded_round_ids', (SELECT coalesce(json_agg(id), '[]') FROM crowded),
        'blocks', (
            SELECT coalesce(json_agg(block), '[]') FROM session, LATERAL (
                SELECT {_columns(Block)} FROM wallet_block
                WHERE operator_id = session.operator_id AND player = session.player AND lifted_at IS NULL LIMIT 1
            ) AS block
        ),
        'upgrade_is_finished', {_IS_UPGRADED},
        'archived', (
            SELECT coalesce(json_agg(json_build_array(n, found)), '[]')
            FROM unnest({archived_among("SELECT key FROM absent")}) AS found,
            LATERAL (SELECT n FROM absent WHERE key = found OFFSET 0) AS own
        )
    )::text"""

# A session that another commit is extending at this moment is passed over: waiting for it could deadlock.
_SAVE = f"""
    WITH rounds AS ({_insert("wallet_round", Round, "rounds", _ROUND_CHANGES)}
    ), transactions AS ({_insert("wallet_transaction", TransactionRecord, "transactions", _TRANSACTION_CHANGES)}
    ), attempts AS ({_insert("wallet_attempt", AttemptRecord, "attempts")}
    ), outbox AS (
        INSERT INTO wallet_change (topic, body, created_at)
        SELECT '{changes.TOPIC}', %(changes)s, %(now)s WHERE %(changes)s::text <> '[]'
    )
    UPDATE wallet_session SET expires_at = %(expires_at)s WHERE id = ANY (ARRAY(
        SELECT id FROM wallet_session
        WHERE id = ANY (ARRAY(SELECT value::bigint FROM json_array_elements_text(%(sessions)s::json)))
          AND expires_at < %(expires_at)s AND ended_at IS NULL
        FOR NO KEY UPDATE SKIP LOCKED
    ))"""

_SAVE_DETAILS = """
    INSERT INTO wallet_details (transaction_id, text) SELECT key::uuid, value FROM json_each_text(%(texts)s::json)"""

_decode_loaded = msgspec.json.Decoder(LoadedRows).decode


def lock_id(key: RoundKey) -> int:
    return int.from_bytes(blake2b(msgspec.json.encode(key), digest_size=8).digest(), signed=True)


def player_lock_id(operator_id: int, name: str) -> int:
    return crc32(name.encode(), operator_id) >> 1


def lock(keys: Collection[RoundKey], *, wait: bool, timeout_ms: int) -> set[RoundKey]:
    """Locks rounds until the commit, in a fixed order, and says which it got.

    The locks are advisory, so a round can be locked before its row exists. No erasure of its player runs meanwhile.
    """
    ids = {key: lock_id(key) for key in keys}
    wanted = sorted((id, player_lock_id(key.operator_id, key.player)) for key, id in ids.items())
    cursor = prepared(_LOCK, keys=_json(wanted), wait=wait, timeout_ms=str(timeout_ms))
    held = set(msgspec.json.decode(next(cursor)[0]))
    return {key for key, id in ids.items() if id in held}


def load(commands: Sequence[Command], config: ConfigSnapshot) -> LoadedRows:
    calls = list(calls_in(commands))
    need_any_bet = {call.round_key for call in calls if call.needs_any_bet}
    numbers = {command.round_key: n for n, command in enumerate(commands)}
    rounds = []
    for key, count in Counter(command.round_key for command in commands).items():
        operator = config.operators.get(key.operator_id)
        may_need_bet = key in need_any_bet or operator is None or operator.wallet.close_needs_bet
        # Each command can roll back at most one bet, so with this many loaded, one is found if any stands.
        bets = count if may_need_bet else 0
        rounds.append({"n": numbers[key], "o": key[0], "player": key[1], "p": key[2], "round": key[3], "bets": bets})
    names = [
        {"n": numbers[call.round_key], "p": call.round_key.provider_id, "name": name, "o": call.caller_operator_id}
        for call in calls
        for name in (call.provider_transaction_id, call.provider_reference)
        if name is not None
    ]
    keys = [
        {
            "p": call.round_key.provider_id,
            "round": call.round_key[3],
            "player": call.round_key.player,
            "key": call.bet_key,
        }
        for call in calls
        if call.bet_key is not None
    ]
    cursor = prepared(
        _LOAD,
        rounds=_json(rounds),
        most_open=MOST_OPEN,
        names=_json(names),
        keys=_json(keys),
        ids=_json([command.transaction_id for command in commands if isinstance(command, TransactionCommand)]),
        sessions=_json({call.session.id for call in calls}),
    )
    return _decode_loaded(next(cursor)[0])


def save(batch: Batch) -> None:
    if batch.changed_transactions or batch.attempt_log:
        prepared(
            _SAVE,
            rounds=_json(list(batch.changed_rounds.values())),
            transactions=_json(list(batch.changed_transactions.values())),
            attempts=_json(batch.attempt_log),
            changes=_json(list(changes.changed_transactions(batch)) if settings.CROUPIER_STREAM else []),
            sessions=_json(batch.extended_sessions),
            now=batch.now,
            expires_at=batch.now + SESSION_IDLE_LIMIT,
        )
    if batch.details:
        prepared(_SAVE_DETAILS, texts=_json(batch.details))
    grant_rows.save_uses(batch.grant_uses)
    if batch.changed_grants:
        grant_rows.save(batch.changed_grants.values())


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
