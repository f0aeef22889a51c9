"""One waiting proposal for an operation or a round, and who reads what staff write."""

import pytest

from aggregator.backoffice.models import Proposal, Staff
from tests.support.partners import meanwhile
from tests.support.studio import BANKER_WINS


def propose(preview, **fields):
    return preview.submit("Ask for approval", reason="Paid by bank transfer", **fields)


@pytest.fixture
def win(office):
    return office.refused_win()


def test_an_operators_proposal_is_shown_wherever_the_win_is_and_blocks_another(office, first, win):
    page = f"transactions/{win.id}/"
    stale_preview = first.get(page).click("Reissue")
    propose(office.clerk("support", "lucky").get(page).click("Mark as settled outside"))

    for path in page, f"rounds/{win.round_id}/":
        assert "Waiting for a second person: Mark a win of ann as settled outside" in first.get(path)
    for listing in first.get("attention/"), first.get("transactions/"), first.get("search/", q="w1"):
        assert "remedy proposed" in listing
    assert not first.get(page).offers("Reissue")
    refused = propose(stale_preview)
    assert "A proposal for it is waiting already" in refused
    assert "Paid by bank transfer" in refused
    assert Proposal.objects.count() == 1


def test_a_round_is_not_refunded_while_its_win_may_have_been_paid_by_hand(first, win):
    propose(first.get(f"transactions/{win.id}/").click("Mark as settled outside"))

    page = first.get(f"rounds/{win.round_id}/").submit("Raise a dispute", reason="Frozen").click("Refund the round")

    assert "A proposal for one of its operations in attention is waiting" in page


def test_of_several_proposals_at_once_for_one_win_one_is_made(world, first, second, wallet, win):
    previews = [first.get(f"transactions/{win.id}/").click("Reissue") for _ in range(4)]

    for future in [meanwhile(propose, preview) for preview in previews]:
        future.result()
    second.get(f"proposals/{Proposal.objects.get().id}/").submit("Approve")
    world.deliver_all()

    assert wallet.balance() == 115


def test_a_bulk_remedy_leaves_out_what_has_a_proposal_and_each_operator_learns_of_it(office, first, win):
    others = [office.refused_win(name, code, id=name) for name, code in [("bob", "royal"), ("cat", "lucky")]]
    propose(first.get(f"transactions/{win.id}/").click("Mark as settled outside"))

    bulk = propose(first.get("attention/").act_on_all("reissue"))
    page = office.clerk("support", "royal").get(f"transactions/{others[0].id}/")

    assert "Reissue 2 operations" in bulk
    assert "Left out, since a proposal for them is waiting already: 1" in bulk
    assert "reissue, proposed by the platform's staff" in page
    assert not page.offers("Mark as settled outside")


def test_a_proposal_that_cannot_be_approved_ends_by_itself(world, first, win):
    propose(first.get(f"transactions/{win.id}/").click("Reissue"))
    world.seat().rollback("undo", of="w1", round_id="round-w1")

    world.web.sweep("tidying")

    assert "0 Awaiting approval" in first.get()
    assert "It ended by itself" in first.get("proposals/").click("Reissue a win of ann")
    assert "Croupier found outdated" in first.get("audit/")


def test_an_outdated_proposal_does_not_block_the_next(office, dealer, first, second, win):
    office.disputed_round(dealer)
    void, reissue = (page.url for page in (first.find("r1").click("Void the round"), first.get("attention/")))
    propose(first.get(void))
    propose(first.get(reissue).act_on_all("reissue"))
    dealer.correct(BANKER_WINS, rev=3)
    assert "Proposed by second" in propose(second.get(void))

    Staff.objects.filter(username="first").update(is_active=False)

    assert "Proposed by second" in propose(second.get(reissue).act_on_all("reissue"))


def test_a_reason_is_kept_when_the_round_has_another_proposal_or_has_changed(office, dealer, first):
    office.disputed_round(dealer)
    page = first.find("r1")
    propose(page.click("Void the round"))

    refused = propose(page.click("Void the round"))
    dealer.correct(BANKER_WINS | {"winner": "P"}, rev=3)
    stale = page.submit("Uphold as it stands", reason="The first result was right")

    assert refused.rows("textarea[name=reason]") == ["Paid by bank transfer"]
    assert "first upheld The first result was right" in stale.submit("Uphold as it stands")


@pytest.mark.parametrize("how", ["upheld", "voided", "only answered"])
def test_the_operator_that_disputed_reads_the_reply_and_not_the_reason(office, dealer, first, second, how):
    office.disputed_round(dealer)
    lucky, royal = (office.clerk("support", code) for code in ("lucky", "royal"))
    asked = lucky.find("ann", "bac-1/r1").submit("Add a note", reason="She saw a nine")
    page, texts = first.find("r1"), {"reason": "Bob of Royal rang too", "reply": "The card was a six."}
    assert "Only the platform's staff will read this" in page
    assert "The staff of lucky and of the platform will read this" in asked

    if how == "voided":
        waiting = page.click("Void the round").submit("Ask for approval", **texts)
        assert "a six" not in asked.reload()
        second.get(waiting.url).submit("Approve")
    elif how == "upheld":
        page.submit("Uphold as it stands", **texts)
    else:
        page.submit("Add a note or reply", reply=texts["reply"])

    assert "The card was a six." in asked.reload()
    assert "Bob of Royal" not in asked.reload()
    assert "a six" not in royal.find("bob", "bac-1/r1")
