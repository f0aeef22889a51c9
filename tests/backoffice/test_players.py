from aggregator.backoffice import player_totals
from tests.backoffice.test_campaigns import terms
from tests.support.promotions import later
from wallet.models import Block


def test_a_players_page_has_their_totals_and_no_token(world, office, seat, monkeypatch):
    seat.bet("b1"), seat.win("w1", "25", "b1")
    world.advance(seconds=1)  # Ids of the same millisecond have no order.
    seat.bet("b2", "3", round_id="r2"), seat.rollback(of="b2", round_id="r2")
    world.seat("ann", operator="royal").bet(amount="50")
    clerk = office.clerk("finance", "lucky")

    page = clerk.find("ann", "The player's page")

    assert page.rows("table tr")[1] == "EUR 13.00 25.00 3.00 0.00 -15.00"
    assert (seat.session in page.markup, page.offers("Block"), page.click("r2").click("ann").url) == (
        False,
        False,
        page.url,
    )
    assert (clerk.post(page.url, {"step": "block"}).status, clerk.get("players/?operator=royal&name=ann").status) == (
        403,
        404,
    )
    monkeypatch.setattr(player_totals, "MOST_TRANSACTIONS", 2)
    page = page.reload()
    assert ("cover only 2 transactions" in page, page.rows("table tr")[1]) == (True, "EUR 3.00 0.00 3.00 0.00 0.00")


def test_support_blocks_unblocks_and_ends_sessions(office, seat):
    clerk = office.clerk("support", "lucky")
    page = clerk.get("players/", operator="lucky", name="ann ")
    assert list(page.submit("Block", until="2020-01-01T00:00").errors()) == ["until"]

    page = page.submit("Block", reason="Self-excluded")
    assert ("Self-excluded" in page, seat.bet()["code"]) == (True, "PLAYER_DISABLED")
    page = page.submit("Unblock")
    assert seat.bet().status == 200
    assert ("Sessions ended: 1" in page.submit("End sessions"), seat.bet()["code"]) == (True, "SESSION_EXPIRED")
    assert all(f"lucky-support {verb}" in clerk.get("audit/") for verb in ("blocked", "unblocked", "ended sessions"))
    assert clerk.post("players/?operator=royal&name=ann", {"step": "block"}).status == 404


def test_one_who_has_never_played_can_be_granted_free_rounds_and_blocked(office, promotions):
    page = office.clerk("admin").get("players/", operator="lucky", name="new/one")
    form = page.click("Grant free rounds")

    assert "0 of 2" in form.submit("Grant", **terms(campaign=""))
    page.submit("Block", until=later(days=2)[:16])

    assert Block.objects.get().player == "new/one"
    assert "has blocked this player" in form.reload().submit("Grant", **terms())
