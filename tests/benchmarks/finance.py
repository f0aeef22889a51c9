"""Finance on a large ledger: a month's report beside bare SQL, long exports and statements, and bets meanwhile."""

import json
import os
import subprocess
import sys
import time
from functools import cache
from statistics import median
from threading import Event, Thread

from aggregator.cli import own_command
from aggregator.local.ports import free_port
from tests.benchmarks.bench import ON_EVERY_CORE

MONTH = ("2026-01-01", "2026-01-31")
SPANS = {"short": ("2026-01-01", "2026-01-01"), "long": ("2026-01-01", "2026-01-10")}
IN_THE_MONTH = "decided_at >= '2026-01-01Z' AND decided_at < '2026-02-01Z' AND state = 'confirmed'"
ROUNDS_IN_A_COMMIT = 250_000

# A round is a bet and then its win, or one time in fifty its rollback. Ids carry their time, as real ones do.
# Each of the first ten days has a fiftieth of the rounds, and each of the next twenty has twice that.
_FILL = """
    WITH spin AS MATERIALIZED (
        SELECT n, at, lpad(to_hex(floor(extract(epoch FROM at) * 1000)::bigint), 12, '0') || '70008'
                      || lpad(to_hex(n), 14, '0') AS stem,
               (ARRAY['EUR', 'JPY', 'BTC'])[n %% 3 + 1] AS currency, (n %% 997 + 1) / 20.0 AS stake
        FROM generate_series(%(first)s::int, %(last)s::int) AS n,
        LATERAL (SELECT 50.0 * n / %(rounds)s AS fiftieths) AS share,
        LATERAL (SELECT least(fiftieths, 10) + greatest(fiftieths - 10, 0) / 2 AS days) AS span,
        LATERAL (SELECT timestamptz '2026-01-01Z' + days * interval '24 h' AS at) AS time
    ), own AS (SELECT id, operator_id, provider_id, game_id FROM wallet_session WHERE token = %(session)s
    ), round AS (
        INSERT INTO wallet_round (
            id, operator_id, provider_id, game_id, session_id, player, provider_round_id, currency, created_at,
            closed_at, last_position, void_count
        )
        SELECT (stem || 0)::uuid, operator_id, provider_id, game_id, id, 'player-' || n %% 10000, 'old-' || n, currency,
               at, at, 2, 0
        FROM spin, own
    )
    INSERT INTO wallet_transaction (
        id, round_id, operator_id, provider_id, game_id, session_id, position, operation, kind, amount, currency,
        round_closed, created_at, decided_at, provider_transaction_id, target_id, root_id, state, balance,
        awaits_balance, attempts, scheduled_attempts
    )
    SELECT (stem || step)::uuid, (stem || 0)::uuid, operator_id, provider_id, game_id, id, step, operation, 'normal',
           round(stake * CASE operation WHEN 'win' THEN n %% 4 + 0.5 ELSE 1 END, 2), currency, step = 2, at, at,
           'old-' || n || '-' || step, CASE step WHEN 2 THEN (stem || 1)::uuid END,
           CASE operation WHEN 'rollback' THEN (stem || 1)::uuid END, 'confirmed', 1000, false, 1, 0
    FROM spin, own, generate_series(1, 2) AS step,
    LATERAL (SELECT CASE WHEN step = 1 THEN 'bet'
                         WHEN n %% 50 = 0 THEN 'rollback' ELSE 'win' END) AS kind (operation)"""

_BARE_AGGREGATE = f"""
    SELECT (decided_at AT TIME ZONE 'UTC')::date, operator_id, provider_id, currency, operation, count(*), sum(amount)
    FROM wallet_transaction WHERE {IN_THE_MONTH} GROUP BY 1, 2, 3, 4, 5"""
# The rows are sorted and counted where they are. None is formatted or sent.
_BARE_SORT = f"""
    SELECT count(amount) FROM (
        SELECT id, operation, amount, currency FROM wallet_transaction WHERE {IN_THE_MONTH} ORDER BY id OFFSET 0
    ) AS sorted"""


