"""What may stand between Croupier and a wallet: a forward proxy, and a server that ends TLS. Both are on loopback."""

import asyncio
import base64
from contextlib import contextmanager, suppress

from yarl import URL

from tests.support.wallet import _run

PROXY_LOGIN = "croupier:p%40ss"
_AUTHORIZATION = b"Proxy-Authorization: Basic " + base64.b64encode(b"croupier:p@ss")


@contextmanager
def tls_in_front_of(url, context):
    """Yields its own URL."""

    async def serve(reader, writer):
        await _relay(reader, writer, URL(url).port)

    with _listening(serve, ssl=context) as port:
        yield f"https://localhost:{port}"


@contextmanager
def proxy_to(url, asked):
    """Yields its host and port. It reaches only `url`, whatever it is asked for, and lists the methods in `asked`."""

    async def serve(reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        asked.append(head.split()[0].decode())
        if _AUTHORIZATION not in head.replace(b"proxy-authorization", b"Proxy-Authorization"):
            writer.write(b"HTTP/1.1 407 Who\r\nContent-Length: 0\r\n\r\n")
            writer.close()
        elif asked[-1] == "CONNECT":
            writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
            await _relay(reader, writer, URL(url).port)
        else:
            await _relay(reader, writer, URL(url).port, head.replace(url.encode(), b"", 1))

    with _listening(serve) as port:
        yield f"127.0.0.1:{port}"


@contextmanager
def _listening(serve, **options):
    server = _run(asyncio.start_server(serve, "127.0.0.1", 0, **options))
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.get_loop().call_soon_threadsafe(server.close)


async def _relay(reader, writer, port, already_read=b""):
    async def copy(source, sink):
        with suppress(OSError):
            while data := await source.read(1 << 16):
                sink.write(data)
        sink.close()

    far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
    far_writer.write(already_read)
    await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))
