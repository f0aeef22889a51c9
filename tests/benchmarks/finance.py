"""Finance on a large ledger: a month's report beside bare SQL, long exports and statements, and bets meanwhile."""

import json
import time
from dataclasses import replace
from functools import partial
from threading import Event, Thread

from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, alternating, ratios
from tests.benchmarks.large_ledger import filled

MONTH = ("2026-01-01", "2026-01-31")
SPANS = {"short": ("2026-01-01", "2026-01-01"), "long": ("2026-01-01", "2026-01-10")}
IN_THE_MONTH = "decided_at >= '2026-01-01Z' AND decided_at < '2026-02-01Z' AND state = 'confirmed'"
_BARE_AGGREGATE = f"""
    SELECT (decided_at AT TIME ZONE 'UTC')::date, operator_id, provider_id, currency, operation, count(*), sum(amount)
    FROM wallet_transaction WHERE {IN_THE_MONTH} GROUP BY 1, 2, 3, 4, 5"""
# The rows are sorted and counted where they are. None is formatted or sent.
_BARE_SORT = f"""
    SELECT count(amount) FROM (
        SELECT id, operation, amount, currency FROM wallet_transaction WHERE {IN_THE_MONTH} ORDER BY id OFFSET 0
    ) AS sorted"""
# The export's columns, or those that they are made from. Nothing is worked out, and no cell is guarded.
_BARE_COPY = """
    COPY (
        SELECT txn.id, provider_transaction_id, operation, kind, state, amount, txn.currency, decided_at,
               decided_at::date, operation, amount, txn.operator_id, txn.provider_id, txn.game_id, player, round_id,
               provider_round_id, target_id
        FROM wallet_transaction AS txn JOIN wallet_round AS round ON round.id = round_id
        WHERE decided_at >= %s::date AND decided_at < %s::date + 1 AND state = 'confirmed' ORDER BY txn.id
    ) TO STDOUT (FORMAT csv)"""


class Ledger:
    def __init__(self, bench):
        self.bench, self.transactions = bench, bench.scale.ledger_rows

    def bare_sql_s(self):
        began = time.monotonic()
        counted = sum(row[-2] for row in self.bench.database.execute(_BARE_AGGREGATE, prepare=False))
        [(in_order,)] = self.bench.database.execute(_BARE_SORT, prepare=False)
        assert counted == in_order == self.transactions
        return time.monotonic() - began

    def run(self, *arguments, days=MONTH, checkout=None):
        return self.bench.run(
            *arguments, "--operator=casino", f"--from={days[0]}", f"--to={days[1]}", checkout=checkout
        )

    def copy_s(self, days):
        with self.bench.database.cursor() as cursor, (self.bench.stack.data / "copied.csv").open("wb") as file:
            began = time.monotonic()
            with cursor.copy(_BARE_COPY, days) as copy:
                file.writelines(copy)
            return time.monotonic() - began

    def report_s(self):
        printed, seconds, _ = self.run("report", "--format=json")
        summary = json.loads(printed)["summary"]
        assert sum(row["bet_count"] for row in summary) == self.transactions // 2
        return seconds

    def export_and_match(self, format, span, days):
        file = f"lines.{format}"
        _, export_s, export_mb = self.run("report", "--detail=transactions", f"--output={file}", days=days)
        printed, match_s, match_mb = self.run("reconcile", file, "--format=json", days=days)
        lines = json.loads(printed)["matched"]
        for job, seconds, peak_mb in ("export", export_s, export_mb), ("match", match_s, match_mb):
            yield Figure(f"{format}_{span}_{job}_s", f"Seconds to {job} {lines:,} lines of {format.upper()}", [seconds])
            yield Figure(f"{format}_{span}_{job}_mb", "  peak memory, in MB", [peak_mb], at_most=300)

    def rate_beside_reports(self, app):
        """While one report follows another."""
        is_over = Event()
        (reporting := Thread(target=lambda: [self.report_s() for _ in iter(is_over.is_set, True)])).start()
        rate = self.bench.saturate(app).per_second
        is_over.set()
        reporting.join()
        return rate


def csv_beside_baselines(shared):
    ledger, days, passes = Ledger(bench := filled(shared)), SPANS["long"], shared.scale.long_passes
    lines = ledger.transactions // 5

    def export_s():
        return ledger.run("report", "--detail=transactions", "--output=lines.csv", days=days)[1]

    def match_s(checkout):
        printed, seconds, _ = ledger.run("reconcile", "lines.csv", "--format=json", days=days, checkout=checkout)
        assert json.loads(printed)["matched"] == lines
        return seconds

    exported_s, copied_s = alternating(passes, export_s, partial(ledger.copy_s, days))
    yield Figure(
        "export_vs_copy", f"Exporting {lines:,} lines as CSV, against COPY", ratios(exported_s, copied_s), at_most=4
    )
    yield Figure("export_s", "  in seconds", exported_s)
    ours, *others = alternating(passes, *(partial(match_s, build.checkout) for build in bench.builds))
    yield Figure("match_s", "Seconds to match them", ours)
    for theirs in others:
        yield Figure("match_vs_checkout", "  its speed against the other checkout's", ratios(theirs, ours), at_least=3)


def measure(shared):
    ledger, scale = Ledger(bench := filled(shared)), replace(shared.scale, passes=shared.scale.long_passes)
    report_s, bare_s = alternating(scale.passes, ledger.report_s, ledger.bare_sql_s)
    text = f"A month's report on {ledger.transactions:,} transactions, against bare SQL"
    yield Figure("report_vs_bare_sql", text, ratios(report_s, bare_s), at_most=3)
    yield Figure("report_s", "  in seconds", report_s)
    for format in ("csv", "xlsx"):
        for span, days in SPANS.items():
            yield from ledger.export_and_match(format, span, days)
    with bench.app(ON_EVERY_CORE).awake() as app:
        beside, alone = alternating(
            scale.passes, lambda: ledger.rate_beside_reports(app), lambda: bench.saturate(app).per_second
        )
    yield Figure("bets_during_a_report", "Bets during a report, against with none", ratios(beside, alone))