class Ledger:
    def __init__(self, bench, transactions):
        self.bench, self.transactions, self.folder = bench, transactions, bench.stack.data
        database, rounds = bench.database, transactions // 2
        print(f"Filling the ledger with {transactions:,} transactions", file=sys.stderr)
        database.execute("SET session_replication_role = replica")  # Skips the triggers, for speed.
        for first in range(0, rounds, ROUNDS_IN_A_COMMIT):
            numbers = {"first": first, "last": min(first + ROUNDS_IN_A_COMMIT, rounds) - 1, "rounds": rounds}
            database.execute(_FILL, numbers | {"session": bench.sessions[0]})
        database.execute("RESET session_replication_role")
        database.execute("VACUUM ANALYZE wallet_transaction, wallet_round")

    def bare_sql_s(self):
        began = time.monotonic()
        counted = sum(row[-2] for row in self.bench.database.execute(_BARE_AGGREGATE, prepare=False))
        [(in_order,)] = self.bench.database.execute(_BARE_SORT, prepare=False)
        assert counted == in_order == self.transactions
        return time.monotonic() - began

    def run(self, *arguments, days=MONTH):
        """The whole command, from its start to its exit: seconds, peak megabytes, and what it printed."""
        scope = ("--operator=casino", f"--from={days[0]}", f"--to={days[1]}")
        argv, environment = own_command(*arguments, *scope, environment=self.bench.stack.environment)
        began = time.monotonic()
        with subprocess.Popen(
            argv, env=environment, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as process:
            printed = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{' '.join(arguments)} failed: {printed[:500]}")
        return time.monotonic() - began, usage.ru_maxrss / 1024, printed

    def report_s(self):
        seconds, _, printed = self.run("report", "--format=json")
        summary = json.loads(printed)["summary"]
        assert sum(row["bet_count"] for row in summary) == self.transactions // 2
        return seconds

    def export_and_match(self, format, days):
        file = f"lines.{format}"
        export_s, export_mb, _ = self.run("report", "--detail=transactions", f"--output={file}", days=days)
        match_s, match_mb, printed = self.run("reconcile", file, "--format=json", days=days)
        lines = json.loads(printed)["matched"]
        figures = {
            "lines": lines,
            "export_s": export_s,
            "export_mb": export_mb,
            "match_s": match_s,
            "match_mb": match_mb,
        }
        print(f"  {format}: " + ", ".join(f"{name} {value:,.0f}" for name, value in figures.items()), file=sys.stderr)
        return {name: round(value, 1) for name, value in figures.items()}

    def bets_beside_reports(self, passes, seconds):
        """The bet rate while one report follows another, against the rate with none."""
        bench, port, ratios = self.bench, free_port(), []
        with bench.running(ON_EVERY_CORE, port) as app:
            for _ in range(passes):
                alone, is_over = bench.measure_running(ON_EVERY_CORE, port, app, seconds), Event()
                reporting = Thread(target=lambda over=is_over: [self.report_s() for _ in iter(over.is_set, True)])
                reporting.start()
                beside = bench.measure_running(ON_EVERY_CORE, port, app, seconds)
                is_over.set()
                reporting.join()
                ratios.append(round(beside.bets_per_second / alone.bets_per_second, 2))
        return ratios


@cache
def large_ledger(bench, passes):
    return Ledger(bench, 5_000_000 if passes > 3 else 100_000)


def measure(bench, passes, seconds):
    ledger = large_ledger(bench, passes)
    times = [(ledger.report_s(), ledger.bare_sql_s()) for _ in range(3)]
    ratios = [round(report_s / bare_s, 2) for report_s, bare_s in times]
    print(f"  report and bare SQL, in seconds: {[(round(a, 1), round(b, 1)) for a, b in times]}", file=sys.stderr)
    files = {
        format: {size: ledger.export_and_match(format, days) for size, days in SPANS.items()}
        for format in ("csv", "xlsx")
    }
    beside = ledger.bets_beside_reports(3, seconds / 2)
    figures = {"transactions": ledger.transactions, "report_s": round(median(pair[0] for pair in times), 1)}
    return {
        "report_vs_bare_sql": median(ratios),
        "bets_during_a_report": median(beside),
        "finance": figures | {"report_ratios": ratios, "bet_ratios": beside, **files},
    }


def show(report):
    finance = report["finance"]
    print(
        f"\nA month of {finance['transactions']:,} transactions is reported in {finance['report_s']} s, "
        f"{report['report_vs_bare_sql']} times a bare aggregate and sort (passes: {finance['report_ratios']}).\n"
        f"Bets go on meanwhile at {report['bets_during_a_report']} of their rate (passes: {finance['bet_ratios']})."
    )
    for format in ("csv", "xlsx"):
        short, long = finance[format].values()
        for job, name in ("export", "Exporting"), ("match", "Matching"):
            print(
                f"{name} {long['lines']:,} lines of {format.upper()} takes {long[f'{job}_s']} s and "
                f"{long[f'{job}_mb']:.0f} MB: {long[f'{job}_s'] / short[f'{job}_s']:.1f} times as long "
                f"as {short['lines']:,}."
            )
