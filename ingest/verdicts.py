"""Judges a batch of events against their streams. It neither reads nor writes the database."""

import hashlib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from django.utils import timezone
from msgspec.structs import replace

from ingest import events, messages
from ingest.messages import FeedAnswer, Nack, Resync
from ingest.models import Event, Stream
from settlement.games import GAMES
from settlement.reports import LONGEST_BETTING, Dealt, Gap, Opened, Report, Resulted
from wallet.protocol import validation


class EventRejected(Exception):
    """The event is not accepted, and the batch ends for its stream."""

    def __init__(self, code: str, message: str) -> None:
        self.code, self.message = code, message


RESYNC = "SEQ_GAP"


@dataclass
class StreamState:
    """One stream, as the batches of one commit leave it."""

    name: str
    stream: Stream | None  # None until it has accepted something
    last_seq: int
    contents: dict[int, str] = field(default_factory=dict)  # of the stored events that the batch names, by seq
    archived_hashes: dict[int, int] = field(default_factory=dict)  # in place of the contents that are archived
    cards: dict[str, set[tuple[str, str]]] = field(default_factory=lambda: defaultdict(set))  # by round
    revs: dict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    past_betting: set[str] = field(default_factory=set)  # rounds of which it has reported more than the opening

    accepted: list[Event] = field(default_factory=list)
    reports: list[Report] = field(default_factory=list)
    is_heard: bool = False
    is_acked: bool = False

    def has(self, seq: int, content: str) -> bool:
        """For a seq that is stored. The hash is that of the database's `archive_hash`."""
        if seq in self.contents:
            return self.contents[seq] == content
        return self.archived_hashes[seq] == int.from_bytes(hashlib.sha256(content.encode()).digest()[:8], signed=True)


class BatchCheck:
    def __init__(
        self, documents: list[Any], states: dict[str, StreamState], require_right: Callable[[StreamState], None]
    ) -> None:
        """`require_right` raises EventRejected for a stream that the sender may not publish."""
        self.acks: dict[str, int] = {}
        self.nacks: list[Nack] = []
        self.resync: list[Resync] = []
        self.verdicts: list[dict[str, Any]] = []
        self.accepted: list[Event] = []
        self._stopped: set[str] = set()  # the streams for which this batch has ended
        self.states, self._require_right = states, require_right
        for document in documents:
            self._judge(document)

    @property
    def answer(self) -> FeedAnswer:
        return {"acks": self.acks, "nacks": self.nacks, "resync": self.resync}

    def _judge(self, document: Any) -> None:
        name, seq = table_of(document), seq_of(document)
        verdict: dict[str, Any] = {"table": name, "seq": seq}
        state = self.states.setdefault(name, StreamState(name, None, 0)) if name else StreamState("", None, 0)
        try:
            if name in self._stopped:
                verdict["verdict"] = "skipped"
            else:
                verdict |= self._take(state, document, seq)
                self.acks[state.name], state.is_acked = state.last_seq, True
        except EventRejected as stop:
            self._stopped.add(state.name)
            verdict |= {"verdict": stop.code, "message": stop.message}
            if stop.code == RESYNC:
                self.resync.append({"table": state.name, "from": state.last_seq})
            else:
                self.nacks.append({"code": stop.code, "table": name, "seq": seq, "message": stop.message})
        self.verdicts.append(verdict)

    def _take(self, state: StreamState, document: Any, seq: int | None) -> dict[str, str]:
        if not isinstance(document, dict):
            raise EventRejected("INVALID_EVENT", "events[]: must be an object")
        if state.name:
            self._require_right(state)
            state.is_heard = True
        if type(version := document.get("v")) is int and version != messages.VERSION:
            raise EventRejected("UNSUPPORTED_VERSION", f"v: must be {messages.VERSION}")
        content = messages.canonical(document)
        if seq and (seq in state.contents or seq in state.archived_hashes):
            if not state.has(seq, content):
                raise EventRejected("SEQ_CONFLICT", f"seq: {seq} is stored with other content")
            return {"verdict": "repeated"}
        table = state.stream and state.stream.feed.table
        try:
            event, report = events.read(document, table.game if table else None)
        except validation.InvalidField as error:
            raise EventRejected("INVALID_EVENT", str(error)) from None
        if event.seq <= state.last_seq or (event.prev != state.last_seq and report != Gap()):
            raise EventRejected(RESYNC, f"prev: is {event.prev}, and the last accepted seq is {state.last_seq}")
        if isinstance(report, Opened) and report.closes_at > timezone.now() + LONGEST_BETTING:
            raise EventRejected("INVALID_EVENT", "data.closesAt: is more than an hour from now")
        row = Event(seq=event.seq, type=event.type, content=content, round_key=getattr(event, "round_key", None))
        state.last_seq, state.contents[event.seq] = event.seq, content
        state.accepted.append(row)
        self.accepted.append(row)
        if isinstance(report, Dealt):
            row.position, row.card = report.position, report.card
            state.cards[report.round_key].add((report.position, report.card))
        elif isinstance(report, Resulted):
            row.rev, row.problem = report.rev, _problem(state, event, report)
            report = replace(report, problem=row.problem)
            state.revs[report.round_key].add(report.rev)
        if row.round_key is not None and not isinstance(report, Opened):
            state.past_betting.add(row.round_key)
        elif row.round_key in state.past_betting:
            report = None  # It was played while this stream stood by, so the table has not heard of it.
        if report is not None:
            state.reports.append(report)
        if row.problem is None:
            return {"verdict": "accepted"}
        self.nacks.append(
            Nack(code="RESULT_INCONSISTENT", table=state.name, seq=seq, message=row.problem, accepted=True)
        )
        return {"verdict": "RESULT_INCONSISTENT", "message": row.problem}


def _problem(state: StreamState, event: events.Envelope, report: Resulted) -> str | None:
    revs, game = state.revs[report.round_key], GAMES[event.game]
    if report.rev in revs:
        return None  # The first under a rev stands, so this one is not judged.
    is_correction = event.type == "round.correct" or bool(revs)
    dealt = [] if is_correction else sorted(card for card in state.cards[report.round_key] if card[0] in game.positions)
    problem = game.contradiction(game.read(report.result, report.complete), report.complete, dealt)
    return problem and f"data.result.{problem}"


def table_of(document: Any) -> str | None:
    return id_in(document, "table")


def id_in(document: Any, name: str) -> str | None:
    try:
        return messages.identifier(document.get(name)) if isinstance(document, dict) else None
    except ValueError:
        return None


def seq_of(document: Any) -> int | None:
    seq = document.get("seq") if isinstance(document, dict) else None
    return seq if type(seq) is int and 1 <= seq <= events.MAX_SEQ else None
