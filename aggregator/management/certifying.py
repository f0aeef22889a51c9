"""What the two certifiers' commands share."""

import asyncio
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from rich.console import Console

from aggregator.sandbox.certify.scorecard import Scorecard


def add_junit(parser: ArgumentParser) -> None:
    parser.add_argument("--junit", type=Path, metavar="FILE", help="also write the results there, as JUnit XML")


def run(title: str, junit: Path | None, certify: Callable[[Scorecard], Coroutine[Any, Any, None]]) -> None:
    """Exits with 1 unless everything passed."""
    card = Scorecard(title, Console(highlight=False, markup=False, soft_wrap=True))
    try:
        output = junit.open("wb") if junit else nullcontext()  # now, and not after the work
    except OSError as error:
        raise CommandError(f"--junit: {junit} cannot be written: {error.strerror}") from None
    with output as file:
        try:
            asyncio.run(certify(card))
        except (CommandError, KeyboardInterrupt) as error:
            card.leave_out("run", "finished", str(error) or "It was interrupted.")
            raise
        finally:
            if file:
                card.write_junit(file)
    card.sum_up()
    if not card.is_clean:
        sys.exit(1)
