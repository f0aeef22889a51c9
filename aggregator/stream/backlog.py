"""What one client has yet to be sent, and what happens when it falls behind."""

from collections import deque
from datetime import datetime, timedelta

from aggregator.stream.closing import CloseCode, StreamClosed
from aggregator.stream.log import LogEntry

# Above either limit, queued deltas are dropped. All clients share the deltas, so a backlog holds only references.
MAX_BYTES, MAX_AGE = 4 * 1024 * 1024, timedelta(seconds=5)
# A client is disconnected if it stalls for this long, or overflows this often in a minute.
MAX_STALL, MAX_SKIPS = timedelta(seconds=30), 3
BATCH_BYTES = 32 * 1024

BACKPRESSURE, GAP = "backpressure", "gap"
LOSSES = {
    BACKPRESSURE: "You were reading too slowly, and updates were skipped. Load your state again.",
    GAP: "Some updates were lost. Load your state again.",
}


class Backlog:
    def __init__(self) -> None:
        self.loss: str | None = None  # one that the client has not been told of; until then nothing is kept
        self._entries: deque[tuple[LogEntry, datetime]] = deque()
        self._bytes = 0
        self._skipped_at: deque[datetime] = deque(maxlen=MAX_SKIPS)

    def __bool__(self) -> bool:
        return bool(self._entries or self.loss)

    def add(self, entry: LogEntry, now: datetime) -> None:
        if self.loss is None:
            self._entries.append((entry, now))
            self._bytes += len(entry.delta.listed)
            if self._bytes > MAX_BYTES:
                self._skip(now)

    def take(self) -> list[LogEntry]:
        batch, enough = [], self._bytes - BATCH_BYTES
        while self._entries and self._bytes > enough:
            entry, _ = self._entries.popleft()
            self._bytes -= len(entry.delta.listed)
            batch.append(entry)
        return batch

    def discard(self, loss: str | None) -> None:
        self._entries.clear()
        self._bytes, self.loss = 0, loss

    def judge(self, stalled_since: datetime | None, now: datetime) -> StreamClosed | None:
        if stalled_since and self._entries and now - self._entries[0][1] >= MAX_AGE:
            self._skip(now)
        # Existing clients know these two reasons, letter for letter.
        if stalled_since and now - stalled_since >= MAX_STALL:
            return StreamClosed(CloseCode.POLICY, "sustained backpressure — reconnect")
        if len(self._skipped_at) == MAX_SKIPS and now - self._skipped_at[0] < timedelta(minutes=1):
            return StreamClosed(CloseCode.POLICY, "sustained skip rate — reconnect")
        return None

    def _skip(self, now: datetime) -> None:
        self._skipped_at.append(now)
        self.discard(BACKPRESSURE)
