import pytest


@pytest.fixture
def win(world, seat):
    world.configure("lucky", hold_wins_over={"EUR": "100"})
    seat.bet("b1")
    seat.win("w1", "5000", "b1")
    world.web.sweep("alerts")
    return world.recorded("w1")


def test_every_page_says_held_and_an_operators_second_approver_releases_it(world, office, wallet, win):
    first, second = (office.clerk("support", "lucky", name) for name in ("first", "second"))
    round = first.get(f"rounds/{win.round_id}/")
    preview = round.click("Release")

    for page in round, preview, first.get("attention/"), first.get(f"transactions/{win.id}/"):
        assert "round's stakes are 10.00 EUR, and the limit is 100.00 EUR" in page
    for page in round, preview, *map(first.get, ("", "alerts/", "rounds/", "search/?q=w1")):
        assert ("held" in page, "refused" in page, "could not be sent" in page) == (True, False, False), page

    proposal = preview.submit("Ask for approval", reason="The studio confirms it")
    assert (proposal.offers("Approve"), wallet.got("win")) == (False, [])
    second.get(proposal.url).submit("Approve")
    world.deliver_all()

    assert wallet.balance() == 5090
    assert "second released" in round.reload()


def test_its_round_can_be_refunded_with_no_dispute(world, first, second, wallet, win):
    preview = first.get(f"rounds/{win.round_id}/").click("Refund the round")
    assert "Some of these wins are held" in preview

    second.get(preview.submit("Ask for approval", reason="A fault of the game").url).submit("Approve")
    world.deliver_all()

    assert (wallet.balance(), wallet.got("win"), first.get("attention/").rows()) == (100, [], [])


def test_the_alert_for_a_large_win_leads_its_operator_to_the_win(world, office, seat):
    seat.bet("b1", "0.01")
    seat.win("w1", "1", "b1")
    seat.win("w2", "900000", "b1")
    world.web.sweep("alerts")

    found = office.clerk("support", "lucky").get().click(str(world.recorded("w2").id))

    assert len(found.rows()) == 1
    assert "more than its game can pay" in found.click("win")
