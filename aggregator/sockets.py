"""uvicorn's HTTP and WebSocket, mended where they fall short of what Croupier promises."""

from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode

MAX_HEADER_BYTES = 64 * 1024
# Above the feed's limit, so that a message which is only somewhat too large still reaches the archive.
MAX_MESSAGE_BYTES = 2 * 1024 * 1024
TOO_LARGE = 4008
LINGER_S = 2


class BoundedHttp(HttpToolsProtocol):
    """Has a limit on headers. uvicorn's own would keep any amount, in time that grows with the square."""

    _bytes_without_progress = 0

    def data_received(self, data: bytes) -> None:
        self._bytes_without_progress += len(data)
        super().data_received(data)
        if self._bytes_without_progress > MAX_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response(f"The headers are over the limit of {MAX_HEADER_BYTES} bytes.")

    def on_headers_complete(self) -> None:
        self._bytes_without_progress = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_without_progress = 0
        super().on_body(body)


class ClosingWebSocket(WebSocketsSansIOProtocol):
    """Makes sure that its close code arrives.

    uvicorn closes the socket with input unread. TCP then resets the connection, and a peer that is still sending may
    never see the code. This one stops writing, and discards input until the peer has gone.
    """

    _is_lingering = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        fail = self.conn.fail

        def fail_with_our_code(code: int, reason: str = "") -> None:
            fail(TOO_LARGE if code == CloseCode.MESSAGE_TOO_BIG else code, reason)

        self.conn.fail = fail_with_our_code  # type: ignore[method-assign]

    def data_received(self, data: bytes) -> None:
        if not self._is_lingering:
            super().data_received(data)

    def handle_parser_exception(self) -> None:
        if self.conn.close_sent is None:
            self.transport.close()
        else:
            self._linger(self.conn.close_sent.code)

    def shutdown(self) -> None:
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
