"""The jobs of support and finance staff, in a real browser."""

from decimal import Decimal

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.browser import log_in
from tests.support.finance import HEADER, as_csv
from tests.support.office import PASSWORD

# One worker runs them all, so that two never install the browser at once.


@pytest.fixture
def window(world, office, browser):
    """Also fails the test if a script breaks, or an asset is missing or comes from another site."""
    faults = []

    def open_as(role="support", name=None):
        page = log_in(browser, world.web.url, office.hire(role, name=name), PASSWORD)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(world.web.url) or faults.append(request.url))
        page.reload()
        return page

    yield open_as
    for context in browser.contexts:
        context.close()
    assert faults == []


def press(page, name):
    page.locator("#main").get_by_role("link", name=name).or_(page.get_by_role("button", name=name)).first.click()


def propose_and_approve(page, approver, title):
    page.get_by_label("Reason").fill("Checked with the studio")
    press(page, "Ask for approval")
    expect(page.get_by_text("A second person must approve it")).to_be_visible()
    approver.get_by_role("link", name="Approvals").click()
    press(approver, title)
    approver.get_by_role("button", name="Approve").dblclick()
    expect(approver.get_by_text("Approved by")).to_be_visible()


def test_a_dispute_goes_from_a_players_name_to_a_new_balance(office, studio, dealer, wallet, window):
    office.disputed_round(dealer)
    page, approver = window(name="first"), window(name="second")

    page.get_by_role("searchbox").fill("ann")
    page.keyboard.press("Enter")
    press(page, "bac-1/r1")

    expect(page.get_by_role("alert").first).to_contain_text("winner is P, but the other facts make it B")
    expect(page.locator(".layout.unsound").get_by_role("img", name="9 of spades")).to_be_visible()

    press(page, "Decide the table round")
    press(page, "Resettle on cards that you type")
    for position, card in {"P1": "2h", "P2": "3c", "B1": "9s", "B2": "kd"}.items():
        page.get_by_label(position).fill(card)
    press(page, "Preview")
    expect(page.get_by_role("row", name="ann")).to_contain_text("\N{MINUS SIGN}20.00 EUR")
    assert wallet.balance() == 110
    propose_and_approve(page, approver, "Resettle round r1")
    studio.pay()

    assert (wallet.balance(), office.world.wallets["royal"].balance("bob")) == (90, Decimal("109.5"))


def test_a_refused_win_is_reissued_from_the_queue(world, office, wallet, window):
    office.refused_win()
    page, approver = window(name="first"), window(name="second")

    press(page, "1 Need attention")
    page.locator("#result_list tbody").get_by_role("checkbox").check()
    page.locator("select[name=action]").select_option(label="Reissue")
    press(page, "Run")
    propose_and_approve(page, approver, "Reissue a win of ann")
    world.web.sweep()

    assert wallet.balance() == 115


def test_a_statement_is_uploaded_and_a_difference_leads_to_its_transaction(office, seat, window, tmp_path):
    id = seat.bet().id
    (tmp_path / "march.csv").write_text(as_csv([HEADER, [id, "bet", "10.01", "EUR", "ann"]]))
    page = window("finance")

    page.get_by_role("link", name="Statement").filter(has_text="difference").click()
    page.get_by_label("Whose statement").select_option("operator lucky")
    page.get_by_label("File", exact=True).set_input_files(tmp_path / "march.csv")
    page.get_by_role("button", name="Match").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    office.run_jobs()
    press(page, id)

    expect(page.get_by_role("heading", name="Bet of ann")).to_be_visible()


def test_last_month_is_downloaded(world, office, seat, window):
    seat.bet(amount="12.34")
    world.advance(days=35)
    page = window("finance")

    page.get_by_role("link", name="Report", exact=False).filter(has_text="monitoring").click()
    press(page, "Last month")
    press(page, "Make the report")
    expect(page.get_by_role("progressbar")).to_be_visible()
    office.run_jobs()
    with page.expect_download() as started:
        press(page, "report-2027-03-01-2027-03-31.xlsx")

    with started.value.path().open("rb") as file:
        assert "12.34" in str(list(openpyxl.load_workbook(file)["Summary"].values))
    assert page.evaluate("Chart.getChart(document.querySelector('canvas')).getDatasetMeta(0).data[0].height") > 0


def test_support_finds_a_player_by_a_few_letters_and_sees_what_is_still_owed(office, window):
    office.refused_win("night-owl")
    office.refused_win("nightjar", id="w2")
    page, other = window(name="first"), window(name="second")

    page.get_by_role("searchbox").fill("Night")
    page.keyboard.press("Enter")
    press(page, "night-owl")
    press(page, "round-w1")
    expect(page.locator(".facts")).to_contain_text("Confirmed by the wallet0.00 EUR Still owed25.00 EUR")

    page.get_by_role("link", name="Win", exact=True).click()
    other.goto(page.url)
    press(other, "Reissue")
    press(page, "Mark as settled outside")
    for window_of_clerk in page, other:
        window_of_clerk.get_by_label("Reason").fill("The operator rang")
        press(window_of_clerk, "Ask for approval")

    expect(other.get_by_role("alert")).to_contain_text("A proposal for it is waiting already")


def test_titles_figures_and_the_menu_fit_a_laptop_and_a_phone(office, seat, window):
    seat.bet("b1")
    seat.win(bet="b1", amount="4915010")
    page = window("admin")
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.get_by_role("link", name="Staff")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Report", exact=False).filter(has_text="monitoring").click()
    press(page, "Make the report")
    office.run_jobs()

    for width in (1280, 390):
        page.set_viewport_size({"width": width, "height": 1400})
        expect(page.get_by_role("cell", name="-4,915,000.00 EUR")).to_be_in_viewport(ratio=1)
        title = page.get_by_role("heading", level=1, name="Report on all parties")
        assert title.evaluate("title => title.clientWidth > 200 && title.scrollWidth <= title.clientWidth")
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_an_approver_on_a_phone_sees_every_amount_and_no_list_is_cut_off(world, office, dealer, window):
    office.disputed_round(dealer)
    page = window()
    page.goto(f"{world.web.url}/admin/table-rounds/")
    press(page, "r1")
    press(page, "Void the round")
    page.get_by_label("Reason").fill("Misdealt")
    press(page, "Ask for approval")
    page.set_viewport_size({"width": 390, "height": 1400})

    expect(page.get_by_role("row", name="ann").get_by_text("\N{MINUS SIGN}10.00")).to_be_in_viewport(ratio=1)
    for width, path in (1280, "rounds/"), (390, "transactions/"), (390, "search/?q=ann"):
        page.set_viewport_size({"width": width, "height": 1400})
        page.goto(f"{world.web.url}/admin/{path}")
        expect(page.locator("#content td:visible").last).to_be_in_viewport(ratio=0.99)
