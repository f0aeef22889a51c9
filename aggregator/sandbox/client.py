"""Signed calls to Croupier, as a provider or an operator makes them."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import aiohttp
from yarl import URL

from wallet.auth import signing

LONGEST_PAUSE_S = 5  # A seat plays one round at a time, and would sit idle for a minute after each refused win.


@dataclass
class Client:
    http: aiohttp.ClientSession
    base_url: str
    party: dict[str, str]  # the header that names the caller, such as {"X-Provider-Id": "spinworks"}
    secret: str

    async def call(self, method: str, path: str, fields: dict[str, Any] | None = None) -> tuple[int, dict[str, Any]]:
        """Sends the same request until the answer is final. Silence and 5xx both mean "send it again"."""
        body = b"" if fields is None else json.dumps(fields).encode()
        while True:
            url = URL(self.base_url).join(URL(path))
            headers = self.party | signing.sign(self.secret, method, url.raw_path_qs, body)
            pause_s = 1
            with suppress(aiohttp.ClientError, TimeoutError):
                async with asyncio.timeout(10), self.http.request(method, url, data=body, headers=headers) as response:
                    if response.status < 500:
                        return response.status, await response.json()
                    pause_s = min(int(response.headers.get("Retry-After", pause_s)), LONGEST_PAUSE_S)
            await asyncio.sleep(pause_s)

    async def read_all(self, path: str) -> list[dict[str, Any]]:
        """Every page of a list."""
        rows, path = [], str(URL(path).update_query(limit=1000))
        while path:
            _, page = await self.call("GET", path)
            rows += page["results"]
            path = page["next"]
        return rows
