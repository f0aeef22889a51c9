import base64
import json
from decimal import Decimal

import pytest
from django.test import override_settings

from aggregator.backoffice.models import AuditEntry, Dispute, Proposal, Staff
from settlement.models import TableRound
from tests.support.partners import at_once, meanwhile
from tests.support.studio import BANKER_WINS, TIE, UNSOUND
from tests.support.wallet import refuse
from wallet.models import Alert, Round, Transaction

BANKER_CARDS = {"P1": "2h", "P2": "3C", "B1": "9S", "B2": " KD "}


@pytest.fixture
def disputed(office, dealer, first):
    office.disputed_round(dealer)
    return first.find("r1")


@pytest.fixture
def balances(world, studio):
    def read():
        studio.pay()
        return world.wallets["lucky"].balance("ann"), world.wallets["royal"].balance("bob")

    return read


def preview_resettlement(page):
    return page.click("Resettle on cards that you type").submit("Preview", **BANKER_CARDS)


def propose(preview):
    return preview.submit("Ask for approval", reason="The video shows it")


def test_the_rounds_page_says_why_a_correction_was_disputed_and_tells_the_story_in_order(disputed):
    assert "Disputed: rev 2 failed its check" in disputed
    first, corrected = disputed.main.select(".layout")
    assert [card["aria-label"] for card in first.select(".card")] == [
        *("9 of spades", "K of diamonds", "2 of hearts", "3 of clubs")
    ]
    assert "settled on this" in first.text
    assert "Failed its check: winner is P, but the other facts make it B" in corrected.text
    assert len(corrected.select(".changed")) == 4
    assert {"Betting opened", "Bet", "Betting closed", "Result, revision 1", "Win", "Correction, revision 2"} <= set(
        disputed.rows(".story b")
    )
    assert "wallet attempt 1: applied" in disputed
    assert json.loads(disputed.main.select(".story pre")[0].text)["events"][0]["type"] == "round.open"


def test_the_story_is_in_time_order_and_has_what_staff_did(world, office, first):
    seat = world.seat()
    seat.bet("b1")
    world.advance(seconds=1)
    first.find("ann", "r1").submit("Add a note", reason="She rang")
    world.advance(seconds=1)
    seat.win(bet="b1")

    assert first.find("ann", "r1").rows(".story b") == ["Bet", "first noted", "Win"]


def test_a_resettlement_moves_money_only_when_a_second_person_approves(disputed, second, balances, studio):
    preview = preview_resettlement(disputed)
    assert preview.rows(".rows tr")[-2:] == [
        "ann lucky was due 20.00 0.00 20.00 \N{MINUS SIGN} 20.00 EUR",
        "bob royal was due nothing 19.50 0.00 + 19.50 EUR",
    ]
    proposal = propose(preview)
    assert not proposal.offers("Approve")
    assert "a second person must approve it" in proposal.clerk.post(proposal.url, {"approve": ""}).text.lower()
    assert balances() == (110, 90)

    done = second.get().click("Awaiting approval").click("Resettle round r1 of bac-1").submit("Approve")

    assert "Approved by second" in done
    assert balances() == (90, Decimal("109.5"))
    assert not TableRound.objects.get().disputed
    assert studio.round()["result"]["winner"] == "B"
    assert [row.split()[2:4] for row in second.get("audit/").rows()[:2]] == [
        ["second", "approved"],
        ["first", "proposed"],
    ]


def test_money_is_not_proposed_without_a_reason(disputed):
    assert "Give a reason" in preview_resettlement(disputed).submit("Ask for approval", reason="  ")
    assert not Proposal.objects.exists()


@pytest.mark.parametrize(
    ("cards", "cause"),
    [({"P1": "1X"}, "P1:"), ({"P3": "5S"}, "P3:"), ({"B2": ""}, "B2:")],
)
def test_typed_cards_that_could_not_have_been_dealt_are_refused(disputed, cards, cause):
    refused = disputed.click("Resettle on cards that you type").submit("Preview", **BANKER_CARDS | cards)

    assert [alert[:3] for alert in refused.rows("form [role=alert]")] == [cause]


