"""The feed over a WebSocket. It reads ahead of its answers, so that messages can share a commit."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar

import msgspec
from django.utils import timezone
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from ingest import access, messages, pipeline, streams
from ingest.models import Source, Transport
from ingest.queues import SourceQueues
from ingest.verdicts import BatchCheck
from wallet.errors import Code, Refusal
from wallet.protocol import validation
from wallet.protocol.requests import Incoming
from wallet.protocol.responses import close_socket

HELLO_WITHIN_S = 10
RECHECK_AFTER_S = 1.0
HEARTBEAT_S = 5
MAX_IN_FLIGHT = 2000
# With this much unanswered, a source is slowed by not being read. It is a commit under way, and the next.
MOST_UNANSWERED_EVENTS, MOST_UNANSWERED_BYTES = 2 * messages.MAX_BATCH, 2 * messages.MAX_BYTES

T = TypeVar("T")

logger = logging.getLogger(__name__)


class CloseCode(IntEnum):
    TRY_LATER = 1013
    UNAUTHORIZED = 4001
    UNSUPPORTED_VERSION = 4002
    SOURCE_DISABLED = 4003
    TOO_LARGE = 4008


_CLOSE_CODES = {
    Code.UNAUTHORIZED: CloseCode.UNAUTHORIZED,
    Code.SOURCE_DISABLED: CloseCode.SOURCE_DISABLED,
    Code.TOO_LARGE: CloseCode.TOO_LARGE,
}


class _WrongVersion(Exception):
    pass


async def serve(socket: WebSocket) -> None:
    # Accepted first: a socket that is closed before that gets HTTP 403, and no close code.
    await socket.accept()
    try:
        request = Incoming.from_asgi(socket.scope, b"")
        source = await socket.scope["state"]["feed_admission"].admit(request, Transport.WEBSOCKET)
        await _FeedConnection(socket, request, source).run()
    except WebSocketDisconnect:
        return
    except _WrongVersion:
        code, reason = CloseCode.UNSUPPORTED_VERSION, f"v: must be {messages.VERSION}"
    except Refusal as refusal:
        code, reason = _CLOSE_CODES.get(refusal.code, CloseCode.TRY_LATER), refusal.message
    except Exception:
        logger.exception("A feed connection failed")
        code, reason = CloseCode.TRY_LATER, "Croupier failed to handle the message; connect again"
    await close_socket(socket, code, reason)


class _FeedConnection:
    def __init__(self, socket: WebSocket, request: Incoming, source: Source) -> None:
        self._socket, self._request, self._source = socket, request, source
        self._session = streams.SocketSession()
        self._checked_at = time.monotonic()
        self._admission: access.Admission = socket.scope["state"]["feed_admission"]
        self._queues: SourceQueues = socket.scope["state"]["source_queues"]
        self._unanswered: deque[tuple[pipeline.Batch, asyncio.Future[BatchCheck]]] = deque()
        self._unanswered_events = self._unanswered_bytes = 0
        self._unanswered_changed = asyncio.Condition()

    async def run(self) -> None:
        self._source.require_enabled()
        await self._send(
            "welcome",
            v=messages.VERSION,
            session=self._session.id,
            heartbeat=HEARTBEAT_S,
            maxBatch=messages.MAX_BATCH,
            maxInflight=MAX_IN_FLIGHT,
            resume=await self._under_source_lock(streams.resume_points),
            serverTime=timezone.now(),
        )
        try:
            await self._greet(await self._first_message())
            await self._converse()
        finally:
            # What was sent just before the end, such as a close, is applied while the connection still owns its tables.
            await asyncio.gather(*(answer for _, answer in self._unanswered), return_exceptions=True)
            with suppress(Refusal):  # With the database away, the source's silence stops its tables.
                await self._under_source_lock(streams.release, self._session)

    async def _converse(self) -> None:
        """Ends only by an exception."""
        tasks = [asyncio.create_task(self._keep_answering()), asyncio.create_task(self._keep_reading())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _first_message(self) -> dict[str, Any]:
        try:
            async with asyncio.timeout(HELLO_WITHIN_S):
                body = await self._receive()
        except TimeoutError:
            raise Refusal(Code.UNAUTHORIZED, f"no hello came within {HELLO_WITHIN_S} s") from None
        with suppress(ValueError):
            if len(body) <= messages.MAX_BYTES and (document := messages.parse(body)).get("op") == "hello":
                return document
        refusal = _too_large(body) or Refusal(Code.UNAUTHORIZED, "the first message must be hello")
        await self._under_source_lock(pipeline.store_refused, self._session, body, refusal)
        raise refusal

    async def _greet(self, document: dict[str, Any]) -> None:
        if type(document.get("v")) is not int or document["v"] != messages.VERSION:
            raise _WrongVersion
        try:
            hello = validation.convert(document, messages.Hello)
        except validation.InvalidField as error:
            raise Refusal(Code.UNAUTHORIZED, f"hello.{error}") from None
        if hello.source != self._source.code:
            raise Refusal(Code.UNAUTHORIZED, f"hello.source: differs from {access.HEADER}")
        await self._under_source_lock(streams.take_over, self._session, hello, self._request.address)

    async def _keep_reading(self) -> None:
        while True:
            await self._wait_until(self._has_room)
            body, received_at = await self._receive(), timezone.now()
            document = _read(body)
            if isinstance(document, Refusal):  # It may have been meant as events, so it is stored.
                await self._enqueue(pipeline.Batch(self._session, body, refusal=document))
            elif document["op"] == "events":
                await self._enqueue(pipeline.Batch.read(self._session, body, document))
            else:
                await self._wait_until(lambda: not self._unanswered)
                await self._take_hello_or_heartbeat(document, received_at)

    def _has_room(self) -> bool:
        return self._unanswered_events < MOST_UNANSWERED_EVENTS and self._unanswered_bytes < MOST_UNANSWERED_BYTES

    async def _enqueue(self, batch: pipeline.Batch) -> None:
        self._unanswered.append((batch, self._queues.receive(self._source, batch)))
        await self._count(batch, 1)
        if batch.refusal:  # It may close the connection, and nothing after it counts then.
            await self._wait_until(lambda: not self._unanswered)

    async def _take_hello_or_heartbeat(self, document: dict[str, Any], received_at: datetime) -> None:
        if document["op"] == "hello":
            await self._greet(document)
            return
        try:
            heartbeat = messages.read_heartbeat(document)
        except validation.InvalidField as error:
            await self._send("nack", code=Code.INVALID_EVENT, table=None, seq=None, message=str(error))
        else:
            await self._under_source_lock(streams.beat, self._session, heartbeat, received_at)

    async def _keep_answering(self) -> None:
        while True:
            await self._wait_until(lambda: self._unanswered)
            batch, answer = self._unanswered[0]
            try:
                checked = await asyncio.shield(answer)
            except Refusal as refusal:
                if refusal.code is not Code.INVALID_EVENT:
                    raise
                await self._send("nack", code=refusal.code, table=None, seq=None, message=refusal.message)
            else:
                for nack in checked.nacks:
                    await self._send("nack", **nack)
                for resync in checked.resync:
                    await self._send("resync", **resync)
                if checked.acks:
                    await self._send("ack", acks=checked.acks)
            self._unanswered.popleft()
            await self._count(batch, -1)

    async def _count(self, batch: pipeline.Batch, sign: int) -> None:
        self._unanswered_events += sign * batch.weight
        self._unanswered_bytes += sign * len(batch.body)
        async with self._unanswered_changed:
            self._unanswered_changed.notify_all()

    async def _wait_until(self, condition: Callable[[], object]) -> None:
        async with self._unanswered_changed:
            await self._unanswered_changed.wait_for(condition)

    async def _receive(self) -> bytes:
        while True:
            if time.monotonic() - self._checked_at >= RECHECK_AFTER_S:
                self._source, self._checked_at = await self._admission.reread(self._source), time.monotonic()
                self._source.require_enabled()
                access.require_rights(self._source, self._request, Transport.WEBSOCKET)
            with suppress(TimeoutError):
                async with asyncio.timeout(self._checked_at + RECHECK_AFTER_S - time.monotonic()):
                    message = await self._socket.receive()
                if message["type"] == "websocket.disconnect":
                    raise WebSocketDisconnect(message["code"])
                return message.get("bytes") or (message.get("text") or "").encode()

    async def _send(self, op: str, **fields: object) -> None:
        await self._socket.send_text(msgspec.json.encode({"op": op, **fields}).decode())

    async def _under_source_lock(self, work: Callable[..., T], *arguments: object) -> T:
        return await self._queues.run(self._source, partial(work, self._source, *arguments))


def _read(body: bytes) -> dict[str, Any] | Refusal:
    if refusal := _too_large(body):
        return refusal
    try:
        document = messages.parse(body)
    except ValueError as error:
        return Refusal(Code.INVALID_EVENT, str(error))
    if document.get("op") in ("hello", "events", "heartbeat"):
        return document
    return Refusal(Code.INVALID_EVENT, "must be hello, events or heartbeat", field="op")


def _too_large(body: bytes) -> Refusal | None:
    if len(body) <= messages.MAX_BYTES:
        return None
    return Refusal(Code.TOO_LARGE, f"the message is over the limit of {messages.MAX_BYTES} bytes")


routes = [WebSocketRoute("/ingest/v1/ws", serve)]
