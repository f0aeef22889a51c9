"""Plays Croupier to a studio's feeder, in memory. It judges events with the real code, and can be made to forget."""

import time
from collections import Counter
from collections.abc import Awaitable, Callable
from copy import deepcopy
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import uuid4

from aiohttp import WSMsgType, web

from aggregator.certify.news import News
from ingest import messages
from ingest.models import Event
from ingest.verdicts import BatchCheck, EventRejected, StreamState, seq_of, table_of
from ingest.websocket import HEARTBEAT_S, MAX_IN_FLIGHT, CloseCode
from settlement.reports import Closed
from wallet.auth import signing
from wallet.errors import Code, Refusal
from wallet.protocol import validation

RESTARTING = 1012
# It begins with "data", as the nack of a fault in the studio's own figures would.
PROVOKED_NACK = "data: certify-source has nacked this sound event on purpose; send the same seq again"


@dataclass(frozen=True)
class Beat:
    at_s: float
    connection: int
    clock_offset_ms: int
    tables: dict[str, str]


class FeedTestServer:
    def __init__(self, source: str, secret: str, tell: Callable[[str], None], heartbeat_s: float = HEARTBEAT_S) -> None:
        self.heartbeat_s = heartbeat_s
        self._source, self._secret, self._tell = source, secret, tell
        self._nonces: set[str] = set()
        self._sockets: set[web.WebSocketResponse] = set()
        self.news = News()

        # What it has seen.
        self.transport: str | None = None
        self.connections = 0  # or, over HTTPS, times that the feeder asked where to resume
        self.states: dict[str, StreamState] = {}
        self.accepted: list[tuple[str, Event]] = []  # with its table, and again if it is sent again after `forget`
        self.beats: list[Beat] = []
        self.close_offsets_ms: list[int] = []  # how far each close was stamped ahead of its arrival
        self.resyncs: Counter[str] = Counter()
        self.faults: list[str] = []
        self.refusal: str | None = None

        # What it will do.
        self.before_resume: Callable[[], None] | None = None
        self.table_to_nack: str | None = None
        self.nacked_seq: int | None = None
        self._followed: set[str] = set()

    def application(self) -> web.Application:
        application = web.Application(client_max_size=messages.MAX_BYTES, middlewares=[self._noticing])
        application.add_routes(
            [
                web.get("/ingest/v1/ws", self._converse),
                web.get("/ingest/v1/resume", self._resume),
                web.post("/ingest/v1/{action:events|validate|heartbeat}", self._post),
            ]
        )
        return application

    def forget(self, table: str, after_seq: int) -> list[str]:
        """Stands at that seq from now on. Returns the events that it had beyond it."""
        state = self.states[table]
        state.last_seq = after_seq
        self._followed.discard(table)
        return [state.contents.pop(seq) for seq in sorted(state.contents) if seq > after_seq]

    def follow(self, table: str) -> None:
        """Takes the stream up from wherever the feeder is, so that one failed check does not fail the next."""
        self.before_resume = self.table_to_nack = self.nacked_seq = None
        self._followed.add(table)

    async def restart(self) -> None:
        for socket in list(self._sockets):
            await socket.close(code=RESTARTING)

    @web.middleware
    async def _noticing(
        self, request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        try:
            return await handler(request)
        except Refusal as refusal:
            self._note(refusal)
            return web.json_response({"code": refusal.code, "message": refusal.message}, status=refusal.code.status)
        except web.HTTPException as error:
            self._note(Refusal(Code.NOT_FOUND, f"{request.method} {request.path}: {error.reason}"))
            raise
        finally:
            self.news.set()

    async def _resume(self, request: web.Request) -> web.Response:
        await self._authenticate(request)
        self.transport, points = self.transport or "https", self._resume_points()
        names = [name for names in request.query.getall("tables", []) for name in names.split(",") if name]
        return web.json_response({"resume": {name: points.get(name, 0) for name in names or points}})

    async def _post(self, request: web.Request) -> web.Response:
        body = await self._authenticate(request)
        self.transport = self.transport or "https"
        if request.match_info["action"] == "heartbeat":
            self._beat(_parse(body))
            return web.json_response({})
        if request.match_info["action"] == "validate":
            return web.json_response(
                BatchCheck(messages.read_batch(body), deepcopy(self._ready()), lambda _: None).answer
            )
        return web.json_response(self._judge(messages.read_batch(body), None))

    async def _converse(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=messages.MAX_BYTES, timeout=1)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await self._authenticate(request)
            limits = {"heartbeat": self.heartbeat_s, "maxBatch": messages.MAX_BATCH, "maxInflight": MAX_IN_FLIGHT}
            about = {"v": messages.VERSION, "session": str(uuid4()), "serverTime": datetime.now(UTC).isoformat()}
            await socket.send_json({"op": "welcome", "resume": self._resume_points()} | about | limits)
            tables: list[str] | None = None
            async for message in socket:
                if message.type is WSMsgType.ERROR:
                    raise Refusal(Code.TOO_LARGE, str(message.data))
                body = message.data.encode() if message.type is WSMsgType.TEXT else message.data
                tables = await self._handle(socket, body, tables)
                self.news.set()
        except Refusal as refusal:
            self._note(refusal)
            await socket.close(code=CloseCode.TOO_LARGE if refusal.code is Code.TOO_LARGE else CloseCode.UNAUTHORIZED)
        except ConnectionError:
            pass
        finally:
            self._sockets.discard(socket)
        return socket

    async def _handle(self, socket: web.WebSocketResponse, body: bytes, tables: list[str] | None) -> list[str] | None:
        """`tables` are those of the connection's hello."""
        try:
            document = _parse(body)
            if tables is None or document.get("op") == "hello":
                return self._greet(document)
            if document.get("op") == "heartbeat":
                self._beat(document)
                return tables
            if document.get("op") != "events":
                raise Refusal(Code.INVALID_EVENT, "must be hello, events or heartbeat", field="op")
            answer = self._judge(messages.read_batch(body, document), tables)
        except Refusal as refusal:
            if refusal.code is not Code.INVALID_EVENT:
                raise
            self._note(refusal)
            nack = messages.Nack(code=refusal.code, table=None, seq=None, message=refusal.message)
            answer = {"acks": {}, "nacks": [nack], "resync": []}
        for op, items in (("nack", answer["nacks"]), ("resync", answer["resync"])):
            for item in items:
                await socket.send_json({"op": op, **item})
        if answer["acks"]:
            await socket.send_json({"op": "ack", "acks": answer["acks"]})
        return tables

    async def _authenticate(self, request: web.Request) -> bytes:
        body = b"" if request.method == "GET" else await request.read()
        if request.headers.get("X-Source-Id") != self._source:
            raise Refusal(Code.UNAUTHORIZED, f"X-Source-Id: must be {self._source}")
        signing.verify([self._secret], request.method, request.raw_path, request.headers, body)
        if (nonce := request.headers["X-Nonce"]) in self._nonces:
            raise Refusal(Code.UNAUTHORIZED, "was already used", field="X-Nonce")
        self._nonces.add(nonce)
        return body

    def _greet(self, document: dict[str, Any]) -> list[str]:
        try:
            hello = validation.convert(document, messages.Hello) if document.get("op") == "hello" else None
        except validation.InvalidField as error:
            raise Refusal(Code.UNAUTHORIZED, f"hello.{error}") from None
        if hello is None or hello.source != self._source:
            raise Refusal(Code.UNAUTHORIZED, f"the first message must be a hello from {self._source}")
        self.transport = "websocket"
        return hello.tables

    def _resume_points(self) -> dict[str, int]:
        self.connections += 1
        prepare, self.before_resume = self.before_resume, None
        if prepare:
            prepare()
        return {name: state.last_seq for name, state in self.states.items()}

    def _beat(self, document: dict[str, Any]) -> None:
        try:
            beat = messages.read_heartbeat(document)
        except validation.InvalidField as error:
            raise Refusal(Code.INVALID_EVENT, f"heartbeat.{error}") from None
        offset_ms = _ms(beat.ts - datetime.now(UTC))
        self.beats.append(Beat(time.monotonic(), self.connections, offset_ms, dict(beat.tables)))

    def _ready(self) -> dict[str, StreamState]:
        return {name: replace(one, accepted=[], reports=[]) for name, one in self.states.items()}

    def _judge(self, documents: list[Any], hello_tables: list[str] | None) -> messages.FeedAnswer:
        def require_right(state: StreamState) -> None:
            if hello_tables is not None and state.name not in hello_tables:
                raise EventRejected("TABLE_NOT_ALLOWED", "table: was not named in this connection's hello")

        for document in documents:
            if (table := table_of(document)) in self._followed and type(prev := document.get("prev")) is int:
                self.forget(table, prev)
        documents, provoked = self._provoke_nack(documents)
        checked = BatchCheck(documents, self._ready(), require_right)
        self.states = checked.states
        now = datetime.now(UTC)
        for name, state in self.states.items():
            self.accepted += [(name, event) for event in state.accepted]
            self.close_offsets_ms += [_ms(report.at - now) for report in state.reports if isinstance(report, Closed)]
        self.resyncs.update(resync["table"] for resync in checked.resync)
        for nack in checked.nacks:
            if not nack.get("accepted"):
                self._note(
                    Refusal(Code.INVALID_EVENT, f"{nack['table']} seq {nack['seq']}: {nack['code']}: {nack['message']}")
                )
        checked.nacks += provoked
        return checked.answer

    def _provoke_nack(self, documents: list[Any]) -> tuple[list[Any], list[messages.Nack]]:
        """What follows a nacked event is passed over. A resync would hide whether the feeder heeded the nack."""
        table = self.table_to_nack
        first = next((document for document in documents if table and table_of(document) == table), None)
        if table is None or first is None:
            return documents, []
        others, is_next = (
            [d for d in documents if table_of(d) != table],
            first.get("prev") == self.states[table].last_seq,
        )
        if self.nacked_seq is not None:
            self.table_to_nack = None if is_next else table
            return documents if is_next else others, []
        if not (is_next and (seq := seq_of(first))):
            return documents, []
        self.nacked_seq = seq
        return others, [{"code": "INVALID_EVENT", "table": table, "seq": seq, "message": PROVOKED_NACK}]

    def _note(self, refusal: Refusal) -> None:
        if refusal.message != self.refusal:
            self._tell(f"Refused: {refusal.message}")
        self.refusal = refusal.message
        if self.transport and refusal.code is not Code.NOT_FOUND and refusal.message not in self.faults[-10:]:
            self.faults.append(refusal.message)


def _ms(duration: timedelta) -> int:
    return duration // timedelta(milliseconds=1)


def _parse(body: bytes) -> dict[str, Any]:
    try:
        return messages.parse(body)
    except ValueError as error:
        raise Refusal(Code.INVALID_EVENT, str(error)) from None
