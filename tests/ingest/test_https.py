import json

import pytest

from ingest.models import Message
from tests.support.partners import send

EVENTS = "/ingest/v1/events"
EMPTY = b'{"events": []}'


@pytest.fixture
def source(studio):
    return studio.sources["one"]


def test_a_nonce_is_single_use(source):
    headers = source.signed("POST", EVENTS, EMPTY)

    assert [source.post(EVENTS, EMPTY, headers).status for _ in range(2)] == [200, 401]


@pytest.mark.parametrize("headers", [{"X-Signature": "0" * 64}, {"X-Source-Id": "two"}, {"X-Source-Id": "nobody"}])
def test_a_bad_signature_is_refused_and_not_stored(source, headers):
    assert source.post(EVENTS, EMPTY, headers).error == (401, "UNAUTHORIZED")
    assert send("POST", source.url + EVENTS, EMPTY).error == (401, "UNAUTHORIZED")
    assert not Message.objects.exists()


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"transports": ["websocket"]}, (401, "UNAUTHORIZED")),
        ({"allowed_ips": ["192.0.2.0/24"]}, (401, "UNAUTHORIZED")),
        ({"enabled": False}, (403, "SOURCE_DISABLED")),
    ],
)
def test_every_route_needs_the_sources_rights(studio, source, change, error):
    studio.configure("one", **change)

    replies = [source.post(f"/ingest/v1/{route}", EMPTY) for route in ("events", "validate", "heartbeat")]

    assert [reply.error for reply in (*replies, source.get("/ingest/v1/resume?tables=A"))] == [error] * 4


@pytest.mark.parametrize(
    "body", [b"", b"[]", b"{}", b'{"events": {}}', b'{"events": %s}' % (b"[" * 33 + b"]" * 33), b"[" * 500_000], ids=len
)
def test_a_body_that_is_no_batch_is_refused_whole(source, body):
    assert source.post(EVENTS, body).error == (400, "INVALID_EVENT")


def test_a_batch_may_have_500_events_and_one_mebibyte(dealer):
    events = [dealer.event() for _ in range(501)]
    body = json.dumps({"events": events[:500]}).encode().ljust(1024 * 1024)

    assert dealer.post(*events).error == dealer.source.post(EVENTS, body + b" ").error == (413, "TOO_LARGE")
    assert dealer.source.post(EVENTS, body)["acks"] == {"B001": 500}


@pytest.mark.parametrize(
    ("body", "path"),
    [({"tables": {}}, "ts"), ({"ts": "2027-03-01T12:00:00Z", "tables": {"B001": "fine"}}, "tables.B001")],
)
def test_a_bad_heartbeat_is_named(source, body, path):
    reply = source.post("/ingest/v1/heartbeat", body)

    assert (reply.error, reply["message"].partition(": ")[0]) == ((400, "INVALID_EVENT"), path)
