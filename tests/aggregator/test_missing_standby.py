"""PostgreSQL names a synchronous standby that is not there. Its commits wait, and can be read if that is cut short."""

import os
import threading
from contextlib import contextmanager

import psycopg
import pytest
from django.db import connection

from aggregator.server import health
from tests.support.partners import at_once, meanwhile, send
from tests.support.waiting import eventually
from wallet.models import Transaction

pytestmark = pytest.mark.slow

CUTS = pytest.mark.parametrize("cut", ["pg_cancel_backend", "pg_terminate_backend"])


def ask(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.description and cursor.fetchall()


def waiting(what="pid", name="croupier/%"):
    return ask(f"SELECT {what} FROM pg_stat_activity WHERE wait_event = 'SyncRep' AND application_name LIKE '{name}'")


@contextmanager
def standby_missing():
    def commit():
        with psycopg.connect(os.environ["DATABASE_URL"], application_name="trial") as own:
            own.execute("SELECT pg_logical_emit_message(true, 'trial', '')")

    def commits_wait():
        trial = meanwhile(commit)
        eventually(lambda: trial.done() or waiting(name="trial"))
        return not trial.done() or trial.result()

    ask("ALTER SYSTEM SET synchronous_standby_names = 'absent'")
    ask("ALTER SYSTEM SET synchronous_commit = on")
    try:
        ask("SELECT pg_reload_conf()")
        eventually(commits_wait)
        yield
    finally:
        ask("ALTER SYSTEM RESET synchronous_standby_names")
        ask("ALTER SYSTEM SET synchronous_commit = off")
        ask("SELECT pg_reload_conf()")
        eventually(lambda: not waiting(name="%"))


def cut_short_until_stored(cut, state):
    def is_stored():
        waiting(f"{cut}(pid)")
        return Transaction.objects.filter(state=state).exists()

    eventually(is_stored)


def test_readyz_fails_with_the_cause_and_its_probes_do_not_pile_up(world, monkeypatch):
    def probe():
        return send("GET", f"{world.web.url}/readyz")

    def own_threads():
        return [thread for thread in threading.enumerate() if thread.name.startswith("readiness")]

    def waiting_commits():
        """The process's counts may be waiting too. They are saved by one statement, with no COMMIT."""
        return waiting("query").count(("COMMIT",))

    assert probe().status == 200
    with monkeypatch.context() as patch, standby_missing():
        patch.setattr(health, "READY_DEADLINE_S", 0.1)
        replies = [reply for _ in range(3) for reply in at_once(probe, 10)]

        assert {reply.status for reply in replies} == {503}
        assert "synchronous standby" in replies[-1]["message"]
        assert (eventually(waiting_commits), len(own_threads())) == (1, 1)

    assert probe().status == 200


@CUTS
def test_a_bet_that_no_standby_has_is_never_sent_to_the_wallet(world, seat, wallet, cut):
    with standby_missing():
        bet = meanwhile(seat.bet)
        cut_short_until_stored(cut, "pending")

        assert bet.result().error == (503, "UNAVAILABLE")

    assert wallet.calls == []


@CUTS
def test_an_outcome_that_no_standby_has_is_told_to_nobody(world, seat, wallet, cut):
    """After a failover the bet would be pending again, and a sweep would refund it."""
    hold = wallet.hold("bet")
    bet = meanwhile(seat.bet, "bet-1")
    hold.wait()
    with standby_missing():
        hold.release()
        cut_short_until_stored(cut, "confirmed")
        repeat, read = meanwhile(seat.bet, "bet-1"), meanwhile(seat.read, "bet-1")

        assert 200 not in (bet.result().status, repeat.result().status, read.result().status)

    assert (seat.bet("bet-1").status, wallet.operations) == (200, ["bet"])
