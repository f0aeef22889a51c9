"""Runs the real system under traffic while its parts are killed and paused, and then compares three sets of books."""

import argparse
import asyncio
import logging
import secrets
import sys
import time
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import django
from django.core.management import CommandError
from rich.console import Console

django.setup()

from aggregator.local.ports import allow_many_sockets
from aggregator.local.stack import open_stack, until_signalled
from tests.chaos.storm.audit import HEAL_DEADLINE_S, audit
from tests.chaos.storm.deployment import Deployment
from tests.chaos.storm.faults import Faults
from tests.chaos.storm.traffic import Traffic

OPERATIONS_PER_FAULT = 1000
PROGRESS_EVERY_S = 20
LONGEST_STANDSTILL_S = 180

console = Console(highlight=False, markup=False, soft_wrap=True)


async def storm(deployment, seed, operations, fewest_faults):
    """Returns what is wrong."""
    began, first_day = time.monotonic(), datetime.now(UTC).date()
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        traffic = Traffic(http, deployment, seed)
        faults = Faults(deployment, traffic.feeder, traffic.promotions, seed)
        fewest_faults = fewest_faults or max(len(faults.kinds), operations // OPERATIONS_PER_FAULT)

        def progress():
            counts = f"{traffic.confirmed:,} slot bets and wins confirmed, {faults.done.total()} faults"
            console.print(f"{time.monotonic() - began:4.0f} s: {counts}")

        async def watch():
            seen, seen_at = 0, time.monotonic()
            while time.monotonic() < seen_at + LONGEST_STANDSTILL_S:
                await asyncio.sleep(PROGRESS_EVERY_S)
                progress()
                if traffic.confirmed > seen:
                    seen, seen_at = traffic.confirmed, time.monotonic()
            raise TimeoutError(f"nothing was confirmed for {LONGEST_STANDSTILL_S} s")

        await traffic.promotions.serve_apis(deployment)
        await traffic.sit_down()
        await asyncio.to_thread(deployment.name_apis)
        async with asyncio.TaskGroup() as tasks:
            playing, watching = tasks.create_task(traffic.play()), tasks.create_task(watch())
            await faults.rage(lambda: traffic.confirmed >= operations and faults.done.total() >= fewest_faults)
            watching.cancel()
            progress()
            console.print("Faults: " + ", ".join(f"{name} ({n})" for name, n in sorted(faults.done.items())) + ".")
            traffic.close()
            async with asyncio.timeout(HEAL_DEADLINE_S):
                await playing
        problems = faults.problems + await audit(deployment, traffic, console, first_day)
        await traffic.promotions.close()
        return problems


def main():
    parser = argparse.ArgumentParser(prog="chaos", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9), help="of the faults and the play")
    parser.add_argument("--operations", type=int, default=10_000, help="confirmed bets and wins, at least (10000)")
    parser.add_argument("--faults", type=int, help="at least (default: one of each kind, or one to 1,000 operations)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="a new folder for the data and the logs")
    options = parser.parse_args()
    if options.keep and options.keep.exists():
        parser.error(f"--keep: {options.keep} exists already")
    logging.disable()  # The feeder would tell of each connection that it loses.
    allow_many_sockets()
    console.print(
        f"Seed {options.seed}. Starting PostgreSQL, Valkey, two web processes, two workers, beat and the wallets."
    )
    problems = ["it was interrupted"]
    try:
        with until_signalled(), TemporaryDirectory(prefix="croupier-chaos-") as data:  # noqa: SIM117
            with open_stack(options.keep or Path(data)) as stack:
                problems = asyncio.run(storm(Deployment(stack), options.seed, options.operations, options.faults))
    except CommandError as error:
        sys.exit(f"chaos: {error}")
    if problems:
        sys.exit("\n".join(f"Failed: {problem}" for problem in problems))
    console.print("No difference, and no step by hand but reissuing what was refused or held.", style="bold green")


main()
