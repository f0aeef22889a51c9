import pytest
from django.test import override_settings

from aggregator.backoffice.decisions import plans
from tests.support.wallet import fail, refuse
from wallet.models import Transaction


@pytest.fixture
def approve(world, office):
    second = office.clerk(name="second")

    def approve(preview):
        done = second.get(preview.submit("Ask for approval", reason="The account is open again").url).submit("Approve")
        world.web.sweep()
        return done

    return approve


def test_a_refused_win_is_reissued(office, first, approve, wallet):
    office.refused_win()
    page = first.get().click("1 Need attention").click("win")
    assert "PLAYER_DISABLED" in page
    assert "may have been paid" not in page

    approve(page.click("Reissue"))

    assert wallet.balance() == 115
    assert "No wallet has refused anything" in first.get("attention/")


def test_settling_outside_calls_no_wallet(office, first, approve, wallet):
    win = office.refused_win()

    approve(first.get(f"transactions/{win.id}/").click("Mark as settled outside"))

    assert len(wallet.got("win")) == 1
    assert "settled outside" in first.get(f"transactions/{win.id}/")


def test_a_duplicate_is_said_to_have_perhaps_been_paid_at_every_step(office, first):
    office.refused_win(code="DUPLICATE_TRANSACTION")

    queue = first.get("attention/")
    page = queue.click("win")
    preview = page.click("Reissue")

    for shown in (queue, page, preview, preview.submit("Ask for approval", reason="Asked")):
        assert "may have been paid" in shown


def test_an_outage_is_mended_in_bulk(world, office, first, approve):
    for number, operator in enumerate(["lucky", "lucky", "royal"]):
        office.refused_win(f"p{number}", operator, id=f"w{number}")
    office.refused_win("other", code="LIMIT_EXCEEDED", id="w3")

    preview = first.get("attention/", code="player_disabled").act_on_all("reissue")
    assert preview.rows(".rows tr")[1].startswith("lucky + 50.00 EUR")
    approve(preview)

    assert [world.wallets[code].balance(player) for code, player in [("lucky", "p1"), ("royal", "p2")]] == [115, 115]
    assert len(first.get("attention/").rows()) == 1


def test_a_bulk_remedy_takes_the_oldest_when_there_are_too_many(world, office, first, monkeypatch):
    monkeypatch.setattr(plans, "MOST_OPERATIONS", 2)
    for number in range(3):
        office.refused_win(f"p{number}", id=f"w{number}")
        world.advance(seconds=1)

    preview = first.get("attention/").act_on_all("settle_outside")

    assert "These are the oldest 2" in preview
    assert [row.split()[0] for row in preview.rows(".rows tr")[-2:]] == ["p0", "p1"]


def test_an_operators_staff_remedy_their_own_and_no_others(world, office, wallet):
    own, other = office.refused_win(), office.refused_win("bob", "royal", id="w2")
    first, second = (office.clerk("support", "lucky", name) for name in ("first", "second"))

    assert first.get("propose/", action="reissue", ids=f"{own.id},{other.id}").status == 404
    everything = {"action": "reissue", "index": 0, "_selected_action": [own.id, other.id]}
    proposal = first.post("attention/", everything).submit("Ask for approval", reason="Mended")
    assert office.clerk("support", "royal").post(proposal.url, {"approve": ""}).status == 404
    assert office.clerk("finance", "lucky").post(proposal.url, {"approve": ""}).status == 403
    second.get(proposal.url).submit("Approve")
    world.web.sweep()

    assert (wallet.balance(), world.wallets["royal"].balance("bob")) == (115, 90)


@pytest.mark.parametrize("how", ["singly", "in bulk"])
def test_a_pending_win_is_tried_now(world, first, seat, wallet, how):
    seat.bet("b1")
    wallet.script("win", fail)
    seat.win("w1", bet="b1")
    world.web.sweep()
    assert wallet.balance() == 90
    assert "Pending the longest" in first.get()

    queue = first.get().click("1 Pending at a wallet")
    queue.click("win").submit("Try now") if how == "singly" else queue.act_on_all("try_now")
    world.web.sweep()

    assert wallet.balance() == 115
    assert Transaction.objects.filter(operation="win").count() == 1
    assert "first tried now" in first.get("audit/")


def test_an_approval_covers_only_what_its_preview_showed(world, office, first):
    shown, royal, seat = office.refused_win(), world.wallets["royal"], world.seat("bob", operator="royal")
    seat.bet("b2", round_id="r2")
    royal.script("win", fail, refuse("DUPLICATE_TRANSACTION"))
    seat.win("w2", "5000", bet="b2", round_id="r2")
    preview = first.get("propose/", action="reissue", ids=f"{shown.id},{world.recorded('w2').id}")
    proposal = preview.submit("Ask for approval", reason="The account is open again")
    world.sweep_after(minutes=2)

    office.clerk("support", "lucky").get(proposal.url).submit("Approve")
    world.web.sweep()

    assert (world.wallets["lucky"].balance(), royal.balance("bob")) == (115, 90)
    assert world.recorded("w2").state == "attention"


@pytest.mark.parametrize("answers", [[refuse("DUPLICATE_TRANSACTION")], [fail, refuse("PLAYER_DISABLED")]])
def test_a_win_that_may_have_been_paid_is_marked_until_it_is_rolled_back(world, first, approve, seat, wallet, answers):
    seat.bet("b1")
    wallet.script("win", *answers, refuse("PLAYER_DISABLED"))
    seat.win("w1", bet="b1")
    world.sweep_after(minutes=2)

    queue = first.get("attention/")
    assert queue.rows()[0].endswith("may have been paid")

    approve(queue.click("win").click("Reissue"))
    world.deliver_all()

    queue = first.get("attention/")
    assert (len(wallet.got("rollback")), queue.rows()[0].split()[-1]) == (1, "PLAYER_DISABLED")
    assert "may have been paid" not in queue.click("win").click("Reissue")


def test_the_rollback_of_what_was_settled_outside_can_only_be_settled_outside(world, office, first, approve):
    win = office.refused_win()
    approve(first.get(f"transactions/{win.id}/").click("Mark as settled outside"))
    world.seat().rollback("undo", of="w1", round_id="round-w1")
    page = first.get("attention/").click("rollback")

    assert not page.offers("Reissue")
    approve(page.click("Mark as settled outside"))
    assert world.recorded("undo").resolution == "settled_outside"


@override_settings(CROUPIER_SECOND_APPROVER=False)
def test_with_no_second_approver_a_double_click_reissues_once(world, office, first, wallet):
    preview = first.get(f"transactions/{office.refused_win().id}/").click("Reissue")

    assert len({preview.submit("Confirm", reason="Open again").url for _ in range(2)}) == 1
    world.web.sweep()
    assert wallet.balance() == 115
