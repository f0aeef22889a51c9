import io
from datetime import date

import openpyxl
import pytest

from aggregator.billing.models import Rate
from aggregator.billing.rates import reading
from tests.support.finance import as_csv
from tests.support.rates import HEADER, Importer, ecb_file, ecb_rows, in_force, zipped
from wallet.models import Unit

HISTORY = {"2027-03-15": {"USD": "1.0850", "CZK": "24.455", "ISK": "N/A"}, "2027-03-02": {"USD": "1.09"}}
PLAIN = {"USD 2027-03-02": "1.085", "IDR 2027-03-15": "17500.25"}


@pytest.fixture
def load(database, tmp_path):
    return Importer(tmp_path)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_the_ecbs_history_reads_the_same_however_it_was_saved(load):
    assert (
        load(zipped({"eurofxref-hist.csv": ecb_file(HISTORY)}), name="h.zip") == "57 added, 0 replaced, 0 unchanged\n"
    )
    assert in_force("USD") == {"USD 2027-03-02": "1.09", "USD 2027-03-15": "1.085"}
    assert (in_force("ISK"), in_force("CZK")["CZK 2027-03-15"]) == ({"ISK 2027-03-02": "2.5"}, "24.455")
    assert set(Rate.objects.values_list("source", flat=True)) == {"ECB"}

    header, *rows = ecb_rows(HISTORY)
    german = [[f"{date.fromisoformat(day):%d.%m.%Y}", *(c.replace(".", ",") for c in rest)] for day, *rest in rows]
    american = [[f"{date.fromisoformat(day):%m/%d/%y}", *rest] for day, *rest in rows]
    typed = [[date.fromisoformat(day), *(c if c == "N/A" else float(c) for c in rest)] for day, *rest in rows]
    for content in (
        ecb_file(HISTORY),
        zipped({"a/rates.csv": ecb_file(HISTORY), "__MACOSX/a/._rates.csv": "\0"}),
        "\ufeff" + as_csv([header, *german], delimiter=";"),
        as_csv([header, *american]),
        workbook([header, *typed]),
    ):
        assert load(content) == "0 added, 0 replaced, 57 unchanged\n"


def test_the_ecbs_daily_file_spells_its_date(load):
    load(ecb_file({"2 March 2027": {"JPY": "162.50"}}, ", "))
    load(as_csv(ecb_rows({"03-Mar-27": {"JPY": "163"}})))
    load(as_csv(ecb_rows({"1/29/99": {"JPY": "132.1"}})))

    assert in_force("JPY") == {"JPY 2027-03-02": "162.5", "JPY 2027-03-03": "163", "JPY 1999-01-29": "132.1"}


def test_a_plain_table_reads_the_same_however_it_was_saved(load):
    load(f"{HEADER}2027-03-02,USD,1.085\n2027-03-15,IDR,17500.25\n")
    assert in_force() == PLAIN

    for content, *options in (
        ["\ufeffOur rates\r\n\r\nRATE;Currency;Date\r\n1,085;usd;02.03.2027\r\n17.500,25;IDR;15.03.2027\r\n;;\r\n"],
        ['Date,Currency,Rate,Note\n3/2/2027, USD ,1.085,x\n3/15/2027,IDR,"17,500.25",\nSource: our bank\n'],
        ["day\tccy\trate\n2 Mar 2027\tUSD\t1.085\n2027/03/15\tIDR\t17500.25\n".encode("utf-16"), "--encoding=utf-16"],
        [f"{HEADER}2027-03-02,USD,1.085\n2027-03-02,EUR,1\n{HEADER}2027-03-02,USD,1.0850\n2027-03-15,IDR,17500.25"],
        ["Date,IDR,USD\n2027-03-02,,1.085\n2027-03-15,17500.25,\n"],
        [workbook([["Date", "Currency", "Rate"], [date(2027, 3, 2), "USD", 1.085], [46461, "IDR", 17500.25]])],
    ):
        assert load(content, *options) == "0 added, 0 replaced, 2 unchanged\n", content


