"""What is due, what the wallet has confirmed and what is still owed are never taken for each other."""

from decimal import Decimal

import pytest

from tests.support.studio import BANKER_WINS, TIE
from tests.support.wallet import fail, refuse


@pytest.fixture
def settle(studio, dealer, wallet):
    """Ann has 40 on Banker, which wins."""

    def settle():
        dealer.open()
        assert studio.player().bet(banker="40").status == 200
        dealer.close()
        dealer.result(BANKER_WINS)
        studio.pay()

    return settle


def approve(preview, second):
    return second.get(preview.submit("Ask for approval", reason="The video shows it").url).submit("Approve")


def test_a_refused_win_is_due_and_still_owed_on_every_page(settle, wallet, first):
    wallet.script("win", refuse("PLAYER_DISABLED"))
    settle()

    table_round, own_round = first.find("r1"), first.find("ann", "bac-1/r1")

    assert table_round.rows(".bets tr")[1] == "ann lucky Banker 40.00 EUR worth 78.00 78.00 0.00 78.00 EUR"
    assert "The wallet has refused 1 operation" in table_round
    assert not table_round.main.select(".bets .good")
    assert "Due back 78.00 EUR Confirmed by the wallet 0.00 EUR Still owed 78.00 EUR" in own_round
    for listing in first.get("rounds/"), first.get("search/", q="ann"):
        assert "40.00 EUR 0.00 EUR 78.00 EUR closed attention" in listing


def test_a_void_whose_rollback_was_refused_still_owes_the_stake(studio, dealer, wallet, first):
    dealer.open()
    studio.player().bet(banker="40")
    wallet.script("rollback", refuse("PLAYER_DISABLED"))
    dealer.cancel()
    studio.pay()

    page = first.find("r1")

    assert page.rows(".bets tr")[1] == "ann lucky Banker 40.00 EUR void 40.00 0.00 40.00 EUR"
    assert "refunded" not in page
    assert "Bet rollback 40.00 EUR to the player" in page


def test_a_void_after_a_stuck_claw_back_is_previewed_as_the_balance_will_change(
    world, settle, studio, dealer, wallet, first, second
):
    settle()
    wallet.script("rollback", refuse("PLAYER_DISABLED"))
    dealer.correct(TIE)
    studio.pay()
    page, before = first.find("r1").submit("Raise a dispute", reason="She complains"), wallet.balance()
    assert page.rows(".bets tr")[1].endswith("40.00 78.00 38.00 EUR by the player")
    assert "Win rollback 78.00 EUR from the player" in page

    preview = page.click("Void the round")
    approve(preview, second)
    studio.pay()
    approve(first.get("attention/").click("win rollback").click("Reissue"), second)
    world.deliver_all()

    assert preview.rows(".rows tr")[-1].endswith("40.00 78.00 \N{MINUS SIGN} 38.00 EUR")
    assert "refused an earlier rollback" in preview
    assert wallet.balance() - before == Decimal(-38)
    assert first.find("r1").rows(".bets tr")[1].endswith("40.00 40.00 nothing")


def test_a_refund_does_not_count_a_win_that_the_wallet_has_not_answered_as_paid(world, seat, wallet, first, second):
    seat.bet("b1")
    wallet.script("win", fail)
    seat.win("w1", bet="b1")

    preview = first.find("ann", "r1").submit("Raise a dispute", reason="Frozen").click("Refund the round")
    approve(preview, second)
    world.sweep_after(minutes=2)
    world.deliver_all()

    assert preview.rows(".rows tr")[-1].endswith("1 win and 1 stake are rolled back 10.00 0.00 + 10.00 EUR")
    assert wallet.balance() == 100


def test_money_that_was_moved_by_hand_is_not_said_to_be_confirmed_by_the_wallet(office, first, second):
    win = office.refused_win()

    approve(first.get(f"transactions/{win.id}/").click("Mark as settled outside"), second)

    expected = "Due back 25.00 EUR Confirmed by the wallet 0.00 EUR Settled outside 25.00 EUR Still owed nothing"
    assert expected in first.get(f"rounds/{win.round_id}/")


def test_an_approved_reissue_that_is_refused_again_says_so_and_leads_to_it(world, office, wallet, first, second):
    win = office.refused_win()
    wallet.script("win", refuse("STILL_DISABLED"))
    approved = approve(first.get(f"transactions/{win.id}/").click("Reissue"), second)
    assert "The wallet has yet to confirm 1 operation" in approved

    world.deliver_all()

    assert "The wallet has refused 1 operation" in approved.reload()
    assert "done" not in approved.reload().rows(".badge") + first.get("proposals/").rows(".badge")
    assert "STILL_DISABLED" in approved.reload().click("win")
    assert "Due back 25.00 EUR Confirmed by the wallet 0.00 EUR" in first.get(f"rounds/{win.round_id}/")
