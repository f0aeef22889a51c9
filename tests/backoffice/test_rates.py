from datetime import date

import pytest

from aggregator.backoffice.models import AuditEntry
from tests.support.billing import MARCH, add_rates
from tests.support.browser import log_in
from tests.support.office import PASSWORD
from tests.support.rates import HEADER, Importer, ecb_file, in_force


@pytest.fixture
def clerk(office):
    return office.clerk("finance")


def test_only_the_platforms_finance_staff_and_admins_have_the_page(office):
    typed = {"save": 1, "day": "2027-03-01", "currency": "USD", "rate": "2"}
    for other in (office.clerk("support"), office.clerk("admin", "lucky")):
        assert (other.get("rates/").status, other.post("rates/", typed).status) == (403, 403)
    assert in_force() == {}


def test_a_link_fills_in_the_currency_and_the_day_and_a_first_rate_is_shown_both_ways(clerk):
    page = clerk.get("rates/", currency="JPY", day="2027-03-01").submit("Save", rate=["160", "", ""])

    assert "1 EUR = 160 JPY, so 1 JPY = 0.00625 EUR" in page
    assert in_force() == {"JPY 2027-03-01": "160"}
    assert AuditEntry.objects.get(action="added rates").staff.username == clerk.name


def test_several_are_typed_at_once_and_a_slip_stores_none(clerk):
    typed = {"day": ["2027-03-01"] * 2, "currency": ["usd", "<u>"], "rate": ["1.085", "0,85"]}
    page = clerk.get("rates/").submit("Save", **typed)
    assert 'Row 2: "<u>" is not a currency' in page
    assert in_force() == {}

    page.submit("Save", currency=["usd", "GBP"], rate=["1.085", "0.85"])
    assert in_force() == {"USD 2027-03-01": "1.085", "GBP 2027-03-01": "0.85"}


def test_a_typed_jump_is_stored_only_as_it_was_confirmed(clerk):
    add_rates(MARCH, JPY="160")
    page = clerk.get("rates/").submit("Save", day="2027-03-02", currency="JPY", rate="0.00625")
    assert "It looks upside down" in page
    jump = page.main.select_one("[name=confirmed]")["value"]

    assert "needs confirming" in page.submit("Save", confirmed=jump, rate="16")
    assert len(in_force()) == 1
    assert "1 added" in page.submit("Save", confirmed=jump)


def test_the_list_has_the_rates_in_force_by_currency_and_day(clerk, tmp_path):
    Importer(tmp_path)(ecb_file({"2027-03-02": {}, "2027-03-01": {}}))
    add_rates(date(2027, 3, 2), USD="2")

    def rows(page):
        return [" ".join(row.split()[:5]) for row in page.rows(".rows tr")[1:]]

    assert rows(clerk.get("rates/", currency="usd")) == ["2027-03-02 2 USD 0.5 EUR", "2027-03-01 2.5 USD 0.4 EUR"]
    assert len(rows(clerk.get("rates/", first="2027-03-02"))) == len(rows(clerk.get("rates/", last="2027-03-01"))) == 29
    assert len(rows(clerk.get("rates/").click("Earlier"))) == 8
    assert list(clerk.get("rates/", first="soon", page="x").errors()) == ["first"]


@pytest.mark.slow
def test_a_file_is_read_by_a_job_and_its_jumps_wait_for_confirming(office, clerk):
    def upload(content):
        page = clerk.get("rates/").submit("Upload", files={"file": ("bank.csv", content)})
        office.run_jobs()
        return page.reload()

    failed = upload(f"{HEADER}2027-03-01,USD,2".encode("utf-16"))
    assert "Nothing was changed" in failed
    assert "“Encoding”" in failed
    again = failed.click("Try again").submit("Upload", encoding="utf-16")
    office.run_jobs()
    assert "1 added" in again.reload()
    assert "so 1 USD = 0.5 EUR" in again.reload()

    waiting = upload(f"{HEADER}2027-03-02,USD,0.5\n2027-03-02,GBP,0.8")
    assert "Row 2: USD on 2027-03-02 jumps" in waiting
    assert len(in_force()) == 1
    add_rates(MARCH, GBP="8")
    outdated = waiting.submit("Store them anyway")
    office.run_jobs()
    assert "Row 3: GBP on 2027-03-02 jumps" in outdated.reload()
    assert len(in_force()) == 2
    outdated.reload().submit("Store them anyway")
    office.run_jobs()
    assert len(in_force()) == 4


def test_more_rows_are_added_in_the_browser(office, browser):
    page = log_in(browser, office.world.web.url, office.hire("finance"), PASSWORD)
    page.goto(f"{office.world.web.url}/admin/rates/?{'currency=JPY&day=2027-03-01&' * 3}")
    for box in page.get_by_label("For 1 EUR").all():
        box.fill("160")

    page.get_by_role("button", name="Add a row").click()
    page.locator(".typed-rates [name=currency]").nth(3).fill("USD")
    page.get_by_label("For 1 EUR").nth(3).fill("1.085")
    page.get_by_role("button", name="Save").click()

    page.get_by_text("2 added").wait_for()
    assert in_force() == {"JPY 2027-03-01": "160", "USD 2027-03-01": "1.085"}
    page.context.close()
