"""Bets beside a conventional build; live tables; the stream; and finance and staff on a large ledger."""

import argparse
import json
import sys
from dataclasses import asdict, fields
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from django.core.management import CommandError

from aggregator.local.stack import open_stack, until_signalled
from tests.benchmarks import finance, live, office, stream
from tests.benchmarks.bench import CORES, Bench, Build, Pass

CANDIDATES = {
    "croupier": [Build("Croupier", workers, 256 * workers) for workers in sorted({1, max(1, CORES // 2), CORES})],
    "conventional": [
        Build("conventional", workers, 4 * workers * threads, threads)
        for workers, threads in ((CORES, 1), (CORES + 1, 1), (2 * CORES + 1, 1), (CORES, 4))
    ],
}


def measure(bench, build, seconds):
    result = bench.measure(build, seconds)
    print(f"  {result.bets_per_second:8,.0f} bets/s  {build}", file=sys.stderr)
    return result


def compare(bench, passes, seconds):
    print("Finding each build's best number of workers", file=sys.stderr)
    best = {
        name: max(builds, key=lambda build: measure(bench, build, seconds / 2).bets_per_second)
        for name, builds in CANDIDATES.items()
    }
    print(f"{passes} passes of {seconds} s each", file=sys.stderr)
    results = {name: [] for name in best}
    for number in range(passes):
        for name in sorted(best, reverse=number % 2):
            results[name].append(measure(bench, best[name], seconds))
    ratios = [ours.bets_per_second / theirs.bets_per_second for ours, theirs in zip(*results.values(), strict=True)]
    report = {"bets_vs_conventional": round(median(ratios), 2), "ratios": [round(ratio, 2) for ratio in ratios]}
    for name, measured in results.items():
        medians = {f.name: round(median(getattr(one, f.name) for one in measured)) for f in fields(Pass)}
        report[name] = asdict(best[name]) | medians
    return report


def show(report):
    print(f"\n{'':14}{'bets/s':>8}   CPU µs a bet: {'app':>5}{'database':>10}{'load and wallet':>17}")
    for name in CANDIDATES:
        row = report[name]
        cpu = f"{row['app_cpu_us']:>22,}{row['database_cpu_us']:>10,}{row['harness_cpu_us']:>17,}"
        print(f"{row['name']:14}{row['bets_per_second']:>8,}{cpu}")
    spread = f"{min(report['ratios']):.1f} to {max(report['ratios']):.1f}"
    print(f"\nCroupier confirms {report['bets_vs_conventional']:.1f} times as many bets a second (passes: {spread}).")
    print("After every pass, the answers matched the ledger and the wallet's count of calls.")


PARTS = {
    "bets": (compare, show),
    "live": (live.measure, live.show),
    "stream": (stream.measure, stream.show),
    "finance": (finance.measure, finance.show),
    "office": (office.measure, office.show),
}


def main():
    parser = argparse.ArgumentParser("croupier benchmark", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="three passes of 4 s, in place of five of 10 s")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may be repeated")
    options = parser.parse_args()
    # Not /tmp, which may be in memory, where fsync costs nothing.
    with (
        until_signalled(),
        TemporaryDirectory(prefix="croupier-", dir="/var/tmp") as data,
        open_stack(Path(data)) as stack,
    ):
        passes, seconds = (3, 4) if options.quick else (5, 10)
        bench, parts = Bench(stack), [PARTS[name] for name in options.only or PARTS]
        settings = {name: bench.setting(name) for name in ("server_version", "fsync", "synchronous_commit")}
        report = {name: value for run, _ in parts for name, value in run(bench, passes, seconds).items()}
        if options.json:
            print(json.dumps(report | {"cores": CORES, "postgresql": settings}))
        else:
            for _, show_part in parts:
                show_part(report)
        return
    sys.exit(130)


try:
    main()
except CommandError as error:
    sys.exit(f"croupier: {error}")
