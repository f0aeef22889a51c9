"""A month of old play, made in SQL; and how bets and sweeps fare on top of it."""

import time
from datetime import UTC, datetime
from functools import cache, partial

from tests.benchmarks.builds import ON_EVERY_CORE, App
from tests.benchmarks.figures import Figure, alternating, ratios, say

TABLES = ["wallet_round", "wallet_transaction", "wallet_attempt"]
START = datetime(2026, 1, 1, tzinfo=UTC)

# Each of the first ten days has a fiftieth of the rounds, and each of the next twenty has twice that.
SPINS = """
    SELECT n + %(first_n)s AS n, at, operator_id, provider_id, game_id, NULL AS brand,
           (ARRAY['EUR', 'JPY', 'BTC'])[n %% 3 + 1] AS currency,
           (n %% 997 + 1) / 20.0 AS stake, n %% 4 + 0.5 AS multiplier
    FROM wallet_session, generate_series(0, %(rounds)s::int - 1) AS n,
    LATERAL (SELECT 50.0 * n / %(rounds)s AS fiftieths) AS share,
    LATERAL (SELECT least(fiftieths, 10) + greatest(fiftieths - 10, 0) / 2 AS days) AS span,
    LATERAL (SELECT %(start)s + days * interval '24 h' AS at) AS time
    WHERE token = %(session)s"""

# A round is a bet and then its win, or one time in fifty its rollback. Our ids carry their time, and the
# provider's have no order, so new ones land all over the indexes.
_FILL = """
    WITH spin AS MATERIALIZED (
        SELECT *, lpad(to_hex(floor(extract(epoch FROM at) * 1000)::bigint), 12, '0') || '70008'
                  || lpad(to_hex(n), 14, '0') AS stem
        FROM ({spins}) AS given
    ), own AS (SELECT id FROM wallet_session WHERE token = %(session)s
    ), round AS (
        INSERT INTO wallet_round (
            id, operator_id, provider_id, game_id, session_id, player, provider_round_id, currency, created_at,
            closed_at, last_position, void_count, brand
        )
        SELECT (stem || 0)::uuid, operator_id, provider_id, game_id, id, 'player-' || n %% 10000, md5(n::text),
               currency, at, at, 2, 0, brand
        FROM spin, own
    )
    INSERT INTO wallet_transaction (
        id, round_id, operator_id, provider_id, game_id, session_id, position, operation, kind, amount, currency,
        round_closed, created_at, decided_at, provider_transaction_id, target_id, root_id, state, balance,
        awaits_balance, attempts, scheduled_attempts, brand
    )
    SELECT (stem || step)::uuid, (stem || 0)::uuid, operator_id, provider_id, game_id, id, step, operation, 'normal',
           round(stake * CASE operation WHEN 'win' THEN multiplier ELSE 1 END, 2), currency, step = 2, at, at,
           md5(n || '-' || step), CASE step WHEN 2 THEN (stem || 1)::uuid END,
           CASE operation WHEN 'rollback' THEN (stem || 1)::uuid END, 'confirmed', 1000, false, 1, 0, brand
    FROM spin, own, generate_series(1, 2) AS step,
    LATERAL (SELECT CASE WHEN step = 1 THEN 'bet'
                         WHEN n %% 50 = 0 THEN 'rollback' ELSE 'win' END) AS kind (operation)"""

_FILL_ATTEMPTS = """
    INSERT INTO wallet_attempt (transaction_id, number, verdict, started_at, duration_ms, status)
    SELECT id, 1, 'applied', created_at, 1, 200 FROM wallet_transaction ON CONFLICT DO NOTHING"""
_FILL_PLAYERS = """
    INSERT INTO wallet_player (operator_id, name) SELECT DISTINCT operator_id, player FROM wallet_round
    ON CONFLICT DO NOTHING"""
_INDEXES = """
    SELECT format('DROP INDEX %%s', indexrelid::regclass), pg_get_indexdef(indexrelid) FROM pg_index
    WHERE indrelid = ANY (%s::regclass[]) AND NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid)"""
_SCANS = """
    SELECT sum(seq_scan),
           sum(seq_tup_read) + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes WHERE relname = ANY (%s))
    FROM pg_stat_user_tables WHERE relname = ANY (%s)"""
_SWEEP_ONCE = """
import asyncio
from aggregator import metrics, sweeps
from aggregator.archive import restoring
from wallet.delivery.dispatcher import WalletDispatcher

async def main():
    courier = WalletDispatcher(restoring.restore)
    for sweep in sweeps.SWEEPS.values():
        await sweep.run(courier)
    await courier.close()

asyncio.run(main())
list(metrics.Service().collect())
"""


@cache
def filled(bench):
    """Another bench, whose ledger is large."""
    fill(large := bench.enter_context(bench.workshop.bench(bench.scale)), SPINS, start=START, first_n=0)
    return large


def fill(large, spins, rows=None, **parameters):
    """`spins` has the columns of `SPINS`, and a row for each round. Given `rows`, it adds to a ledger in use."""
    indexes = [] if rows else large.database.execute(_INDEXES, [TABLES]).fetchall()
    rows = rows or large.scale.ledger_rows
    say(f"  Filling a ledger with {rows:,} transactions")
    with large.database.transaction(), large.database.cursor() as cursor:
        # For speed, with no triggers, and the indexes made afterwards.
        cursor.execute("SET LOCAL session_replication_role = replica; SET LOCAL maintenance_work_mem = '512MB'")
        cursor.execute(";".join(drop for drop, _ in indexes))
        cursor.execute(_FILL.format(spins=spins), {"rounds": rows // 2, "session": large.sessions[0], **parameters})
        cursor.execute(_FILL_ATTEMPTS)
        cursor.execute(_FILL_PLAYERS)
        cursor.execute(";".join(create for _, create in indexes))
    large.database.execute("VACUUM ANALYZE")


def size(bench):
    large = filled(bench)
    scans, rows = _reading(large, lambda: large.stack.run("shell", "--command", _SWEEP_ONCE))
    with bench.workshop.bench(bench.scale) as empty:
        sides = alternating(bench.scale.passes, *(partial(side.rate, ON_EVERY_CORE) for side in (large, empty)))
    more, _ = _reading(large, partial(_play_the_mix, large))
    rates = ratios(*([one.per_second for one in side] for side in sides))
    text = f"Bets on {bench.scale.ledger_rows:,} transactions, against a ledger that began empty"
    yield Figure("large_vs_empty_ledger", text, rates, at_least=0.8)
    yield Figure("ledger_rows_read_by_sweeps", "  rows of it read by one of every sweep, and /metrics", [rows])
    yield Figure(
        "ledger_sequential_scans", "  sequential scans of it, by those and by the mix", [scans + more], at_most=0
    )


def _play_the_mix(bench):
    with App(bench.stack, ON_EVERY_CORE) as app, app.awake():
        bench.saturate(app, bench.spins)


def _reading(bench, work):
    before = _scans(bench)
    work()
    return [after - earlier for after, earlier in zip(_scans(bench), before, strict=True)]


def _scans(bench):
    time.sleep(0.2)  # A backend reports its counts as it ends.
    bench.database.execute("SELECT pg_stat_force_next_flush()")
    return [int(count) for count in bench.database.execute(_SCANS, [TABLES, TABLES]).fetchone()]
