"""Wins that piled up while a wallet was away, all due at once."""

import sys
import time

from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, alternating, ratios, say

# Each round has a confirmed bet, and a win whose first attempt failed.
_PILE_UP = """
    WITH spin AS MATERIALIZED (
        SELECT uuidv7() AS round_id, uuidv7() AS bet_id, uuidv7() AS win_id, own.*
        FROM generate_series(1, %(wins)s) AS n, LATERAL (
            SELECT id AS session_id, operator_id, provider_id, game_id, player FROM wallet_session
            WHERE id = %(first_session)s + n %% %(players)s
        ) AS own
    ), round AS (
        INSERT INTO wallet_round (
            id, operator_id, provider_id, game_id, session_id, player, provider_round_id, currency, created_at,
            closed_at, closed_by_id, last_position, void_count
        )
        SELECT round_id, operator_id, provider_id, game_id, session_id, player, md5(round_id::text), 'EUR', now(),
               now(), win_id, 2, 0
        FROM spin
    )
    INSERT INTO wallet_transaction (
        id, round_id, operator_id, provider_id, game_id, session_id, position, operation, kind, amount, currency,
        round_closed, created_at, provider_transaction_id, target_id, state, decided_at, awaits_balance, attempts,
        scheduled_attempts, last_attempt_at, next_attempt_at
    )
    SELECT id, round_id, operator_id, provider_id, game_id, session_id, position, operation, 'normal', 2.5, 'EUR',
           position = 2, now(), md5(id::text), target_id, state, decided_at, false, 1, position - 1, now(), due_at
    FROM spin, LATERAL (
        VALUES (bet_id, 1, 'bet', NULL, 'confirmed', now(), NULL), (win_id, 2, 'win', bet_id, 'pending', NULL, now())
    ) AS step (id, position, operation, target_id, state, decided_at, due_at)"""


def pile_up(bench, wins):
    first_session = bench.ask("SELECT id FROM wallet_session WHERE token = %s", bench.sessions[0])
    bench.database.execute(_PILE_UP, {"wins": wins, "first_session": first_session, "players": len(bench.sessions)})


def backlog(bench):
    wins = bench.scale.backlog_wins

    def drain(app):
        calls = bench.wallet_calls()
        pile_up(bench, wins)
        began = time.monotonic()
        while bench.wallet_calls() < calls + wins and time.monotonic() < began + 600:
            time.sleep(0.05)
        bench.wait_until_delivered()
        rate = wins / (time.monotonic() - began)
        if bench.wallet_calls() != calls + wins:
            sys.exit(f"The wallet had {bench.wallet_calls() - calls} calls for {wins} wins")
        say(f"  {rate:8,.0f} a second  from the backlog")
        return rate

    with bench.app(ON_EVERY_CORE).awake() as app:
        drained, bets = alternating(bench.scale.long_passes, lambda: drain(app), lambda: bench.saturate(app).per_second)
    yield Figure(
        "backlog_vs_bets", f"Draining {wins:,} wins, against the bet rate", ratios(drained, bets), at_least=0.7
    )
    yield Figure("backlog_wins_per_second", "  wins a second", drained)
