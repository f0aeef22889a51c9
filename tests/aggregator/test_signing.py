import json
from contextlib import closing
from http.client import HTTPConnection

import pytest

from tests.support.partners import send
from wallet.auth import signing
from wallet.models import Nonce, Transaction


@pytest.mark.parametrize(
    ("method", "target", "body", "expected"),
    [
        (
            "POST",
            "/provider/v1/bet",
            '{"session":"s1","transaction_id":"t1","round_id":"r1","amount":"2.50","currency":"EUR"}',
            "2bbdab9dd092c972784c874368428c56aa27af0f801c3a84da951ee2b52ce765",
        ),
        (
            "GET",
            "/ingest/v1/resume?tables=B001%2CD001",
            "",
            "88e5c78b91906fde8772591d90df4cd498e7eafa3ff375442896e9e22da5b1c3",
        ),
        (
            "POST",
            "/api/v1/sessions",
            '{ "game": "gold-reels", "player": "zoë-玩家", "currency": "JPY" }',
            "fe57bbcb7389efa5206d94edc63737c20279ca0c85af841f154aaa7ab8647d9f",
        ),
    ],
)
def test_the_published_vectors(method, target, body, expected):
    parts = ("example-secret-not-for-use", method, target, "1790000000000", "nonce-0001", body.encode())

    assert signing.signature(*parts) == expected


def bet_body(seat, **extra):
    fields = {"session": seat.session, "transaction_id": "b1", "round_id": "r1", "amount": "1", "currency": "EUR"}
    return json.dumps(fields | extra).encode()


@pytest.mark.parametrize(
    ("header", "value", "named"),
    [
        ("X-Provider-Id", None, "X-Provider-Id"),
        ("X-Provider-Id", "nobody", "X-Signature"),
        ("X-Provider-Id", "cardhouse", "X-Signature"),
        ("X-Timestamp", None, "X-Timestamp"),
        ("X-Timestamp", "9" * 5000, "X-Timestamp"),
        ("X-Nonce", "short", "X-Nonce"),
        ("X-Nonce", "n" * 65, "X-Nonce"),
        ("X-Nonce", "another-nonce", "X-Signature"),
        ("X-Signature", "0" * 64, "X-Signature"),
        ("X-Signature", "é" * 64, "X-Signature"),
    ],
    ids=lambda value: str(value)[:16],
)
def test_a_bad_header_is_named_and_nothing_is_recorded(seat, header, value, named):
    reply = seat.provider.post("/provider/v1/bet", bet_body(seat), {header: value})

    assert reply.error == (401, "UNAUTHORIZED")
    assert reply["message"].startswith(named)
    assert not Transaction.objects.exists()


def test_the_signature_covers_body_path_and_query(world, seat):
    body = bet_body(seat, unknown="signed too")
    headers = seat.provider.signed("POST", "/provider/v1/bet", body)

    for path, sent in (("bet", bet_body(seat)), ("win", body), ("bet?x=1", body)):
        assert send("POST", f"{world.web.url}/provider/v1/{path}", sent, headers).status == 401
    assert send("POST", f"{world.web.url}/provider/v1/bet", body, headers).status == 200


def test_a_query_is_signed_as_sent(operator):
    assert operator.get("/api/v1/transactions?player=zo%C3%AB%2C+x&state=pending").status == 200


@pytest.mark.parametrize(
    ("sent", "signed", "status"), [("?", "?", 200), ("?", "", 200), ("?limit=1", "?", 401), ("?x=1", "?x=1?", 401)]
)
def test_a_bare_question_mark_may_be_signed_or_left_out(world, operator, sent, signed, status):
    with closing(HTTPConnection("127.0.0.1", world.web.port)) as http:  # It sends the target as it is given.
        http.request("GET", f"/api/v1/games{sent}", headers=operator.signed("GET", f"/api/v1/games{signed}"))

        assert http.getresponse().status == status


@pytest.mark.parametrize(("skew_ms", "status"), [(300_000, 200), (-300_000, 200), (300_001, 401), (-300_001, 401)])
def test_a_timestamp_may_be_300_seconds_off(world, seat, skew_ms, status):
    headers = seat.provider.signed("POST", "/provider/v1/bet", bet_body(seat))
    world.advance(milliseconds=skew_ms)

    assert seat.provider.post("/provider/v1/bet", bet_body(seat), headers).status == status


def test_an_operators_secret_does_not_open_a_providers_door_or_the_reverse(seat, operator):
    assert operator.post("/provider/v1/bet", bet_body(seat)).status == 401
    assert operator.get("/provider/v1/transactions/b1").status == 401
    assert seat.provider.get("/api/v1/transactions").status == 401


def test_during_a_rotation_any_secret_verifies_and_the_first_signs(world, seat, operator, wallet):
    world.configure("spinworks", secrets=["next", "spinworks-secret"])
    world.configure("lucky", secrets=["lucky-secret", "previous"])
    operator.secret = "previous"

    assert seat.bet().status == operator.get("/api/v1/games").status == 200
    world.configure("spinworks", secrets=["next"])
    assert seat.bet().status == 401


@pytest.mark.parametrize(("allowed", "status"), [(["192.0.2.0/24", "127.0.0.0/8"], 200), (["192.0.2.0/24"], 401)])
def test_an_allowlist_goes_by_the_real_address(world, seat, operator, allowed, status):
    world.configure("spinworks", allowed_ips=allowed)
    world.configure("lucky", allowed_ips=allowed)

    assert seat.provider.post("/provider/v1/bet", bet_body(seat), {"X-Forwarded-For": "192.0.2.7"}).status == status
    assert operator.get("/api/v1/games").status == status


def test_a_nonce_may_repeat_on_a_callback(seat):
    headers = seat.provider.signed("POST", "/provider/v1/bet", bet_body(seat))

    assert [seat.provider.post("/provider/v1/bet", bet_body(seat), headers).status for _ in range(2)] == [200, 200]


def test_a_launch_cannot_be_replayed_for_as_long_as_its_timestamp_is_good(world, operator):
    body = b'{"game": "gold-reels", "player": "ann", "currency": "EUR"}'
    headers = operator.signed("POST", "/api/v1/sessions", body)
    world.advance(seconds=-300)
    assert operator.post("/api/v1/sessions", body, headers).status == 201

    world.advance(seconds=600)
    world.web.sweep("tidying")
    assert operator.post("/api/v1/sessions", body, headers)["message"] == "X-Nonce: was already used"

    world.advance(hours=1)
    world.web.sweep("tidying")
    assert not Nonce.objects.exists()


def test_a_refused_launch_cannot_be_replayed_once_it_would_pass(world, operator):
    body = b'{"game": "gold-reels", "player": "ann", "currency": "EUR"}'
    headers = operator.signed("POST", "/api/v1/sessions", body)
    world.configure("lucky", enabled=False)
    assert operator.post("/api/v1/sessions", body, headers).status == 403

    world.configure("lucky", enabled=True)

    assert operator.post("/api/v1/sessions", body, headers).status == 401
