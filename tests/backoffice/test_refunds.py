"""Disputed and stale rounds of providers."""

from aggregator.backoffice.models import Dispute
from wallet.models import Alert


def propose(preview):
    return preview.submit("Ask for approval", reason="The game froze")


def test_a_disputed_providers_round_is_refunded(world, office, first, second, seat, wallet):
    seat.bet("b1")
    seat.win("w1", "4", bet="b1", round_closed=True)
    office.clerk("support", "lucky").find("ann", "r1").submit("Raise a dispute", reason="The reels froze")
    world.web.sweep("alerts")
    assert Alert.objects.filter(kind="disputed_provider_round", cleared_at=None).exists()

    preview = first.get().click("1 Disputed provider rounds").click("ann").click("Refund the round")
    assert "+ 6.00 EUR" in preview.rows(".rows tr")[1]
    second.get(propose(preview).url).submit("Approve")
    world.web.sweep()

    assert wallet.balance() == 100
    assert "0 Disputed provider rounds" in first.get()
    assert seat.rollback(of="b1").status == 200
    assert wallet.balance() == 100


def test_a_refund_is_outdated_by_a_win_that_came_after_it_was_proposed(world, first, second, seat, wallet):
    seat.bet("b1")
    page = first.find("ann", "r1").submit("Raise a dispute", reason="No win came")
    waiting = second.get(propose(page.click("Refund the round")).url)
    seat.win(bet="b1")

    assert "Nothing moved" in waiting.submit("Approve")
    world.web.sweep()
    assert wallet.balance() == 115


def test_a_providers_round_is_upheld_and_only_then_is_there_nothing_to_refund(first, seat):
    seat.bet()
    page = first.find("ann", "r1").submit("Raise a dispute", reason="Doubt")

    page.submit("Uphold as it stands", reason="The provider's log agrees")

    assert "neither disputed nor stale" in page.click("Refund the round")


def test_a_stale_round_is_closed_or_refunded(world, office, seat, wallet):
    seat.bet(round_id="to-close")
    seat.bet(round_id="to-refund")
    world.advance(hours=49)
    first, second = office.clerk(name="first"), office.clerk(name="second")
    assert "2 Stale rounds" in first.get()

    first.find("to-close").submit("Close the round", reason="It was lost")
    second.get(propose(first.find("to-refund").click("Refund the round")).url).submit("Approve")
    world.web.sweep()

    assert "0 Stale rounds" in first.get()
    assert wallet.balance() == 90


def test_a_refund_is_previewed_as_it_falls_out_when_the_wallet_refused_the_win(world, office, wallet, first, second):
    office.refused_win()

    preview = first.find("round-w1").submit("Raise a dispute", reason="Frozen").click("Refund the round")
    second.get(propose(preview).url).submit("Approve")
    world.web.sweep()

    assert preview.rows("table.rows tr")[1].endswith("+ 10.00 EUR")
    assert wallet.balance() == 100


def test_upholding_ends_a_refund_that_was_waiting(world, first, second, seat, wallet):
    seat.bet("b1")
    page = first.find("ann", "r1").submit("Raise a dispute", reason="Frozen")
    waiting = second.get(propose(page.click("Refund the round")).url)

    second.get(page.url).submit("Uphold as it stands", reason="It played out")
    page.reload().submit("Raise a dispute", reason="Again")

    assert "decided otherwise" in waiting.submit("Approve")
    world.web.sweep()
    assert wallet.balance() == 90


def test_a_providers_round_that_changed_since_its_page_was_drawn_is_not_upheld(first, seat):
    seat.bet("b1")
    page = first.find("ann", "r1").submit("Raise a dispute", reason="No win came")
    seat.win(bet="b1")

    assert "has changed since" in page.submit("Uphold as it stands", reason="It lost")
    assert Dispute.objects.exists()
