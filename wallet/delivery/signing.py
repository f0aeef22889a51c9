"""An RSA signature takes about a millisecond, so it is made in a thread. OpenSSL lets go of the GIL meanwhile."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from wallet.protocol.requests import Outgoing

# Not the event loop's own executor, where a signature could wait behind work that blocks.
_threads = ThreadPoolExecutor(min(os.cpu_count() or 1, 4), "signing")


class Unsigned(Outgoing, frozen=True, kw_only=True):
    """`HttpClient` has it signed when it is sent, within the call's deadline."""

    sign: Callable[[], Outgoing]

    async def signed(self) -> Outgoing:
        return await asyncio.get_running_loop().run_in_executor(_threads, self.sign)


def when_sent(request: Outgoing, sign: Callable[[Outgoing], Outgoing]) -> Unsigned:
    return Unsigned(request.url, request.body, sign=lambda: sign(request))  # A partial's repr would show its key.
