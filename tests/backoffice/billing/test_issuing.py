"""Issuing and crediting invoices, with a second person."""

from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest
from django.conf import settings
from django.db import connection

from aggregator.backoffice.models import AuditEntry, Job, Proposal
from aggregator.billing import issuing, pdf
from aggregator.billing.models import Invoice
from tests.support.billing import APRIL, MARCH, close, issue, party
from wallet.errors import Code, Refusal
from wallet.models import UnfinishedUpgrade

pytestmark = [pytest.mark.usefixtures("closed_march"), pytest.mark.slow]  # Printing an invoice starts a subprocess.


def preview(clerk, *keys):
    return clerk.get("month-end/").submit("Issue those ticked", chosen=keys)


def propose(clerk, *keys):
    return preview(clerk, *keys).submit("Ask for approval", reason="Checked")


def issued():
    return [(row.number, row.party.code, row.total) for row in Invoice.objects.order_by("number")]


def at_once(*calls):
    def run(call):
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def test_all_that_are_ready_are_issued_once_a_second_person_approves(office, first, second):
    seen = first.get("month-end/").submit("Issue all that are ready (3)")
    assert seen.rows("#invoices tr:has(td)") == [
        "lucky operator 60.00 EUR",
        "royal operator 20.00 EUR",
        "spinworks provider 32.00 EUR",
    ]
    own = seen.submit("Ask for approval", reason="Checked")
    assert "a second person must approve it" in first.post(own.url, {"approve": ""}).text.lower()
    assert "lucky operator 60.00 EUR proposed" in first.get("month-end/")

    approved = second.get("proposals/").click("Issue 3 invoices for 2027-03").submit("Approve")
    assert "second has approved it, and it is being issued" in approved
    assert "it is being issued" in own.submit("Withdraw", reason="Too late")
    assert issued() == []
    office.run_jobs_here()

    assert "Issued as invoices 1 to 3" in approved.reload()
    assert issued() == [(1, "lucky", 60), (2, "royal", 20), (3, "spinworks", 32)]
    entry = AuditEntry.objects.filter(action="issued").earliest("id")
    assert (entry.staff.username, entry.text) == ("second", "invoice 1 of operator lucky for 2027-03: 60.00 EUR")
    assert not AuditEntry.objects.exclude(operator=None).exists()


def test_with_no_second_approver_one_person_issues(office, first, monkeypatch):
    monkeypatch.setattr(settings, "CROUPIER_SECOND_APPROVER", False)

    preview(first, "operator:royal").submit("Confirm", reason="Checked")
    office.run_jobs_here()

    assert issued() == [(1, "royal", 20)]


def test_a_change_after_the_preview_is_shown_and_one_after_the_proposal_ends_it(world, first):
    seen = preview(first, "operator:lucky", "operator:royal")
    issuing.adjust(party("royal"), MARCH, Decimal(1), "More")
    again = seen.submit("Ask for approval", reason="Checked")
    assert "The facts have changed" in again
    assert "21.00 EUR" in again
    proposal = again.submit("Ask for approval")

    issuing.adjust(party("spinworks"), MARCH, Decimal(1), "Not in it")
    world.web.sweep("tidying")
    assert Proposal.objects.get().state == "waiting"
    issuing.adjust(party("royal"), MARCH, Decimal(1), "More still")
    world.web.sweep("tidying")

    assert Proposal.objects.get().state == "outdated"
    assert "Nothing was issued: a draft has changed since the preview" in proposal.reload()


def test_in_a_large_month_a_change_is_found_as_it_is_issued_and_none_is(office, first, second, large):
    first.get("month-end/")
    office.run_jobs_here()
    proposal = propose(first, "operator:lucky", "operator:royal")
    seen = preview(first, "provider:spinworks")
    issuing.adjust(party("royal"), MARCH, Decimal(1), "More")

    second.get(proposal.url).submit("Approve")
    office.run_jobs_here()

    assert "Nothing was issued: the draft for royal has changed since the preview" in proposal.reload()
    assert issued() == []
    assert "The drafts may have changed" in seen.submit("Ask for approval", reason="Checked")


