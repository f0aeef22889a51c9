"""Messages that arrive during a commit share the next, and each is answered as if it had come alone."""

import os
import threading
from contextlib import contextmanager

import psycopg
import pytest

from ingest import pipeline, queues
from ingest.models import Event, Message
from tests.support.partners import at_once, meanwhile
from tests.support.studio import PLAYER_WINS, moment
from tests.support.waiting import eventually
from wallet import database
from wallet.database import Lock
from wallet.models import Game


@pytest.fixture
def together(studio, monkeypatch):
    """Holds one commit up until that many more messages are waiting. Yields how many each later commit had."""

    @contextmanager
    def hold(count):
        sizes, queued, has_begun = [], [], threading.Event()
        receive, enqueue = pipeline.receive, queues.SourceQueues.receive

        def held(source, batches):
            if has_begun.is_set():
                sizes.append(len(batches))
            has_begun.set()
            eventually(lambda: len(queued) > count)
            return receive(source, batches)

        def counted(*arguments):
            queued.append(answer := enqueue(*arguments))
            return answer

        monkeypatch.setattr(pipeline, "receive", held)
        monkeypatch.setattr(queues.SourceQueues, "receive", counted)
        first = meanwhile(studio.dealer("N001").post)
        eventually(has_begun.is_set)
        yield sizes
        assert first.result().status == 200

    return hold


def test_each_message_of_a_commit_gets_its_own_answer_and_its_own_record(studio, dealer, together):
    socket = studio.socket().hello("B001")
    opening = dealer.event("round.open", {"closesAt": moment(seconds=10)})
    close = dealer.event("round.close")
    result = dealer.event("round.result", {"rev": 1, "complete": True, "result": PLAYER_WINS})
    sent = [opening, close | {"ts": "noon"}, result, close, opening, close | {"shoe": 2}, result]

    with together(len(sent)) as sizes:
        for event in sent:
            socket.send("events", events=[event])
        answers = [socket.receive() for _ in sent]

    assert sizes == [len(sent)]
    told = [answer.get("acks", {}).get("B001") or answer.get("code") or answer["op"] for answer in answers]
    assert told == [1, "INVALID_EVENT", "resync", 2, 2, "SEQ_CONFLICT", 3]
    stored = list(Message.objects.exclude(connection_id=None).order_by("id"))[-len(sent) :]
    assert [event.message for event in Event.objects.order_by("seq")] == [stored[n] for n in (0, 3, 6)]
    assert studio.round()["state"] == "settled"


def test_requests_share_a_commit_and_one_that_fails_harms_no_other(studio, together, monkeypatch):
    judge = pipeline._judge
    monkeypatch.setattr(pipeline, "_judge", lambda *given: 1 / 0 if b"D001" in given[1].body else judge(*given))
    dealers = [studio.dealer(table) for table in ("B001", "D001", "new")]

    with together(3) as sizes:
        replies = [meanwhile(dealer.post, dealer.event()) for dealer in dealers]
        statuses = [reply.result().status for reply in replies]

    assert (statuses, sizes[0]) == ([200, 503, 200], 3)
    assert sorted(Event.objects.values_list("stream__name", flat=True)) == ["B001", "new"]


@pytest.fixture
def stuck_table(studio, monkeypatch):
    """Dragon Tiger's, as if a frozen process held it."""
    monkeypatch.setattr(database, "_TAKE", database._TAKE.replace("'3s'", "'50ms'"))
    with psycopg.connect(os.environ["DATABASE_URL"]) as rival:
        rival.execute(
            "SELECT pg_advisory_xact_lock(%s::int, %s::int)", [int(Lock.TABLE), Game.objects.get(code="dt-1").id]
        )
        yield studio.dealer("D001")


def test_a_table_that_is_locked_does_not_keep_another_open(studio, dealer, stuck_table, together):
    dealer.open()

    with together(2):
        replies = [meanwhile(one.post, one.event("round.close")) for one in (stuck_table, dealer)]

    assert [reply.result().status for reply in replies] == [503, 200]
    assert studio.round()["state"] == "closed"


def test_nothing_is_taken_from_a_connection_after_a_message_that_failed(studio, stuck_table, together):
    socket = studio.socket().hello("D001", "B001")

    with together(2):
        socket.send("events", events=[stuck_table.event("round.close"), studio.dealer("B001").event()])
        socket.send("events", events=[studio.dealer("B001").event("table.snapshot", {"gap": True}, seq=20)])

    assert (socket.close_code(), Event.objects.count()) == (1013, 0)


def test_no_commit_has_more_events_than_a_batch_may(studio, dealer, together):
    socket = studio.socket().hello("B001")

    with together(3) as sizes:
        for _ in range(3):
            socket.send("events", events=[dealer.event() for _ in range(200)])
        assert [socket.receive()["acks"]["B001"] for _ in range(3)] == [200, 400, 600]

    assert sizes == [2, 1]


def test_what_was_sent_just_before_a_connection_closed_is_applied(studio, dealer, together):
    socket = studio.socket().hello("B001")

    with together(2):
        socket.send("events", events=[dealer.event("round.open", {"closesAt": moment(seconds=10)})])
        socket.send("events", events=[dealer.event("round.close")])
        studio.close()

    assert studio.round()["state"] == "closed"


def test_of_requests_that_bring_one_nonce_at_once_only_one_is_let_in(studio):
    source, path, body = studio.sources["one"], "/ingest/v1/events", b'{"events": []}'
    headers = source.signed("POST", path, body)

    replies = at_once(lambda: source.post(path, body, headers), 8)

    assert sorted(reply.status for reply in replies) == [200] + [401] * 7
