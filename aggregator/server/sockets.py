"""uvicorn's HTTP and WebSocket, mended where they fall short of what Croupier promises."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any, cast

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame

MAX_HEADER_BYTES = 64 * 1024
# For a new connection to begin a request, for a request's headers, and for each PROGRESS_BYTES of its body.
REQUEST_DEADLINE_S = 20
PROGRESS_BYTES = 16 * 1024
# Above the feed's limit, so that a message which is only somewhat too large is still stored.
MAX_MESSAGE_BYTES = 2 * 1024 * 1024
TOO_LARGE = 4008
LINGER_S = 2
STREAM_LINGER_S = 30
MAX_FRAGMENTS = 16_384  # of one message; empty ones would never reach the limit on its size
MAX_UNSENT_BYTES = 256 * 1024  # Past it, pings go unanswered.
# Where the system has them. The kernel would otherwise queue megabytes for a stalled client, and hide that it is slow;
# and it would take a quarter of an hour to give up on one that has vanished.
_STREAM_OPTIONS = {"TCP_NOTSENT_LOWAT": 16 * 1024, "TCP_USER_TIMEOUT": 60_000}


class StreamSocket(asyncio.Protocol):
    """What a long stream needs of its connection, and ASGI does not offer. It is `socket` in the scope's state."""

    transport: asyncio.Transport
    loop: asyncio.AbstractEventLoop
    _is_stream = _is_shutting_down = False
    _on_shutdown: Callable[[], None] | None = None

    def __init__(self, *, app_state: dict[str, Any], **options: Any) -> None:
        super().__init__(app_state=app_state | {"socket": self}, **options)  # type: ignore[call-arg]

    def begin_stream(self, on_shutdown: Callable[[], None] | None = None) -> None:
        self._is_stream, self._on_shutdown = True, on_shutdown
        if self._is_shutting_down:
            self._hurry_stream()
        for name, value in _STREAM_OPTIONS.items():
            if hasattr(socket, name) and not self.transport.is_closing():
                self.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)

    def end_stream(self) -> None:
        """Lets one last message past a full buffer, and gives the client a while to read up to it."""
        self.resume_writing()
        if self.transport.get_write_buffer_size():
            self.loop.call_later(STREAM_LINGER_S, self.transport.abort)

    def _hurry_stream(self) -> None:
        """For a shutdown, which would wait for a stream that never ends, or for a client that never reads."""
        self._is_shutting_down = True
        if self._is_stream:
            self.loop.call_later(LINGER_S, self.transport.abort)
        if self._on_shutdown:
            self._on_shutdown()