def test_if_one_cannot_be_printed_none_is_issued(office, first, second, monkeypatch):
    def render(document):
        if document.operator == "royal":
            raise Refusal(Code.INVALID_REQUEST, "no font has that name's script")
        return b"%PDF-"

    monkeypatch.setattr(pdf, "render", render)
    proposal = second.get(propose(first, "operator:lucky", "operator:royal").url).submit("Approve")
    office.run_jobs_here()

    assert "Nothing was issued: no font has that name's script" in proposal.reload()
    assert issued() == []
    assert not AuditEntry.objects.filter(action="issued").exists()


def test_a_party_and_month_have_one_waiting_proposal(first, second):
    previews = preview(first, "operator:lucky", "operator:royal"), preview(second, "operator:royal")

    answers = at_once(*(lambda page=page: page.submit("Ask for approval", reason="Checked") for page in previews))

    assert sorted("Another proposal for the same party and month is waiting" in page for page in answers) == [0, 1]
    assert Proposal.objects.count() == 1


def test_approvals_at_once_leave_no_gap_and_no_double(office, first, second):
    third = office.clerk("finance", name="third")
    urls = [propose(first, "operator:lucky", "provider:spinworks").url, propose(first, "operator:royal").url]
    pages = [clerk.get(url) for url in urls for clerk in (second, third)]

    answers = at_once(*(lambda page=page: page.submit("Approve") for page in pages))
    assert ([page.status for page in answers], Job.objects.count()) == ([200] * 4, 2)
    at_once(office.run_jobs_here, office.run_jobs_here)
    Job.objects.update(state="waiting", lease_until=None)  # as if the worker had died just after each commit
    office.run_jobs_here()

    assert [number for number, *_ in issued()] == [1, 2, 3]
    assert sorted(code for _, code, _ in issued()) == ["lucky", "royal", "spinworks"]
    assert {row.state for model in (Job, Proposal) for row in model.objects.all()} == {"done"}


def test_a_draft_that_is_not_ready_cannot_be_proposed(world, office):
    close(world, APRIL)
    clerk = office.clerk("finance")

    assert "lucky operator 0.00 EUR blocked Invoices are issued in month order" in clerk.get("month-end/?month=2027-04")
    for month, key, cause in (
        ("2027-04", "operator:lucky", "has none for 2027-03"),
        ("2027-05", "operator:lucky", "since it is not closed"),
        ("2027-03", "provider:cardhouse", "has no contract"),
    ):
        answer = clerk.get("propose/", action="issue", month=month, parties=key)
        assert cause in answer
        assert not answer.offers("Ask for approval")
    assert "Tick the drafts" in preview(clerk)


def test_a_credit_note_prints_its_reason_and_leaves_a_draft(office, first, second):
    issuing.record_payment(issue("lucky").number, APRIL)
    seen = first.get("invoices/1/").click("Propose a credit note")
    assert "Invoice 1 was paid on 2027-04-01" in seen
    assert seen.rows("#invoices tr:has(td)") == ["lucky operator -60.00 EUR"]

    proposal = seen.submit("Ask for approval", reason="The wrong share")
    assert not first.get("invoices/1/").offers("Propose a credit note")
    second.get(proposal.url).submit("Approve")
    office.run_jobs_here()

    assert issued() == [(1, "lucky", 60), (2, "lucky", -60)]
    assert "It cancels invoice 1 : The wrong share" in first.get("invoices/1/").click("credit note 2")
    assert "lucky operator 60.00 EUR ready" in first.get("month-end/")
    assert "Number 1 is not a standing invoice" in first.get("propose/", action="credit", invoice=1)


def test_only_the_platforms_finance_proposes_or_answers(office, first):
    issue("lucky")
    url = propose(first, "operator:royal").url

    for role, operator, status in ("support", None, 403), ("admin", "royal", 404):
        clerk = office.clerk(role, operator)
        assert clerk.get("propose/", action="issue", month="2027-03", parties="operator:royal").status == 403
        assert clerk.get("propose/", action="credit", invoice=1).status == 403
        assert clerk.post("month-end/?month=2027-03", {"step": "close"}).status == 403
        assert {clerk.post(url, {button: "", "reason": "No"}).status for button in ("approve", "reject")} == {status}
    assert not Job.objects.exists()


def test_nothing_is_proposed_until_an_upgrade_is_finished(first):
    issue("lucky")
    UnfinishedUpgrade.objects.create(from_format=1)

    assert "until finish-upgrade" in preview(first, "operator:royal")
    assert "until finish-upgrade" in first.get("invoices/1/").click("Propose a credit note")
