import pytest

from aggregator.backoffice.models import AuditEntry
from aggregator.billing import issuing
from aggregator.billing.models import Rate
from tests.support import billing
from tests.support.finance import as_csv
from tests.support.rates import HEADER, Importer, ecb_file, ecb_rows, in_force


@pytest.fixture
def load(database, tmp_path):
    return Importer(tmp_path)


def test_a_second_rate_replaces_the_first_which_is_kept_and_both_are_in_the_audit_log(load):
    for rate in ("1.10", "1.1"):
        load(f"{HEADER}2099-03-01,USD,{rate}")
    printed = load(f"{HEADER}2099-03-01,USD,1.12")

    assert "USD on 2099-03-01: 1.12 replaces 1.10." in printed
    assert "0 added, 1 replaced" in printed
    assert (in_force(), Rate.objects.count()) == ({"USD 2099-03-01": "1.12"}, 2)
    first, second = AuditEntry.objects.filter(action="added rates").order_by("id").values_list("text", flat=True)
    assert first == "From rates.csv: 1 added, 0 replaced, 0 unchanged. USD 1.10 on 2099-03-01."
    assert second.endswith("1.12 replaces 1.10.")


def test_a_rate_stays_while_an_invoice_that_used_it_stands(world, load):
    world.configure("lucky", currencies=["EUR", "USD"])
    billing.sign()
    billing.spin(world, "100", currency="USD")
    load(f"{HEADER}2027-02-26,USD,1.10")
    billing.close(world)
    number = billing.issue().number
    correction = f"{HEADER}2027-02-25,USD,1.11\n2027-02-26,USD,1.12"

    assert f"row 3: invoice {number} used 1.10 for USD on 2027-02-26" in load.refusal(correction, "--accept-jumps")
    assert "1 unchanged" in load(f"{HEADER}2027-02-26,USD,1.1")
    issuing.credit(number, "Wrong rate")
    assert "1 added, 1 replaced" in load(correction)


def test_a_change_of_over_a_quarter_from_the_latest_earlier_rate_needs_confirming(load):
    load(f"{HEADER}2026-01-05,JPY,160\n2027-03-10,JPY,200")  # exactly a quarter

    refusal = load.refusal(f"{HEADER}2027-03-01,JPY,0.00625")
    assert "row 2: JPY on 2027-03-01 jumps from 160 on 2026-01-05" in refusal
    assert "so 1 JPY = 160 EUR. It looks upside down." in refusal
    assert "--accept-jumps" in refusal
    assert "from 200 on 2027-03-10" in load.refusal(f"{HEADER}2027-03-11,JPY,149.99")
    assert "row 2: USD on 2027-03-02 jumps from 1 " in load.refusal(f"{HEADER}2027-03-02,USD,1.26\n2027-03-01,USD,1")
    assert "1 added" in load(f"{HEADER}2027-03-11,JPY,100", "--accept-jumps")
    assert "Confirmed in row 2: JPY on 2027-03-11 jumps" in AuditEntry.objects.latest("id").text
    assert "1 unchanged" in load(f"{HEADER}2027-03-11,JPY,100")


def test_only_what_the_ecb_published_may_jump(load):
    load(ecb_file({"2027-03-02": {"ISK": "25"}, "2027-03-01": {}}))
    load(f"{HEADER}2027-03-01,NGN,1700")

    assert "JPY on 2027-03-03 jumps" in load.refusal("Date,USD,JPY\n2027-03-03,2.5,0.4\n")
    assert "JPY on 2027-03-03 jumps" in load.refusal("Date,JPY,USD,\n2027-03-03,0.4,2.5,\n")
    header, row = ecb_rows({"2027-03-03": {"ISK": "50"}})
    widened = load.refusal(as_csv([[*header, "NGN", ""], [*row, "0.0006", ""]]))
    assert "NGN on 2027-03-03 jumps" in widened
    assert "ISK" not in widened
    # A spreadsheet with decimal commas has read 2.455 as a whole number.
    assert "CZK on 2027-03-03 jumps" in load.refusal(as_csv(ecb_rows({"2027-03-03": {"ISK": "25", "CZK": "2455"}})))
    assert "29 added" in load(as_csv([header, row]))


def test_a_first_rate_from_elsewhere_is_shown_both_ways_round(load):
    printed = load(f"{HEADER}2027-03-02,BTC,0.0000126\n2027-03-01,BTC,0.0000125")

    assert printed.splitlines()[:-1] == [
        "First rate of BTC, on 2027-03-01: 1 EUR = 0.0000125 BTC, so 1 BTC = 80000 EUR."
    ]
    assert "First" not in load(f"{HEADER}2027-03-03,BTC,0.000013") + load(ecb_file({"2027-03-01": {}}))


def test_a_currency_of_an_operators_own_may_have_a_rate(world, load):
    assert "is not a currency" in load.refusal(f"{HEADER}2027-03-01,GOLD,100")
    world.configure("lucky", currencies=["EUR", "GOLD"])
    assert "1 added" in load(f"{HEADER}2027-03-01,GOLD,100")
