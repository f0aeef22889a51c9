"""The stream: what it costs the bet rate, and what one process needs for many clients."""

import asyncio
import socket
import sys
import threading
import time
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from statistics import median, quantiles
from uuid import uuid4

import psutil
import uvloop
from websockets.sync.client import connect

from aggregator.local.ports import allow_many_sockets, free_port
from tests.benchmarks.bench import ON_EVERY_CORE, Build
from tests.benchmarks.live import Feed
from wallet import signing

CLIENTS = 2000
WARM_UP_CLIENTS = 20
DEADLINE_S = 60
_UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


def _request(key, *, is_websocket):
    path, upgrade = ("ws", _UPGRADE) if is_websocket else ("stream", "")
    return f"GET /api/v1/{path}?api_key={key} HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\n".encode()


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
        calls = bench.count_wallet_calls()
        yield
        bets = bench.count_wallet_calls() - calls
        wait_until(lambda: seen["bets"] == bets)
        client.shutdown(socket.SHUT_RDWR)
        reader.join()


def _bet_rate(bench, has_stream, seconds):
    build, port = replace(ON_EVERY_CORE, has_stream=has_stream), free_port()
    with bench.running(build, port) as app, _following(bench, port) if has_stream else nullcontext():
        rate = bench.measure_running(build, port, app, seconds).bets_per_second
    print(f"  {rate:8,.0f} bets/s  with the stream {'on' if has_stream else 'off'}", file=sys.stderr)
    return rate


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
    await crowd.grow(CLIENTS)
    joining_s = time.monotonic() - began
    for number in range(events):
        await asyncio.sleep(0.25 + number % 10 * 0.007)  # so as to meet every phase of the relay's tick
        delays_s += await crowd.delays_s(feed)
    grown_bytes = web.memory_info().rss - before_bytes
    for client in crowd.clients:
        client.transport.close()
    return {
        "stream_clients": len(crowd.clients),
        "stream_kb_per_client": round(grown_bytes / CLIENTS / 1000, 1),
        "stream_joins_per_second": round(CLIENTS / joining_s),
        "stream_p50_ms": round(median(delays_s) * 1000),
        "stream_p99_ms": round(quantiles(delays_s, n=100)[98] * 1000),
    }


def measure(bench, passes, seconds):
    print(f"The stream: {passes} passes of {seconds} s, on and off", file=sys.stderr)
    ratios = []
    for number in range(passes):
        rates = {is_on: _bet_rate(bench, is_on, seconds) for is_on in sorted((False, True), reverse=number % 2)}
        ratios.append(round(rates[True] / rates[False], 2))
    allow_many_sockets()
    port, path = free_port(), "/ingest/v1/ws"
    with bench.running(Build("Croupier", 1, 0), port) as app:
        headers = {"X-Source-Id": "feeder", **signing.sign(bench.secret, "GET", path, b"")}
        with connect(f"ws://127.0.0.1:{port}{path}", additional_headers=headers, proxy=None) as feed:
            web = psutil.Process(app[-1].process.pid)
            report = uvloop.run(_fan_out(bench, port, web, Feed(feed), events=10 * seconds))
    return {"stream_on_vs_off": median(ratios), "stream_ratios": ratios} | report


def show(report):
    spread = f"{min(report['stream_ratios']):.2f} to {max(report['stream_ratios']):.2f}"
    print(f"\nWith the stream on, the bet rate is {report['stream_on_vs_off']:.2f} of that with it off ({spread}).")
    print(
        f"One process serves {report['stream_clients']:,} clients, at {report['stream_kb_per_client']} KB each, "
        f"and lets in {report['stream_joins_per_second']:,} a second."
    )
    print(f"From an event to a client: median {report['stream_p50_ms']} ms, p99 {report['stream_p99_ms']} ms.")
