"""What the certifiers' commands share."""

import asyncio
import signal
import sys
from argparse import ArgumentParser
from collections.abc import Callable, Coroutine
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from rich.console import Console

from aggregator.certify.scenario import Client, Scenario
from aggregator.certify.scorecard import Scorecard


def add_junit(parser: ArgumentParser) -> None:
    parser.add_argument("--junit", type=Path, metavar="FILE", help="also write the results there, as JUnit XML")


def add_only(parser: ArgumentParser) -> None:
    parser.add_argument("--only", action="append", metavar="NAME", help="a scenario or a group; may be repeated")


def chosen(scenarios: list[Scenario[Client]], only: list[str] | None) -> list[Scenario[Client]]:
    for name in only or ():
        if not any(name in (scenario.name, scenario.group) for scenario in scenarios):
            groups = ", ".join(dict.fromkeys(scenario.group for scenario in scenarios))
            raise CommandError(f"--only: there is no scenario or group {name}. The groups are {groups}.")
    return [scenario for scenario in scenarios if not only or {scenario.name, scenario.group} & set(only)]


def run(title: str, junit: Path | None, certify: Callable[[Scorecard], Coroutine[Any, Any, None]]) -> None:
    """Exits with 1 unless everything passed."""
    card = Scorecard(title, Console(highlight=False, markup=False, soft_wrap=True))
    try:
        output = junit.open("wb") if junit else nullcontext()  # now, and not after the work
    except OSError as error:
        raise CommandError(f"--junit: {junit} cannot be written: {error.strerror}") from None

    async def until_signalled() -> None:
        """The first signal lets it tidy up. A second one cuts that short."""
        task = asyncio.ensure_future(certify(card))
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
        try:
            await task
        except asyncio.CancelledError:
            raise CommandError("interrupted; nothing is certified") from None

    with output as file:
        try:
            asyncio.run(until_signalled())
        except CommandError as error:
            card.leave_out("run", "finished", str(error))
            raise
        finally:
            if file:
                card.write_junit(file)
    card.sum_up()
    if not card.is_clean:
        sys.exit(1)
