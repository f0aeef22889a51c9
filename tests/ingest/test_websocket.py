import json
from contextlib import suppress

import pytest
from django.db import connection, transaction
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from ingest import websocket
from ingest.models import Connection, Message
from tests.support.partners import meanwhile
from tests.support.studio import WS
from tests.support.waiting import eventually
from tests.support.web import WebProcess


@pytest.fixture
def recheck_at_once(monkeypatch):
    monkeypatch.setattr(websocket, "RECHECK_AFTER_S", 0.02)


def test_the_server_speaks_first_with_every_stream_that_the_source_has_or_may_have(studio, dealer):
    dealer.open()
    studio.dealer("X001").open()
    studio.configure("one", tables=["B001", "D001", "N001", "Y001"])

    welcome = studio.socket().receive()

    assert len(welcome.pop("session")) > 16
    assert welcome == {
        "op": "welcome",
        "v": 1,
        "heartbeat": 5,
        "maxBatch": 500,
        "maxInflight": 2000,
        "resume": {"B001": 1, "D001": 0, "N001": 0, "X001": 1, "Y001": 0},
        "serverTime": "2027-03-01T12:00:00Z",
    }


def test_a_hello_is_kept_for_staff(studio):
    assert studio.socket().hello("B001", agent="feeder\x00/2", capabilities={"cards": "\x00"}).drain() == []

    kept = Connection.objects.get()
    assert (kept.agent, json.loads(kept.capabilities)) == ("feeder\ufffd/2", {"cards": "\x00"})


def test_a_table_must_be_named_in_the_hello(studio, dealer):
    [nack] = studio.socket().hello("D001").events(dealer.event())

    assert nack["code"] == "TABLE_NOT_ALLOWED"


@pytest.mark.parametrize(
    "message", ["", "{", "[]", b"\xff", '{"op": ["events"]}', '{"op": "events"}', "[" * 100_000], ids=len
)
def test_a_message_that_cannot_be_read_is_nacked_and_stored_and_the_connection_goes_on(studio, dealer, message):
    socket = studio.socket().hello("B001")

    socket.connection.send(message)

    assert socket.receive()["code"] == "INVALID_EVENT"
    assert bytes(Message.objects.latest("id").body) == (message if isinstance(message, bytes) else message.encode())
    assert socket.events(dealer.event()) == [{"op": "ack", "acks": {"B001": 1}}]


def test_a_source_that_runs_far_ahead_loses_nothing(studio, dealer):
    socket = studio.socket().hello("B001")
    batches = [[dealer.event() for _ in range(500)] for _ in range(8)]

    sending = meanwhile(lambda: [socket.send("events", events=batch) for batch in batches])

    assert [socket.receive()["acks"]["B001"] for _ in batches] == list(range(500, 4001, 500))
    sending.result()


def test_another_path_has_no_websocket(world):
    with pytest.raises(InvalidStatus, match="404"):
        connect(world.web.url.replace("http", "ws") + "/api/v1/games", proxy=None)


