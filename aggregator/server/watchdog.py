"""Answers for a Django view that a frozen database would hold for ever. Its thread cannot be interrupted."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from django.db import connection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wallet import database
from wallet.errors import Refusal
from wallet.protocol import responses

PROBE_EVERY_S = 3
PROBE_DEADLINE_S = 2

# Its own, so that a queue of other work is not taken for an outage.
_thread = database.Threads("watchdog", 1)


async def deadline() -> None:
    """For a view that should be quick."""
    await asyncio.sleep(responses.GIVE_UP_AFTER_S)


async def outage() -> None:
    """For a view that may take long. Returns when the database stops answering."""
    with suppress(TimeoutError, Refusal):
        while True:
            await asyncio.sleep(PROBE_EVERY_S)
            async with asyncio.timeout(PROBE_DEADLINE_S):
                await _thread.run(_ping)


def watched(app: ASGIApp, until: Callable[[], Awaitable[None]], fallback: ASGIApp) -> ASGIApp:
    """If `until` returns before `app` begins its answer, `fallback` answers. The call still lasts until `app` ends."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        has_given_up = False

        async def give_up() -> None:
            nonlocal has_given_up
            await until()
            has_given_up = True
            await fallback(scope, receive, send)

        async def send_unless_given_up(message: Message) -> None:
            if not has_given_up:
                watch.cancel()
                await send(message)

        watch = asyncio.create_task(give_up())
        try:
            await app(scope, receive, send_unless_given_up)
        finally:
            if has_given_up:
                await watch
            watch.cancel()

    return serve


def _ping() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
