"""The stream: what it costs the bet rate, and what one process needs for many clients."""

import asyncio
import socket
import sys
import threading
import time
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial
from statistics import median, quantiles
from uuid import uuid4

import uvloop

from tests.benchmarks.builds import ON_EVERY_CORE, App, Build
from tests.benchmarks.figures import Figure, alternating, ratios
from tests.benchmarks.live import feed_of

WARM_UP_CLIENTS = 20
DEADLINE_S = 60
_UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


def _request(key, *, is_websocket):
    path, upgrade = ("ws", _UPGRADE) if is_websocket else ("stream", "")
    return f"GET /api/v1/{path}?api_key=casino-{key} HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\n".encode()


@contextmanager
def _following(bench, port):
    """One client of every channel. It must be sent each bet's confirmation, and never be told to resync."""
    confirmed, seen = b'"state":"confirmed"', {"bets": 0, "is_ready": False, "has_lost": False}

    def read():
        tail = b""
        while data := client.recv(1 << 20):
            text, tail = tail + data, data[1 - len(confirmed) :]
            seen["bets"] += text.count(confirmed)
            seen["is_ready"] |= b"snapshot:complete" in text
            seen["has_lost"] |= b"resync_required" in text

    def wait_until(condition):
        give_up_at = time.monotonic() + DEADLINE_S
        while not condition():
            if seen["has_lost"] or time.monotonic() > give_up_at:
                sys.exit(f"the stream's client did not get every bet: {seen}")
            time.sleep(0.02)

    with socket.create_connection(("127.0.0.1", port)) as client:
        client.sendall(_request(bench.secret, is_websocket=False))
        (reader := threading.Thread(target=read, daemon=True)).start()
        wait_until(lambda: seen["is_ready"])
        calls = bench.wallet_calls()
        yield
        bets = bench.wallet_calls() - calls
        wait_until(lambda: seen["bets"] == bets)
        client.shutdown(socket.SHUT_RDWR)
        reader.join()


def _bet_rate(bench, has_stream):
    with App(bench.stack, replace(ON_EVERY_CORE, has_stream=has_stream)) as app, app.awake():  # noqa: SIM117
        with _following(bench, app.port) if has_stream else nullcontext():
            return bench.saturate(app).per_second


class Crowd:
    """Clients of every channel, half on each transport. Each notes when the awaited word reaches it."""

    def __init__(self, key, port):
        self.key, self.port, self.clients = key, port, []
        self.word, self.heard_at, self.all_heard = b"snapshot:complete", {}, asyncio.Event()

    async def grow(self, count):
        for _ in range(0, count, batch := min(count, 100)):
            self.all_heard.clear()
            joining = [_Client(self, is_websocket=n % 2) for n in range(batch)]
            self.clients += joining
            for client in joining:
                await asyncio.get_running_loop().create_connection(lambda c=client: c, "127.0.0.1", self.port)
            await asyncio.wait_for(self.all_heard.wait(), DEADLINE_S)

    async def delays_s(self, feed):
        """From just before a round's opening is sent, which is before its commit, to each client's first word of it."""
        key = uuid4().hex
        self.word, self.heard_at, began = key.encode(), {}, time.monotonic()
        self.all_heard.clear()
        closes_at = (datetime.now(UTC) + timedelta(minutes=5)).isoformat()
        await asyncio.to_thread(feed.send, "quiet", ("round.open", key, {"closesAt": closes_at}))
        await asyncio.wait_for(self.all_heard.wait(), DEADLINE_S)
        return [at - began for at in self.heard_at.values()]


class _Client(asyncio.Protocol):
    def __init__(self, crowd, is_websocket):
        self.crowd, self.is_websocket, self.tail = crowd, is_websocket, b""

    def connection_made(self, transport):
        self.transport = transport
        transport.write(_request(self.crowd.key, is_websocket=self.is_websocket))

    def data_received(self, data):
        crowd, text, self.tail = self.crowd, self.tail + data, data[-32:]
        if self not in crowd.heard_at and crowd.word in text:
            crowd.heard_at[self] = time.monotonic()
            if len(crowd.heard_at) == len(crowd.clients):
                crowd.all_heard.set()


async def _fan_out(bench, port, web, feed, events):
    crowd, delays_s = Crowd(bench.secret, port), []
    await crowd.grow(WARM_UP_CLIENTS)
    before_bytes, began = web.memory_info().rss, time.monotonic()
    await crowd.grow(clients := bench.scale.stream_clients)
    joining_s = time.monotonic() - began
    for number in range(events):
        await asyncio.sleep(0.25 + number % 10 * 0.007)  # so as to meet every phase of the relay's tick
        delays_s += await crowd.delays_s(feed)
    grown_bytes = web.memory_info().rss - before_bytes
    for client in crowd.clients:
        client.transport.close()
    return [
        Figure(
            "stream_kb_per_client",
            f"KB for each of {len(crowd.clients):,} clients",
            [grown_bytes / clients / 1000],
            at_most=100,
        ),
        Figure("stream_joins_per_second", "  clients let in a second", [clients / joining_s]),
        Figure("stream_p50_ms", "  from an event to a client, p50 in ms", [median(delays_s) * 1000]),
        Figure("stream_p99_ms", "  p99", [quantiles(delays_s, n=100)[98] * 1000]),
    ]


def measure(bench):
    on, off = alternating(bench.scale.passes, *(partial(_bet_rate, bench, has_stream) for has_stream in (True, False)))
    yield Figure("stream_on_vs_off", "Bets with the stream on and followed, against off", ratios(on, off), at_least=0.9)
    with App(bench.stack, Build("Croupier", 1)) as app, app.awake(), feed_of(bench, app) as feed:
        events = round(10 * bench.scale.seconds)
        figures = uvloop.run(_fan_out(bench, app.port, app.processes("serve")[0], feed, events))
    yield from figures
