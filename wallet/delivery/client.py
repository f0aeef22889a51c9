"""One HTTP call to a wallet, inside one real deadline."""

import asyncio
from typing import Protocol

import aiohttp
from yarl import URL

from wallet import wire
from wallet.delivery import native
from wallet.rules.commands import Reply, WalletCall
from wallet.rules.records import Verdict

# An answer that arrives on the deadline is in time, so the timer leaves the event loop a moment to read it.
TIMER_SLACK_MS = 20
# Shorter than any common server keeps an idle connection (gunicorn: 2 s). A bet written to a connection that the
# wallet is just closing has an unknown outcome, and is lost to the player.
KEEP_ALIVE_S = 1.0


class WalletDialect(Protocol):
    """A wire format for wallets. It translates, and holds no money rule."""

    def request(self, call: WalletCall) -> tuple[URL, dict[str, str], bytes]: ...
    def reply(self, call: WalletCall, status: int, body: bytes) -> Reply: ...


DIALECTS: dict[str, WalletDialect] = {"native": native}


class WalletClient:
    def __init__(self) -> None:
        self._http = aiohttp.ClientSession(
            # No shared limit: the slots bound each operator's calls, and one must not queue behind another's.
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=KEEP_ALIVE_S),
            timeout=aiohttp.ClientTimeout(),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"Content-Type": "application/json", "Accept-Encoding": "identity", "User-Agent": "Croupier"},
        )

    async def call(self, call: WalletCall) -> Reply:
        """No failure here proves that the wallet did not act, so each is an unknown outcome."""
        dialect = DIALECTS[call.operator.dialect]
        url, headers, body = dialect.request(call)
        try:
            async with (
                asyncio.timeout((call.deadline_ms + TIMER_SLACK_MS) / 1000),
                self._http.post(url, data=body, headers=headers, allow_redirects=False) as response,
            ):
                answer = bytearray()
                while chunk := await response.content.readany():
                    answer += chunk
                    if len(answer) > wire.MAX_BODY_BYTES:
                        return Reply(verdict=Verdict.UNKNOWN, status=response.status, detail="an answer over 64 KiB")
        except TimeoutError:
            return Reply(verdict=Verdict.UNKNOWN, detail=f"no whole answer within {call.deadline_ms} ms")
        except Exception as error:
            # Only its type is kept: the text can quote the URL, or bytes that cannot be stored.
            return Reply(verdict=Verdict.UNKNOWN, detail=type(error).__name__)
        return dialect.reply(call, response.status, bytes(answer))

    async def close(self) -> None:
        await self._http.close()
