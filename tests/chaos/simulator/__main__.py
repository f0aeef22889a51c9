"""Plays seeded histories of faults through the ledger and settlement, and checks the money after each."""

import argparse
import gc
import secrets
import sys
import time
import traceback
from collections import Counter
from itertools import count

from tests.support.stack import django_on_throw_away_servers

PROGRESS_EVERY_S = 20


def main():
    parser = argparse.ArgumentParser(prog="simulate", description=__doc__)
    parser.add_argument("--seed", type=int, help="of the first history; the rest follow it (default: by chance)")
    parser.add_argument("--operations", type=int, default=20_000, help="stop after the history that reaches this many")
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--archive", action="store_true", help="keep each history short, and end each with the archive")
    kind.add_argument("--rounds", type=int, help="slot rounds in each history (default: 15 to 1,000, by its seed)")
    options = parser.parse_args()
    first = secrets.randbelow(10**9) if options.seed is None else options.seed
    with django_on_throw_away_servers():
        from tests.chaos.simulator.history import SIZES, Failure, play
        from tests.chaos.simulator.timeline import Violation

        gc.set_threshold(50_000)
        counts, archived, began, told_at = Counter(), Counter(), time.monotonic(), time.monotonic()
        for seed in count(first):
            try:
                history = play(seed, SIZES[0], archives=True) if options.archive else play(seed, options.rounds)
            except Failure as failure:
                if not isinstance(failure.__cause__, Violation):
                    traceback.print_exception(failure.__cause__, limit=-4)
                again = f"./run simulate --seed {seed} --operations 1{' --archive' * options.archive}"
                again += f" --rounds {options.rounds}" if options.rounds else ""
                sys.exit(f"{failure}\nTo see it again: {again}")
            counts += history.counts
            archived.update(history.archive and history.archive.counts)
            if counts.total() >= options.operations:
                break
            if time.monotonic() > told_at + PROGRESS_EVERY_S:
                print(f"{counts.total():,} operations, to seed {seed}", flush=True)
                told_at = time.monotonic()
    for (operation, state), number in sorted(counts.items()):
        print(f"{number:10,}  {operation} {state}")
    if archived:
        print("The archive: " + ", ".join(f"{number:,} {name}" for name, number in sorted(archived.items())) + ".")
    print(
        f"Every promise held: {counts.total():,} operations, seeds {first} to {seed}, {time.monotonic() - began:.0f} s."
    )


main()
