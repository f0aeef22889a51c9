import io
from datetime import date

import openpyxl
import pytest

from aggregator.billing import issuing
from aggregator.billing.models import Invoice
from aggregator.client_api import shares
from tests.support.billing import APRIL, close, draft, issue, sign, spin

OURS, THEIRS = "/api/v1/invoices", "/provider/v1/invoices"


@pytest.fixture
def issued(world):
    """Invoice 1 is lucky's for March, and 2 is spinworks'."""
    spin(world, "100", "40")
    close(world)
    for code in ("lucky", "spinworks"):
        sign(code)
        issue(code)


def listed(reply):
    return [(row["number"], row["kind"], row["state"]) for row in reply["results"]]


def test_the_list_is_paged_newest_first_with_what_became_of_each_and_no_draft(world, issued, operator):
    issuing.record_payment(1, date(2027, 4, 1))
    close(world, APRIL)
    issuing.credit(issue(month=APRIL).number, "Wrong share")

    first = operator.get(f"{OURS}?limit=2")
    second = operator.get(first["next"])

    assert listed(first) == [(4, "credit_note", "issued"), (3, "invoice", "credited")]
    assert (listed(second), second["next"]) == ([(1, "invoice", "paid")], None)
    assert operator.get(f"{OURS}?month=2027-03")["results"] == [draft()] == [operator.get(f"{OURS}/1").json]


def test_each_party_sees_only_its_own(world, issued, operator):
    spinworks = world.providers["spinworks"]
    assert spinworks.get(THEIRS)["results"] == [draft("spinworks")] == [spinworks.get(f"{THEIRS}/2").json]
    for partner, root, number in (
        (world.operators["royal"], OURS, 1),
        (world.providers["cardhouse"], THEIRS, 2),
        (operator, OURS, 2),
        (spinworks, THEIRS, 1),
    ):
        assert number not in [row["number"] for row in partner.get(root)["results"]]
        assert {partner.get(f"{root}/{number}?format={format}").status for format in ("json", "pdf", "xlsx")} == {404}


def test_the_pdf_is_the_stored_one_and_does_not_wait_behind_reports(issued, operator, monkeypatch):
    monkeypatch.setattr(shares, "REPORTS", shares.Limit("full", at_once=0, wait_s=0))

    reply = operator.get(f"{OURS}/1?format=pdf")

    assert reply.body == Invoice.objects.get(number=1).pdf
    assert reply.headers["Content-Type"] == "application/pdf"
    assert reply.headers["Content-Disposition"] == 'attachment; filename="invoice-1-lucky-2027-03.pdf"'
    assert operator.get(f"{OURS}/1?format=xlsx").status == 503


@pytest.mark.slow
def test_a_provider_fetches_its_workbook(world, issued):
    reply = world.providers["spinworks"].get(f"{THEIRS}/2?format=xlsx")

    book = openpyxl.load_workbook(io.BytesIO(reply.body))
    assert book["Invoice"]["A1"].value == "Self-billed invoice 2"
    assert list(book["Games"].values)[1] == (1, "lucky", "gold-reels", "other", 60)


def test_bad_input_is_named(operator):
    for query in ("?month=2027-13", "?month=", "?cursor=x", f"?cursor={10**30}", "?limit=0", "/1?format=csv"):
        reply = operator.get(OURS + query)
        assert (reply.status, reply["message"].split(":")[0]) == (400, query.partition("?")[2].partition("=")[0])
    assert {operator.get(f"{OURS}/{number}").status for number in ("0", "one", "9" * 5000, "%00")} == {404}


def test_a_query_with_too_many_fields_is_refused(operator):
    assert operator.get(f"{OURS}/1?{'&' * 10_001}").status == 400
