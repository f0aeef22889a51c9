"""A client of the stream, on either transport. It reads its socket only when it is asked to."""

import json
import math
import socket
from collections import defaultdict, deque
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

import httptools
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

DEADLINE_S = 20


@dataclass
class Message:
    type: str  # "closed" is the end of the connection
    body: dict
    cursor: str | None = None

    def __getitem__(self, name):
        return self.body[name]

    @property
    def is_chunk(self):
        return self.type in ("snapshot", "initial")

    @property
    def channel(self):
        return self.body["channel"] if self.is_chunk else self.type.partition(":")[0]

    @property
    def rows(self):
        return self.body.get("data", self.body.get(self.channel, []))


class Listener:
    """It does a client's duties: it keeps its cursor and its state, and drops the state when it is not resumed."""

    def __init__(self, url, receive_buffer_bytes=None):
        self.log, self.state, self.cursor, self.must_reload = [], defaultdict(dict), None, False
        self._unread, self.socket = deque(), socket.socket()
        if receive_buffer_bytes:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer_bytes)
        self.socket.connect((urlsplit(url).hostname, urlsplit(url).port))

    def next(self):
        while not self._unread:
            self._read(DEADLINE_S)
        self.log.append(message := self._unread.popleft())
        self._apply(message)
        return message

    def until(self, type):
        while (message := self.next()).type != type:
            assert message.type != "closed", self.log[-3:]
        return message

    def available(self, wait_s=0, most=math.inf):
        """What has arrived by now."""
        try:
            while len(self._unread) < most and not (self._unread and self._unread[-1].type == "closed"):
                self._read(wait_s)
        except (BlockingIOError, TimeoutError):
            pass
        return [self.next() for _ in range(min(len(self._unread), most))]

    def rows(self, channel):
        """Every version of every row that it was sent."""
        return [row for message in self.log if message.channel == channel for row in message.rows]

    def close(self):
        self.socket.close()

    def _read(self, wait_s):
        self.socket.settimeout(wait_s)
        try:
            data = self.socket.recv(1 << 16)
        except ConnectionResetError:
            data = b""
        if data:
            self._feed(data)
        else:
            self._unread.append(Message("closed", {}))

    def _apply(self, message):
        self.cursor = message.cursor or self.cursor
        if message.type == "connected" and not message["resumed"]:
            self.state, self.cursor, self.must_reload = defaultdict(dict), None, False
        elif message.type == "resync_required" or message.body.get("gap_detected"):
            self.must_reload = True
        elif message.is_chunk or message.type.endswith(":update"):
            self.state[message.channel].update((row["id"], row) for row in message.rows)
        elif message.type.endswith(":removed"):
            for id in message["ids"]:
                self.state[message.channel].pop(id, None)


class Sse(Listener):
    def __init__(self, url, query, cursor=None, headers=None, **options):
        super().__init__(url, **options)
        self.text, self._rest, self._parser = "", b"", httptools.HttpResponseParser(self)
        headers = {"Host": "localhost", **(headers or {}), **({"Last-Event-ID": cursor} if cursor else {})}
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.socket.sendall(f"GET /api/v1/stream?{urlencode(query)} HTTP/1.1\r\n{lines}\r\n".encode())

    def _feed(self, data):
        self._parser.feed_data(data)

    def on_body(self, data):
        if (status := self._parser.get_status_code()) != 200:
            self._unread.append(Message("closed", {"status": status, **json.loads(data)}))
            return
        *events, self._rest = (self._rest + data).split(b"\n\n")
        for event in map(bytes.decode, events):
            self.text += f"{event}\n\n"
            fields = dict(line.split(": ", 1) for line in event.split("\n"))
            if "event" in fields:
                self._unread.append(Message(fields["event"], json.loads(fields["data"]), fields.get("id")))


class Ws(Listener):
    def __init__(self, url, query, cursor=None, headers=None, **options):
        super().__init__(url, **options)
        query = urlencode(query | ({"from_seq": cursor} if cursor else {}))
        self._protocol = ClientProtocol(parse_uri(f"{url.replace('http', 'ws', 1)}/api/v1/ws?{query}"), max_size=None)
        request = self._protocol.connect()
        request.headers.update(headers or {})
        self._protocol.send_request(request)
        self._flush()

    def send(self, message):
        self._protocol.send_text(message if isinstance(message, bytes) else json.dumps(message).encode())
        self._flush()

    def _flush(self):
        self.socket.settimeout(DEADLINE_S)
        self.socket.sendall(b"".join(self._protocol.data_to_send()))

    def _feed(self, data):
        self._protocol.receive_data(data)
        for frame in (event for event in self._protocol.events_received() if isinstance(event, Frame)):
            if frame.opcode is Opcode.TEXT:
                body = json.loads(bytes(frame.data))
                self._unread.append(Message(body.pop("type"), body, body.get("global_seq")))
            elif frame.opcode is Opcode.CLOSE:
                close = self._protocol.close_rcvd
                self._unread.append(Message("closed", {"code": close.code, "reason": close.reason}))


TRANSPORTS = {"sse": Sse, "ws": Ws}
