"""Wallets that say yes, on as little CPU as they can. Each is named by the first part of its path.

PUT sets a wallet's ways, and GET tells how many calls it has said yes to.
"""

import asyncio
import json
import sys
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import httptools
import msgspec
import uvloop

from wallet.dialects import DIALECTS
from wallet.dialects.interface import SandboxAnswer


@dataclass
class Wallet:
    dialect: str = ""  # With one, it takes only bets, and reads each so as to answer in that dialect.
    delay_ms: int = 0
    hangs: bool = False
    fails_one_win_in: int = 0
    wins: int = 0
    calls: int = 0


def answer(status, body):
    return b"HTTP/1.1 %d -\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s" % (
        status,
        len(body),
        body,
    )


YES, FAILURE = answer(200, b'{"balance":"1234.50"}'), answer(500, b"{}")
wallets = defaultdict(Wallet)


@cache
def format_of(dialect):
    return DIALECTS[dialect].sandbox("")  # It checks no signature, and so needs no key.


def yes_in(dialect, body):
    spoken = format_of(dialect)
    status, document = spoken.write(SandboxAnswer(200, {"balance": "1234.50"}), body, spoken.read("bet", body))
    return answer(status, msgspec.json.encode(document))


class Connection(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport, self.parser, self.loop = transport, httptools.HttpRequestParser(self), asyncio.get_event_loop()

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_url(self, url):
        self.path, self.body = url, b""

    def on_body(self, chunk):
        self.body += chunk

    def on_message_complete(self):
        wallet = wallets[self.path.split(b"/")[1]]
        if self.parser.get_method() != b"POST":
            vars(wallet).update(json.loads(self.body or "{}"))
            self.transport.write(answer(200, b"%d" % wallet.calls))
        elif wallet.dialect:
            wallet.calls += 1
            self.send(yes_in(wallet.dialect, self.body))
        elif not wallet.hangs:
            wallet.wins += (is_win := self.path.endswith(b"/win"))
            fails = is_win and wallet.fails_one_win_in and wallet.wins % wallet.fails_one_win_in == 0
            wallet.calls += not fails
            if wallet.delay_ms:
                self.loop.call_later(wallet.delay_ms / 1000, self.send, FAILURE if fails else YES)
            else:
                self.send(FAILURE if fails else YES)

    def send(self, data):
        if not self.transport.is_closing():
            self.transport.write(data)


async def serve(port):
    server = await asyncio.get_running_loop().create_server(Connection, "127.0.0.1", port, backlog=4096)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[1])))
