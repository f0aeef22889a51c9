"""Month end, up to its drafts."""

from datetime import UTC, datetime

import pytest

from aggregator.backoffice.billing import overview
from aggregator.backoffice.models import AuditEntry, Job
from aggregator.billing import closing, daily
from aggregator.billing.models import Adjustment, Company
from aggregator.reconciliation.models import ClosedMonth, OperatorMonth
from tests.support.billing import MARCH, add_rates, go_to, issue, sign, spin
from wallet.models import UnfinishedUpgrade

DRAFTS = "#drafts tr:has(td)"


def audit_log():
    entries = AuditEntry.objects.exclude(action="logged in").order_by("id")
    return list(entries.values_list("staff__username", "action", "text", "operator"))


def test_it_names_all_that_is_missing_and_leads_to_it(world, office):
    spin(world, "1000", currency="JPY")
    spin(world, "10", operator="royal", provider="cardhouse")
    win = office.refused_win()
    sign("lucky")
    sign("royal", {"provider": "spinworks", "percent": "10"})
    sign("spinworks", currency="JPY", rate_day="last")
    Company.objects.all().delete()
    world.advance(minutes=5)
    daily.catch_up()

    page = office.clerk("finance").get("month-end/")

    assert page.rows("#missing li") == [
        "No rate for JPY on 2027-03-01 .",
        "No contract for provider cardhouse , which has revenue. Add one to the provisioning file.",
        "For operator royal , no share of the contract covers the revenue of cardhouse in other (blackjack)."
        " Its rates are checked once the contract covers that.",
        "No company details. Invoices need your name and address, from [company] in the provisioning file.",
    ]
    assert page.main.select_one("#missing li a")["href"] == "/admin/rates/?currency=JPY&day=2027-03-01"
    assert page.rows("#missing tr:has(td)") == [f"lucky Attention 1 25.00 EUR …{win.id.hex[-6:]}"]
    assert page.click(win.id.hex[-6:]).path == f"/admin/transactions/{win.id}/"
    assert len(page.click("Attention").rows()) == 1
    assert "not final until 2027-04-01 00:01 UTC" in page
    assert "The margin is shown once every draft can be worked out" in page
    assert not page.offers("Close March 2027")
    assert "not final until" in page.clerk.post(page.url, {"step": "close"}).text
    assert not Job.objects.exists()


def test_a_month_is_closed_by_a_job_once_it_is_confirmed(office, march_to_bill, first, second):
    daily.catch_up()
    asked, again = (clerk.get("month-end/").click("Close March 2027") for clerk in (first, second))
    assert "This is for good" in asked

    assert "Closing 2027-03 Waiting for a worker" in asked.submit("Close the month")
    again.submit("Close the month")
    assert not ClosedMonth.objects.exists()
    office.run_jobs_here()

    page, digest = first.get("month-end/"), OperatorMonth.objects.get(operator__code="lucky").digest
    assert page.rows("#closing tr:has(td)")[0] == (
        f"lucky UTC 2027-03-01 00:00:00 2027-04-01 00:00:00 1 1,000.00 EUR 400.00 EUR {digest}"
    )
    assert page.rows(DRAFTS) == [
        "lucky operator 60.00 EUR ready",
        "royal operator 20.00 EUR ready",
        "spinworks provider 32.00 EUR ready",
    ]
    assert "Fees in 80.00 EUR Fees out 32.00 EUR Margin, with drafts 48.00 EUR" in page
    assert [job.state for job in Job.objects.all()] == ["done", "done"]
    assert [entry[1:] for entry in audit_log() if entry[1] != "asked for"] == [("closed a month", "2027-03", None)]
    assert first.get("jobs/").click("Closing 2027-03").url == page.url


@pytest.mark.slow
def test_a_closing_that_fails_says_why_and_can_be_tried_again(world, office, march_to_bill, first):
    daily.catch_up()
    first.get("month-end/").click("Close March 2027").submit("Close the month")
    world.advance(days=-1)  # The worker's clock is behind.
    office.run_jobs_here()
    world.advance(days=1)

    page = first.get("month-end/")

    assert "The month was not closed. The reports of 2027-03 are not final" in page
    assert page.offers("Close March 2027")


@pytest.mark.slow
def test_it_opens_at_the_earliest_month_with_something_left_to_do(closed_march, first):
    issue("lucky"), issue("royal")
    assert first.get("month-end/").path == "/admin/month-end/?month=2027-03"
    issue("spinworks")
    assert first.get("month-end/").path == "/admin/month-end/?month=2027-04"
    assert "No draft is left" in first.get("month-end/").click("March 2027")


@pytest.mark.slow
def test_an_adjustment_is_typed_as_pages_print_it_and_the_draft_says_who_pays(closed_march, first):
    draft = first.get("month-end/").click("lucky")
    [operator, company] = [name.text for name in draft.main.select("#payer b")]
    assert company == Company.business().name
    for typed in ("1,250", "12,50", "1.250,00", "0,250.00"):
        refused = draft.submit("Add", amount=typed, reason="Why")
        assert "two ways" in refused.errors()["amount"], typed
        assert "Amount in EUR" in refused

    draft = draft.submit("Add", amount="-1,250.00", reason="Outage")

    assert "Total -1,190.00 EUR" in draft
    assert f"{company} pays this to {operator}" in draft