def test_a_late_but_sound_correction_can_be_taken_as_the_source_sent_it(world, office, studio, dealer, first, second):
    dealer.open()
    studio.player().bet()
    dealer.result()
    studio.pay()
    world.advance(minutes=31)
    dealer.correct(TIE)

    second.get(propose(first.find("r1").click("Resettle on revision 2")).url).submit("Approve")
    studio.pay()

    assert world.wallets["lucky"].balance() == 100


def test_a_revision_that_failed_its_check_cannot_be_settled_on(disputed, first):
    assert not disputed.offers("on revision 2")
    assert "Result.winner" in first.get("propose/", action="settle", table_round=TableRound.objects.get().id, rev=2)


def test_a_void_takes_back_wins_and_refunds_stakes(disputed, second, balances):
    second.get(propose(disputed.click("Void the round")).url).submit("Approve")

    assert balances() == (100, 100)


def test_upholding_ends_the_dispute_and_moves_nothing(disputed, balances):
    upheld = disputed.submit("Uphold as it stands", reason="The first result was right")

    assert "first upheld The first result was right" in upheld
    assert not TableRound.objects.get().disputed
    assert balances() == (110, 90)


def test_a_flagged_round_waits_on_the_home_page_until_it_is_ruled_on(studio, dealer, first, wallet):
    studio.configure("one", trust="trusted")
    dealer.open()
    studio.player().bet(player="10")
    dealer.close()
    dealer.result(UNSOUND)
    studio.pay()

    first.get().click("1 Flagged rounds").click("r1").submit("Uphold as it stands", reason="Banker did win")

    studio.pay()
    assert "0 Flagged rounds" in first.get()
    assert (TableRound.objects.get().flagged, wallet.balance()) == (False, 90)


def test_a_round_that_changed_since_its_page_was_drawn_is_not_upheld(disputed, dealer):
    dealer.correct(UNSOUND, rev=3)

    assert "The round has changed" in disputed.submit("Uphold as it stands", reason="Fine")
    assert TableRound.objects.get().disputed


@pytest.mark.parametrize("trouble", ["held", "abnormal"])
def test_a_stuck_round_is_settled_the_same_way(world, studio, dealer, first, second, trouble):
    dealer.open()
    studio.player().bet(banker="10")
    dealer.result(UNSOUND) if trouble == "held" else dealer.gap()
    page = first.get().click(f"1 {trouble.capitalize()} rounds").click("r1")
    assert not page.offers("Uphold as it stands")

    preview = page.click("Settle on cards that you type").submit("Preview", **BANKER_CARDS)
    second.get(propose(preview).url).submit("Approve")
    studio.pay()

    assert world.wallets["lucky"].balance() == Decimal("109.5")


def test_a_double_click_makes_one_proposal(disputed):
    preview = preview_resettlement(disputed)

    pages = at_once(lambda: propose(preview), 4)

    assert {page.path for page in pages} == {f"/admin/proposals/{Proposal.objects.get().id}/"}


def test_a_round_has_one_proposal_at_a_time(disputed):
    propose(disputed.click("Void the round"))

    assert "Another proposal for this round is waiting" in propose(preview_resettlement(disputed))


def test_approvers_at_once_on_two_processes_move_the_money_once(office, other_web, disputed, second, balances):
    path = propose(preview_resettlement(disputed)).path
    pages = [clerk.get(path) for clerk in (second, office.clerk(name="third", url=other_web.url))]

    answers = [future.result() for future in [meanwhile(page.submit, "Approve") for page in pages * 2]]

    assert all("Approved by" in answer for answer in answers)
    assert AuditEntry.objects.filter(action="approved").count() == 1
    assert balances() == (90, Decimal("109.5"))


def test_a_round_that_changed_after_the_preview_is_previewed_again(disputed, dealer):
    preview = disputed.click("Void the round")
    dealer.correct(BANKER_WINS, rev=3)

    again = propose(preview)

    assert "The facts have changed" in again
    assert "bob royal was due 19.50 10.00" in again
    assert not Proposal.objects.exists()


def test_a_round_that_changed_after_the_proposal_is_not_approved(disputed, second, dealer, balances):
    waiting = second.get(propose(disputed.click("Void the round")).url)
    dealer.correct(BANKER_WINS, rev=3)

    assert "Nothing moved: the round has changed since the preview" in waiting.submit("Approve")
    assert balances() == (90, Decimal("109.5"))


