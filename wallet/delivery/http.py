"""One call to a partner, inside one real deadline."""

import asyncio
from http import HTTPStatus

import aiohttp
from django.conf import settings

from wallet.delivery.signing import Unsigned
from wallet.protocol import wire
from wallet.protocol.requests import Outgoing

# An answer that arrives on the deadline is in time, so the timer leaves the event loop a moment to read it.
TIMER_SLACK_MS = 20
# Shorter than any common server keeps an idle connection (gunicorn: 2 s). A bet written to a connection that the
# wallet is just closing has an unknown outcome, and is lost to the player.
KEEP_ALIVE_S = 1.0

_FAILURES = (
    (aiohttp.ClientProxyConnectionError, "no connection could be made to the outbound proxy"),
    (aiohttp.ClientConnectorDNSError, "its host name cannot be resolved"),
    (aiohttp.ClientSSLError, "its certificate or its TLS was not accepted"),
    (aiohttp.ClientConnectorError, "no connection could be made to its host and port"),
    (aiohttp.ClientConnectionError, "the connection ended before the answer"),
)


class NoAnswer(Exception):
    """It never proves that the partner did not act."""

    def __init__(self, detail: str, status: int | None = None) -> None:
        super().__init__(detail)
        self.detail, self.status = detail, status


class HttpClient:
    def __init__(self) -> None:
        self._proxy = settings.CROUPIER_OUTBOUND_PROXY
        self._session = aiohttp.ClientSession(
            # No shared limit: each operator has its own, and its calls must not queue behind another's.
            connector=aiohttp.TCPConnector(
                limit=0, keepalive_timeout=KEEP_ALIVE_S, ssl=settings.CROUPIER_OUTBOUND_TLS or True
            ),
            proxy=self._proxy,
            timeout=aiohttp.ClientTimeout(),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"Content-Type": "application/json", "Accept-Encoding": "identity", "User-Agent": "Croupier"},
        )

    async def send(
        self, request: Outgoing, deadline_ms: int, max_bytes: int = wire.MAX_BODY_BYTES
    ) -> tuple[int, bytes]:
        answer = bytearray()
        try:
            async with asyncio.timeout((deadline_ms + TIMER_SLACK_MS) / 1000):
                if isinstance(request, Unsigned):
                    request = await request.signed()
                async with self._session.request(
                    request.method, request.url, data=request.body, headers=request.headers, allow_redirects=False
                ) as response:
                    while len(answer) <= max_bytes and (chunk := await response.content.readany()):
                        answer += chunk
        except TimeoutError:
            raise NoAnswer(f"no whole answer within {deadline_ms} ms") from None
        except aiohttp.ClientHttpProxyError as refusal:
            raise NoAnswer(f"the outbound proxy answered HTTP {refusal.status}") from None
        except Exception as error:
            if self._proxy and isinstance(error, aiohttp.ClientConnectorDNSError):
                raise NoAnswer("the outbound proxy's host name cannot be resolved") from error
            # Not its text, which can quote the URL, or bytes that cannot be stored.
            cause = next((words for kind, words in _FAILURES if isinstance(error, kind)), type(error).__name__)
            raise NoAnswer(cause) from error
        if self._proxy and response.status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            raise NoAnswer(f"the outbound proxy answered HTTP {response.status}")  # to a call without TLS
        if len(answer) > max_bytes:
            raise NoAnswer(f"an answer over {max_bytes // 1024:,} KiB", response.status)
        return response.status, bytes(answer)

    async def close(self) -> None:
        await self._session.close()
