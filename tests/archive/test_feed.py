"""The dealer feed's old messages and events leave the database, and whatever read them behaves as before."""

import json
from datetime import UTC, datetime

import pytest
from django.core.management import CommandError
from django.db import IntegrityError, connection, transaction

from aggregator.archive import files
from aggregator.archive.feed import choosing, moving, schema
from aggregator.archive.models import FeedPart, File
from aggregator.archive.store import Store
from ingest import binding
from ingest.models import Event, Message, Stream
from settlement.models import Feed, TableRound
from tests.archive.test_moving import Killed
from tests.support import billing
from tests.support.archive import tamper
from tests.support.studio import BANKER_WINS, PLAYER_WINS

slow = pytest.mark.slow


@pytest.fixture
def move(world, seat, archive):
    """Closes March, and archives it."""
    seat.bet()  # A month with no transaction cannot be closed.

    def move():
        if billing.closing.next_to_close() == billing.MARCH:
            billing.close(world)
        return archive.command("--through=2027-03")

    return move


def deal(dealer, key="r1"):
    dealer.open(key), dealer.close(key), dealer.card(key=key), dealer.result(key=key)


def kept_rounds():
    return set(Event.objects.values_list("round_key", flat=True))


def test_a_repeat_of_an_archived_event_is_acked_and_other_content_is_a_conflict_with_no_file_read(
    dealer, move, archive
):
    events = [dealer.event(data={"n": number, "said": "数"}) for number in range(130)]
    dealer.post(*events)
    assert "and 1 feed message," in move()
    assert not Event.objects.exists()

    with archive.away():
        assert dealer.post(*events, dealer.event()).json == {"acks": {"B001": 131}, "nacks": [], "resync": []}
        changed = dealer.post(events[128] | {"data": {}}).json

    assert (changed["acks"], [nack["code"] for nack in changed["nacks"]]) == ({}, ["SEQ_CONFLICT"])
    assert list(Event.objects.values_list("seq", flat=True)) == [131]


@slow
def test_a_round_that_is_sent_again_is_not_applied_twice_and_a_gap_is_still_a_gap(studio, dealer, move):
    deal(dealer)
    sent = [json.loads(event.content) for event in Event.objects.order_by("seq")]
    dealer.gap()
    version = TableRound.objects.get().version
    move()

    assert studio.socket().hello("B001").events(*sent) == [{"op": "ack", "acks": {"B001": dealer.seq}}]
    assert dealer.post(sent[0] | {"seq": 50, "prev": 49})["resync"] == [{"table": "B001", "from": dealer.seq}]
    assert (TableRound.objects.get().version, kept_rounds()) == (version, set())


@slow
@pytest.mark.parametrize("is_archived", [False, True])
def test_a_late_result_or_opening_is_checked_as_before(world, studio, dealer, move, archive, is_archived):
    deal(dealer, "settled")
    dealer.open("cards"), dealer.card(key="cards"), dealer.cancel("cards")
    standby = studio.dealer("X001")
    standby.card(key="unheard")
    move() if is_archived else billing.close(world)
    assert bool(kept_rounds()) != is_archived
    studio.configure("bac-2", game="baccarat", bindings=[{"source": "one", "table": "X001"}])

    with archive.away():
        assert dealer.result(BANKER_WINS, "settled", rev=2)["nacks"] == []  # a correction, held against no card
        assert [nack["code"] for nack in dealer.result(BANKER_WINS, "cards")["nacks"]] == ["RESULT_INCONSISTENT"]
        standby.open("unheard"), standby.open("new")

    assert [round.key for round in TableRound.objects.filter(table__entry__code="bac-2")] == ["new"]


@slow
def test_what_is_disputed_unfinished_or_yet_to_be_applied_stays(world, studio, office, dealer, move, archive):
    studio.configure("bac-1", bindings=[{"source": "one", "table": "B001"}, {"source": "two", "table": "S1"}])
    deal(dealer, "done")
    office.disputed_round(dealer, "disputed")
    studio.dealer("S1", "two").card(key="disputed")
    dealer.post(dealer.event("round.cancel", key="shares a message"), dealer.event("round.close", key="unfinished"))
    behind = studio.dealer("X001")
    behind.card(key="applied"), behind.card(key="unapplied")
    Feed.objects.filter(stream__name="X001").update(caught_up_to=1)
    billing.go_to(world, datetime(2027, 3, 31, 23, tzinfo=UTC))
    behind.card(key="within a day")

    printed = move()

    assert kept_rounds() == {"disputed", "shares a message", "unfinished", "unapplied", "within a day"}
    assert "Left 7 feed messages" in printed
    TableRound.objects.update(disputed=False)
    assert "and 5 feed messages," in move()
    assert archive.query("SELECT count(*), count(DISTINCT (stream_id, seq)) FROM {}", "feed_events") == [(10, 10)]
    assert "agree" in archive.command("--verify")


@slow
def test_a_stream_that_is_bound_after_an_archiving_has_its_last_day_applied(world, studio, move):
    unbound = studio.dealer("X001")
    deal(unbound, "old")
    billing.go_to(world, datetime(2027, 3, 31, 23, tzinfo=UTC))
    deal(unbound, "recent")
    move()

    studio.configure("bac-2", game="baccarat", bindings=[{"source": "one", "table": "X001"}])
    binding.catch_up()

    assert list(TableRound.objects.values_list("key", "result")) == [("recent", PLAYER_WINS)]


