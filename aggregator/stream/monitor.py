"""Admits a web process's clients, and keeps checking their rights, their slots and their pace."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from django.conf import settings
from django.utils import timezone
from starlette.requests import HTTPConnection

from aggregator.stream import rights, slots
from aggregator.stream.client import Client, Transport
from aggregator.stream.closing import NO_DATABASE, CloseCode, StreamClosed, unavailable
from aggregator.stream.hub import Hub
from aggregator.stream.subscription import Subscription
from wallet.database import Threads
from wallet.errors import Refusal

CHECK_EVERY_S = 0.25
MAX_UNCHECKED_S = 30

logger = logging.getLogger(__name__)


class ConnectionMonitor:
    def __init__(self) -> None:
        self._clients: dict[int, Client] = {}  # by slot
        self._hub: Hub | None = None  # A process that never has a client never reads the log.
        self._tasks: list[asyncio.Task[None]] = []
        self._checked_at = self._renewed_at = time.monotonic()
        self._admitting = Threads("stream-admission", 2)
        self._thread = Threads("stream-slots", 1)  # One, so that a renewal cannot overtake a slot's return.

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        if hub := self._hub:
            self._hub = None
            await hub.close()

    @asynccontextmanager
    async def admit(self, request: HTTPConnection, transport: Transport) -> AsyncIterator[Client]:
        """Raises StreamClosed if the client may not connect. The client is not yet started."""
        digest = rights.digest_given(request.query_params, request.headers)
        if digest is None:
            raise rights.invalid_key("a stream key is required, as api_key or in a Bearer header")
        subscription = Subscription(await self._rights(digest), request.query_params.getlist)
        hub = self._running_hub()
        try:
            slot = await self._admitting.run(slots.draw_id)
            await hub.catch_up()  # First, so that a connection which cannot be served displaces nobody.
            await self._thread.run(slots.take, slot, subscription.rights.key_id)
        except Refusal:
            raise unavailable(NO_DATABASE) from None
        client = self._clients[slot] = Client(hub, transport, subscription)
        try:
            yield client
        finally:
            del self._clients[slot]
            await client.stop()
            with suppress(Refusal):
                await self._thread.run(slots.give_back, slot)

    async def resubscribe(self, client: Client, parameters: dict[str, list[str]]) -> None:
        await client.stop()
        held = client.subscription.rights
        client.subscription = Subscription(
            held.narrowed(await self._rights(held.digest)), lambda name: parameters.get(name, [])
        )
        await client.hub.catch_up()
        client.start(None)

    async def _rights(self, digest: str) -> rights.Rights:
        try:
            found = await self._admitting.run(rights.read, [digest])
        except Refusal:
            raise unavailable(NO_DATABASE) from None
        if digest not in found:
            raise rights.invalid_key()
        return found[digest]

    def _running_hub(self) -> Hub:
        if not (settings.CROUPIER_STREAM and settings.REDIS_URL):
            raise StreamClosed(CloseCode.TRY_LATER, "the stream is off: it needs CROUPIER_STREAM and REDIS_URL")
        if self._hub is None:
            self._hub, self._checked_at = Hub(), time.monotonic()
            self._tasks = [
                asyncio.create_task(self._keep_checking_pace()),
                asyncio.create_task(self._keep_checking_rights()),
            ]
        return self._hub

    async def _keep_checking_pace(self) -> None:
        """Runs as a separate task, so that a frozen database cannot block it."""
        while True:
            await asyncio.sleep(CHECK_EVERY_S)
            now, is_unchecked = timezone.now(), time.monotonic() - self._checked_at > MAX_UNCHECKED_S
            for client in self._clients.values():
                if is_unchecked:
                    client.end(unavailable("the key's rights cannot be checked"))
                client.check_pace(now)

    async def _keep_checking_rights(self) -> None:
        while True:
            await asyncio.sleep(CHECK_EVERY_S)
            try:
                if self._clients:
                    await self._check(self._clients.copy())
                self._checked_at = time.monotonic()
            except Refusal:
                pass
            except Exception:
                logger.exception("The streams' rights could not be checked")

    async def _check(self, clients: dict[int, Client]) -> None:
        held = {slot: client.subscription.rights for slot, client in clients.items()}
        if time.monotonic() - self._renewed_at >= slots.RENEW_EVERY_S:
            await self._thread.run(slots.renew, {slot: key.key_id for slot, key in held.items()})
            self._renewed_at = time.monotonic()
        keys = set(held.values())
        current = await self._thread.run(rights.read, {key.digest for key in keys})
        for client in clients.values():
            subscription = client.subscription
            if (now := current.get(subscription.rights.digest)) != subscription.rights:
                try:
                    subscription.require(subscription.rights.narrowed(now))
                except StreamClosed as closed:
                    client.end(closed)
        for slot in await self._thread.run(slots.displaced, {key.key_id for key in keys}):
            if slot in clients:
                clients[slot].end(StreamClosed(CloseCode.DISPLACED, "displaced by newer session", "too_many_streams"))
