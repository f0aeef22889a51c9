"""One party's reads, launches and reports leave room for the others'."""

import math
import os
import socket
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from django.db.models.signals import post_init
from rest_framework.renderers import JSONRenderer

from aggregator import cli
from aggregator.client_api import reads, shares
from aggregator.resources import rendering
from aggregator.stream.models import StreamKey, digest_of
from tests.support import remedies
from tests.support.partners import at_once, meanwhile, send
from tests.support.waiting import eventually
from tests.support.wallet import fail, refuse
from wallet import sessions
from wallet.models import Operator, Round, Transaction

LAUNCH = {"game": "gold-reels", "player": "ann", "currency": "EUR"}
REPORT = "/api/v1/reports/reconciliation?from=2027-03-01&to=2027-03-01"


@pytest.fixture(autouse=True)
def _no_retries(monkeypatch):
    """urllib3 would send a GET again after a 503 with Retry-After, and these tests are about that 503."""
    monkeypatch.setattr("urllib3.Retry.RETRY_AFTER_STATUS_CODES", frozenset())


def is_turned_away(reply):
    return reply.error == (503, "UNAVAILABLE") and "share" in reply["message"] and reply.headers["Retry-After"] == "1"


class Stall:
    """Holds every call of a function until it is released."""

    def __init__(self, monkeypatch, owner, name, only=lambda *args: True):
        self.held, self.released, real = [], threading.Event(), getattr(owner, name)

        def stalled(*args, **kwargs):
            if only(*args):
                self.held.append(args)
                self.released.wait(20)
            return real(*args, **kwargs)

        monkeypatch.setattr(owner, name, stalled)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.released.set()


def test_a_party_with_all_its_reads_under_way_is_turned_away_and_no_other_is(world, operator, monkeypatch):
    monkeypatch.setattr(shares.READS, "wait_s", 0.05)
    StreamKey.objects.create(operator=Operator.objects.get(code="lucky"), name="k", digest=digest_of("k"), channels=[])

    with Stall(monkeypatch, reads.TransactionList, "get") as stall:
        slow = [meanwhile(operator.get, "/api/v1/transactions") for _ in range(2)]
        eventually(lambda: len(stall.held) == 2)

        assert is_turned_away(operator.get("/api/v1/rounds"))
        assert world.operators["royal"].get("/api/v1/rounds").status == 200
        assert send("GET", f"{world.web.url}/api/v1/tables?api_key=k").status == 200
        assert world.seat().bet().status == 200

    assert [future.result().status for future in slow] == [200, 200]


def test_parallel_calls_wait_for_their_turns(operator, monkeypatch):
    for limit in (shares.READS, shares.LAUNCHES):
        monkeypatch.setattr(limit, "wait_s", 20)

    assert [reply.status for reply in at_once(lambda: operator.get("/api/v1/games"), 6)] == [200] * 6
    assert [reply.status for reply in at_once(lambda: operator.post("/api/v1/sessions", LAUNCH), 6)] == [201] * 6


def test_reads_one_after_another_spend_the_partys_time_and_a_strangers_do_not(world, operator, monkeypatch):
    for name, value in {"name": "reads in this test", "wait_s": 0.05, "time_fraction": 1e-9}.items():
        monkeypatch.setattr(shares.READS, name, value)
    monkeypatch.setattr(shares, "BURST_S", 5)
    monkeypatch.setattr(shares, "MAX_PAUSE_S", math.inf)

    assert replace(operator, secret="guessed").get("/api/v1/games").status == 401
    assert operator.get("/api/v1/games").status == 200
    assert all(is_turned_away(operator.get("/api/v1/games")) for _ in range(3))
    assert world.operators["royal"].get("/api/v1/games").status == 200


def test_one_slow_read_pauses_its_party_only_briefly(operator, monkeypatch):
    for name, value in {"name": "slow reads in this test", "time_fraction": 1e-9}.items():
        monkeypatch.setattr(shares.READS, name, value)
    monkeypatch.setattr(shares, "BURST_S", 5)
    monkeypatch.setattr(shares, "MAX_PAUSE_S", 0.01)

    assert [operator.get("/api/v1/games").status for _ in range(4)] == [200] * 4


