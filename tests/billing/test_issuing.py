"""Numbers, order, credit notes, and what the database itself refuses."""

from concurrent.futures import ThreadPoolExecutor, wait
from datetime import date
from decimal import Decimal
from threading import Barrier

import pytest
from django.db import IntegrityError, connection, transaction

from aggregator.billing import issuing
from aggregator.billing.models import Invoice
from tests.support.billing import APRIL, MARCH, add_rates, close, draft, issue, party, sign, spin
from wallet.errors import Refusal

PARTIES = ["lucky", "royal", "spinworks", "cardhouse"]


@pytest.fixture(autouse=True)
def two_closed_months(world, monkeypatch):
    monkeypatch.setattr("aggregator.billing.pdf.render", lambda document: f"number {document.number}".encode())
    for code in PARTIES:
        sign(code)
    add_rates(JPY="100")
    spin(world, "10000", currency="JPY")
    close(world), close(world, APRIL)


def test_an_issued_invoice_stays_as_it_was_whatever_changes_afterwards():
    issue()
    issued = draft()

    sign("lucky", {"percent": "50"}, legal_name="Another Ltd")

    assert draft() == issued
    assert [issued[name] for name in ("state", "number", "total", "due_on")] == ["issued", 1, "10.00", "2027-05-31"]
    assert bytes(Invoice.objects.get().pdf) == b"number 1"
    with pytest.raises(Refusal, match="has invoice 1 for 2027-03 already"):
        issuing.adjust(party("lucky"), MARCH, Decimal(1), "Too late")


def test_only_a_closed_month_is_issued_once_and_in_order():
    with pytest.raises(Refusal, match="2027-05 is not closed"):
        issue(month=date(2027, 5, 1))
    with pytest.raises(Refusal, match="lucky has none for 2027-03"):
        issue(month=APRIL)
    issue()
    with pytest.raises(Refusal, match="already"):
        issue()


def test_a_draft_that_changed_after_its_approval_is_not_issued():
    approved = issuing.issuable(party("lucky"), MARCH).fingerprint()
    add_rates(JPY="101")

    with pytest.raises(Refusal, match="has changed since the preview"):
        issuing.issue(party("lucky"), MARCH, approved)


def test_a_mistake_is_undone_latest_first_and_then_issued_again():
    issue(), issue(month=APRIL)
    with pytest.raises(Refusal, match="latest first, and invoice 2 for 2027-04 stands"):
        issuing.credit(1, "Wrong rate")
    with pytest.raises(IntegrityError, match="never replaced"):
        add_rates(JPY="200")

    issuing.credit(2, "Follows March"), issuing.credit(1, "Wrong rate")
    add_rates(JPY="200")
    issue()

    documents = [invoice.document for invoice in Invoice.objects.filter(month=MARCH).order_by("number")]
    assert [(each.number, each.kind, each.state, each.total) for each in documents] == [
        (1, "invoice", "credited", 10),
        (4, "credit_note", "issued", -10),
        (5, "invoice", "issued", 5),
    ]
    for number in 1, 4:
        with pytest.raises(Refusal, match="not a standing invoice"):
            issuing.credit(number, "Again")


def test_a_payment_is_recorded_and_can_be_taken_back():
    issue()

    issuing.record_payment(1, date(2027, 5, 1))
    assert (draft()["state"], draft()["paid_on"]) == ("paid", "2027-05-01")
    issuing.record_payment(1, None)
    assert (draft()["state"], draft()["paid_on"]) == ("issued", None)


def test_people_who_issue_at_once_leave_no_gap_and_no_double():
    wanted = [(party(code), MARCH, issuing.issuable(party(code), MARCH).fingerprint()) for code in PARTIES[:3]] * 2
    together = Barrier(len(wanted))

    def try_to_issue(arguments):
        try:
            together.wait()
            return issuing.issue(*arguments).number
        except Refusal:
            return 0
        finally:
            connection.close()

    with ThreadPoolExecutor(len(wanted)) as people:
        assert sorted(people.map(try_to_issue, wanted)) == [0, 0, 0, 1, 2, 3]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: add_rates(JPY="200"), "a rate that a standing invoice used is never replaced"),
        (lambda: issuing.adjust(party("lucky"), MARCH, Decimal(1), "Too late"), "has invoice 1 for 2027-03 already"),
    ],
    ids=["rate", "adjustment"],
)
@pytest.mark.slow
def test_a_change_that_comes_while_an_invoice_is_being_issued_waits_and_is_refused(change, cause):
    def try_to_change():
        try:
            change()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as colleague:
        with transaction.atomic(), connection.cursor() as cursor:
            issue()
            attempt = colleague.submit(try_to_change)
            waits = "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid))"
            while not attempt.done() and not cursor.execute(waits).rowcount:
                wait([attempt], timeout=0.01)

        with pytest.raises((IntegrityError, Refusal), match=cause):
            attempt.result()


def test_an_issue_that_fails_spends_no_number(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("aggregator.billing.issuing.InvoiceRate", None)
        with pytest.raises(AttributeError):
            issue()

    assert issue("royal").number == 1


def test_the_database_keeps_the_series_whoever_writes():
    def copy(**changes):
        vars(invoice := Invoice.objects.get(number=1)).update(changes)
        invoice.save(force_insert=True)

    issue()

    for changes, cause in [
        ({"number": 3, "month_id": APRIL}, "the next number"),
        ({"number": 2}, "one standing invoice"),
        ({"number": 2, "cancels_id": 1, "total": -9}, "cancels the latest standing invoice, exactly"),
    ]:
        with pytest.raises(IntegrityError, match=cause):
            copy(**changes)
    for statement in [
        "UPDATE billing_invoice SET pdf = ''",
        "DELETE FROM billing_invoicerate",
        "TRUNCATE billing_invoice CASCADE",
        "UPDATE billing_rate SET rate = 1",
        "DELETE FROM billing_rate",
    ]:
        with pytest.raises(IntegrityError, match=r"never changes|only ever added"), connection.cursor() as cursor:
            cursor.execute(statement)
