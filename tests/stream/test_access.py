"""Keys, slots, and what a client may say."""

import asyncio
import logging
from datetime import timedelta
from threading import Event

import pytest
from django.db import OperationalError
from django.db.models.functions import Now
from django.test import override_settings
from websockets.frames import Frame, Opcode

from aggregator.stream import monitor, rights, slots
from aggregator.stream.closing import REDIS_IS_AWAY, unavailable
from aggregator.stream.hub import Hub
from aggregator.stream.models import Slot, StreamKey
from tests.support.partners import send
from tests.support.waiting import eventually


def refusal(listener):
    closed = listener.next()
    assert closed.type == "closed"
    assert closed.body.get("message") or closed["reason"]
    return closed.body.get("status") or closed["code"]


def closed(listener, transport):
    last = listener.next()
    if transport == "ws":
        return last["code"], last["reason"]
    assert listener.next().type == "closed"
    return last.type, last["code"]


def test_a_bad_key_and_a_channel_that_it_lacks_are_refused(stream, transport):
    stream.key(channels=["odds", "tables"])
    unknown, lacking = {"sse": (401, 403), "ws": (4003, 4003)}[transport]

    for key in (None, "", "wrong", "\0é"):
        assert refusal(stream.open(transport, api_key=key)) == unknown
    assert refusal(stream.open(transport, channels="odds,transactions")) == lacking
    assert stream.join(transport).log[0]["channels"] == ["odds", "tables"]


def test_the_key_may_be_a_bearer_token_and_reaches_no_log(stream, transport, caplog):
    caplog.set_level(logging.INFO, "websockets.client")  # the test's own
    caplog.set_level(logging.DEBUG)

    assert stream.join(transport, api_key=None, headers={"Authorization": "Bearer lucky-key"}).log[0]["tier"] == "lobby"
    stream.join(transport)

    assert "lucky-key" not in caplog.text


def test_the_stream_takes_only_get(world):
    assert send("POST", f"{world.web.url}/api/v1/stream").status == 405


def test_with_the_stream_off_a_client_is_told_so(stream):
    with override_settings(CROUPIER_STREAM=False):
        events = stream.open("sse")
        assert (events.next().type, refusal(stream.open("ws"))) == ("closed", 1013)

    assert events.text.startswith("retry: 3000\n: the stream is off")


def test_while_redis_is_away_an_event_source_is_told_to_retry_with_a_200(world, stream, monkeypatch):
    async def away(hub):
        raise unavailable(REDIS_IS_AWAY)

    monkeypatch.setattr(Hub, "catch_up", away)

    reply = send("GET", f"{world.web.url}/api/v1/stream?api_key=lucky-key", headers={"Origin": "https://lobby.example"})

    assert (reply.status, reply.headers["Content-Type"]) == (200, "text/event-stream; charset=utf-8")
    assert reply.body == b"retry: 3000\n: the stream's Redis cannot be reached; connect again\n\n"
    assert reply.headers["Access-Control-Allow-Origin"] == "*"


def test_the_newer_connection_wins_across_transports_and_processes(stream, other_web, dealer):
    stream.key(slots=1)
    first, bystander = stream.join("sse"), stream.join(api_key="royal-key")

    second = stream.join("ws", url=other_web.url)
    displaced = first.next()
    assert (displaced.type, displaced["code"], displaced["reconnect"]) == ("displaced", "too_many_streams", False)
    assert first.next().type == "closed"

    third = stream.join("sse")
    assert closed(second, "ws") == (4001, "displaced by newer session")
    dealer.open()
    assert third.until("rounds:update").rows == bystander.until("rounds:update").rows


def test_with_more_slots_only_the_oldest_goes_and_a_closed_or_dead_one_holds_none(stream, dealer):
    stream.key(slots=2)
    oldest = stream.join()
    stream.join().close()
    eventually(lambda: Slot.objects.count() == 1)
    Slot.objects.create(key=StreamKey.objects.get(operator__code="lucky"), expires_at=Now() - timedelta(seconds=1))
    second = stream.join()
    assert oldest.available(wait_s=0.6) == []

    stream.join()

    assert oldest.next().type == "displaced"
    dealer.open()
    assert second.next().type == "tables:update"


def test_a_connection_keeps_its_slot_for_as_long_as_it_lasts(stream, monkeypatch):
    monkeypatch.setattr(slots, "RENEW_EVERY_S", 0)
    stream.join()
    held = Slot.objects.get().id

    Slot.objects.all().delete()

    assert eventually(Slot.objects.filter(expires_at__gt=Now()).first).id == held


@pytest.mark.parametrize(
    ("change", "code", "reason"),
    [
        (lambda stream: stream.key(enabled=False), "invalid_api_key", "is disabled"),
        (lambda stream: stream.key(key="replaced"), "invalid_api_key", "not known"),
        (lambda stream: stream.world.configure("lucky", enabled=False), "invalid_api_key", "is disabled"),
        (lambda stream: stream.key(channels=["odds", "tables", "rounds"]), "tier_restricted", "not read transactions"),
        (lambda stream: stream.world.configure("lucky", providers=["spinworks"]), "tier_restricted", "live tables"),
    ],
    ids=["key off", "key replaced", "operator off", "channel lost", "tables lost"],
)
def test_lost_rights_end_the_stream(stream, change, code, reason):
    events, socket = stream.join("sse"), stream.join("ws")

    change(stream)

    assert closed(events, "sse") == ("error", code)
    close_code, said = closed(socket, "ws")
    assert close_code == 4003
    assert reason in said


