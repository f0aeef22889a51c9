"""The stream over a WebSocket."""

import asyncio
from collections import deque
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

import msgspec
from django.utils import timezone
from starlette.types import Receive, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from aggregator.server.sockets import StreamSocket
from aggregator.stream.client import Client
from aggregator.stream.closing import CloseCode, StreamClosed
from aggregator.stream.deltas import Delta, Kind
from aggregator.stream.monitor import ConnectionMonitor
from wallet.errors import Refusal
from wallet.protocol import wire
from wallet.protocol.responses import close_socket

MAX_MESSAGE_BYTES = 16 * 1024
MAX_MESSAGES_A_MINUTE = 120


class _Frames:
    def __init__(self, send: Send) -> None:
        self._send = send

    def message(self, type: str, body: dict[str, Any], cursor: str | None = None) -> str:
        return msgspec.json.encode({"type": type, **body, **({"global_seq": cursor} if cursor else {})}).decode()

    def rows(self, delta: Delta, cursor: str | None) -> str:
        if delta.kind is Kind.SNAPSHOT:
            return f'{{"type":"initial","channel":"{delta.channel}","data":{delta.listed}}}'
        name = "ids" if delta.kind is Kind.REMOVED else "data"
        return f'{{"type":"{delta.channel}:{delta.kind}","global_seq":"{cursor}","{name}":{delta.listed}}}'

    def heartbeat(self, seq: int, cursor: str, table_updated_ms: Callable[[], dict[str, int]]) -> str:
        return self.message("heartbeat", {"seq": seq}, cursor)

    async def send(self, messages: list[str]) -> None:
        try:
            for message in messages:
                await self._send({"type": "websocket.send", "text": message})
        except WebSocketDisconnect:
            raise StreamClosed(CloseCode.NORMAL) from None


async def serve(request: WebSocket) -> None:
    scope = request.scope
    monitor: ConnectionMonitor = scope["state"]["monitor"]
    socket: StreamSocket = scope["state"]["socket"]
    # Accepted first: a socket that is closed before that gets HTTP 403, and no close code.
    await request.accept()
    socket.begin_stream()
    try:
        async with monitor.admit(request, _Frames(request.send)) as client:
            client.start(request.query_params.get("from_seq") or None)
            listening = asyncio.create_task(_listen(request.receive, monitor, client))
            try:
                closed = await client.ended
            finally:
                listening.cancel()
    except StreamClosed as refused:
        closed = refused
    socket.end_stream()
    if closed.close_code is not CloseCode.NORMAL:
        await close_socket(request, closed.close_code, closed.reason)


async def _listen(receive: Receive, monitor: ConnectionMonitor, client: Client) -> None:
    heard_at: deque[datetime] = deque(maxlen=MAX_MESSAGES_A_MINUTE)
    try:
        while (message := await receive())["type"] != "websocket.disconnect":
            now = timezone.now()
            if len(heard_at) == MAX_MESSAGES_A_MINUTE and now - heard_at[0] < timedelta(minutes=1):
                raise StreamClosed(CloseCode.POLICY, f"over the limit of {MAX_MESSAGES_A_MINUTE} messages a minute")
            heard_at.append(now)
            parameters = _subscription(message.get("bytes") or (message.get("text") or "").encode())
            if parameters is not None:
                await monitor.resubscribe(client, parameters)
    except StreamClosed as closed:
        client.end(closed)
    finally:
        client.end(StreamClosed(CloseCode.NORMAL))


def _subscription(body: bytes) -> dict[str, list[str]] | None:
    """None for a message of another type, such as a client's own ping."""
    if len(body) > MAX_MESSAGE_BYTES:
        raise StreamClosed(CloseCode.TOO_LARGE, f"the message is over the limit of {MAX_MESSAGE_BYTES} bytes")
    try:
        fields = wire.Fields.parse(body)
        if fields.required("type", wire.identifier) != "subscribe":
            return None
        return {name: fields.optional(name, _names) or [] for name in ("channels", "channel", "table", "game")}
    except Refusal as refusal:
        raise StreamClosed(CloseCode.MALFORMED, refusal.message) from None


def _names(value: object) -> list[str]:
    values = value if isinstance(value, list) else [value]
    if not all(isinstance(name, str) for name in values):
        raise ValueError("must be a string, or a list of strings")
    return [wire.text(name, MAX_MESSAGE_BYTES) for name in values if name != ""]