def test_a_bad_row_is_named_with_its_cause_and_nothing_changes(load):
    Unit.objects.create(code="SAT", currency="BTC", exponent=-8)
    causes = {
        "03/04/2027;USD;2": '"03/04/2027" could be 2027-04-03 or 2027-03-04',
        "March 2027;USD;2": '"March 2027" is not a date',
        "2027-02-30;USD;2": '"2027-02-30" is not a date',
        "2207-03-02;USD;2": "is not in a year from 1999 to 2100",
        ";USD;2": "has no date",
        "2027-03-02;USD;1,234": '"1,234" could be 1.234 or 1234; write 1.2340 or 1234',
        "2027-03-02;USD;1.234": '"1.234" could be 1.234 or 1234',
        "2027-03-01;GBP;3": "GBP on 2027-03-01 is 3, and row 2 has 2",
        "2027-03-02;USD;0": "is not above zero",
        "2027-03-02;USD;-2": "is not above zero",
        "2027-03-02;USD;NaN": "is not a number",
        f"2027-03-02;USD;{10**15}": "is not a number",
        "2027-03-02;USD;": "has no rate for USD",
        "2027-03-02;USD;€2": "is not in USD",
        "2027-03-02;EUR;2": "that of EUR cannot be 2",
        "2027-03-02;mBTC;2": '"mBTC" is a unit of BTC',
        "2027-03-02;sat;2": '"sat" is a unit of BTC',
        "2027-03-02;UDS;2": '"UDS" is not a currency',
        "2027-03-02;;2": "has no currency",
    }
    for row, cause in causes.items():
        refusal = load.refusal(f"date;currency;rate\n2027-03-01;GBP;2\n{row}\n")
        assert "rates.csv: row 3: " in refusal, row
        assert cause in refusal, row
        assert refusal.endswith("Nothing was changed."), row


def test_a_file_that_could_be_misread_is_refused(load):
    table = [["date", "currency", "rate"], ["2027-03-01", "USD", 2]]
    for content, cause in (
        (f"{HEADER}2027-03-01,USD,1,08\n", "row 2: has more cells"),
        ("date,currency,rate,note\n2027-03-01,USD,1,08,\n", "row 2: its rate seems to be split"),
        (f'{HEADER}2027-03-01,USD,"1,085"\n', "could be 1.085 or 1085"),
        (f"{HEADER}13/03/2027,USD,2\n03/14/2027,USD,2\n03/04/2027,USD,2\n", "row 4: "),
        ("date,base,currency,rate\n2027-03-01,USD,JPY,150\n", 'its base is "USD"'),
        ("date,currency,units,rate\n2027-03-01,JPY,100,0.61\n", 'is for "100" units'),
        ("date,currency,rate,rate\n2027-03-01,USD,2,3\n", "could each be the rate; rename one\n"),
        ("date,currency,price\n2027-03-01,USD,2\n", "the header must have date, currency and rate"),
        ("Date,USD,UDS\n2027-03-01,2,2\n", 'row 1: "UDS" is not a currency'),
        (ecb_file(HISTORY)[:-30], "row 3: has fewer cells"),
        (workbook([["Date", "USD"], ["2027-03-01", "=1/2"]]), "has a formula with no result"),
        (workbook(table, table), "choose one with --sheet"),
        (zipped({"a.csv": HEADER, "b.csv": HEADER}), "a ZIP with 2 CSV files"),
        (HEADER, "has no rates"),
        ("<html>Not found</html>", "is a header with date, currency and rate"),
    ):
        assert cause in load.refusal(content), content
    assert "is damaged" in load.refusal(zipped({"a.csv": ecb_file(HISTORY)})[:-40], name="cut.zip")


def test_a_file_past_a_limit_is_refused(load, monkeypatch):
    large = b"\n" * (reading.MAX_BYTES + 1)
    assert "is over the limit of 16 MiB" in load.refusal(large)
    assert "unpacks to more than the limit of 16 MiB" in load.refusal(zipped({"a.csv": large}))
    assert "not checked, after 20 problems" in load.refusal(HEADER + "2027-03-01,USD,0\n" * 30)
    monkeypatch.setattr(reading, "MOST_RATES", 57)
    assert "more than the limit of 57 rates" in load.refusal(ecb_file(HISTORY))


def test_a_table_whose_rates_would_mean_something_else_is_refused(load):
    expected = {
        "Date,Base,USD,GBP\n2027-03-01,CHF,1.08,0.85": 'row 2: its base is "CHF"',
        "date,currency,Rate (USD)\n2027-03-01,GBP,0.78": 'row 1: "Rate (USD)" does not say units for one euro',
        "date,currency,Rate (EUR per unit)\n2027-03-01,GBP,1.17": 'row 1: "Rate (EUR per unit)" does not say',
        "date,currency,rate,note\n2027-03-01,USD,1,08": "row 2: its rate seems to be split in two",
    }

    for content, cause in expected.items():
        assert cause in load.refusal(content)
    load("date;currency;Rate (per EUR);batch\n2027-03-01;JPY;162;7")
    load("Date,BASE,GBP\n2027-03-01,EUR,0.85")
    assert in_force() == {"JPY 2027-03-01": "162", "GBP 2027-03-01": "0.85"}
