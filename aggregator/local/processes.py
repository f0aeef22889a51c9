"""Child processes that are restarted when they die, stopped in order, and never outlive their parent."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from django.core.management import CommandError

START_DEADLINE_S = 120
STOP_DEADLINE_S = 20
RESTART_PAUSE_S = 1
_PR_SET_PDEATHSIG = 1

_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None

logger = logging.getLogger(__name__)


@dataclass
class Child:
    name: str
    argv: list[str]
    options: dict[str, Any] = field(default_factory=dict)  # for Popen
    log: Path | None = None  # without one, it writes where its parent does
    stop_signal: int = signal.SIGTERM
    orphan_signal: int = signal.SIGKILL

    def start(self) -> None:
        log = self.log.open("ab") if self.log else None
        self.started_at = time.monotonic()
        # In a session of its own, a Ctrl-C reaches only the parent, which then stops each child in its turn.
        self.process = subprocess.Popen(
            self.argv,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            preexec_fn=self._die_with_parent,
            **self.options,
        )
        if log:
            log.close()

    def wait_until(self, is_ready: Callable[[], bool]) -> None:
        while not is_ready():
            if self.process.poll() is not None:
                raise self._failure("did not start")
            if time.monotonic() > self.started_at + START_DEADLINE_S:
                raise self._failure(f"was not ready within {START_DEADLINE_S} s")
            time.sleep(0.05)

    def run(self) -> None:
        """Runs a child that ends by itself."""
        self.start()
        try:
            if self.process.wait() != 0:
                raise self._failure("failed")
        finally:
            self.stop()

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        try:
            self.process.wait(STOP_DEADLINE_S)
        except subprocess.TimeoutExpired:
            logger.warning("%s did not stop within %d s, and is killed", self.name, STOP_DEADLINE_S)
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def _die_with_parent(self) -> None:
        if _prctl:
            _prctl(_PR_SET_PDEATHSIG, int(self.orphan_signal))

    def _failure(self, what: str) -> CommandError:
        if self.log is None:
            return CommandError(f"{self.name} {what}")
        lines = self.log.read_text(errors="replace").splitlines()[-10:] or ["it wrote nothing"]
        cause = next((line for line in reversed(lines) if "FATAL" in line or "error" in line), lines[-1])
        return CommandError(f"{self.name} {what}: {cause.strip().removeprefix('CommandError: ')}")


class Supervisor:
    """Use it from the main thread: a child counts as orphaned when the thread that started it ends."""

    def __init__(self) -> None:
        self.children: dict[str, Child] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for child in reversed(self.children.values()):
            child.stop()

    def start(self, child: Child) -> Child:
        child.start()
        self.children[child.name] = child
        return child

    def restart_the_dead(self) -> None:
        for child in self.children.values():
            if child.process.poll() is not None and time.monotonic() > child.started_at + RESTART_PAUSE_S:
                logger.error("%s ended with status %d, and is started again", child.name, child.process.returncode)
                child.start()
