import json

import pytest
from django.db import IntegrityError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ingest.models import Event, Message, Stream
from settlement.models import TableRound
from tests.support.examples import examples
from tests.support.studio import PLAYER_WINS, UNSOUND, moment


@pytest.fixture(params=["https", "websocket"])
def send(request, studio, dealer):
    """Sends a batch over either transport, and returns the answer as HTTPS gives it."""
    if request.param == "https":
        return lambda *events: dealer.post(*events).json
    socket = studio.socket().hello("B001", "D001", "X001")

    def send(*events):
        answers = {"ack": [], "nack": [], "resync": []}
        for answer in socket.events(*events):
            answers[answer.pop("op")].append(answer)
        assert len(answers["ack"]) <= 1
        acks = answers["ack"][0]["acks"] if answers["ack"] else {}
        return {"acks": acks, "nacks": answers["nack"], "resync": answers["resync"]}

    return send


def acked(**acks):
    return {"acks": acks, "nacks": [], "resync": []}


def codes(answer):
    return [nack["code"] for nack in answer["nacks"]]


def result_event(dealer, result, **changes):
    return dealer.event("round.result", {"rev": 1, "complete": True, "result": result}, **changes)


def test_an_acked_event_has_been_applied(studio, dealer, send):
    assert send(dealer.event(), dealer.event("round.open", {"closesAt": moment(seconds=9)})) == acked(B001=2)
    assert studio.round()["state"] == "betting"
    assert send() == acked()


def test_a_repeat_is_acked_with_the_streams_last_seq_and_applied_once(studio, dealer, send):
    gap = dealer.event("table.snapshot", {"gap": True, "shoe": {"number": 1.0, "left": 300}})
    send(gap, dealer.event("round.open", {"closesAt": moment(seconds=9)}))

    reordered = dict(reversed(gap.items())) | {"data": {"shoe": {"left": 300, "number": 1}, "gap": True}}

    assert send(reordered, reordered) == acked(B001=2)
    assert studio.round()["state"] == "betting"


def test_a_repeat_within_one_batch_is_applied_once(dealer, send):
    event = dealer.event()

    assert send(event, event) == acked(B001=1)
    assert Event.objects.count() == 1


@pytest.mark.parametrize("change", [{"data": {"left": True}}, {"unknown": None}, {"ts": "soon"}])
def test_a_stored_seq_with_other_content_is_a_conflict(dealer, send, change):
    event = dealer.event(data={"left": 1})
    send(event)

    answer = send(event | change)

    assert (codes(answer), answer["acks"]) == (["SEQ_CONFLICT"], {})


def test_seq_may_skip_but_prev_must_match(dealer, send):
    assert send(dealer.event(seq=10, prev=0), dealer.event(seq=20, prev=10)) == acked(B001=20)

    for seq, prev in (22, 21), (15, 10), (30, 0):
        assert send(dealer.event(seq=seq, prev=prev)) == acked() | {"resync": [{"table": "B001", "from": 20}]}
    assert send(dealer.event(seq=2**63 - 1, prev=20)) == acked(B001=2**63 - 1)


def test_a_gap_snapshot_needs_no_prev_and_leaves_unfinished_rounds_abnormal(studio, dealer, send):
    dealer.result(key="r0")
    dealer.open("r1")
    dealer.open("r2")
    studio.dealer("D001").open()

    assert send(dealer.event("table.snapshot", {"gap": False}, seq=50, prev=49))["resync"]
    assert send(dealer.event("table.snapshot", {"gap": True}, seq=50, prev=49)) == acked(B001=50)
    assert send(dealer.event("table.snapshot", {"gap": True}, seq=40, prev=39))["resync"]
    assert [studio.round(key)["state"] for key in ("r0", "r1", "r2")] == ["settled", "abnormal", "abnormal"]
    assert studio.round(table="dt-1")["state"] == "betting"


def test_a_nack_ends_the_batch_for_its_own_stream_and_the_seq_can_be_mended(studio, dealer, send):
    other = studio.dealer("D001")
    first, second, third = (dealer.event() for _ in range(3))

    answer = send(first, second | {"ts": None}, other.event(), third, other.event())

    assert answer["acks"] == {"B001": 1, "D001": 2}
    assert [(nack["table"], nack["seq"]) for nack in answer["nacks"]] == [("B001", 2)]
    verdicts = Message.objects.filter(verdicts__0__table="B001").get().verdicts
    assert [verdict["verdict"] for verdict in verdicts] == [
        "accepted",
        "INVALID_EVENT",
        "accepted",
        "skipped",
        "accepted",
    ]
    assert send(second, third) == acked(B001=3)


