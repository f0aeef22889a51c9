"""A campaign, a held win and a block, as staff go through them."""

import pytest
from playwright.sync_api import expect

from tests.backoffice.test_campaigns import terms
from tests.support.browser import log_in
from tests.support.office import PASSWORD


@pytest.fixture
def window(world, office, browser):
    pages = []

    def open_as(role, name, width):
        viewport = {"width": width, "height": 800}
        pages.append(log_in(browser, world.web.url, office.hire(role, "lucky", name), PASSWORD, viewport=viewport))
        return pages[-1]

    yield open_as
    for page in pages:
        page.context.close()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_campaign_is_granted_from_an_uploaded_list(world, office, promotions, window):
    page = window("admin", "boss", 1280)
    page.get_by_role("link", name="Campaigns").click()
    page.get_by_role("link", name="New campaign").click()
    for name, value in terms().items():
        page.locator(f"#id_{name}").fill(value)
    listed = {"name": "vip.csv", "mimeType": "text/csv", "buffer": b"\xef\xbb\xbfPlayer;Tier\r\nann;1\r\ncat;2\r\n"}
    page.get_by_label("Or a file").set_input_files(listed)

    for button in "Preview", "Grant":
        page.get_by_role("button", name=button, exact=True).click()
        expect(page.locator("progress")).to_be_visible()
        office.run_jobs()
    world.web.sweep()
    page.get_by_role("link", name="See the campaign").click()

    expect(page.locator("#content")).to_contain_text("Rounds granted")
    granted = world.operators["lucky"].get("/api/v1/free-rounds?campaign=welcome")["results"]
    assert {("ann", "active"), ("cat", "active")} <= {(grant["player"], grant["state"]) for grant in granted}


def test_on_a_phone_a_held_win_is_released_and_its_player_is_blocked(world, seat, wallet, window):
    world.configure("lucky", hold_wins_over={"EUR": "100"})
    seat.bet("b1"), seat.win("w1", "5000", "b1", details="x" * 500)
    first, second = window("support", "first", 390), window("support", "second", 390)
    first.goto(round_page := f"{world.web.url}/admin/rounds/{world.recorded('w1').round_id}/")
    assert fits(first)

    first.get_by_role("link", name="Release").click()
    first.get_by_label("Reason").fill("The studio confirms it")
    first.get_by_role("button", name="Ask for approval").click()
    first.wait_for_url("**/proposals/*/")
    second.goto(first.url)
    second.get_by_role("button", name="Approve").click()
    expect(second.get_by_text("Approved by")).to_be_visible()
    world.deliver_all()
    first.goto(round_page)
    first.get_by_role("link", name="ann", exact=True).click()
    first.get_by_role("button", name="Block").click()

    expect(first.get_by_text("This player is blocked")).to_be_visible()
    assert (wallet.balance(), seat.bet()["code"], fits(first)) == (5090, "PLAYER_DISABLED", True)
