"""A round with more open transactions than are loaded for one command."""

from decimal import Decimal

import pytest

from tests.support.wallet import fail
from tests.support.world import commit, session_of, submission_in
from wallet import ledger
from wallet.configuration import configuration
from wallet.ledger import store
from wallet.ledger.writer import MAX_INTENTS
from wallet.models import Transaction

MANY = 3 * store.MOST_OPEN


def record(seat, operation, count, refers_to=None):
    session = session_of(seat)
    calls = [
        submission_in(session, operation, f"{operation}-{n}", Decimal(1), refers_to=refers_to) for n in range(count)
    ]
    for start in range(0, count, MAX_INTENTS):
        ledger.apply(calls[start : start + MAX_INTENTS])


def test_a_call_loads_no_more_when_hundreds_are_pending(seat):
    seat.bet("b1")
    record(seat, "win", 700, "b1")
    call = submission_in(session_of(seat), "win", "last", refers_to="b1")

    assert [txn.provider_transaction_id for txn in store.load([call], configuration.current()).transactions] == ["b1"]
    assert seat.win("last", bet="b1").status == 200


def test_a_bets_rollback_and_a_close_wait_for_wins_that_are_not_loaded(world, seat, wallet):
    seat.bet("b1")
    seat.bet("b2")
    record(seat, "win", MANY, "b1")
    session = session_of(seat)
    calls = [("rollback", "x1", "b1"), ("rollback", "x2", "b2"), ("round-close", "c1", None)]

    ledger.apply([submission_in(session, operation, id, 0, refers_to=of) for operation, id, of in calls])

    assert [world.recorded(id).next_attempt_at is not None for _, id, _ in calls] == [False, True, False]
    world.deliver_all()
    assert [call["provider_transaction_id"] for call in wallet.calls[-2:]] == ["x1", "c1"]


def test_every_win_behind_a_rollback_goes_once_that_is_confirmed(world, seat, wallet):
    seat.bet("b1")
    seat.win("w1", bet="b1")
    wallet.script("rollback", fail)
    seat.rollback(of="w1")
    record(seat, "win", MANY, "b1")
    world.web.sweep()
    assert len(wallet.got("win")) == 1

    world.advance(seconds=5)
    world.deliver_all()

    assert wallet.balance() == 90 + MANY


@pytest.mark.parametrize("wallet_dialect", ["hub88"])
def test_closes_that_are_all_skipped_leave_none_waiting(world, seat):
    commit(submission_in(session_of(seat), "bet", "b1"))
    record(seat, "round-close", MANY)

    world.advance(seconds=10)
    world.deliver_all()

    assert Transaction.objects.filter(operation="round-close", state="skipped").count() == MANY
