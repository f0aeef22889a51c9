"""Runs a long command, such as a report, in a process of its own, so that it takes no time from bets.

The child has a low priority, and ends if its parent does. Run as a program, this module is that child.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from tempfile import TemporaryFile
from typing import IO, BinaryIO, NamedTuple

from django.db import connection

from aggregator import cli
from wallet import replica
from wallet.errors import Code, Refusal

NICENESS = 10


class Captured(NamedTuple):
    child: subprocess.Popen[bytes]
    output: BinaryIO
    errors: BinaryIO

    def last_errors(self) -> str:
        self.errors.seek(0)
        return self.errors.read()[-2000:].decode(errors="replace")


class BackgroundCommands:
    """A bounded number at once."""

    def __init__(self, at_once: int) -> None:
        self._places = threading.BoundedSemaphore(at_once)

    def start(
        self,
        next_command: Callable[[], Sequence[str] | None],
        *,
        wait_s: float = 0,
        attend: Callable[[subprocess.Popen[bytes]], object] = subprocess.Popen.wait,
        stdout: IO[bytes] | int | None = None,
        stderr: IO[bytes] | None = None,
    ) -> subprocess.Popen[bytes] | None:
        """Waits for a free place, and only then asks what to run in it. None if there is no place, or no command.

        `attend` runs in a thread of this process, and returns when the child has ended.
        """
        if not self._places.acquire(timeout=wait_s):
            return None
        child = None
        try:
            if arguments := next_command():
                argv, environment = cli.own_command(*arguments, module=__name__)
                if not replica.is_usable():  # Or each child would wait to find that out for itself.
                    environment.pop("DATABASE_REPLICA_URL", None)
                child = subprocess.Popen(argv, env=environment, stdin=subprocess.PIPE, stdout=stdout, stderr=stderr)
                threading.Thread(target=self._free_place_after, args=[child, attend], daemon=True).start()
                with suppress(ProcessLookupError):
                    os.setpriority(os.PRIO_PROCESS, child.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)
        finally:
            if child is None:
                self._places.release()
        return child

    @contextmanager
    def captured(self, command: Sequence[str], wait_s: float, if_busy: str) -> Iterator[Captured]:
        """For a request that waits for a command's file. Raises Refusal with `if_busy` if there is no place.

        If the block raises, the child is killed. Otherwise its output stays open, for the caller to send.
        """
        connection.close()
        with TemporaryFile() as errors, ExitStack() as on_failure:
            output = on_failure.enter_context(TemporaryFile())
            child = self.start(lambda: command, wait_s=wait_s, stdout=output, stderr=errors)
            if child is None:
                raise Refusal(Code.UNAVAILABLE, if_busy)
            on_failure.callback(child.kill)
            yield Captured(child, output, errors)
            on_failure.pop_all()

    def _free_place_after(
        self, child: subprocess.Popen[bytes], attend: Callable[[subprocess.Popen[bytes]], object]
    ) -> None:
        assert child.stdin is not None
        try:
            with child.stdin:
                attend(child)
        finally:
            self._places.release()


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # Nothing is ever written, so this returns when the parent's end is closed.
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    cli.main()
