"""Callers that stall, and callers that offer a protocol that Croupier does not speak."""

import json
import socket
import time
from contextlib import suppress
from http.client import HTTPResponse

import pytest

from aggregator.server import sockets

DEADLINE_S = 0.3
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"
POST = b"POST /provider/v1/bet HTTP/1.1\r\nHost: localhost\r\n"
H2C = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": "AAEAAEAAAAIAAAAB"}


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(sockets, "REQUEST_DEADLINE_S", DEADLINE_S)


@pytest.fixture
def caller(web):
    with socket.socket() as caller:
        caller.settimeout(3)  # less than an idle connection is kept for
        yield caller


def connect(caller, web, sent):
    caller.connect(("127.0.0.1", web.port))
    caller.sendall(sent)


def status(caller):
    with HTTPResponse(caller) as response:
        response.begin()
        response.read()
        return response.status


def is_closed(caller):
    with suppress(ConnectionResetError):
        return caller.recv(1) == b""
    return True


def bet(seat, id="b1", headers=None, *, is_chunked=False, padding=0):
    fields = {"session": seat.session, "transaction_id": id, "round_id": "r1", "amount": "1", "currency": "EUR"}
    body = json.dumps(fields).encode() + b" " * padding
    framing = {"Transfer-Encoding": "chunked"} if is_chunked else {"Content-Length": len(body)}
    headers = seat.provider.signed("POST", "/provider/v1/bet", body) | framing | (headers or {})
    head = POST + "".join(f"{name}: {value}\r\n" for name, value in headers.items()).encode() + b"\r\n"
    return head, b"%x\r\n%b\r\n0\r\n\r\n" % (len(body), body) if is_chunked else body


@pytest.mark.parametrize(
    "sent",
    [b"", b"\r\n", POST, POST + b"Content-Length: 9\r\n\r\n{", POST + b"Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n"],
    ids=["nothing", "a blank line", "half a header", "half a body", "half a chunked body"],
)
def test_a_caller_that_stalls_is_cut_off_with_no_answer(impatient, web, caller, sent):
    connect(caller, web, sent)

    assert is_closed(caller)


@pytest.mark.parametrize(("with_it", "later"), [(POST, b""), (b"", POST)], ids=["pipelined", "later"])
def test_a_caller_that_stalls_in_its_second_request_is_cut_off(impatient, web, caller, with_it, later):
    connect(caller, web, HEALTH + with_it)
    assert status(caller) == 200
    caller.sendall(later)

    assert is_closed(caller)


@pytest.mark.parametrize("length", [0, 2], ids=["a blank line", "the end of the body"])
def test_bytes_after_the_answer_do_not_keep_an_idle_connection_open(impatient, monkeypatch, web, caller, length):
    monkeypatch.setattr(web._server.config, "timeout_keep_alive", DEADLINE_S)
    connect(caller, web, b"GET /healthz HTTP/1.1\r\nContent-Length: %d\r\n\r\n" % length)
    assert status(caller) == 200
    caller.sendall(b"\r\n")

    assert is_closed(caller)


@pytest.mark.parametrize("framing", [b"Content-Length: 9", b"Transfer-Encoding: chunked"])
def test_a_websocket_handshake_that_promises_a_body_is_cut_off(impatient, web, caller, framing):
    connect(
        caller, web, b"GET /api/v1/ws HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n%b\r\n\r\n" % framing
    )

    with caller.makefile("rb") as answer:
        assert b" 101 " not in answer.read()  # It returns when the connection ends.


@pytest.mark.parametrize("start", [POST + b"X-Slow: ", POST + b"Content-Length: 9999\r\n\r\n"], ids=["header", "body"])
def test_a_caller_that_drips_is_cut_off(impatient, web, caller, start):
    def drip():
        for _ in range(300):
            caller.sendall(b"x")
            time.sleep(DEADLINE_S / 20)

    connect(caller, web, start)

    with pytest.raises(ConnectionError):
        drip()


def test_a_body_may_take_longer_than_the_deadline_while_it_makes_progress(monkeypatch, web, seat, caller):
    monkeypatch.setattr(sockets, "REQUEST_DEADLINE_S", 1)
    monkeypatch.setattr(sockets, "PROGRESS_BYTES", 100)
    head, body = bet(seat, padding=3000)
    connect(caller, web, head)

    for start in range(0, len(body), 100):
        time.sleep(0.05)
        caller.sendall(body[start : start + 100])

    assert status(caller) == 200


def test_waiting_for_an_answer_or_between_requests_is_not_stalling(web, seat, wallet, caller, impatient):
    held = wallet.hold("bet")
    connect(caller, web, b"".join(bet(seat)) + HEALTH[:10])
    held.wait()
    time.sleep(2 * DEADLINE_S)
    caller.sendall(HEALTH[10:])
    held.release()
    answers = b""
    while answers.count(b"HTTP/1.1 200") < 2:
        answers += (received := caller.recv(4096))
        assert received

    time.sleep(2 * DEADLINE_S)
    caller.sendall(HEALTH)

    assert not is_closed(caller)


def test_a_quiet_stream_is_not_stalling(stream, dealer, impatient):
    listeners = [stream.join(transport, channels="rounds") for transport in ("sse", "ws")]
    time.sleep(2 * DEADLINE_S)

    dealer.open()

    for listener in listeners:
        listener.until("rounds:update")


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize("waits_to_continue", [False, True])
def test_an_offer_of_http2_is_ignored_and_the_body_is_read(web, seat, wallet, caller, is_chunked, waits_to_continue):
    caller.connect(("127.0.0.1", web.port))

    for id in ("b1", "b2"):
        head, body = bet(
            seat, id, H2C | ({"Expect": "100-continue"} if waits_to_continue else {}), is_chunked=is_chunked
        )
        if waits_to_continue:
            caller.sendall(head)
            assert caller.recv(4096).startswith(b"HTTP/1.1 100 ")
        caller.sendall(body if waits_to_continue else head + body)
        assert status(caller) == 200

    assert wallet.balance() == 98


def test_an_offer_to_upgrade_is_ignored_on_a_connections_last_request(web, seat, caller):
    connect(caller, web, b"".join(bet(seat, headers={"Connection": "close, Upgrade", "Upgrade": "TLS/1.2"})))

    assert status(caller) == 200
    assert is_closed(caller)
