"""The ledger goes back in time and the wallet does not. docs/deployment.md warns of each of these."""

import os

import psycopg
import pytest

from tests.support import remedies
from tests.support.commands import postgresql_program
from tests.support.partners import meanwhile
from tests.support.wallet import fail, refuse
from tests.support.world import KEPT_BETWEEN_TESTS, empty_database


class Backup:
    """Of the rows alone, so that it can be restored under the running web process."""

    def __init__(self, file):
        self._file, self._url = file, os.environ["DATABASE_URL"]

    def take(self, while_it_runs=lambda: None):
        kept = ["django_migrations", "*_seq", *(model._meta.db_table for model in KEPT_BETWEEN_TESTS)]
        options = ["--format=custom", f"--file={self._file}", *(f"--exclude-table-data={table}" for table in kept)]
        with psycopg.connect(self._url) as connection:
            [snapshot] = connection.execute("SELECT pg_export_snapshot()").fetchone()
            while_it_runs()
            postgresql_program("pg_dump", self._url, f"--snapshot={snapshot}", *options)

    def restore(self):
        empty_database()
        options = ("--data-only", "--disable-triggers", "--single-transaction")
        postgresql_program("pg_restore", f"--dbname={self._url}", *options, self._file)


@pytest.fixture
def backup(world, tmp_path):
    return Backup(tmp_path / "backup.dump")


def test_a_win_that_was_pending_is_sent_again_under_its_own_id_and_paid_once(world, seat, wallet, backup):
    seat.bet("b1")
    wallet.script("win", fail)
    seat.win("w1", bet="b1")
    backup.take()
    world.sweep_after(seconds=5)

    backup.restore()
    world.sweep_after(seconds=5)

    assert [call["transaction_id"] for call in wallet.got("win")] == [str(world.recorded("w1").id)] * 3
    assert (seat.read("w1")["state"], wallet.balance()) == ("confirmed", 115)


def test_a_bet_that_was_pending_is_refunded_though_the_provider_was_told_yes(world, seat, wallet, backup):
    hold = wallet.hold("bet")
    bet = meanwhile(seat.bet, "b1")
    hold.wait()
    backup.take(while_it_runs=hold.release)
    assert bet.result()["balance"] == "90"

    backup.restore()
    world.sweep_after(seconds=6)

    assert (seat.read("b1")["state"], wallet.balance()) == ("cancelled", 100)


@pytest.mark.parametrize(("remedy", "balance"), [(remedies.settle_outside, 115), (remedies.reissue, 140)])
def test_a_reissued_win_needs_attention_again_and_only_settling_it_outside_is_safe(
    world, seat, wallet, backup, remedy, balance
):
    seat.bet("b1")
    wallet.script("win", refuse())
    seat.win("w1", bet="b1")
    backup.take()
    remedies.reissue(world.recorded("w1").id)
    world.web.sweep()
    assert wallet.balance() == 115

    backup.restore()
    assert world.recorded("w1").state == "attention"
    remedy(world.recorded("w1").id)
    world.web.sweep()

    assert wallet.balance() == balance


def test_a_lost_bet_that_is_sent_again_is_taken_twice(seat, wallet, backup):
    backup.take()
    first = seat.bet("b1").id

    backup.restore()

    assert seat.bet("b1").id != first
    assert wallet.balance() == 80


def test_a_lost_bets_rollback_is_accepted_and_refunds_nothing(seat, wallet, backup):
    backup.take()
    seat.bet("b1")

    backup.restore()

    assert seat.rollback(of="b1").status == 200
    assert wallet.balance() == 90


def test_a_lost_bets_win_is_refused_unless_it_needs_no_bet(seat, wallet, backup):
    backup.take()
    seat.bet("b1")

    backup.restore()

    assert seat.win(bet="b1")["code"] == "BET_NOT_FOUND"
    assert seat.win(bet="b1", kind="jackpot")["balance"] == "115"


@pytest.mark.parametrize(("had_result", "balance"), [(True, 130), (False, 120)], ids=["paid twice", "refunded too"])
def test_a_live_round_that_was_unpaid_is_paid_again(world, studio, dealer, wallet, backup, had_result, balance):
    dealer.open()
    studio.player().bet(player="10")
    dealer.close()
    steps = [dealer.result, backup.take]
    for step in steps if had_result else reversed(steps):
        step()
    studio.pay()
    assert wallet.balance() == 110

    backup.restore()
    world.advance(hours=1)
    studio.pay()

    assert wallet.balance() == balance


def test_a_lost_session_is_refused_even_for_what_is_owed(world, backup, other_web):
    backup.take()
    seat = world.seat()
    seat.bet("b1")

    backup.restore()
    seat = seat.via(other_web.url)  # as if restarted: it has never seen the session

    assert seat.win(bet="b1").error == seat.rollback(of="b1").error == (403, "INVALID_SESSION")
