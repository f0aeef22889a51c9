"""A refused win that the wallet may have paid. Each player has 100, stakes 10, and wins 25."""

import pytest

from tests.support import remedies
from tests.support.studio import BANKER_WINS, PLAYER_WINS
from tests.support.wallet import fail, lose_answer, refuse
from wallet.dialects import DIALECTS
from wallet.errors import Refusal
from wallet.models import Transaction


@pytest.fixture(params=DIALECTS)
def wallet_dialect(request):
    return request.param


@pytest.fixture(params=[lose_answer, fail], ids=["paid", "unpaid"])
def first_attempt(request):
    return request.param


def put_in_doubt(world, seat, wallet, first_attempt=lose_answer):
    wallet.script("win", first_attempt, refuse())
    seat.bet("b1")
    seat.win("w1", bet="b1")
    world.sweep_after(seconds=5)
    assert world.recorded("w1").state == "attention"
    return world.recorded("w1")


@pytest.fixture
def win(world, seat, wallet, first_attempt):
    return put_in_doubt(world, seat, wallet, first_attempt)


def fate(win):
    win.refresh_from_db()
    return win.resolution or win.state


def test_its_rollback_is_sent_and_resolves_it_only_once_confirmed(world, seat, wallet, win):
    wallet.script("rollback", fail)

    assert seat.rollback("x1", of="w1").error == (503, "PENDING")
    assert fate(win) == "attention"
    with pytest.raises(Refusal, match="a rollback of it is recorded"):
        remedies.reissue(win.id)

    world.sweep_after(seconds=5)
    assert (fate(win), wallet.balance(), seat.rollback("x1", of="w1").status) == ("rolled_back", 90, 200)


def test_a_reissue_pays_once_and_can_itself_be_rolled_back(world, seat, wallet, win):
    wallet.script("rollback", fail)
    remedies.reissue(win.id)
    world.web.sweep()
    assert (fate(win), len(wallet.got("win"))) == ("attention", 2)

    world.advance(seconds=5)
    world.deliver_all()
    assert (fate(win), wallet.balance(), seat.win("w1", bet="b1").status) == ("reissued", 115, 200)
    assert (seat.rollback(of="w1").status, wallet.balance()) == (200, 90)


def test_settling_it_outside_takes_back_what_the_wallet_paid(world, wallet, win):
    remedies.settle_outside(win.id)
    world.deliver_all()

    assert (fate(win), wallet.balance()) == ("settled_outside", 90)


def test_unless_staff_record_that_the_wallet_did_pay_it(world, seat, wallet):
    remedies.settle_outside((win := put_in_doubt(world, seat, wallet)).id, wallet_paid=True)
    world.deliver_all()

    assert (fate(win), wallet.balance(), wallet.got("rollback")) == ("settled_outside", 115, [])


def test_a_rollback_that_arrives_during_a_reissue_ends_it_unpaid(world, seat, wallet):
    remedies.reissue((win := put_in_doubt(world, seat, wallet)).id)
    assert seat.rollback("x1", of="w1").error == (503, "PENDING")

    world.deliver_all()

    assert (fate(win), wallet.balance(), seat.rollback("x1", of="w1").status) == ("rolled_back", 90, 200)
    assert len(wallet.got("rollback")) == 1


@pytest.mark.parametrize("remedy", [remedies.reissue, remedies.settle_outside])
def test_a_refused_rollback_of_it_takes_the_remedy_instead(world, seat, wallet, remedy):
    win = put_in_doubt(world, seat, wallet)
    wallet.script("rollback", refuse())
    assert seat.rollback("x1", of="w1").error == (503, "ATTENTION")

    remedy(world.recorded("x1").id)
    world.deliver_all()

    assert (fate(win), seat.rollback("x1", of="w1").status) == ("rolled_back", 200)


def test_duplicate_transaction_on_the_first_attempt_is_doubt_too(seat, wallet):
    wallet.script("win", refuse("DUPLICATE_TRANSACTION", 409))
    seat.bet("b1")
    seat.win("w1", bet="b1")

    seat.rollback(of="w1")

    assert wallet.operations == ["bet", "win", "rollback"]


def test_a_corrected_result_takes_it_back(world, studio, dealer, wallet):
    dealer.open()
    studio.player().bet(banker="10")
    wallet.script("win", lose_answer, refuse())
    dealer.close()
    dealer.result(BANKER_WINS)
    studio.pay()
    world.sweep_after(seconds=5)

    dealer.correct(PLAYER_WINS)
    studio.pay()
    world.deliver_all()

    assert wallet.balance() == 90
    assert not Transaction.objects.filter(state="attention").exists()
