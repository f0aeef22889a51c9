"""Feeds mangled input to each parser. It may refuse that, and must not crash, dawdle, swell or let nonsense through."""

import argparse
import logging
import resource
import secrets
import signal
import sys
import traceback
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import gettempdir

import psutil

from tests.chaos.fuzz.mangling import mangled
from tests.support.stack import django_on_throw_away_servers

MOST_CPU_S = 1  # for each input
MOST_NEW_BYTES = 256 * 1024 * 1024
MOST_KEPT, LONGEST_KEPT_BYTES = 200, 4000


class TooSlow(BaseException):
    """No `except Exception` may take it for bad input."""


def give_up(*_):
    raise TooSlow(f"over {MOST_CPU_S} s of CPU")


def fuzz(target, random, inputs):
    """Returns how many were accepted, and an input for each way in which it went wrong."""
    kept, accepted, findings = list(target.seeds), 0, {}
    for number in range(inputs):
        is_seed = number < len(target.seeds)
        data = (
            kept[number]
            if is_seed
            else mangled(random, random.choice(random.choice([kept, target.seeds])), kept, target.most_bytes)
        )
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, MOST_CPU_S)
            try:
                target.parse(data)
            finally:
                signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        except (Exception, TooSlow) as error:
            # A parser may turn a MemoryError into a refusal.
            if is_seed or not isinstance(error, target.errors) or isinstance(error.__context__, MemoryError):
                frames = traceback.extract_tb(error.__traceback__)
                ours = [
                    frame for frame in frames if "site-packages" not in frame.filename and "fuzz" not in frame.filename
                ]
                place = (ours or frames)[-1]
                findings.setdefault(f"{type(error).__name__} at {place.filename}:{place.lineno}", (error, data))
        else:
            accepted += 1
            if len(data) < LONGEST_KEPT_BYTES:
                kept = [*kept[-MOST_KEPT:], data]  # One that is accepted leads further in.
    return accepted, findings


def main():
    parser = argparse.ArgumentParser(prog="fuzz", description=__doc__)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**9))
    parser.add_argument("--inputs", type=int, default=2000, help="for each parser (default: 2000)")
    parser.add_argument("--only", action="append", metavar="PARSER")
    options, is_clean = parser.parse_args(), True
    with django_on_throw_away_servers() as stack:
        from tests.chaos.fuzz.targets import targets

        logging.disable()
        known = targets(stack.data)
        if unknown := set(options.only or ()) - set(known):
            parser.error(f"--only: there is no parser {unknown.pop()}; there are {', '.join(known)}")
        signal.signal(signal.SIGVTALRM, give_up)
        cap = psutil.Process().memory_info().vms + MOST_NEW_BYTES
        resource.setrlimit(resource.RLIMIT_AS, (cap, resource.getrlimit(resource.RLIMIT_AS)[1]))
        for name in options.only or known:
            accepted, findings = fuzz(known[name], Random(f"{options.seed} {name}"), options.inputs)
            print(f"{name:15} {options.inputs:,} inputs, {accepted:,} accepted, {len(findings)} faults", flush=True)
            for place, (error, data) in findings.items():
                (saved := Path(gettempdir()) / f"croupier-fuzz-{sha256(data).hexdigest()[:12]}").write_bytes(data)
                print(f"    {place}: {str(error)[:200]!a}\n    The input is in {saved}.", flush=True)
            is_clean &= not findings
    print(f"Seed {options.seed}.")
    sys.exit(not is_clean)


main()