BAD_CARD = PLAYER_WINS | {"cards": PLAYER_WINS["cards"] | {"P1": "11S"}}


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({"v": "1"}, "v"),
        ({"type": ["round.open"]}, "type"),
        ({"table": "B\x00"}, "table"),
        ({"seq": 2**63}, "seq"),
        ({"seq": True}, "seq"),
        ({"prev": 1}, "seq"),
        ({"prev": float("nan")}, "prev"),
        ({"ts": "2027-03-01T12:00:00"}, "ts"),
        ({"ts": "\ud800"}, "ts"),
        ({"ts": "9999-12-31T23:59:59-23:00"}, "ts"),
        ({"game": "dragon_tiger"}, "game"),
        ({"roundKey": "\udc00"}, "roundKey"),
        ({"data": []}, "data"),
        ({"data": {}}, "data.closesAt"),
        ({"type": "round.card", "data": {"position": "P4", "card": "AS"}}, "data.position"),
        ({"type": "round.card", "data": {"position": "P1", "card": "as"}}, "data.card"),
        ({"type": "round.result", "data": {"rev": 0, "complete": True, "result": PLAYER_WINS}}, "data.rev"),
        ({"type": "round.result", "data": {"rev": 1, "complete": True, "result": BAD_CARD}}, "data.result.cards.P1"),
        ({"type": "table.snapshot", "data": {"gap": "yes"}}, "data.gap"),
    ],
    ids=ascii,
)
def test_a_bad_event_is_nacked_with_its_fields_path(dealer, change, path):
    [nack] = dealer.post(dealer.event("round.open", {"closesAt": moment()}) | change)["nacks"]

    assert (nack["code"], nack["message"].partition(": ")[0]) == ("INVALID_EVENT", path)
    assert (Message.objects.count(), Event.objects.count()) == (1, 0)


def test_an_event_with_no_stream_stops_nothing(dealer, send):
    answer = send(None, 7, {}, dealer.event())

    assert (codes(answer), answer["acks"]) == (["INVALID_EVENT"] * 3, {"B001": 1})


def test_another_version_and_another_sources_table_have_their_own_codes(studio, dealer, send):
    studio.configure("one", tables=["B001", "D001", "N001"])

    assert codes(send(dealer.event(v=2), studio.dealer("Z001").event())) == ["UNSUPPORTED_VERSION", "TABLE_NOT_ALLOWED"]


def test_unknown_types_and_fields_are_kept_and_counted(dealer, send):
    odd = {"\x00\ud800": [float("inf"), 10**400]}

    assert send(dealer.event("shoe.change", odd, **odd), dealer.event("round.close", odd)) == acked(B001=2)
    assert Stream.objects.get(name="B001").unknown_events == 1
    assert json.loads(Event.objects.get(seq=1).content)["data"] == odd


@pytest.mark.parametrize("table", ["B001", "X001"])
def test_an_inconsistent_result_is_a_warning_on_bound_and_unbound_tables(studio, send, table):
    dealer = studio.dealer(table)
    send(dealer.event("round.card", {"position": "P1", "card": "AS"}, "r2"))

    answer = send(result_event(dealer, UNSOUND), result_event(dealer, PLAYER_WINS, key="r2"), dealer.event())

    assert answer["acks"] == {table: 4}
    assert [(n["code"], n["seq"], n["accepted"], n["message"].partition(": ")[0]) for n in answer["nacks"]] == [
        ("RESULT_INCONSISTENT", 2, True, "data.result.winner"),
        ("RESULT_INCONSISTENT", 3, True, "data.result.cards.P1"),
    ]


def test_a_dry_run_gives_the_same_answer_and_keeps_nothing(studio, dealer):
    other = studio.dealer("X001")
    batch = [result_event(dealer, UNSOUND), dealer.event(ts=1), other.event(), other.event(seq=9, prev=8)]

    rehearsed = dealer.post(*batch, route="validate")

    assert not any(model.objects.exists() for model in (Message, Event, TableRound))
    assert (Stream.objects.count(), studio.table()["health"]) == (3, "lost")
    assert all(rehearsed.json.values())
    assert dealer.post(*batch) == rehearsed


def test_resume_gives_the_last_acked_seq(studio, dealer):
    dealer.open()

    assert dealer.source.get("/ingest/v1/resume?tables=B001,Z9").json == {"resume": {"B001": 1, "Z9": 0}}
    assert studio.sources["two"].get("/ingest/v1/resume?tables=B001").json == {"resume": {"B001": 0}}
    assert dealer.source.get("/ingest/v1/resume?tables=%00").error == (400, "INVALID_EVENT")


def test_every_byte_is_kept_and_never_changes(dealer):
    bodies = [b'{ "events" :\n[%s] }' % json.dumps(dealer.event()).encode()] * 2 + [b"\xff\x00 not JSON"]
    for body in bodies:
        dealer.source.post("/ingest/v1/events", body)

    kept = Message.objects.order_by("id")
    assert [bytes(message.body) for message in kept] == bodies
    assert [message.verdicts[0]["verdict"] for message in kept] == ["accepted", "repeated", "INVALID_EVENT"]
    for rows in (Message.objects, Event.objects):
        with pytest.raises(IntegrityError, match="never changes"):
            rows.update(received_at=moment())


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(st.characters(), max_size=3), inner, max_size=3)
    ),
    max_leaves=4,
)


@settings(max_examples=examples(200), suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_any_value_in_any_field_gets_a_verdict(dealer, data):
    dealer.seq = Stream.objects.get(name="B001").last_seq
    result = {
        "rev": 1,
        "complete": data.draw(st.booleans()),
        "reason": "",
        "result": json.loads(json.dumps(PLAYER_WINS)),
    }
    event = dealer.event("round.correct", result, f"r{dealer.seq}")
    node = data.draw(st.sampled_from([event, result, result["result"], result["result"]["cards"]]))
    node[data.draw(st.sampled_from(sorted(node)))] = data.draw(JSON)

    reply = dealer.post(event)

    assert reply.status == 200
    assert any(reply.json.values())
