"""A closed loop of signed bets over loopback: each connection sends its next as soon as it has an answer."""

import asyncio
import json
import random
import time
from dataclasses import dataclass, field
from uuid import uuid4

import httptools
import uvloop

from wallet import signing

ANSWER_DEADLINE_S = 30


@dataclass
class Run:
    sessions: list[str]
    party: str  # the header that names the caller
    secret: str
    answers: dict[str, tuple[int, bytes]] = field(default_factory=dict)  # by the provider's transaction id
    seconds: float = 0

    path = "/provider/v1/bet"

    def fields(self, id):
        """Each bet opens a round of its own, for a random player."""
        return {"session": random.choice(self.sessions), "round_id": id[::-1], "amount": "2.50", "currency": "EUR"}

    def request(self, id):
        body = json.dumps(self.fields(id) | {"transaction_id": id}).encode()
        signed = signing.sign(self.secret, "POST", self.path, body)
        headers = "".join(f"{name}: {value}\r\n" for name, value in signed.items())
        head = f"POST {self.path} HTTP/1.1\r\nHost: localhost\r\n{self.party}\r\n{headers}"
        return f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body


class Caller(asyncio.Protocol):
    def __init__(self, run, until):
        self.run, self.until, self.id = run, until, None
        self.closed = asyncio.get_running_loop().create_future()

    def connection_made(self, transport):
        self.transport, self.parser = transport, httptools.HttpResponseParser(self)
        self.send()

    def send(self):
        if time.monotonic() >= self.until or not self.run.sessions:
            self.transport.close()
            return
        self.id, self.body = uuid4().hex, b""
        self.transport.write(self.run.request(self.id))

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_body(self, chunk):
        self.body += chunk

    def on_message_complete(self):
        self.run.answers[self.id], self.id = (self.parser.get_status_code(), self.body), None
        if self.parser.should_keep_alive():
            self.send()
        else:
            self.transport.close()

    def connection_lost(self, error):
        if self.id is not None:
            self.run.answers[self.id] = (0, b"the connection was lost")
        self.closed.set_result(None)


def drive(run, port, connections, seconds):
    """The time runs until the last answer, so every bet that is counted is inside it."""

    async def keep_calling(until):
        while time.monotonic() < until and run.sessions:
            _, caller = await asyncio.get_running_loop().create_connection(
                lambda: Caller(run, until), "127.0.0.1", port
            )
            await caller.closed

    async def main():
        began = time.monotonic()
        async with asyncio.timeout(seconds + ANSWER_DEADLINE_S):
            await asyncio.gather(*(keep_calling(began + seconds) for _ in range(connections)))
        run.seconds = time.monotonic() - began

    uvloop.run(main())
    return run
