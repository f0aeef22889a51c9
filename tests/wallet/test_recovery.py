"""A process dies at each point of an operation's life. Here it is played by a commit whose attempts nobody makes."""

import json
import select
from http.client import HTTPConnection

import pytest
from django.db import OperationalError, connection, transaction

from tests.support.partners import meanwhile
from tests.support.world import commit, submission
from wallet.database import reconnecting
from wallet.delivery import dispatcher
from wallet.ledger import store
from wallet.models import Attempt, Transaction


def test_a_bet_left_pending_is_cancelled_and_rolled_back_soon_after_its_deadline(world, seat, wallet):
    commit(submission(seat, "bet", "b1"))

    world.sweep_after(seconds=3)
    assert seat.read("b1")["state"] == "pending"
    world.sweep_after(seconds=3)

    assert seat.bet("b1").error == (424, "WALLET_UNAVAILABLE")
    assert wallet.operations == ["rollback"]
    assert Attempt.objects.get(transaction__operation="bet").verdict == "lost"


def test_a_repeat_of_an_abandoned_bet_cancels_it_and_does_not_send_it(world, seat, wallet):
    commit(submission(seat, "bet", "b1"))
    world.advance(seconds=6)

    assert seat.bet("b1").error == (424, "WALLET_UNAVAILABLE")
    world.web.drain()
    assert wallet.operations == ["rollback"]


def test_a_yes_that_comes_after_the_bet_was_given_up_changes_nothing(world, seat, wallet, other_web):
    answer_later = wallet.hold("bet", work_first=True)
    bet = meanwhile(seat.bet, "b1")
    answer_later.wait()
    world.advance(seconds=6)
    other_web.sweep()

    answer_later.release()

    assert bet.result().error == (424, "WALLET_UNAVAILABLE")
    assert wallet.balance() == 100
    assert {row.verdict for row in Attempt.objects.filter(transaction__operation="bet")} == {"lost", "applied"}


def test_a_wins_attempt_has_failed_once_its_lease_ends(world, seat, wallet):
    seat.bet("b1")
    commit(submission(seat, "win", "w1", 25))

    world.sweep_after(seconds=6 + 5, milliseconds=-1)
    assert wallet.got("win") == []
    world.sweep_after(milliseconds=1)

    assert seat.win("w1")["balance"] == "115"
    log = Attempt.objects.filter(transaction__operation="win").order_by("number")
    assert [row.verdict for row in log] == ["lost", "applied"]


def test_what_waited_behind_a_dead_process_goes_on(world, seat, wallet):
    commit(submission(seat, "bet", "b1"), submission(seat, "win", "w1"), submission(seat, "round-close", "c1", 0))

    world.sweep_after(seconds=6)

    assert [seat.read(id)["state"] for id in ("b1", "w1", "c1")] == ["cancelled", "refused", "confirmed"]


@pytest.mark.parametrize("operation", ["bet", "win"])
def test_an_outcome_that_cannot_be_stored_is_never_acknowledged(world, seat, wallet, monkeypatch, operation):
    seat.bet("b0")
    hold = wallet.hold(operation)
    call = meanwhile(getattr(seat, operation), "t1")
    hold.wait()

    def broken(batch):
        raise OperationalError("could not extend file: No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr(store, "save", broken)
        hold.release()
        assert call.result().error == (503, "PENDING")
    world.sweep_after(seconds=11)

    assert (seat.read("t1")["state"], wallet.balance()) == {"bet": ("cancelled", 90), "win": ("confirmed", 115)}[
        operation
    ]


def test_a_bet_whose_commit_is_uncertain_reaches_no_wallet(world, seat, wallet, monkeypatch):
    save, hits = store.save, []

    def commit_and_lose_the_connection(batch):
        save(batch)
        if not hits:
            hits.append(batch)
            connection.connection.execute("COMMIT")
            connection.connection.close()
            raise OperationalError("server closed the connection unexpectedly")

    monkeypatch.setattr(store, "save", commit_and_lose_the_connection)
    monkeypatch.setattr(dispatcher, "CALLER_WAIT_S", 0.5)

    assert seat.bet("b1").status == 503
    world.sweep_after(seconds=6)

    assert Transaction.objects.get(operation="bet").state == "cancelled"
    assert wallet.operations == ["rollback"]


def test_a_provider_that_hangs_up_does_not_stop_the_delivery(world, seat, wallet):
    seat.bet("b1")
    hold = wallet.hold("win")
    fields = {"session": seat.session, "transaction_id": "w1", "round_id": "r1", "amount": "25", "currency": "EUR"}
    body = json.dumps(fields).encode()
    caller = HTTPConnection("127.0.0.1", world.web.port)
    caller.request("POST", "/provider/v1/win", body, seat.provider.signed("POST", "/provider/v1/win", body))
    hold.wait()

    caller.close()
    hold.release()
    world.web.drain()

    assert seat.read("w1")["state"] == "confirmed"


def test_dropped_database_connections_cost_no_bet(seat):
    seat.bet()
    with connection.cursor() as cursor:
        others = "application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
        cursor.execute(f"SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity WHERE {others}")

    assert [seat.bet().status, seat.balance().status, seat.read("none").status] == [200, 200, 404]


def test_work_that_was_cut_off_for_freezing_in_a_transaction_is_done_again(database):
    tries = []

    def work():
        with transaction.atomic(), connection.cursor() as cursor:
            tries.append(cursor.db.connection)
            if len(tries) == 1:
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 1")
                select.select([cursor.db.connection.fileno()], [], [], 10)  # until PostgreSQL says so
            cursor.execute("SELECT 'done'")
            return cursor.fetchone()

    assert (reconnecting(work), len(tries)) == (("done",), 2)
