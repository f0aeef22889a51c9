"""uvicorn's HTTP, with a limit on headers. Its own parser would keep any amount, in time that grows with the square."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEADER_BYTES = 64 * 1024


class BoundedHttp(HttpToolsProtocol):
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
