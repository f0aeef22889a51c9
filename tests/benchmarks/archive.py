"""Archiving a large month: what it leaves, what it costs bets, and whether the database then stops growing."""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tests.benchmarks.builds import ON_EVERY_CORE
from tests.benchmarks.figures import Figure, alternating, ratios, say
from tests.benchmarks.large_ledger import SPINS, START, fill

MONTHS = (1, 3, 5, 7, 8, 10)  # those with 31 days, which the made-up play needs
_RECORDS = "relname IN ('wallet_indexpage', 'wallet_indexcollision') OR relname LIKE 'archive\\_%%'"
_SIZE = "SELECT sum(pg_total_relation_size(relid))::bigint FROM pg_stat_user_tables WHERE {}"
_FILE_BYTES = "SELECT sum(size_bytes)::bigint FROM archive_file WHERE state = 'current' AND \"table\" <> 'texts'"
_RESTORE = """
import hashlib, time
from aggregator.archive.restoring import require
from wallet.archive_keys import Key
from wallet.models import Provider
provider = Provider.objects.get(code="studio").id
for n in range(0, {rounds}, {rounds} // 5):
    began = time.monotonic()
    require([Key.TRANSACTION.of(provider, 0, hashlib.md5(f"{{n}}-1".encode()).hexdigest())])
    print(1000 * (time.monotonic() - began))
"""


def measure(shared):
    with shared.workshop.bench(shared.scale) as played:
        yield Figure(
            "played_file_bytes",
            "Bytes of Parquet for each transaction of real play",
            [_bytes_of_play(played)],
            at_most=150,
        )
    with shared.workshop.bench(shared.scale) as small:
        small_mb, sizes = _month_after_month(small)
    with shared.workshop.bench(shared.scale) as large:
        fill(large, SPINS, start=START, first_n=0)
        with large.copy() as unarchived:
            yield from _one_large_month(large, unarchived, small_mb)
    text = "Under a steady load, the database but for the slim index: its sixth month against its fourth"
    yield Figure("steady_growth", text, [sizes[-1] / sizes[-3]], at_most=1.05)


def _bytes_of_play(bench):
    """The made-up month packs too well: its ids and times have less chance in them."""
    with bench.app(ON_EVERY_CORE).awake() as app:
        bench.saturate(app, bench.spins, seconds=2 * bench.scale.seconds)
        bench.wait_until_delivered()
    bench.run(module="tests.support.archive_now")
    return bench.ask(_FILE_BYTES) / bench.ask("SELECT sum(transactions) FROM archive_part")


def _one_large_month(bench, unarchived, small_mb):
    rows, scale = bench.scale.ledger_rows, bench.scale
    bench.run("close-month", "2026-01")
    before, before_s = _report(bench)
    with bench.app(ON_EVERY_CORE).awake() as app, ThreadPoolExecutor() as pool:
        # A paused run would be cut off for holding its locks, so these passes do not alternate.
        alone = [bench.saturate(app).per_second for _ in range(scale.long_passes)]
        run = pool.submit(bench.run, "archive", "--through=2026-01")
        while not (run.done() or bench.ask("SELECT EXISTS (SELECT FROM archive_part)")):
            time.sleep(0.1)
        # Each is long enough to span the run's steps and the pauses between them.
        beside = [bench.saturate(app, seconds=5 * scale.seconds).per_second for _ in alone if not run.done()]
        _, run_s, run_mb = run.result()
    if (archived := bench.ask("SELECT sum(transactions) FROM archive_part")) != rows:
        sys.exit(f"{archived} of {rows} transactions were archived")
    bench.database.execute("VACUUM ANALYZE")
    left, filed = bench.ask(_SIZE.format(_RECORDS)), bench.ask(_FILE_BYTES)
    yield Figure("archive_left_bytes", "Bytes left in PostgreSQL for each transaction", [left / rows], at_most=100)
    yield Figure("archive_file_bytes", "  and in Parquet", [filed / rows], at_most=150)
    yield Figure("archived_per_second", "Transactions archived a second", [rows / run_s])
    yield Figure("archive_mb", "  peak memory, in MB", [run_mb])
    yield Figure("archive_mb_vs_small", "  against a fiftieth as many", [run_mb / small_mb], at_most=1.25)
    if beside:
        yield Figure("bets_while_archiving", "Bets while it runs", ratios(beside, alone[: len(beside)]), at_least=0.7)
    sides = alternating(2 * scale.passes, *(partial(side.rate, ON_EVERY_CORE) for side in (bench, unarchived)))
    rates = ratios(*([one.per_second for one in side] for side in sides))
    yield Figure("bets_after_archiving", "  and afterwards, against the ledger as it was", rates, at_least=0.95)
    printed, *_ = bench.run("shell", "--verbosity=0", "--command", _RESTORE.format(rounds=rows // 2))
    yield Figure("restore_ms", "Bringing a round back, in ms", [*map(float, printed.split())])
    after, after_s = _report(bench)
    if after != before:
        sys.exit("The month's report has changed")
    yield Figure("archived_report_s", "The archived month's report, in seconds", [after_s])
    yield Figure("archived_report_vs_before", "  against what it took before", [after_s / before_s])


def _month_after_month(bench):
    """Each month is archived once the next has been played. Returns a run's peak memory, and the size after each."""
    rows, sizes, peaks_mb = bench.scale.ledger_rows // 50, [], []
    for number, month in enumerate(MONTHS):
        fill(bench, SPINS, rows, start=START.replace(month=month), first_n=number * rows)
        for closed in range(MONTHS[number - 1], month) if number else ():
            bench.run("close-month", f"2026-{closed:02}")
        if number:
            peaks_mb.append(bench.run("archive", f"--through=2026-{month - 1:02}")[2])
        bench.database.execute("VACUUM")  # as autovacuum would have, within a real month
        sizes.append(bench.ask(_SIZE.format("relname <> 'wallet_indexpage'")))
        say(f"  {sizes[-1] / 1e6:,.1f} MB")
    return max(peaks_mb), sizes


def _report(bench):
    printed, seconds, _ = bench.run("report", "--from=2026-01-01", "--to=2026-01-31", "--format=json")
    return json.loads(printed) | {"generated_at": None}, seconds