class _HeldHead:
    """Stands in for a POST's transport, so that the answer's head and body leave in one packet and not in two."""

    def __init__(self, cycle: RequestResponseCycle) -> None:
        self._cycle, self._transport, self._head = cycle, cycle.transport, b""

    def write(self, data: bytes) -> None:
        if self._cycle.expected_content_length and not self._head:
            self._head = data
        else:
            self._cycle.transport = self._transport
            self._transport.write(self._head + data)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class _UpgradeIgnoringHttp(HttpToolsProtocol):
    """Ignores an Upgrade to anything but a WebSocket, such as the h2c that Java's client offers.

    The parser stops at the end of such a request's headers, and uvicorn would drop its body. So the request is parsed
    again without that header.
    """

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        unparsed = memoryview(data)
        try:
            while unparsed:
                unparsed = self._parse(unparsed)
        except httptools.HttpParserError:
            self.logger.warning("Invalid HTTP request received.")
            self.send_400_response("Invalid HTTP request received.")

    def _parse(self, data: memoryview) -> memoryview:
        """Returns what is left to parse."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as stop:
            if self._should_upgrade():
                self.handle_websocket_upgrade()
            elif self._offers_other_protocol():
                start = b"%b %b HTTP/%b" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
                headers = (b"%b: %b" % header for header in self.headers if header[0] != b"upgrade")
                self.parser = httptools.HttpRequestParser(self)
                self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn's own
                self.parser.feed_data(b"\r\n".join((start, *headers, b"\r\n")))
                return data[stop.args[0] :]
        return data[:0]

    def _offers_other_protocol(self) -> bool:
        return self.parser.should_upgrade() and self.parser.get_method() != b"CONNECT" and not self._should_upgrade()

    def on_headers_complete(self) -> None:
        if not self._offers_other_protocol():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        if not self._offers_other_protocol():
            super().on_message_complete()


class BoundedHttp(StreamSocket, _UpgradeIgnoringHttp):
    """Limits the size of headers, and the time that a caller may take. uvicorn limits neither."""

    _bytes_without_progress = _body_bytes = 0
    _running_cycle: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._time_left_s: float = REQUEST_DEADLINE_S
        self._count_down(0)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def handle_websocket_upgrade(self) -> None:
        self._timer.cancel()
        super().handle_websocket_upgrade()

    def _count_down(self, elapsed_s: float) -> None:
        """One slow timer for the connection costs less than one for each request. Our own delays do not count."""
        cycle = self._running_cycle
        is_answering = cycle and not cycle.more_body and not cycle.response_complete
        if not (is_answering or self.flow.read_paused):
            self._time_left_s -= elapsed_s
        if self._time_left_s < 0:
            self.transport.close()  # With no 408: a partner takes a 4xx as final, and would not send its win again.
        else:
            self._timer = self.loop.call_later(REQUEST_DEADLINE_S / 4, self._count_down, REQUEST_DEADLINE_S / 4)

    def begin_stream(self, on_shutdown: Callable[[], None] | None = None) -> None:
        """No request can follow a stream, and one that is waiting would keep it from hearing that its client left."""
        super().begin_stream(on_shutdown)
        assert self._running_cycle is not None
        self.cycle = self._running_cycle
        self.pipeline.clear()
        if self.transport.is_closing():
            self.cycle.disconnected = True
        else:
            self.flow.resume_reading()

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._running_cycle = cycle
        if cycle.scope["method"] == "POST":
            cycle.transport = cast(asyncio.Transport, _HeldHead(cycle))
        super()._start_asgi_task(cycle, app)

    def data_received(self, data: bytes) -> None:
        if self._is_stream:
            return
        self._bytes_without_progress += len(data)
        super().data_received(data)
        if self._bytes_without_progress > MAX_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The headers are over the limit of {MAX_HEADER_BYTES} bytes.")

    def on_message_begin(self) -> None:
        self._time_left_s = REQUEST_DEADLINE_S
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._bytes_without_progress, self._body_bytes, self._time_left_s = 0, 0, REQUEST_DEADLINE_S
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_without_progress = 0
        self._body_bytes += len(body)
        if self._body_bytes >= PROGRESS_BYTES:
            self._body_bytes, self._time_left_s = 0, REQUEST_DEADLINE_S
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._time_left_s = self.timeout_keep_alive  # Any byte stops uvicorn's own timer, even a blank line.
        super().on_message_complete()

    def shutdown(self) -> None:
        super().shutdown()
        self._hurry_stream()


class ClosingWebSocket(StreamSocket, WebSocketsSansIOProtocol):
    """Makes sure that its close code arrives.

    uvicorn closes the socket with input unread. TCP then resets the connection, and a peer that is still sending may
    never see the code. This one stops writing, and discards input until the peer has gone.
    """

    _is_lingering = False

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        fail = self.conn.fail

        def fail_with_our_code(code: int, reason: str = "") -> None:
            fail(TOO_LARGE if code == CloseCode.MESSAGE_TOO_BIG and not self._is_stream else code, reason)

        self.conn.fail = fail_with_our_code  # type: ignore[method-assign]

    def begin_stream(self, on_shutdown: Callable[[], None] | None = None) -> None:
        super().begin_stream(on_shutdown)
        self.stop_keepalive()  # A slow client answers pings late, and must be told that it is slow.

    def data_received(self, data: bytes) -> None:
        if not self._is_lingering:
            super().data_received(data)

    def handle_ping(self) -> None:
        if self._is_lingering or self.transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            self.conn.data_to_send()  # For a peer that pings and never reads, the pongs would pile up.
        else:
            super().handle_ping()

    def handle_cont(self, event: Frame) -> None:
        if len(self.frames) < MAX_FRAGMENTS:
            super().handle_cont(event)
        elif not self._is_lingering:
            self.conn.fail(CloseCode.MESSAGE_TOO_BIG, f"the message is in over {MAX_FRAGMENTS} fragments")
            self.handle_parser_exception()

    def send_receive_event_to_app(self) -> None:
        if self._is_stream:  # For text that is not UTF-8, uvicorn would log a stack trace and close with no reason.
            self.curr_msg_data_type = "bytes"
        super().send_receive_event_to_app()

    def handle_parser_exception(self) -> None:
        if self.conn.close_sent is None:
            self.transport.close()
        else:
            self._linger(self.conn.close_sent.code)

    def shutdown(self) -> None:
        self._hurry_stream()
        if self.handshake_complete and self.initial_response is None and not self.close_sent:
            self.conn.send_close(CloseCode.SERVICE_RESTART)
            self._linger(CloseCode.SERVICE_RESTART)
        elif not self._is_lingering:
            super().shutdown()

    def _linger(self, code: int) -> None:
        self.stop_keepalive()
        self._is_lingering = self.close_sent = self.disconnected = True
        self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
        if not self.transport.is_closing():
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.transport.write_eof()
            self.transport.resume_reading()
        self.close_timer = self.loop.call_later(LINGER_S, self.transport.close)


PROTOCOLS: dict[str, Any] = {
    "http": BoundedHttp,
    "ws": ClosingWebSocket,
    "ws_max_size": MAX_MESSAGE_BYTES,
    "ws_per_message_deflate": False,  # One read of compressed messages could unpack to hundreds of megabytes.
}