class TestCloseCodes:
    def test_4001_for_a_bad_signature_or_a_used_nonce(self, studio):
        headers = studio.sources["one"].signed("GET", WS)
        studio.socket(headers=headers).hello()

        assert studio.socket(headers=headers).close_code() == 4001
        assert studio.socket(headers={"X-Signature": "0" * 64}).close_code() == 4001

    @pytest.mark.parametrize(
        ("change", "code"), [({"source": "two"}, 4001), ({"tables": "B001"}, 4001), ({"v": 2}, 4002)]
    )
    def test_for_a_bad_hello(self, studio, change, code):
        assert studio.socket().hello(**change).close_code() == code

    def test_4001_for_events_before_the_hello(self, studio, dealer):
        socket = studio.socket()

        socket.send("events", events=[dealer.event()])

        assert socket.close_code() == 4001
        assert Message.objects.get().verdicts[0]["verdict"] == "UNAUTHORIZED"

    def test_4001_for_no_hello_in_time(self, studio, monkeypatch):
        assert websocket.HELLO_WITHIN_S == 10
        monkeypatch.setattr(websocket, "HELLO_WITHIN_S", 0.05)

        assert studio.socket().close_code() == 4001

    @pytest.mark.usefixtures("recheck_at_once")
    @pytest.mark.parametrize(
        ("change", "code"),
        [
            ({"enabled": False}, 4003),
            ({"transports": ["https"]}, 4001),
            ({"allowed_ips": ["192.0.2.1"]}, 4001),
            ({"secrets": ["another"]}, 4001),
        ],
    )
    def test_for_rights_that_are_lost_while_connected_or_before(self, studio, change, code):
        socket = studio.socket().hello("B001")

        studio.configure("one", **change)

        assert socket.close_code() == studio.socket().close_code() == code

    def test_4008_for_a_batch_of_501(self, studio, dealer):
        socket = studio.socket().hello("B001")

        socket.send("events", events=[dealer.event() for _ in range(501)])

        assert socket.close_code() == 4008

    @pytest.mark.parametrize("size", [2**20 + 1, 2**25])
    def test_4008_for_a_message_of_any_size_over_the_limit(self, studio, size):
        socket = studio.socket().hello("B001")

        with suppress(ConnectionClosed):
            socket.connection.send(" " * size)

        assert socket.close_code() == 4008

    def test_1007_for_text_that_is_not_utf_8(self, studio):
        socket = studio.socket().hello("B001")

        socket.connection.send(b"\xff", text=True)

        assert socket.close_code() == 1007

    def test_1013_when_the_events_cannot_be_stored(self, studio, dealer):
        socket = studio.socket().hello("B001")

        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("LOCK TABLE ingest_event")
            socket.send("events", events=[dealer.event()])
            assert socket.close_code() == 1013

    def test_1012_at_a_restart_even_in_the_middle_of_a_flood(self, studio, dealer):
        web = WebProcess()
        socket = studio.socket(url=web.url).hello("B001")

        def flood():
            with suppress(ConnectionClosed):
                for _ in range(200):
                    socket.send("events", events=[dealer.event() for _ in range(100)])

        flooding = meanwhile(flood)
        socket.receive()
        stopping = meanwhile(web.stop)

        assert socket.close_code() == 1012
        flooding.result()
        stopping.result()
        assert studio.table()["health"] == "lost"


class TestTakeover:
    @pytest.fixture
    def old(self, studio, dealer):
        old = studio.socket().hello("B001", "D001")
        dealer.open(seconds=60)
        return old

    @pytest.fixture
    def new(self, studio, old, other_web):
        return studio.socket(url=other_web.url).hello("B001")

    def test_the_old_connection_keeps_only_its_other_tables(self, studio, dealer, old, new):
        event = dealer.event()

        nack, ack = old.events(event, studio.dealer("D001").event())

        assert (nack["code"], ack["acks"]) == ("STREAM_TAKEN_OVER", {"D001": 1})
        assert new.events(event) == [{"op": "ack", "acks": {"B001": 2}}]

    def test_its_heartbeats_and_its_closing_no_longer_count(self, studio, old, new):
        old.heartbeat(B001="down")
        old.connection.close()
        eventually(lambda: studio.table("dt-1")["health"] == "lost")

        assert studio.player().bet().status == 200

    def test_it_does_not_get_the_stream_back_when_the_new_one_closes(self, studio, dealer, old, new):
        new.connection.close()
        eventually(lambda: studio.table()["health"] == "lost")

        assert old.events(dealer.event())[0]["code"] == "STREAM_TAKEN_OVER"
        old.heartbeat(B001="ok")
        assert studio.table()["health"] == "lost"

    def test_one_that_has_lost_all_its_tables_does_not_keep_the_source_alive(self, world, studio, dealer, old):
        studio.socket().hello("B001", "D001")
        world.advance(seconds=15)

        old.heartbeat(B001="ok")
        old.events(dealer.event())

        assert studio.table()["health"] == "lost"
