"""A model feeder: it numbers a studio's events and gets each to Croupier, over a WebSocket that may drop."""

import asyncio
import logging
import random
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import islice
from typing import Any

import aiohttp

from aggregator.sandbox.client import Client
from wallet.auth import signing

PATH = "/ingest/v1/ws"
KEEP_S = 24 * 3600
FIRST_PAUSE_S, LONGEST_PAUSE_S = 1, 30
RESTARTING = 1012

Event = dict[str, Any]

logger = logging.getLogger(__name__)


class Rejected(Exception):
    """Croupier will not take a stream, and sending it again cannot help."""


@dataclass
class Outbox:
    """One table's events. A real feeder keeps them on disk."""

    game: str
    health: str = "ok"
    kept: deque[tuple[float, Event]] = field(default_factory=deque)  # each with when it happened
    last_seq: int = 0
    sent_seq: int = 0
    acked_seq: int = 0

    def unsent(self) -> Iterable[Event]:
        return (event for _, event in islice(self.kept, len(self.kept) - (self.last_seq - self.sent_seq), None))


class Feeder:
    def __init__(self, client: Client, games: dict[str, str]) -> None:
        """`games` has the game of each table, by the studio's name for it."""
        self.client = client
        self.outboxes = {table: Outbox(game) for table, game in games.items()}
        self.is_connected = asyncio.Event()
        self._has_news = asyncio.Event()
        self._beat_at = 0.0
        self._socket: aiohttp.ClientWebSocketResponse | None = None

    @property
    def unacked(self) -> int:
        return sum(outbox.last_seq - outbox.acked_seq for outbox in self.outboxes.values())

    def emit(self, table: str, type: str, data: dict[str, Any], **envelope: object) -> None:
        """Never waits: the table plays on whether or not there is a connection."""
        outbox = self.outboxes[table]
        outbox.last_seq += 1
        numbers = {"seq": outbox.last_seq, "prev": outbox.last_seq - 1, "ts": _now()}
        event = {"v": 1, "type": type, "table": table, **numbers, "game": outbox.game, **envelope, "data": data}
        outbox.kept.append((time.monotonic(), event))
        while outbox.kept[0][0] < time.monotonic() - KEEP_S:
            outbox.kept.popleft()
        self._has_news.set()

    def set_health(self, table: str, health: str) -> None:
        """Croupier hears at once, since it takes bets on the table until then."""
        self.outboxes[table].health, self._beat_at = health, 0.0
        self._has_news.set()

    async def flush(self) -> None:
        """Waits until Croupier has acknowledged every event."""
        while self.unacked:  # noqa: ASYNC110
            await asyncio.sleep(0.05)

    async def drop(self) -> None:
        if self._socket:
            await self._socket.close()

    async def run(self) -> None:
        pause_s = FIRST_PAUSE_S
        while True:
            self._socket, reason = None, None
            try:
                reason = await self._converse()
            except (aiohttp.ClientError, ConnectionError, TimeoutError) as error:
                reason = str(error) or type(error).__name__
            if self.is_connected.is_set():
                pause_s = FIRST_PAUSE_S
            self.is_connected.clear()
            code = self._socket and self._socket.close_code
            logger.log(
                logging.WARNING if reason else logging.DEBUG, "Disconnected, with close code %s: %s", code, reason
            )
            if code != RESTARTING:
                # The jitter keeps every studio from coming back in the same instant.
                await asyncio.sleep(pause_s * random.uniform(1, 1.25))
                pause_s = min(2 * pause_s, LONGEST_PAUSE_S)

    async def _converse(self) -> str | None:
        """Returns the reason that Croupier gave for closing."""
        client, tasks = self.client, []
        headers = client.party | signing.sign(client.secret, "GET", PATH, b"")
        async with client.http.ws_connect(client.base_url + PATH, headers=headers, heartbeat=10) as socket:
            self._socket = socket
            try:
                while (message := await socket.receive()).type is aiohttp.WSMsgType.TEXT:
                    fields = message.json()
                    if fields["op"] == "welcome":
                        await self._greet(socket, fields)
                        tasks.append(asyncio.create_task(self._keep_sending(socket, fields)))
                    else:
                        self._take(fields)
            finally:
                for task in tasks:
                    task.cancel()
        return message.extra

    async def _greet(self, socket: aiohttp.ClientWebSocketResponse, welcome: dict[str, Any]) -> None:
        hello = {"op": "hello", "v": 1, "source": self.client.party["X-Source-Id"], "tables": list(self.outboxes)}
        await socket.send_json(hello | {"agent": "croupier-sandbox", "capabilities": {"cards": True}})
        for table in self.outboxes:
            self._rewind(table, welcome["resume"].get(table, 0))
        self.is_connected.set()

    async def _keep_sending(self, socket: aiohttp.ClientWebSocketResponse, welcome: dict[str, Any]) -> None:
        self._beat_at = 0.0
        with suppress(ConnectionError):  # The reader notices too.
            while True:
                self._has_news.clear()
                if time.monotonic() >= self._beat_at:
                    health = {table: outbox.health for table, outbox in self.outboxes.items()}
                    self._beat_at = time.monotonic() + welcome["heartbeat"]
                    await socket.send_json({"op": "heartbeat", "ts": _now(), "tables": health})
                in_flight = sum(max(0, outbox.sent_seq - outbox.acked_seq) for outbox in self.outboxes.values())
                room = max(0, min(welcome["maxBatch"], welcome["maxInflight"] - in_flight))
                batch = list(islice((event for outbox in self.outboxes.values() for event in outbox.unsent()), room))
                for event in batch:
                    self.outboxes[event["table"]].sent_seq = event["seq"]
                if batch:
                    await socket.send_json({"op": "events", "events": batch})
                else:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(self._beat_at - time.monotonic()):
                            await self._has_news.wait()

    def _take(self, message: dict[str, Any]) -> None:
        if message["op"] == "ack":
            for table, seq in message["acks"].items():
                self.outboxes[table].acked_seq = seq
        elif message["op"] == "resync":
            self._rewind(message["table"], message["from"])
        elif message["op"] == "nack" and not message.get("accepted"):
            self._mend(message)
        self._has_news.set()

    def _rewind(self, table: str, seq: int) -> None:
        """Goes on from the last seq that Croupier has. If what follows that is gone, it says so."""
        outbox = self.outboxes[table]
        outbox.sent_seq = outbox.acked_seq = seq
        if not outbox.last_seq - len(outbox.kept) <= seq <= outbox.last_seq:
            outbox.kept.clear()
            outbox.last_seq = outbox.sent_seq = outbox.acked_seq = max(seq, outbox.last_seq)
            self.emit(table, "table.snapshot", {"gap": True})

    def _mend(self, nack: dict[str, Any]) -> None:
        """A studio would mend the event. All that this one can do is withdraw it, so that the stream goes on."""
        cause = f"{nack['table']} seq {nack['seq']}: {nack['code']}: {nack['message']}"
        outbox = self.outboxes.get(nack["table"], Outbox(""))
        event = next((event for _, event in outbox.kept if event["seq"] == nack["seq"]), None)
        if nack["code"] != "INVALID_EVENT" or event is None or not nack["message"].startswith("data"):
            raise Rejected(cause)
        logger.warning("An event is withdrawn: %s", cause)
        event.update(type="event.withdrawn", data={})
        outbox.sent_seq = event["prev"]


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