def test_losing_a_channel_that_it_does_not_follow_ends_nothing(stream, dealer):
    listener, other = stream.join(channels="rounds"), stream.join()

    stream.key(channels=["rounds"])
    other.until("error")
    dealer.open()

    assert listener.next().type == "rounds:update"


def test_subscribe_starts_over_and_gives_no_new_rights(stream, studio):
    stream.key(channels=["tables", "rounds"])
    listener = stream.join("ws", channels="tables")
    stream.key()

    listener.send({"type": "ping"})
    listener.send({"type": "subscribe", "channels": ["rounds"], "table": "dt-1"})

    connected = listener.next()
    assert (connected.type, connected["channels"], connected["resumed"]) == ("connected", ["rounds"], False)
    listener.until("snapshot:complete")
    studio.dealer("B001").open()
    studio.dealer("D001").open()
    assert [row["id"] for message in stream.news(listener) for row in message.rows] == ["dt-1/r1"]
    listener.send({"type": "subscribe", "channels": "odds"})
    assert closed(listener, "ws") == (4003, "the key may not read odds")


def test_a_bad_message_gets_a_close_code_and_a_reason(stream):
    cases = [
        (b"hello", 1007, "not JSON"),
        (b"[]", 1007, "must be a JSON object"),
        (b"{}", 1007, "type: is required"),
        (b'{"type":"subscribe","table":[5]}', 1007, "table: must be a string"),
        (b'{"type":"subscribe","game":"\\ud800"}', 1007, "game: must not hold"),
        (b'{"a":' + b"[" * 8000 + b"]" * 8000 + b"}", 1007, "nested"),
        (b"\xff", 1007, "UTF-8"),
        (b" " * 20_000, 1009, "over the limit"),
        (b" " * 3_000_000, 1009, "limit"),
    ]
    listeners = [stream.open("ws") for _ in cases]

    for listener, (message, code, reason) in zip(listeners, cases, strict=True):
        listener.until("snapshot:complete")
        listener.send(message)
        close_code, said = closed(listener, "ws")
        assert (close_code, reason in said) == (code, True), (message[:40], said)


def test_a_client_that_talks_too_much_is_closed(stream):
    listener = stream.join("ws")

    for _ in range(121):
        listener.send({"type": "ping"})

    assert closed(listener, "ws") == (1008, "over the limit of 120 messages a minute")


def test_the_newer_connection_wins_even_if_it_is_served_first(stream, other_web, monkeypatch):
    stream.key(slots=1)
    catch_up, older_has_come, newer_is_in = Hub.catch_up, Event(), Event()

    async def keep_the_first_waiting(hub):
        if not older_has_come.is_set():
            older_has_come.set()
            await asyncio.to_thread(newer_is_in.wait, 20)
        await catch_up(hub)

    monkeypatch.setattr(Hub, "catch_up", keep_the_first_waiting)
    older = stream.open()
    assert older_has_come.wait(20)
    newer = stream.join(url=other_web.url)
    newer_is_in.set()

    older.until("displaced")
    assert stream.news(newer) == []


def test_streams_end_when_their_rights_cannot_be_checked(stream, monkeypatch):
    def away(digests):
        raise OperationalError

    listener = stream.join("ws")
    monkeypatch.setattr(monitor, "MAX_UNCHECKED_S", 0.5)
    monkeypatch.setattr(rights, "read", away)

    assert closed(listener, "ws") == (1013, "the key's rights cannot be checked; connect again")


@pytest.mark.parametrize("is_early", [True, False])
def test_a_second_request_on_a_streams_connection_does_not_hide_that_its_client_left(stream, is_early):
    listener, request = stream.open(), b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
    listener.socket.sendall(request * is_early)
    listener.until("snapshot:complete")

    listener.socket.sendall(request)
    listener.close()

    eventually(lambda: not Slot.objects.exists())


def test_pings_from_a_client_that_never_reads_and_empty_fragments_do_not_pile_up(world, stream):
    def unsent_bytes():
        return max(one.transport.get_write_buffer_size() for one in world.web._server.server_state.connections)

    pinger, splitter = stream.join("ws", receive_buffer_bytes=4096), stream.join("ws")

    pinger.socket.sendall(Frame(Opcode.PING, b"x" * 125).serialize(mask=True) * 10_000)
    pinger.send(b"malformed, so that the end of the pings shows")
    eventually(lambda: Slot.objects.count() == 1)
    assert unsent_bytes() < 600_000

    first, next = (Frame(opcode, b"", fin=False).serialize(mask=True) for opcode in (Opcode.TEXT, Opcode.CONT))
    splitter.socket.sendall(first + next * 20_000)
    assert closed(splitter, "ws") == (1009, "the message is in over 16384 fragments")
