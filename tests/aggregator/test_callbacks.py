"""What the provider's door reads, and what it turns away."""

import json
import socket
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.examples import examples
from tests.support.partners import send
from tests.support.wallet import fail, refuse
from wallet.models import Player, Transaction


def raw_bet(seat, **raw_values):
    """A bet with some of its values written as raw JSON."""
    fields = {"session": f'"{seat.session}"', "transaction_id": '"b1"', "round_id": '"r1"', "amount": '"1"'}
    pairs = (f'"{name}": {value}' for name, value in (fields | {"currency": '"EUR"'} | raw_values).items())
    return seat.provider.post("/provider/v1/bet", ("{" + ", ".join(pairs) + "}").encode())


def test_an_id_sent_as_a_number_keeps_every_digit(seat, wallet):
    first = raw_bet(seat, transaction_id="9007199254740993", round_id="9007199254740993")

    assert wallet.calls[0]["provider_transaction_id"] == "9007199254740993"
    assert seat.bet("9007199254740993", "1", round_id="9007199254740993") == first
    assert raw_bet(seat, transaction_id="9007199254740992").id != first.id


@pytest.mark.parametrize(
    ("number", "amount"), [("0.1", "0.1"), ("1e-8", "0.00000001"), ("1E2", "100"), ("12.50", "12.50"), ("-0", "0")]
)
def test_an_amount_sent_as_a_number_is_read_exactly(seat, wallet, number, amount):
    assert raw_bet(seat, amount=number).status == 200
    assert wallet.calls[0]["amount"] == seat.read("b1")["amount"] == amount


@pytest.mark.parametrize(
    "value", ['"x"', "NaN", "1e999999", r'"\u0000\ud800"', '{"a": [1, {}]}', "9" * 10_000], ids=len
)
def test_a_field_we_do_not_know_is_ignored_whatever_it_holds(seat, value):
    assert raw_bet(seat, bonus=value).status == 200


def test_an_id_is_opaque_text(seat, wallet):
    id = '\'; DROP TABLE x; -- %s \\ "玩家" 🎰/?#'
    reply = seat.bet(id, round_id="é" * 128)

    assert seat.read(quote(id, safe=""))["transaction_id"] == reply.id
    assert wallet.calls[0]["provider_transaction_id"] == id


BAD_IDS = ['""', '"' + "x" * 129 + '"', r'"a\u0000"', r'"\ud800"', r'"a\nb"', "1.5", "1e3", "true", "null", "[]", "NaN"]
BAD_AMOUNTS = ['"-1"', "-0.01", '"1,5"', '" 1"', '""', '"NaN"', '"1e3"', r'"\u0661"', r'"1\n"', "true", "null", "{}"]
BAD_NUMBERS = ["NaN", "Infinity", "1e999999999999999999999", "1e-9999", "1e15", '"0.000000001"', "9" * 60_000]


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("session", BAD_IDS),
        ("transaction_id", BAD_IDS),
        ("round_id", BAD_IDS),
        ("amount", BAD_AMOUNTS + BAD_NUMBERS),
        ("currency", ['"eur"', '""', "978", r'"EU\u0000"', "null"]),
        ("kind", ['"jackpot"', '"NORMAL"', "1", "[]"]),
        ("round_closed", ['"true"', "1"]),
        ("game", ['"no-such-game"', r'"\u0000"']),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_value_is_refused_by_name_and_leaves_no_record(seat, field, values):
    for value in values:
        reply = raw_bet(seat, **{field: value})

        assert (*reply.error, reply["message"].partition(":")[0]) == (400, "INVALID_REQUEST", field), value
    assert not Transaction.objects.exists()


@pytest.mark.parametrize("path", ["/provider/v1/bet", "/provider/v1/balance", "/api/v1/sessions"])
def test_a_body_that_is_no_shallow_json_object_is_refused(seat, operator, path):
    partner = operator if path.startswith("/api") else seat.provider
    deep = b'{"x": ' + b"[" * 40 + b"]" * 40 + b"}"
    for body in (b"", b"{", b"[]", b"null", b"\xff\xfe{}", b'{"a": "\0"}', b"[" * 60_000, deep):
        reply = partner.post(path, body)

        assert (*reply.error, reply["message"][:5]) == (400, "INVALID_REQUEST", "body:"), body[:20]


def test_a_body_may_have_exactly_64_kib(seat):
    fields = {"session": seat.session, "transaction_id": "b1", "round_id": "r1", "amount": "1", "currency": "EUR"}
    body = json.dumps(fields).encode()

    assert seat.provider.post("/provider/v1/bet", body.ljust(65_537)).error == (413, "TOO_LARGE")
    assert seat.provider.post("/provider/v1/bet", body.ljust(65_536)).status == 200


@pytest.mark.parametrize("path", [b"/provider/v1/bet", b"/api/v1/sessions"])
@pytest.mark.parametrize(
    "rest",
    [b"Content-Length: 9999999999\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\nfffffff\r\n" + b" " * 70_000],
    ids=["declared", "chunked"],
)
def test_an_oversized_body_is_refused_without_waiting_for_its_end(web, path, rest):
    with socket.create_connection(("127.0.0.1", web.port), timeout=10) as caller:
        caller.sendall(b"POST " + path + b" HTTP/1.1\r\nHost: localhost\r\n" + rest)

        assert caller.recv(1024).startswith(b"HTTP/1.1 413")


def test_endless_headers_are_refused(web):
    with socket.create_connection(("127.0.0.1", web.port), timeout=10) as caller:
        caller.sendall(b"GET /healthz HTTP/1.1\r\nX-Padding: ".ljust(65_537, b"x"))

        assert b"The headers are over the limit" in caller.recv(1024)


def test_a_wrong_path_or_method_gets_an_error_in_json(web):
    assert send("POST", f"{web.url}/provider/v1/stake").error == (404, "NOT_FOUND")
    assert send("GET", f"{web.url}/provider/v1/bet").error == (405, "INVALID_REQUEST")


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
    max_leaves=3,
)
names = ["transaction_id", "round_id", "amount", "currency", "kind", "refers_to_transaction_id", "round_closed", "game"]


@settings(max_examples=examples(200), suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(["bet", "win", "rollback", "round-close"]), st.sampled_from(names), any_json)
def test_no_value_in_any_field_gets_a_5xx(seat, operation, name, value):
    fields = {"amount": "0", "currency": "EUR", "refers_to_transaction_id": "b0", name: value}

    assert seat.call(operation, **fields).status < 500


class TestBalance:
    def test_says_whose_it_is(self, seat, wallet):
        expected = {"balance": "100", "currency": "EUR", "player": "ann", "operator": "lucky", "game": "gold-reels"}

        assert seat.balance().json == expected | {"player_id": Player.objects.get().id}
        assert set(wallet.calls[0].json) == {"player", "currency", "session", "token", "provider", "game"}
        assert not Transaction.objects.exists()

    def test_passes_on_a_refusal_and_reports_silence(self, seat, wallet):
        wallet.script("balance", refuse("PLAYER_NOT_FOUND", 404), fail)

        assert seat.balance().error == (404, "PLAYER_NOT_FOUND")
        reply = seat.balance()
        assert (*reply.error, reply.headers["Retry-After"]) == (503, "UNAVAILABLE", "1")

    def test_needs_a_live_session(self, world, seat):
        world.advance(hours=4)

        assert seat.balance().error == (403, "SESSION_EXPIRED")
