"""A month, from open to paid, as finance goes through it."""

from playwright.sync_api import expect

from aggregator.billing import daily
from aggregator.billing.models import Invoice
from tests.support.browser import log_in
from tests.support.office import PASSWORD


def test_a_month_is_closed_on_a_laptop_and_its_invoices_are_approved_on_a_phone(world, office, march_to_bill, browser):
    daily.catch_up()
    laptop, phone = (
        log_in(browser, world.web.url, office.hire("finance", name=name), PASSWORD, viewport=size)
        for name, size in (("first", {"width": 1280, "height": 800}), ("second", {"width": 390, "height": 800}))
    )
    with laptop.context, phone.context:
        laptop.get_by_role("link", name="Month end").click()
        laptop.get_by_role("link", name="Close March 2027").click()
        laptop.get_by_role("button", name="Close the month").click()
        expect(laptop.locator("progress")).to_be_visible()
        office.run_jobs_here()
        laptop.locator("#drafts").get_by_role("link", name="lucky").click()
        laptop.get_by_label("Amount in EUR").fill("-10")
        laptop.get_by_label("Reason").fill("An outage")
        laptop.keyboard.press("Enter")
        expect(laptop.locator("#lines")).to_contain_text("50.00 EUR")
        laptop.get_by_role("link", name="← Month end").click()
        laptop.get_by_label("Issue the draft for operator lucky").check()
        laptop.get_by_role("button", name="Issue those ticked").click()
        laptop.get_by_label("Reason").fill("Checked")
        laptop.get_by_role("button", name="Ask for approval").click()
        expect(laptop.get_by_role("button", name="Withdraw")).to_be_visible()

        phone.goto(f"{world.web.url}/admin/month-end/")
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
        phone.get_by_role("link", name="Issue the invoice of lucky").click()
        phone.get_by_role("button", name="Approve").dblclick()
        expect(phone.locator("progress")).to_be_visible()
        office.run_jobs_here()
        phone.get_by_role("link", name="See the month's invoices").click()
        phone.get_by_role("link", name="Invoice 1").click()
        phone.get_by_role("button", name="Record the payment").click()
        expect(phone.get_by_role("button", name="Take back the payment")).to_be_visible()

    assert [(row.total, row.document.state) for row in Invoice.objects.all()] == [(50, "paid")]
