"""The log: one JSON object to a line, on standard error."""

import json
import logging
import os
import select
import threading
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime

MAX_WAITING_LINES = 20_000
WRITE_EVERY_S = 0.05
FLUSH_DEADLINE_S = 1


class JsonLines(logging.Formatter):
    """Of a record's extras it takes only `facts`. Django's hold the request, whose query may have a secret."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps(line)


class NonBlockingHandler(logging.Handler):
    """Writes from a thread. If the log's reader stalls, the oldest lines are dropped and counted, and no bet waits."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: deque[bytes] = deque(maxlen=MAX_WAITING_LINES)
        self._dropped = 0
        self._writing, self._has_lines, self._is_closed = threading.Lock(), threading.Event(), threading.Event()
        threading.Thread(target=self._keep_writing, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        try:
            line = f"{self.format(record)}\n".encode()
        except Exception:
            self.handleError(record)
            return
        self._dropped += len(self._lines) == MAX_WAITING_LINES
        self._lines.append(line)
        if not self._has_lines.is_set():
            self._has_lines.set()

    def flush(self) -> None:
        if self._writing.acquire(timeout=FLUSH_DEADLINE_S):
            try:
                self._write(FLUSH_DEADLINE_S)
            finally:
                self._writing.release()

    def close(self) -> None:
        self._is_closed.set()
        self._has_lines.set()
        super().close()

    def _keep_writing(self) -> None:
        while self._has_lines.wait() and not self._is_closed.is_set():
            self._has_lines.clear()
            with self._writing:
                self._write(None)
            if dropped := self._dropped:
                self._dropped -= dropped
                logging.getLogger(__name__).error("%d lines were dropped, since the log was not being read", dropped)
            self._is_closed.wait(WRITE_EVERY_S)

    def _write(self, wait_s: float | None) -> None:
        """A pipe keeps whole a write of up to PIPE_BUF bytes, so several processes' lines do not mix."""
        while self._lines:
            if wait_s is not None and not select.select([], [2], [], wait_s)[1]:
                return
            chunk = self._lines.popleft()
            while self._lines and len(chunk) + len(self._lines[0]) <= select.PIPE_BUF:
                chunk += self._lines.popleft()
            with suppress(OSError):
                os.write(2, chunk)


def flush() -> None:
    for handler in logging.getLogger().handlers:
        handler.flush()