def test_a_launch_over_the_partys_share_is_turned_away_and_can_be_sent_again_as_it_was(world, operator, monkeypatch):
    monkeypatch.setattr(shares.LAUNCHES, "wait_s", 0.05)
    body = b'{"game": "gold-reels", "mode": "demo"}'
    signed = operator.signed("POST", "/api/v1/sessions", body)

    with Stall(monkeypatch, sessions, "launch", only=lambda config, party, game: party.code == "lucky") as stall:
        slow = [meanwhile(operator.post, "/api/v1/sessions", LAUNCH) for _ in range(2)]
        eventually(lambda: len(stall.held) == 2)

        assert is_turned_away(operator.post("/api/v1/sessions", body, signed))
        assert world.seat(operator="royal").bet().status == 200

    assert [future.result().status for future in slow] == [201, 201]
    assert operator.post("/api/v1/sessions", body, signed).status == 200


class TestReports:
    @pytest.fixture
    def endless(self, monkeypatch):
        """The subprocesses of lucky's reports, which never finish. Any other party's is ready at once."""
        children, start = [], subprocess.Popen

        def own_command(*arguments, module):
            return ["cat"] if "--operator=lucky" in arguments else [sys.executable, "-c", "print('{}')"], os.environ

        def popen(argv, **options):
            child = start(argv, **options)
            children.extend([child] if argv == ["cat"] else [])
            return child

        monkeypatch.setattr(cli, "own_command", own_command)
        monkeypatch.setattr(subprocess, "Popen", popen)
        yield children
        for child in children:
            child.kill()

    @pytest.fixture
    def line(self, world, operator, endless):
        """A connection on which lucky waits for a report."""
        headers = "".join(f"{name}: {value}\r\n" for name, value in operator.signed("GET", REPORT).items())
        with socket.create_connection(("127.0.0.1", world.web.port)) as line:
            line.sendall(f"GET {REPORT} HTTP/1.1\r\nHost: localhost\r\n{headers}\r\n".encode())
            eventually(lambda: endless)
            yield line

    def test_a_party_has_one_at_a_time_and_leaves_a_slot_for_others(self, world, operator, line, monkeypatch):
        monkeypatch.setattr(shares.REPORTS, "wait_s", 0.05)

        assert is_turned_away(operator.get(REPORT))
        assert world.operators["royal"].get(REPORT).status == 200
        assert operator.get("/api/v1/games").status == 200

    def test_one_ends_when_its_caller_hangs_up_and_the_party_can_ask_again(self, operator, line, endless):
        line.close()

        eventually(lambda: endless[0].poll() is not None)
        again = meanwhile(operator.get, REPORT)
        eventually(lambda: len(endless) == 2)
        endless[1].kill()
        assert "could not be made" in again.result()["message"]


class TestCheapReads:
    def test_build_no_model_instances(self, seat, operator):
        seat.bet()
        built = []

        def note(sender, **_):
            built.append(sender)

        post_init.connect(note)
        try:
            pages = [operator.get(f"/api/v1/{path}")["results"] for path in ("transactions", "rounds")]
        finally:
            post_init.disconnect(note)

        assert pages[0] == pages[1][0]["transactions"] != []
        assert not {Transaction, Round} & set(built)

    def test_have_the_bytes_that_drf_writes_for_the_streams_record(self, world, operator, wallet):
        seat = world.seat('é"\\/\u2028\u2029😀', "BTC")
        seat.bet("b1", "0.00000001")
        seat.bet(amount="100000")
        seat.rollback(of="unknown")
        world.advance(microseconds=120_000)
        wallet.script("win", refuse(), fail)
        seat.win("w1", "1.10", bet="b1")
        remedies.reissue(world.recorded("w1").id)
        world.web.sweep()
        rows = [rendering.transaction(row) for row in rendering.transactions().order_by("-id")]

        assert {row["state"] for row in rows} == {"confirmed", "refused", "skipped", "resolved", "pending"}
        page = {"results": rows, "next": None, "complete_from": None}
        assert operator.get("/api/v1/transactions").body == JSONRenderer().render(page)

    def test_give_each_round_its_own_transactions_in_order(self, seat, operator):
        for id, round_id in (("a1", "a"), ("b1", "b"), ("a2", "a")):
            seat.bet(id, round_id=round_id)

        reply = operator.get("/api/v1/rounds")

        ids = [[row["provider_transaction_id"] for row in round["transactions"]] for round in reply["results"]]
        assert sorted(ids) == [["a1", "a2"], ["b1"]]
        assert reply.body == JSONRenderer().render(reply.json)

    def test_answer_other_methods_in_json(self, operator):
        for method, status in (("OPTIONS", 200), ("DELETE", 405)):
            reply = send(method, f"{operator.url}/api/v1/rounds", headers=operator.signed(method, "/api/v1/rounds"))

            assert (reply.status, type(reply.json)) == (status, dict)
