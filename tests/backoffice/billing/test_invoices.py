"""The lists of invoices and contracts."""

import pytest

from aggregator.backoffice.models import AuditEntry
from aggregator.billing import issuing
from aggregator.billing.models import Invoice, Payment
from tests.support.billing import APRIL, issue


@pytest.fixture(autouse=True)
def invoices(closed_march, monkeypatch):
    """lucky's is paid, and royal's is credited."""
    monkeypatch.setattr("aggregator.billing.pdf.render", lambda document: b"%PDF- of " + document.party_code.encode())
    for code in ("lucky", "royal", "spinworks"):
        issue(code)
    issuing.record_payment(1, APRIL)
    issuing.credit(2, "A mistake")


def test_the_list_is_filtered_by_month_party_and_state(first):
    def numbers(**filters):
        return [int(link.split()[-1]) for link in first.get("invoices/", **filters).rows("#result_list tbody a")]

    assert first.get("invoices/").rows()[-1] == "Invoice 1 2027-03 lucky operator 60.00 EUR paid 2027-04-01 2027-05-01"
    assert numbers(month="2027-03") == [4, 3, 2, 1]
    assert (numbers(operator="royal"), numbers(provider="spinworks")) == ([4, 2], [3])
    assert [numbers(state=state) for state in ("issued", "paid", "credited")] == [[4, 3], [1], [2]]
    assert first.get("contracts/", provider="spinworks").rows() == [
        "spinworks-2027-03 spinworks provider 2027-03 EUR Games: 4% Due in 30 days"
    ]


def test_a_credit_note_asks_for_a_refund_only_of_what_was_paid(first):
    note = Invoice.objects.get(number=4).document

    assert first.get("invoices/2/").rows("#payer") == []
    assert first.get("invoices/4/").rows("#payer") == [
        f"If invoice 2 was paid, {note.company.name} refunds this to {note.party.name} ."
    ]


def test_a_payment_is_recorded_and_taken_back(first):
    page = first.get("search/", q="3").click("Invoice or credit note 3")
    assert "future" in page.submit("Record the payment", paid_on="2027-05-01").errors()["paid_on"]
    assert "before the month" in page.submit("Record the payment", paid_on="2017-04-01").errors()["paid_on"]
    assert "required" in page.submit("Record the payment", paid_on="").errors()["paid_on"]

    paid = page.submit("Record the payment")
    assert "Paid 2027-04-01" in paid
    paid.submit("Take back the payment")

    assert not Payment.objects.filter(invoice=3).exists()
    assert list(AuditEntry.objects.exclude(action="logged in").order_by("id").values_list("action", "text")) == [
        ("recorded a payment", "invoice 3 of spinworks, paid on 2027-04-01"),
        ("took back a payment", "invoice 3 of spinworks"),
    ]


def test_an_operators_staff_read_only_its_own_issued_invoices(office):
    clerk = office.clerk("admin", "lucky")

    assert len(clerk.get("invoices/").rows()) == 1
    assert clerk.get("invoices/1/").click("PDF").response.content == bytes(Invoice.objects.get(number=1).pdf)
    assert {clerk.get(f"invoices/{n}/{file}").status for n in (2, 3, 4) for file in ("", "pdf/", "workbook/")} == {404}
    assert not clerk.get("search/", q="3").offers("credit note 3")
    assert clerk.post("invoices/1/", {"take_back": ""}).status == 403
    assert clerk.get("month-end/draft/", month="2027-04", party="operator:lucky", format="pdf").status == 403
    assert not office.clerk("support", "lucky").get("search/", q="1").offers("credit note 1")


@pytest.mark.slow  # It starts a subprocess.
def test_a_credited_invoice_keeps_its_workbook(office):
    answer = office.clerk("finance", "royal").get("invoices/2/").click("Workbook").response

    assert answer.content[:2] == b"PK"
    assert answer.headers["Content-Disposition"] == 'attachment; filename="invoice-2.xlsx"'
