"""The stream as Server-Sent Events."""

import asyncio
from collections.abc import Callable
from typing import Any

import msgspec
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from aggregator.server.sockets import StreamSocket
from aggregator.stream import rights
from aggregator.stream.client import Client
from aggregator.stream.closing import CloseCode, StreamClosed
from aggregator.stream.deltas import Delta, Kind
from aggregator.stream.monitor import ConnectionMonitor
from wallet.protocol.responses import json_response, wrong_method

_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # or nginx would hold the events back
    (b"connection", b"close"),
]
_RETRY = "retry: 3000\n"
_STATUSES = {rights.INVALID_API_KEY: 401, rights.TIER_RESTRICTED: 403}


class _Events:
    def __init__(self, send: Send) -> None:
        self._send = send

    def message(self, type: str, body: dict[str, Any], cursor: str | None = None) -> str:
        return _event(type, msgspec.json.encode(body).decode(), cursor)

    def rows(self, delta: Delta, cursor: str | None) -> str:
        channel = delta.channel
        if delta.kind is Kind.SNAPSHOT:
            return _event("snapshot", f'{{"channel":"{channel}","{channel}":{delta.listed}}}', cursor)
        name = "ids" if delta.kind is Kind.REMOVED else channel
        return _event(f"{channel}:{delta.kind}", f'{{"{name}":{delta.listed}}}', cursor)

    def heartbeat(self, seq: int, cursor: str, table_updated_ms: Callable[[], dict[str, int]]) -> str:
        body = {"seq": seq, "global_seq": cursor, "table_updated_ms": table_updated_ms()}
        return self.message("heartbeat", body, cursor)

    async def send(self, messages: list[str], *, is_last: bool = False) -> None:
        await self._send({"type": "http.response.body", "body": "".join(messages).encode(), "more_body": not is_last})

    def closing_messages(self, closed: StreamClosed) -> list[str]:
        body = {"code": closed.code, "message": closed.reason}
        if closed.close_code is CloseCode.DISPLACED:
            return [self.message("displaced", body | {"reconnect": False})]
        return [self.message("error", body)] if closed.code else []


async def serve(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["method"] != "GET":
        await wrong_method("GET")(scope, receive, send)
        return
    request, events = HTTPConnection(scope), _Events(send)
    monitor: ConnectionMonitor = scope["state"]["monitor"]
    socket: StreamSocket = scope["state"]["socket"]
    try:
        async with monitor.admit(request, events) as client:
            socket.begin_stream(on_shutdown=lambda: client.end(StreamClosed(CloseCode.NORMAL)))
            await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
            await events.send([f"{_RETRY}\n"])
            client.start(request.headers.get("last-event-id") or request.query_params.get("from_seq") or None)
            watching = asyncio.create_task(_watch_for_disconnect(receive, client))
            try:
                closed = await client.ended
            finally:
                watching.cancel()
    except StreamClosed as refused:
        await _refusal(refused)(scope, receive, send)
    else:
        socket.end_stream()
        await events.send(events.closing_messages(closed), is_last=True)


async def _watch_for_disconnect(receive: Receive, client: Client) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    client.end(StreamClosed(CloseCode.NORMAL))


def _refusal(closed: StreamClosed) -> Response:
    if closed.code in _STATUSES:
        return json_response({"code": closed.code, "message": closed.reason}, _STATUSES[closed.code])
    # An EventSource gives up for good on any status but 200. The reason is a comment, since an `error` event is final.
    return Response(
        f"{_RETRY}: {closed.reason}\n\n", headers={name.decode(): value.decode() for name, value in _HEADERS}
    )


def _event(type: str, data: str, cursor: str | None) -> str:
    return f"event: {type}\nid: {cursor}\ndata: {data}\n\n" if cursor else f"event: {type}\ndata: {data}\n\n"
