"""The event loop of a process that calls wallets."""

import asyncio
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Any

import uvloop


class EventLoop(uvloop.Loop):
    """Gives each DNS lookup a thread of its own, so that one which hangs delays no other.

    uvloop runs two lookups at a time, and even a connection to a numeric address waits its turn among them. That is
    why a resolver for aiohttp would not be enough. aiohttp makes one lookup at a time for each host and port, so there
    are no more threads than partners.
    """

    async def getaddrinfo(
        self, host: Any, port: Any, *, family: int = 0, type: int = 0, proto: int = 0, flags: int = 0
    ) -> Any:
        with suppress(socket.gaierror):  # A numeric address needs no DNS, and so cannot block.
            return socket.getaddrinfo(host, port, family, type, proto, flags | socket.AI_NUMERICHOST)
        addresses: Future[Any] = Future()

        def look_up() -> None:
            if addresses.set_running_or_notify_cancel():
                try:
                    addresses.set_result(socket.getaddrinfo(host, port, family, type, proto, flags))
                except Exception as error:
                    addresses.set_exception(error)

        # Not an executor's thread, which the process would wait for at its exit.
        threading.Thread(target=look_up, name="dns", daemon=True).start()
        return await asyncio.wrap_future(addresses)
