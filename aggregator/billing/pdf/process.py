"""Runs `typesetter.py` in a child process, since Typst and its fonts would stay in the web process's memory."""

import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen

import msgspec

from wallet.errors import Code, Refusal

IDLE_S = 10

_COMMAND = [sys.executable, "-P", str(Path(__file__).with_name("typesetter.py"))]


class TypesetterProcess:
    """One child serves a run of invoices, since starting it takes longer than a PDF. It ends once it is idle."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._child: Popen[bytes] | None = None
        self._idle_timer = threading.Timer(IDLE_S, self.stop)

    def ask(self, job: object) -> tuple[bool, bytes]:
        """True and a PDF, or False and Typst's errors. Raises Refusal if the child dies."""
        with self._lock:
            self._idle_timer.cancel()
            try:
                kind, answer = self._exchange(msgspec.json.encode(job))
            except (OSError, EOFError) as error:
                self.stop()
                raise Refusal(Code.UNAVAILABLE, "the process that makes PDFs has stopped; try again") from error
            except BaseException:
                self.stop()  # or the next invoice would be given this one's PDF
                raise
            self._idle_timer = threading.Timer(IDLE_S, self.stop)
            self._idle_timer.daemon = True
            self._idle_timer.start()
        return kind == b"pdf", answer

    def stop(self) -> None:
        with self._lock:
            if child := self._child:
                self._child = None
                with suppress(BrokenPipeError), child:
                    child.kill()

    def _exchange(self, line: bytes) -> tuple[bytes, bytes]:
        if self._child is None:
            # One core is enough, and the others are for bets. Ctrl-C is for the parent, whose end closes the pipe.
            one_core = os.environ | {"RAYON_NUM_THREADS": "1"}
            self._child = Popen(_COMMAND, stdin=PIPE, stdout=PIPE, env=one_core, start_new_session=True)
        jobs, answers = self._child.stdin, self._child.stdout
        assert jobs
        assert answers
        jobs.write(line + b"\n")
        jobs.flush()
        kind, _, size = answers.readline().partition(b" ")
        if not size or len(answer := answers.read(int(size))) < int(size):
            raise EOFError
        return kind, answer
