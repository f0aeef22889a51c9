"""Month end and the Business page on a large ledger, and the making of the daily totals that they read."""

import sys

from aggregator.reconciliation import months
from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, alternating, ratios
from tests.benchmarks.office import logged_in, time_ms
from tests.benchmarks.varied_ledger import FIRST_DAY, LAST_DAY, OPERATORS, PROVIDERS, varied

GROUPINGS = ("day", "operator", "brand", "provider", "game")

# Each piece of work runs in a new process, and is timed from when that has started.
_TIMED = """
import datetime, time
from django.core.management import call_command
from aggregator.billing import closing, daily, drafts
from aggregator.reconciliation.report import contents, formats
month, began = {month!r}, time.monotonic()
{work}
print(time.monotonic() - began)
"""
_CATCH_UP = """
until = datetime.datetime.now(datetime.UTC) - contents.FINAL_AFTER
while any(each.through < until for each in daily.positions()):
    daily.catch_up()
"""
_REPORT = f"""
call_command("report", "--from={FIRST_DAY}", "--to={months.last_day(FIRST_DAY)}", "--output=report.json")
"""
_CLOSE_AND_DRAFT = f"""
closing.close(month)
documents = [drafts.draft(party, month) for party in drafts.billed_parties(month)]
assert sum(each.total > 0 for each in documents) == {len(OPERATORS) + PROVIDERS}
"""
# With the triggers off, since they exist to forbid this. The totals are left as the sweep had them.
_REOPEN = """
    SET LOCAL session_replication_role = replica;
    DELETE FROM reconciliation_operatormonth;
    DELETE FROM reconciliation_closedmonth;
    UPDATE billing_dailytotal SET category = NULL WHERE category IS NOT NULL"""


def measure(shared):
    bench = varied(shared)
    rows, passes = bench.scale.ledger_rows, bench.scale.long_passes
    yield Figure("totals_s", f"Seconds to make the daily totals of {rows:,} transactions", [_time_s(bench, _CATCH_UP)])
    assert bench.ask("SELECT sum(rounds) FROM billing_dailytotal") == rows // 2
    yield Figure("total_rows", "  rows of them", [bench.ask("SELECT count(*) FROM billing_dailytotal")])
    bench.database.execute("VACUUM ANALYZE billing_dailytotal")
    yield from _pages(bench)
    closing_s, report_s = alternating(passes, lambda: _month_end_s(bench), lambda: _time_s(bench, _REPORT))
    text = "Closing a month and drafting every invoice, against that month's report"
    yield Figure("month_end_vs_report", text, ratios(closing_s, report_s), at_most=1.5)
    yield Figure("month_end_s", "  in seconds", closing_s)
    yield Figure("month_report_s", "  the report, in seconds", report_s)


def _pages(bench):
    with (
        bench.app(ON_EVERY_CORE).awake() as app,
        logged_in(admin := f"http://127.0.0.1:{app.port}/admin/", "finance", bench.secret) as http,
    ):
        for by in GROUPINGS:
            url = f"{admin}business/?from={FIRST_DAY}&to={LAST_DAY}&by={by}"
            if f"<dd>{bench.scale.ledger_rows // 2:,}</dd>" not in http.get(url).text:
                sys.exit(f"{url} does not show every round")
            times_ms = [time_ms(http, url) for _ in range(bench.scale.passes)]
            yield Figure(
                f"business_by_{by}_ms", f"The Business page for 90 days by {by}, in ms", times_ms, at_most=1000
            )


def _month_end_s(bench):
    seconds = _time_s(bench, _CLOSE_AND_DRAFT)
    with bench.database.transaction():
        bench.database.execute(_REOPEN)
    bench.database.execute("VACUUM ANALYZE billing_dailytotal")
    return seconds


def _time_s(bench, work):
    script = _TIMED.format(month=FIRST_DAY, work=work)
    return float(bench.run("shell", "--verbosity=0", "--command", script)[0])
