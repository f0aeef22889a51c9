"""Two sources and a table of each game, with dealers and players who call over real sockets."""

import json
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import timedelta
from uuid import uuid4

import msgspec
import pytest
from django.utils import timezone
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from ingest.models import Connection, Source, Stream
from settlement.games import GAMES
from settlement.models import Feed, Payout, PayTable, Pulse, Table
from tests.support.partners import Partner
from tests.support.saved_rows import SavedRows
from tests.support.waiting import eventually
from tests.support.world import provision
from wallet.models import Game, Provider

WS = "/ingest/v1/ws"
TABLES = {"B001": ("bac-1", "baccarat"), "D001": ("dt-1", "dragon_tiger"), "N001": ("niu-1", "niu_niu")}
LIMITS = {
    "EUR": {"min": "0.10", "max": "50"},
    "JPY": {"min": 1, "max": 50},
    "BTC": {"min": "0.00000001", "max": 1},
}


def dealt(cards, game="baccarat", **changes):
    """The result of dealing these cards in this order, with some of its facts changed."""
    shoe = cards.split()
    _, result = GAMES[game].deal(lambda: shoe.pop(0))
    assert shoe == []
    return msgspec.to_builtins(result) | changes


PLAYER_WINS = dealt("9S 2H KD 3C")
BANKER_WINS = dealt("2H 9S 3C KD")
TIE = dealt("8S 8H KD QC")
UNSOUND = PLAYER_WINS | {"winner": "B"}


def moment(**offset):
    return (timezone.now() + timedelta(**offset)).isoformat()


_usual_rows = SavedRows(Provider, Game, Pulse, Source, PayTable, Table, Feed, Stream)


class Studio:
    def __init__(self, world):
        self.world, self._sockets = world, ExitStack()
        self.sources = {code: Partner(world.web.url, "X-Source-Id", code, f"{code}-secret") for code in ("one", "two")}
        self._sources = {code: {"code": code, "secrets": [f"{code}-secret"]} for code in self.sources}
        self._tables = {
            code: {"code": code, "game": game, "limits": LIMITS, "bindings": [{"source": "one", "table": name}]}
            for name, (code, game) in TABLES.items()
        }
        _usual_rows.add(lambda: self.configure("one"))

    def configure(self, code, **changes):
        """Changes a source, or changes or adds a table."""
        spec = self._sources.get(code) or self._tables.setdefault(code, {"code": code, "limits": LIMITS})
        spec.update(changes)
        provision({"sources": list(self._sources.values()), "tables": list(self._tables.values())})

    def dealer(self, table, source="one", game=None):
        return Dealer(self.sources[source], table, game or TABLES.get(table, ("", "baccarat"))[1])

    def player(self, name="ann", table="bac-1", currency="EUR", operator="lucky"):
        partner = self.world.operators[operator]
        launched = partner.post("/api/v1/sessions", {"game": table, "player": name, "currency": currency})
        assert launched.status == 201, launched
        return Player(partner, launched["session"])

    def round(self, key="r1", table="bac-1", operator="lucky"):
        return self.world.operators[operator].get(f"/api/v1/live/rounds/{table}/{key}")

    def table(self, code="bac-1"):
        [table] = (row for row in self.world.operators["lucky"].get("/api/v1/tables")["results"] if row["id"] == code)
        return table

    def pay(self):
        """Does what the workers would: voids, payouts and deliveries."""
        web = self.world.web
        web.sweep("timeouts")
        eventually(lambda: web.sweep("payouts") or not Payout.objects.exists())
        web.sweep("deliveries")

    def socket(self, source="one", url=None, headers=None):
        partner = self.sources[source]
        address = (url or partner.url).replace("http", "ws", 1) + WS
        headers = partner.signed("GET", WS) | (headers or {})
        return Socket(self._sockets.enter_context(connect(address, additional_headers=headers, proxy=None)), source)

    def close(self):
        self._sockets.close()
        eventually(lambda: not Connection.objects.filter(closed_at=None).exists())


@dataclass
class Player:
    operator: Partner
    session: str

    def via(self, url):
        return replace(self, operator=replace(self.operator, url=url))

    def bet(self, id=None, key="r1", **stakes):
        wagers = [{"zone": zone, "amount": amount} for zone, amount in (stakes or {"player": "10"}).items()]
        return self.post(transaction_id=id or str(uuid4()), round_key=key, wagers=wagers)

    def post(self, **fields):
        body = {"session": self.session, "transaction_id": "t1", "round_key": "r1"} | fields
        return self.operator.post("/api/v1/live/bets", body)


@dataclass
class Dealer:
    """Numbers the events of one stream. The methods named for an event send it, and expect it to be accepted."""

    source: Partner
    table: str
    game: str
    seq: int = 0

    def event(self, type="table.countdown", data=None, key="r1", **changes):
        self.seq += 1
        envelope = {"v": 1, "type": type, "table": self.table, "seq": self.seq, "prev": self.seq - 1, "ts": moment()}
        named = {"roundKey": key} if type.startswith("round.") else {}
        return envelope | named | {"game": self.game, "data": data or {}} | changes

    def post(self, *events, route="events"):
        return self.source.post(f"/ingest/v1/{route}", {"events": events})

    def send(self, *arguments, **changes):
        reply = self.post(self.event(*arguments, **changes))
        assert reply.json.get("acks") == {self.table: self.seq}, reply
        return reply

    def open(self, key="r1", seconds=10):
        return self.send("round.open", {"closesAt": moment(seconds=seconds)}, key)

    def close(self, key="r1", **changes):
        return self.send("round.close", {}, key, **changes)

    def card(self, position="P1", card="9S", key="r1"):
        return self.send("round.card", {"position": position, "card": card}, key)

    def result(self, result=PLAYER_WINS, key="r1", rev=1, complete=True, type="round.result"):
        return self.send(type, {"rev": rev, "complete": complete, "result": result}, key)

    def correct(self, result, key="r1", rev=2, complete=True):
        return self.result(result, key, rev, complete, "round.correct")

    def cancel(self, key="r1"):
        return self.send("round.cancel", {"reason": "misdeal"}, key)

    def gap(self):
        self.seq += 100
        return self.send("table.snapshot", {"gap": True})

    def heartbeat(self, health="ok", **offset):
        reply = self.source.post("/ingest/v1/heartbeat", {"ts": moment(**offset), "tables": {self.table: health}})
        assert (reply.status, reply.json) == (200, {})


class Socket:
    def __init__(self, connection, source):
        self.connection, self.source = connection, source

    def send(self, op, **fields):
        self.connection.send(json.dumps({"op": op, **fields}))

    def receive(self):
        return json.loads(self.connection.recv(10))

    def hello(self, *tables, **changes):
        """Returns once the server has dealt with it."""
        self.welcome = self.receive()
        self.send("hello", **{"v": 1, "source": self.source, "agent": "tests", "tables": tables} | changes)
        if not changes:
            assert self.drain() == []
        return self

    def events(self, *events):
        self.send("events", events=events)
        return self.drain()

    def heartbeat(self, **tables):
        self.send("heartbeat", ts=moment(), tables=tables)
        return self.drain()

    def drain(self):
        """All that the server has to say so far. It answers in order, and an unknown op is sure of an answer."""
        self.send("probe")
        answers = []
        while not (answer := self.receive()).get("message", "").startswith("op:"):
            answers.append(answer)
        return answers

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            list(iter(self.receive, None))
        return closed.value.rcvd and closed.value.rcvd.code
