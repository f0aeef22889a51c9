"""Signed calls over loopback, on as little CPU as they can. A *play* is a coroutine function that makes some."""

import asyncio
import gc
import random
import time
from collections import deque
from contextlib import suppress
from typing import NamedTuple

import httptools
import msgspec
import uvloop

from wallet.auth import signing

ANSWER_DEADLINE_S = 30
MAX_CONNECTIONS = 8000
REPEATS, ROLLBACKS = 0.02, 0.01


class Call(NamedTuple):
    id: str  # the caller's own
    status: int  # 0 if the connection was lost
    body: bytes
    took_ms: float


class _Line(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport, self._parser, self._answer = transport, httptools.HttpResponseParser(self), None

    def ask(self, request):
        self._answer, self._body = asyncio.get_running_loop().create_future(), b""
        self.transport.write(request)
        return self._answer

    def data_received(self, data):
        self._parser.feed_data(data)

    def on_body(self, chunk):
        self._body += chunk

    def on_message_complete(self):
        if not self._answer.cancelled():
            self._answer.set_result((self._parser.get_status_code(), self._body))
        if not self._parser.should_keep_alive():
            self.transport.close()

    def connection_lost(self, error):
        if self._answer and not self._answer.done():
            self._answer.set_result((0, b"the connection was lost"))


class Caller:
    """One partner. It opens a connection whenever all of its others are busy."""

    def __init__(self, port, secret, party="X-Provider-Id: studio", root="/provider/v1/"):
        self.calls, self.seconds = [], 0
        self._port, self._secret, self._root, self._idle = port, secret, root, deque()
        self._party = dict([party.split(": ")])

    @property
    def confirmed(self):
        return {call.id: call.body for call in self.calls if call.status == 200}

    async def post(self, route, fields, due_at=None):
        """A call that is sent late is timed from when it was due, or a stall would hide the calls that it held up."""
        return await self._call("POST", route, msgspec.json.encode(fields), fields["transaction_id"], due_at)

    async def get(self, route):
        return await self._call("GET", route, b"", route)

    async def send(self, request):
        """One that is ready for the wire. It returns the status and the body, and keeps no record."""
        line = await self._free_line()
        answer = await line.ask(request)
        self._idle.append(line)
        return answer

    async def _call(self, method, route, body, id, due_at=None):
        began, path = due_at or time.monotonic(), self._root + route
        headers = self._party | signing.sign(self._secret, method, path, body)
        answer = await self.send(as_bytes(method, path, headers, body))
        self.calls.append(Call(id, *answer, (time.monotonic() - began) * 1000))
        return self.calls[-1]

    async def closed_loop(self, play, players, seconds):
        """Each player plays again as soon as it has its answers, unless the play says that it is over."""

        async def keep_playing():
            with suppress(StopAsyncIteration):
                while time.monotonic() < began + seconds:
                    await play(self)

        began = time.monotonic()
        await self._finish(began, seconds, [asyncio.create_task(keep_playing()) for _ in range(players)])

    async def open_loop(self, play, per_second, seconds):
        """Plays arrive at random, whether or not the earlier ones are answered."""
        began = due_at = time.monotonic()
        playing = set()
        while (due_at := due_at + random.expovariate(per_second)) < began + seconds:
            if (early_s := due_at - time.monotonic()) > 0:
                await asyncio.sleep(early_s)
            if len(playing) >= MAX_CONNECTIONS:
                raise TimeoutError(f"{MAX_CONNECTIONS} calls are waiting for their answers")
            playing.add(task := asyncio.create_task(play(self, min(due_at, time.monotonic()))))
            task.add_done_callback(lambda task: task.cancelled() or task.exception() or playing.discard(task))
        await self._finish(began, 0, playing)

    async def _finish(self, began, seconds, playing):
        """The time runs until the last answer, so every call that is counted is inside it."""
        await asyncio.wait_for(asyncio.gather(*playing), seconds + ANSWER_DEADLINE_S)
        self.seconds = time.monotonic() - began
        while self._idle:
            self._idle.pop().transport.close()

    async def _free_line(self):
        while self._idle:
            if not (line := self._idle.popleft()).transport.is_closing():
                return line
        return (await asyncio.get_running_loop().create_connection(_Line, "127.0.0.1", self._port))[1]


def as_bytes(method, target, headers, body):
    headers = {"Content-Type": "application/json", **headers, "Content-Length": len(body)}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{method} {target} HTTP/1.1\r\nHost: localhost\r\n{lines}\r\n".encode() + body


def drive(*loops):
    """Runs them together. A collection of this process's garbage would be timed as the server's."""

    async def together():
        await asyncio.gather(*loops)

    gc.disable()
    try:
        uvloop.run(together())
    finally:
        gc.enable()


def new_id():
    """With no order, which is the worst case for an index."""
    return f"{random.getrandbits(128):032x}"


def bets(sessions, round_id=None):
    """Each bet opens a round of its own, for a random player."""

    async def play(caller, due_at=None):
        await caller.post("bet", bet_of(sessions, round_id or new_id()), due_at)

    return play


def spins(sessions):
    """A bet, and then the win or rollback that closes its round. Any call may be sent twice."""

    async def post(caller, route, fields, due_at=None):
        call = await caller.post(route, fields, due_at)
        if random.random() < REPEATS:
            await caller.post(route, fields)
        return call

    async def play(caller, due_at=None):
        bet = bet_of(sessions, new_id())
        if (await post(caller, "bet", bet, due_at)).status == 200:
            end = bet | {"transaction_id": new_id(), "refers_to_transaction_id": bet["transaction_id"]}
            await post(caller, "rollback" if random.random() < 2 * ROLLBACKS else "win", end | {"round_closed": True})

    return play


def bet_of(sessions, round_id):
    return {"session": random.choice(sessions), "transaction_id": new_id(), "round_id": round_id} | _STAKE


_STAKE = {"amount": "2.50", "currency": "EUR"}