def test_a_draft_takes_adjustments_until_it_is_issued(closed_march, first):
    draft = first.get("month-end/").click("lucky")
    for typed in ("1,000", "0", "1.005", "1e3", "-", "9" * 40):
        assert list(draft.submit("Add", amount=typed, reason="Why").errors()) == ["amount"], typed
    assert list(draft.submit("Add", amount="1", reason=" ").errors()) == ["reason"]

    draft = draft.submit("Add", amount="-12.50", reason="Outage").submit("Add", amount="100", reason="Set-up")
    assert draft.rows("#lines tr:has(td)") == [
        "spinworks Games: 10% 600.00 60.00",
        "Outage adjustment -12.50",
        "Set-up adjustment 100.00",
        "Total 147.50 EUR",
    ]
    draft = draft.submit("Remove")
    assert "Total 160.00 EUR" in draft
    assert audit_log()[1:] == [
        ("first", "added an adjustment", "100.00 EUR for operator lucky in 2027-03: Set-up", None),
        ("first", "removed an adjustment", "-12.50 EUR for operator lucky in 2027-03: Outage", None),
    ]

    issue("lucky")
    for late in draft.submit("Remove"), draft.submit("Add", amount="1", reason="Late"):
        assert (late.path, "has invoice 1 for 2027-03 already" in late) == ("/admin/invoices/1/", True)
    assert Adjustment.objects.count() == 1


@pytest.mark.slow
def test_a_draft_shows_its_carried_loss_its_rates_and_its_notes(world, office):
    sign("lucky", carry_losses=True)
    spin(world, "100", "400")
    go_to(world, datetime(2027, 4, 2, tzinfo=UTC))
    closing.close(MARCH)
    issue("lucky")
    spin(world, "160000", currency="JPY")
    add_rates(MARCH.replace(day=31), JPY="160")
    daily.catch_up()

    draft = office.clerk("finance").get("month-end/", month="2027-04").click("lucky")

    assert draft.rows("#lines tr:has(td)")[0] == "spinworks Games: 10% 1,000.00 -300.00 70.00"
    assert draft.rows("#rates tr:has(td)") == ["JPY 2027-04-02 2027-03-31 160"]
    assert "2027-04 is not closed" in draft


@pytest.mark.slow
def test_a_large_month_is_drafted_by_a_job_and_again_after_a_change(office, closed_march, first, large, monkeypatch):
    assert "The drafts of 2027-03 Waiting for a worker" in first.get("month-end/").reload()
    assert Job.objects.count() == 1
    office.run_jobs_here()
    with monkeypatch.context() as patch:
        patch.delattr(overview, "drafted")
        page = first.get("month-end/")
        assert page.rows(DRAFTS)[0] == "lucky operator 60.00 EUR ready"
        assert "Ask for approval" in page.submit("Issue all that are ready (3)")

    for change, total in (
        (lambda: page.click("lucky").submit("Add", amount="1", reason="More"), "61.00"),
        (lambda: sign("lucky", {"percent": "20"}), "121.00"),
        (lambda: add_rates(JPY="160"), "121.00"),
        (lambda: page.submit("Check again"), "121.00"),
    ):
        change()
        assert "Waiting for a worker" in page.reload()
        office.run_jobs_here()
        assert page.reload().rows(DRAFTS)[0] == f"lucky operator {total} EUR ready"
    assert Job.objects.count() == 1


@pytest.mark.slow
def test_the_web_process_leaves_the_ledger_alone_while_the_totals_are_far_behind(world, office, march_to_bill, first):
    assert "Waiting for a worker" in first.get("month-end/")
    office.run_jobs_here()
    page = first.get("month-end/")
    assert page.rows(DRAFTS)[0] == "lucky operator 60.00 EUR draft"
    assert "still catching up" in page.click("lucky")

    world.advance(minutes=11)
    assert "Waiting for a worker" in page.reload()
    daily.catch_up()
    assert "Total 60.00 EUR" in page.reload().click("lucky")


def test_no_job_is_made_until_an_upgrade_is_finished(march_to_bill, first):
    UnfinishedUpgrade.objects.create(from_format=1)

    page = first.get("month-end/")

    assert "The drafts cannot be worked out. This cannot be used until finish-upgrade" in page
    assert page.clerk.post(page.url, {"step": "close"}).status == 200
    assert not Job.objects.exists()


@pytest.mark.slow  # It starts subprocesses.
def test_a_draft_downloads_as_a_pdf_and_a_workbook(closed_march, first):
    draft = first.get("month-end/").click("spinworks")

    pdf, workbook = (draft.click(name).response for name in ("PDF", "Workbook"))

    assert (pdf.content[:5], workbook.content[:2]) == (b"%PDF-", b"PK")
    assert pdf.headers["Content-Disposition"] == 'attachment; filename="draft-spinworks-2027-03.pdf"'
