"""A wallet that says yes at once, on as little CPU as it can. GET tells how many calls it has had."""

import asyncio
import sys

import httptools
import uvloop

calls = 0


class Connection(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport, self.parser = transport, httptools.HttpRequestParser(self)

    def data_received(self, data):
        self.parser.feed_data(data)

    def on_message_complete(self):
        global calls
        if self.parser.get_method() == b"POST":
            calls += 1
            body = b'{"balance":"1234.50"}'
        else:
            body = b"%d" % calls
        head = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n" % len(body)
        self.transport.write(head + body)


async def serve(port):
    server = await asyncio.get_running_loop().create_server(Connection, "127.0.0.1", port, backlog=2048)
    await server.serve_forever()


if __name__ == "__main__":
    uvloop.run(serve(int(sys.argv[1])))
