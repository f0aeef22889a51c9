"""Measures Croupier with everything switched on. Each figure is the median of its passes."""

import argparse
import json
import sys
import time
from dataclasses import replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.core.management import CommandError
from rich import box
from rich.console import Console
from rich.table import Column, Table

from aggregator.local.ports import allow_many_sockets
from aggregator.local.stack import open_stack, until_signalled

django.setup()

from tests.benchmarks import (
    archive,
    backlog,
    billing,
    campaign,
    catalogue,
    crowded,
    dialects,
    feed,
    finance,
    idle,
    large_ledger,
    latency,
    live,
    neighbours,
    office,
    pooler,
    soak,
    stream,
    throughput,
)
from tests.benchmarks.bench import Workshop
from tests.benchmarks.builds import CORES
from tests.benchmarks.figures import FULL, QUICK, SMOKE, say

QUICK_PARTS = {
    "bets": throughput.bets,
    "mix": throughput.mix,
    "latency": latency.added,
    "isolation": latency.isolation,
    "neighbours": neighbours.measure,
    "overload": latency.overload,
    "live": live.measure,
    "feed": feed.measure,
    "backlog": backlog.backlog,
    "idle": idle.measure,
}
PARTS = QUICK_PARTS | {
    "size": large_ledger.size,
    "catalogue": catalogue.measure,
    "campaign": campaign.measure,
    "crowded": crowded.measure,
    "dialects": dialects.measure,
    "soak": soak.soak,
    "stream": stream.measure,
    "finance": finance.measure,
    "csv": finance.csv_beside_baselines,
    "office": office.measure,
    "pooler": pooler.measure,
    "billing": billing.measure,
    "archive": archive.measure,
}


def rounded(number):
    return round(number) if abs(number) >= 100 or number == int(number) else float(f"{number:.3g}")


def show(figures):
    table = Table("", *(Column(name, justify="right") for name in ("Median", "Range", "Target")), box=box.SIMPLE_HEAD)
    for figure in figures:
        low, high = (f"{rounded(end(figure.passes)):,}" for end in (min, max))
        target = f"≥ {figure.at_least}" if figure.at_least > -inf else f"≤ {figure.at_most}" * (figure.at_most < inf)
        spread = f"{low} to {high}" * (len(figure.passes) > 1)
        table.add_row(figure.text, f"{rounded(figure.value):,}", spread, "MISSED " * figure.is_missed + target)
    Console(width=120, markup=False).print(table)


def main():
    parser = argparse.ArgumentParser("croupier benchmark", description=__doc__)
    parser.add_argument(
        "--quick", action="store_true", help=f"short passes at small sizes, of {', '.join(QUICK_PARTS)}"
    )
    parser.add_argument("--smoke", action="store_true", help="a moment of every part, only to see that it runs")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument("--only", action="append", choices=PARTS, help="run this part; may be repeated")
    parser.add_argument(
        "--against",
        type=Path,
        metavar="FOLDER",
        help="compare bets, or the parts feed, idle and csv, with another checkout",
    )
    parser.add_argument("--ledger-rows", type=int, metavar="N", help="the size of a large ledger")
    options, figures, began = parser.parse_args(), [], time.monotonic()
    parts = {name: PARTS[name] for name in options.only or (QUICK_PARTS if options.quick else PARTS)}
    if options.against:
        if not (options.against / "aggregator").is_dir():
            parser.error(f"{options.against} is not a checkout of Croupier")
        parts = parts if options.only else {"against": throughput.against}
    scale = SMOKE if options.smoke else QUICK if options.quick else FULL
    scale = replace(scale, ledger_rows=options.ledger_rows or scale.ledger_rows)
    allow_many_sockets()
    # Not /tmp, which may be in memory, where fsync costs nothing.
    with (
        until_signalled(),
        TemporaryDirectory(prefix="croupier-", dir="/var/tmp") as data,
        open_stack(Path(data)) as stack,
        Workshop(stack, options.against and options.against.resolve()).bench(scale) as bench,
    ):
        settings = {name: bench.ask(f"SHOW {name}") for name in ("server_version", "fsync", "synchronous_commit")}
        for name, part in parts.items():
            say(f"{name}, at {time.monotonic() - began:.0f} s")
            figures += (found := list(part(bench)))
            if not options.json:
                show(found)
        if options.json:
            passes = {figure.key: [*map(rounded, figure.passes)] for figure in figures if len(figure.passes) > 1}
            missed = [figure.key for figure in figures if figure.is_missed]
            medians = {figure.key: rounded(figure.value) for figure in figures}
            print(json.dumps(medians | {"passes": passes, "missed": missed, "cores": CORES, "postgresql": settings}))
        return
    sys.exit(130)


try:
    main()
except CommandError as error:
    sys.exit(f"croupier: {error}")