@slow
def test_the_files_have_every_byte(world, studio, dealer, move, archive, monkeypatch):
    monkeypatch.setattr(choosing, "MOST_BYTES", 1 << 20)
    studio.dealer("X001").card(key='a "key", \\.')
    for body in (b"", b'\xff\x00\r\n\\.\n"'):
        dealer.source.post("/ingest/v1/events", body)
    socket = studio.socket().hello("B001")
    socket.connection.send("x" * ((2 << 20) - 1))
    socket.close_code()
    sent = [(each.id, bytes(each.body), each.verdicts) for each in Message.objects.order_by("id")]
    assert max(len(body) for _, body, _ in sent) > 1 << 20

    move()

    filed = archive.query("SELECT id, body, verdicts FROM {} ORDER BY id", "feed_messages")
    assert [(id, body, json.loads(verdicts)) for id, body, verdicts in filed] == sent
    assert archive.query("SELECT source, stream, card FROM {}", "feed_events") == [("one", "X001", "9S")]
    assert (Message.objects.count(), FeedPart.objects.count()) == (0, 2)  # The large one has its own.


@slow
def test_a_rounds_page_and_evidence_are_as_before(world, office, dealer, move, archive):
    deal(dealer, "other"), deal(dealer)
    billing.close(world)
    clerk, path = office.clerk("admin"), f"table-rounds/{TableRound.objects.get(key='r1').id}/"

    def seen():
        evidence = clerk.get(f"{path}evidence/").response.json()
        moments = [row.removesuffix(" The whole message") for row in clerk.get(path).rows(".feed-moment")]
        return moments, evidence["events"], evidence["messages"]

    before = seen()
    assert clerk.get(path).offers("The whole message")
    move()

    assert [len(each) for each in before] == [4, 4, 4]
    assert (seen(), kept_rounds()) == (before, set())
    assert not clerk.get(path).offers("The whole message")
    dealer.correct(BANKER_WINS)
    assert [event["seq"] for event in seen()[1]] == [5, 6, 7, 8, 9]
    with archive.away():
        assert "The feed's events are left out" in clerk.get(path)
        assert clerk.get(f"{path}evidence/").status == 503


@slow
@pytest.mark.parametrize(
    ("owner", "step"), [(Store, "put"), (schema, "to_csv"), (files, "make_current"), (moving, "_record_and_remove")]
)
def test_a_run_that_dies_after_any_step_loses_and_doubles_nothing(dealer, move, archive, monkeypatch, owner, step):
    deal(dealer)
    real = getattr(owner, step)

    def dying(*arguments):
        real(*arguments)
        raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):  # noqa: PT012
        patch.setattr(owner, step, dying)
        move()
    assert Event.objects.count() == 4

    move()
    assert archive.query("SELECT seq FROM {} ORDER BY 1", "feed_events") == [(1,), (2,), (3,), (4,)]
    assert (len(archive.stored()), File.objects.count(), Event.objects.count()) == (2, 2, 0)


@slow
@pytest.mark.parametrize("rival", ["run", "dispute"])
def test_what_happens_while_the_files_are_written_is_respected(dealer, move, archive, monkeypatch, rival):
    deal(dealer)
    real = schema.from_csv

    def overtaken(folder):
        monkeypatch.setattr(schema, "from_csv", real)
        move() if rival == "run" else TableRound.objects.update(disputed=True)
        real(folder)

    monkeypatch.setattr(schema, "from_csv", overtaken)

    assert "and 0 feed messages" in move()
    assert (Event.objects.count(), len(archive.stored())) == {"run": (0, 2), "dispute": (4, 0)}[rival]


@slow
def test_files_that_differ_remove_nothing(dealer, move, archive, monkeypatch):
    deal(dealer)
    monkeypatch.setitem(schema.EVENTS.columns, "card", schema.Type("lower({0}) AS {0}"))

    with pytest.raises(CommandError, match="differ from the database"):
        move()
    assert (Event.objects.count(), archive.stored()) == (4, [])


@slow
def test_the_database_removes_only_what_a_recorded_file_has(dealer, move):
    deal(dealer)
    move()
    dealer.send()
    part, message = FeedPart.objects.get(), Message.objects.get()

    for statement, cause in (
        ("DELETE FROM ingest_event", "nothing is ever deleted"),
        ("DELETE FROM ingest_message", "nothing is ever deleted"),
        ("DELETE FROM ingest_archivedevents", "never changes"),
        ("UPDATE archive_feedpart SET checksum = 0", "never changes"),
        (f"SELECT archive_remove_feed({part.id + 1}, '{{{message.id}}}')", "no recorded file"),
        (f"SELECT archive_remove_feed({part.id}, '{{{message.id}}}')", "no recorded file|duplicate key"),
    ):
        with pytest.raises(IntegrityError, match=cause), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(statement)
    assert Stream.objects.get(name="B001").events.count() == 1


@slow
def test_verify_finds_a_damaged_file_and_events_that_the_index_lacks(dealer, move, archive):
    deal(dealer)
    move()
    tamper("DELETE FROM ingest_archivedevents")
    with pytest.raises(CommandError) as failure:
        archive.command("--verify")
    assert "the index lacks 4 of the events of feed_events/2027-03/" in failure.value.printed

    archive.files("feed_messages")[0].write_bytes(b"x")
    with pytest.raises(CommandError) as failure:
        archive.command("--verify")
    assert "is damaged" in failure.value.printed
