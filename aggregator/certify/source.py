"""The checks that a studio's feeder must pass before it goes live. None passes unless it was seen to."""

import json
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from statistics import median_low

from aggregator.certify.feed_server import FeedTestServer
from aggregator.certify.scorecard import Failure, Scorecard
from ingest.alerts import MAX_CLOCK_OFFSET_MS
from ingest.models import Event

LATE_BEAT_FACTOR = 1.5
MAX_CLOSE_LAG_MS = 2000
SEQS_AHEAD = 1000

_NEEDED = ("connects", "whole-round")
CHECKS = (
    *(*_NEEDED, "resume", "resync", "nack", "table-down", "correction", "void"),
    "gap",  # It is late, since a feeder may then drop what it has kept.
    *("heartbeats", "clock", "sound-events"),  # These judge the whole run.
)


class SourceChecks:
    """Each check is a method, whose docstring states its rule."""

    def __init__(self, server: FeedTestServer, card: Scorecard, wait_s: float) -> None:
        self._server, self._card, self._wait_s = server, card, wait_s
        self._table = ""  # the one that is provoked

    async def run(self, only: list[str] | None = None) -> None:
        names = [name for name in CHECKS if not only or name in (*only, *_NEEDED)]
        self._card.planned, can_go_on = len(names), True
        for name in names:
            check, failure = getattr(self, name.replace("-", "_")), None
            if not can_go_on:
                self._card.leave_out("feed", name, "Not run: no whole round was seen.")
                continue
            try:
                await check()
            except Failure as caught:
                failure, can_go_on = caught, name not in _NEEDED
                self._server.follow(self._table)
            self._card.add("feed", name, check.__doc__ or name, failure)

    async def connects(self) -> None:
        """The feeder connects, and signs its calls."""
        if not await self._server.news.until(lambda: self._server.transport, self._wait_s):
            refusal = self._server.refusal
            raise Failure(f"It was refused: {refusal}" if refusal else f"Nothing connected within {self._wait_s:g} s.")

    async def whole_round(self) -> None:
        """A round is opened, closed and given a sound result."""
        await self._ask("Deal a round, and keep dealing until the end.", self._table_with_whole_round)
        self._table = self._table_with_whole_round() or ""

    async def resume(self) -> None:
        """On connecting, the feeder goes on from whichever seq it is given, with the same events as before."""
        # A feeder that speaks HTTPS asks only when it starts, and once is enough to ask of its engineer.
        for share in (0, 0.5, 1) if self._server.transport == "websocket" else (0.5,):
            await self._resume_from(share)

    async def resync(self) -> None:
        """On a resync, the feeder sends again all that follows its seq, unchanged."""
        server, table = self._server, self._table
        await self._next_event()
        seq, resyncs, mark = self._seq_at(0.5), server.resyncs[table], len(server.accepted)
        forgotten = server.forget(table, seq)
        await self._expect("an event, to answer with a resync", lambda: server.resyncs[table] > resyncs)
        await self._expect_again(forgotten, mark, f"a resync from {seq}")

    async def nack(self) -> None:
        """After a nack, the feeder sends the same seq again, and the stream goes on."""
        server = self._server
        await self._next_event()
        server.table_to_nack = self._table
        await self._expect("an event to nack", lambda: server.nacked_seq)
        seq, mark = server.nacked_seq, len(server.accepted)
        await self._ask(
            f"Seq {seq} of {self._table} was nacked. If the feeder waits for a person, have it sent again.",
            lambda: self._events(mark),
            after_s=server.heartbeat_s,
        )
        if (sent := self._events(mark)[0].seq) != seq:
            raise Failure(f"Seq {seq} was nacked, and the feeder went on with seq {sent} in its place.")
        await self._expect("the event after it", lambda: self._events(mark)[1:])

    async def table_down(self) -> None:
        """A heartbeat says that a table is down, and a later one that it is back."""

        def has_come_back() -> bool:
            down: set[str] = set()
            for beat in self._server.beats:
                if any(health != "down" for table, health in beat.tables.items() if table in down):
                    return True
                down |= {table for table, health in beat.tables.items() if health == "down"}
            return False

        await self._ask("Mark a table down, as when its camera fails. Then bring it back.", has_come_back)

    async def correction(self) -> None:
        """A result is corrected, with a higher rev and a sound result."""

        def is_corrected(events: list[Event]) -> bool:
            results = [event for event in events if event.rev is not None]
            sound = (event for event in results if event.type == "round.correct" and event.problem is None)
            return any((event.rev or 0) > (results[0].rev or 0) for event in sound)

        await self._ask("Correct a round's result.", lambda: any(map(is_corrected, self._rounds().values())))

    async def void(self) -> None:
        """A round that was opened is cancelled."""
        await self._ask(
            "Void a round, as after a misdeal.",
            lambda: any({"round.open", "round.cancel"} <= {e.type for e in own} for own in self._rounds().values()),
        )

    async def gap(self) -> None:
        """When it cannot send what follows a seq, the feeder says so with a gap snapshot, and goes on from that."""
        server, table = self._server, self._table
        await self._next_event()
        seq, resyncs, mark = (
            server.states[table].last_seq + SEQS_AHEAD,
            server.resyncs[table],
            len(server.accepted),
        )
        server.forget(table, seq)  # It is what a feeder that has lost its store would hear.
        await self._expect("an event, to answer with a resync", lambda: server.resyncs[table] > resyncs)
        if not await server.news.until(lambda: self._events(mark), min(self._wait_s, 3 * server.heartbeat_s)):
            server.follow(table)
            await self._ask(
                f"The feeder sent no gap snapshot for a resync from {seq}, which it never had. Make it lose events.",
                lambda: any(map(_is_gap, self._events(mark))),
            )
        elif not _is_gap(self._events(mark)[0]):
            raise Failure(f"After a resync from {seq}, which it never had, it went on as if nothing were lost.")
        await self._expect("the event after the gap", lambda: not _is_gap(self._events(mark)[-1]))

    async def heartbeats(self) -> None:
        """A heartbeat comes every 5 s, with the health of each table."""
        server = self._server

        def pauses_s() -> list[float]:
            return [b.at_s - a.at_s for a, b in pairwise(server.beats) if a.connection == b.connection]

        await self._expect("three heartbeats in a row", lambda: len(pauses_s()) >= 2)
        seen = len(server.beats)  # and one more, in case they have stopped
        await self._expect("one more heartbeat", lambda: server.beats[seen:])
        if max(pauses_s()) > LATE_BEAT_FACTOR * server.heartbeat_s:
            raise Failure(f"Two were {max(pauses_s()):.1f} s apart.")
        if unnamed := {table for table, _ in server.accepted} - {t for beat in server.beats for t in beat.tables}:
            raise Failure(f"None named {', '.join(sorted(unnamed))}.")

    async def clock(self) -> None:
        """The feeder's clock is within 500 ms of this machine's. Late bets are refunded by it."""
        await self._expect("a heartbeat", lambda: self._server.beats)
        offset_ms = median_low(beat.clock_offset_ms for beat in self._server.beats)
        if abs(offset_ms) > MAX_CLOCK_OFFSET_MS:
            raise Failure(f"Its heartbeats are {abs(offset_ms)} ms {'ahead' if offset_ms > 0 else 'behind'}.")
        # A close may have waited to be sent, so only the freshest says anything of the clock that stamped it.
        if not -MAX_CLOSE_LAG_MS <= (offset_ms := max(self._server.close_offsets_ms)) <= MAX_CLOCK_OFFSET_MS:
            way = "after" if offset_ms > 0 else "before"
            raise Failure(
                f"Its freshest round.close has a ts {abs(offset_ms)} ms {way} its arrival. Check its time zone."
            )

    async def sound_events(self) -> None:
        """Nothing else is refused or nacked, and a result that fails its check is corrected."""

        def unsound() -> list[str]:
            results = {key: [e for e in own if e.rev is not None] for key, own in self._rounds().items()}
            latest = {key: max(own, key=lambda event: event.rev or 0) for key, own in results.items() if own}
            return [f"{table} round {key}: {event.problem}" for (table, key), event in latest.items() if event.problem]

        await self._server.news.until(lambda: not unsound(), min(self._wait_s, 3 * self._server.heartbeat_s))
        if problems := self._server.faults + unsound():
            raise Failure(*problems[:10])

    async def _resume_from(self, share: float) -> None:
        server, table = self._server, self._table
        forgotten: list[str] = []
        seq = mark = resyncs = 0

        def rewind() -> None:
            nonlocal seq, mark, resyncs
            seq, mark, resyncs = self._seq_at(share), len(server.accepted), server.resyncs[table]
            forgotten.extend(server.forget(table, seq))

        await self._next_event()
        server.before_resume = rewind
        if server.transport == "websocket":
            await server.restart()
            await self._expect("a new connection, after close code 1012", lambda: seq)
        else:
            asked_at_s = time.monotonic()
            await self._ask("Restart the feeder, so that it asks where to resume.", lambda: seq)
            server.beats = [beat for beat in server.beats if beat.at_s < asked_at_s]  # That silence was asked for.
        await self._expect(f"the event after seq {seq}", lambda: self._events(mark) or server.resyncs[table] > resyncs)
        if server.resyncs[table] > resyncs:
            raise Failure(f"It was told to resume {table} from seq {seq}, and began somewhere else.")
        await self._expect_again(forgotten, mark, f"resuming from seq {seq}")

    async def _expect_again(self, forgotten: list[str], mark: int, cause: str) -> None:
        await self._expect(
            f"{len(forgotten)} events again, after {cause}", lambda: len(self._events(mark)) >= len(forgotten)
        )
        for first, again in zip(forgotten, self._events(mark), strict=False):
            if again.content != first:
                raise Failure(f"After {cause}:", f"got:      {again.content}", f"expected: {first}")

    async def _next_event(self) -> None:
        """Once one has come, whatever the feeder repeated for the last check has come too."""
        mark = len(self._server.accepted)
        await self._expect(f"another event for {self._table}; keep dealing", lambda: self._events(mark))

    async def _expect(self, what: str, condition: Callable[[], object]) -> None:
        if not await self._server.news.until(condition, self._wait_s):
            raise Failure(f"Waited {self._wait_s:g} s for {what}.")

    async def _ask(self, request: str, condition: Callable[[], object], after_s: float = 0) -> None:
        if not await self._server.news.until(condition, after_s):
            self._card.tell(f"Over to you, within {self._wait_s:g} s: {request}", "bold yellow")
            if not await self._server.news.until(condition, self._wait_s):
                raise Failure(f"It was not seen within {self._wait_s:g} s. The request was: {request}")

    def _events(self, mark: int) -> list[Event]:
        return [event for table, event in self._server.accepted[mark:] if table == self._table]

    def _seq_at(self, share: float) -> int:
        """Among those that the feeder must still have: 0 is the first, and 1 the last."""
        gap_seq = max((event.seq for event in self._events(0) if _is_gap(event)), default=0)
        seqs = sorted(seq for seq in self._server.states[self._table].contents if seq >= gap_seq)
        return seqs[int(share * (len(seqs) - 1))]

    def _rounds(self) -> dict[tuple[str, str], list[Event]]:
        rounds = defaultdict(list)
        for table, event in self._server.accepted:
            if event.round_key is not None:
                rounds[table, event.round_key].append(event)
        return rounds

    def _table_with_whole_round(self) -> str | None:
        for (table, _), events in self._rounds().items():
            sound = {
                event.type for event in events if event.problem is None and (event.rev or "result" not in event.type)
            }
            if {"round.open", "round.close", "round.result"} <= sound:
                return table
        return None


def _is_gap(event: Event) -> bool:
    return event.type == "table.snapshot" and json.loads(event.content)["data"].get("gap") is True
