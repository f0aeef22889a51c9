"""Finance on a large ledger: a month's report beside bare SQL, long exports and statements, and bets meanwhile."""

import json
import time
from dataclasses import replace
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


class Ledger:
    def __init__(self, bench):
        self.bench, self.transactions = bench, bench.scale.ledger_rows

    def bare_sql_s(self):
        began = time.monotonic()
        counted = sum(row[-2] for row in self.bench.database.execute(_BARE_AGGREGATE, prepare=False))
        [(in_order,)] = self.bench.database.execute(_BARE_SORT, prepare=False)
        assert counted == in_order == self.transactions
        return time.monotonic() - began

    def run(self, *arguments, days=MONTH):
        return self.bench.run(*arguments, "--operator=casino", f"--from={days[0]}", f"--to={days[1]}")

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


def measure(shared):
    ledger, scale = Ledger(bench := filled(shared)), replace(shared.scale, passes=3)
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
