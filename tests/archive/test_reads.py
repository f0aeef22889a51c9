"""A partner that reads by id finds an archived round, and nobody else's."""

import threading

import pytest

from aggregator.archive import choosing, extraction, finding, restoring
from aggregator.client_api import shares
from aggregator.resources import ledger_json
from tests.archive.test_late_calls import play_round
from tests.support.archive import archived_again_after, colliding_hashes
from tests.support.partners import at_once
from tests.support.waiting import eventually
from wallet.models import Round, Transaction

READS = [
    "/api/v1/transactions/{bet}",
    "/api/v1/rounds/{round}",
    "/api/v1/rounds/{round}/replay",
    "/api/v1/transactions?round_id={round}",
    "/api/v1/transactions?provider_transaction_id=r1-win",
    "/api/v1/transactions?provider_transaction_id=live-bet",
    "/api/v1/rounds?provider_round_id=r1",
    "/api/v1/live/rounds/bac-1/r1",
]


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """Or a slow machine would get 503."""
    monkeypatch.setattr(shares, "ARCHIVE_WAIT_S", 60)
    monkeypatch.setattr("wallet.protocol.responses.GIVE_UP_AFTER_S", 60)


@pytest.fixture
def paths(world, seat, studio, dealer):
    world.configure("spinworks", replay_url="https://games.example/{round_id}")
    bet, _ = play_round(seat)
    dealer.open()
    studio.player().bet("live-bet", player="10")
    dealer.result()
    studio.pay()
    return [path.format(bet=bet.id, round=world.recorded("r1-bet").round_id) for path in READS]


def test_an_archived_round_is_read_by_its_id_and_a_list_says_from_when_it_is_complete(world, seat, operator, archive):
    play_round(seat)
    before = operator.get("/api/v1/rounds").json
    assert before["complete_from"] is None
    archive.run()

    for path in "/api/v1/rounds", "/api/v1/transactions?player=ann":
        assert operator.get(path).json == {"results": [], "next": None, "complete_from": "2027-03-01T12:00:01Z"}
    assert world.operators["royal"].get("/api/v1/rounds")["complete_from"] is None
    [round] = before["results"]
    assert operator.get(f"/api/v1/rounds/{round['round_id']}").json == round


@pytest.mark.slow
def test_every_read_by_id_is_as_it_was_or_else_says_that_the_archive_is_away(paths, seat, operator, archive):
    reads = [lambda path=path: operator.get(path) for path in paths] + [lambda: seat.read("r1-bet")]
    for read, before in [(read, read()) for read in reads]:
        archive.run()
        assert not Transaction.objects.exists()
        with archive.away():
            assert read().error == (503, "UNAVAILABLE")
        assert (before.status, read().json) == (200, before.json)
        with archive.away():  # Its rounds are known to be back.
            assert read().json == before.json


@pytest.mark.slow
def test_a_round_that_leaves_again_before_it_is_read_is_still_found(paths, operator, archive):
    for path, before in [(path, operator.get(path)) for path in paths]:
        archive.run()
        with archived_again_after(restoring, "restore"):
            assert operator.get(path).json == before.json


@pytest.mark.slow
def test_a_round_that_leaves_while_it_is_read_is_never_shown_in_part(paths, operator, archive, monkeypatch):
    for path, before in [(path, operator.get(path)) for path in paths[2:]]:
        archive.run()
        operator.get(path)
        with archived_again_after(finding, "require_in_ledger"):
            assert operator.get(path).json == before.json

    before, real = operator.get(paths[1]), ledger_json.with_transactions
    monkeypatch.setattr(ledger_json, "found", lambda rounds: rounds, raising=False)
    monkeypatch.setattr(ledger_json, "with_transactions", lambda rounds: real(ledger_json.found(rounds)))
    with archived_again_after(ledger_json, "found"):
        assert operator.get(paths[1]).json == before.json


@pytest.mark.slow
def test_a_round_id_that_players_share_gives_all_their_rounds(world, seat, operator, archive):
    play_round(seat)
    bob = world.seat("bob")
    bob.bet("of-bob", round_id="r1", round_closed=True)
    archive.run()
    seat.read("r1-bet")

    rounds = operator.get("/api/v1/rounds?provider_round_id=r1")["results"]
    assert sorted(round["player"] for round in rounds) == ["ann", "bob"]


@pytest.mark.slow
def test_nobody_restores_or_learns_of_anothers_rounds_even_if_their_hashes_collide(paths, world, archive):
    other = world.seat(operator="royal", provider="cardhouse")
    play_round(world.seat(operator="royal"), "theirs")
    royal = world.operators["royal"]
    before = [royal.get(path).json for path in paths]
    with colliding_hashes():
        archive.run()
        assert [royal.get(path).json for path in paths] == before
        assert other.read("r1-bet").status == 404
    assert not Round.objects.exists()


@pytest.mark.slow
def test_a_slow_archive_holds_one_thread_and_delays_no_other_read(paths, world, operator, archive, monkeypatch):
    archive.run()
    recent, _ = play_round(world.seat(), "april")
    extract, may_answer, calls = extraction.extract, threading.Event(), []

    def slowly(*job):
        calls.append(job)
        may_answer.wait(30)
        return extract(*job)

    monkeypatch.setattr(extraction, "extract", slowly)
    monkeypatch.setattr(shares, "ARCHIVE_WAIT_S", 0.05)
    try:
        for path in paths[:3]:
            assert {reply.status for reply in at_once(lambda path=path: operator.get(path), 6)} == {503}
        assert len(calls) == 1
        assert operator.get(f"/api/v1/transactions/{recent.id}").status == 200
        assert world.operators["royal"].get("/api/v1/transactions").status == 200
    finally:
        may_answer.set()
    eventually(lambda: operator.get(paths[0]).status == 200)
    assert len(calls) == 1


@pytest.mark.slow
def test_a_round_id_that_is_in_many_files_brings_back_only_a_named_players(
    world, operator, office, archive, monkeypatch
):
    monkeypatch.setattr(choosing, "MOST_TRANSACTIONS", 1)
    monkeypatch.setattr(finding, "MOST_PARTS", 1)
    for name in "ann", "bob":
        world.seat(name).bet(f"of-{name}", round_id="1", round_closed=True)
    archive.run()

    anybodys = operator.get("/api/v1/rounds?provider_round_id=1")
    assert (anybodys["results"], bool(anybodys["complete_from"])) == ([], True)
    assert "Too many archived rounds" in office.clerk().get("search/", q="1")
    assert not Round.objects.exists()

    bobs = operator.get("/api/v1/rounds?provider_round_id=1&player=bob")
    assert ([round["player"] for round in bobs["results"]], bobs["complete_from"]) == (["bob"], None)
    assert Round.objects.count() == 1