def test_a_rejected_proposal_cannot_then_be_approved(disputed, second, balances):
    waiting = second.get(propose(disputed.click("Void the round")).url)
    waiting.submit("Reject", reason="Resettle it instead")

    assert "rejected" in waiting.submit("Approve")
    assert balances() == (110, 90)
    assert "withdrawn" in propose(disputed.click("Void the round")).submit("Withdraw", reason="A slip")


def test_with_no_second_approver_a_double_click_still_moves_money_once(disputed, balances):
    with override_settings(CROUPIER_SECOND_APPROVER=False):
        preview = preview_resettlement(disputed)
        pages = at_once(lambda: preview.submit("Confirm", reason="The video shows it"), 4)

    assert all("Approved by first" in page for page in pages)
    assert balances() == (90, Decimal("109.5"))


def test_an_operators_staff_raise_a_dispute_and_cannot_decide_it(office, studio, dealer, first):
    dealer.open()
    studio.player().bet()
    dealer.result()
    casino = office.clerk("admin", "lucky")

    page = casino.find("ann", "bac-1/r1").submit("Raise a dispute", reason="She says it was a tie")

    assert "r1" in first.get().click("1 Disputed table rounds")
    assert "She says it was a tie" in first.find("r1")
    assert not page.offers("Uphold as it stands")
    assert casino.post(page.url, {"step": "uphold", "reason": "So there"}).status == 403
    assert casino.get("propose/", action="void", table_round=TableRound.objects.get().id).status == 403
    assert casino.get(propose(first.find("r1").click("Void the round")).url).status == 404


def test_the_evidence_is_one_file_with_the_bytes_that_the_source_sent(disputed):
    download = disputed.click("Evidence").response
    evidence = download.json()

    assert download.headers["Content-Disposition"].startswith("attachment")
    assert [revision["problem"] is None for revision in evidence["revisions"]] == [True, False]
    assert {row["transaction_id"] for row in evidence["transactions"]} == {str(t.id) for t in Transaction.objects.all()}
    assert len(evidence["attempts"]) == Transaction.objects.count()
    assert json.loads(base64.b64decode(evidence["messages"][-1]["body_base64"]))["events"][0]["type"] == "round.correct"
    assert evidence["staff_actions"][-1]["action"] == "downloaded the evidence"


def test_a_void_is_previewed_as_it_falls_out_when_the_wallet_refused_the_win(
    office, dealer, wallet, first, second, balances
):
    wallet.script("win", refuse("PLAYER_DISABLED"))
    office.disputed_round(dealer)
    assert balances() == (90, 90)

    preview = first.find("r1").click("Void the round")
    second.get(propose(preview).url).submit("Approve")

    assert "ann lucky was due 20.00 10.00 0.00 + 10.00 EUR" in preview
    assert "They count as never paid" in preview
    assert balances() == (100, 100)


def test_a_live_bet_is_neither_disputed_nor_refunded_apart_from_its_table_round(studio, dealer, first):
    player = studio.player()
    assert player.bet().status == 409
    round = Round.objects.get()

    assert "has dealt no such round" in first.get(f"rounds/{round.id}/").submit("Raise a dispute", reason="Refused")

    dealer.open()
    assert player.bet().status == 200
    Dispute.objects.create(round=round, raised_at=round.created_at)
    assert "only by voiding its table round" in first.get("propose/", action="refund", round=round.id)


def test_what_a_disabled_account_proposed_is_not_carried_out(disputed, second, balances):
    waiting = second.get(propose(preview_resettlement(disputed)).url)
    Staff.objects.filter(username="first").update(is_active=False)

    assert "has been disabled" in waiting.submit("Approve")
    assert balances() == (110, 90)


def test_an_alert_names_a_round_that_is_still_disputed(world, office, dealer, disputed):
    world.advance(seconds=1)
    office.disputed_round(dealer, "r2")
    world.web.sweep("alerts")

    disputed.reload().submit("Uphold as it stands", reason="The video shows it")
    world.web.sweep("alerts")

    assert Alert.objects.get(cleared_at=None).round_key == "r2"
