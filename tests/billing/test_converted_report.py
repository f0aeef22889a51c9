import csv
from datetime import date

import openpyxl
import pytest
from django.core.management import CommandError

from tests.support.billing import MARCH, add_rates, close, spin

TEN_DAYS = {"last": "2027-03-10"}
API = "reports/reconciliation?from=2027-03-01&to=2027-03-10"


@pytest.fixture
def played(world):
    """In euros, the bets are 10, a third, a third and 5."""
    world.configure("lucky", currencies=["EUR", "USD"])
    spin(world, "10", "4")
    spin(world, "1", currency="USD")
    world.advance(days=1)
    spin(world, "1", currency="USD")
    world.advance(days=8)
    spin(world, "10", "2", currency="USD")


@pytest.fixture
def rates(database):
    add_rates(date(2027, 2, 23), USD="3")
    add_rates(date(2027, 3, 10), USD="2")


def test_each_day_is_at_its_rate_and_each_figure_is_rounded_once(played, rates, finance):
    report = finance.report("--in=EUR", **TEN_DAYS)

    [row] = report["converted"]
    figures = [row[name] for name in ("currency", "bet_count", "bets", "wins", "ggr")]
    assert (figures, list(row)) == (["EUR", 4, "15.67", "5.00", "10.67"], list(report["summary"][0]))
    assert [list(rate.values()) for rate in report["rates"]] == [
        ["USD", "2027-03-01", "2027-02-23", "3"],
        ["USD", "2027-03-02", "2027-02-23", "3"],
        ["USD", "2027-03-10", "2027-03-10", "2"],
    ]
    [in_dollars] = finance.report("--in=USD", "--group-by=game", **TEN_DAYS)["converted"]
    assert (in_dollars["game"], in_dollars["bets"]) == ("gold-reels", "42.00")
    assert not {"converted", "rates"} & set(finance.report(**TEN_DAYS))

    with finance.export("r.csv", "--in=EUR", "--section=converted", **TEN_DAYS).open() as file:
        assert [row["bets"] for row in csv.DictReader(file)] == ["15.67"]
    text = finance.export("r.txt", "--in=EUR", **TEN_DAYS).read_text()
    assert "15.67" in text.partition("Converted")[2]
    assert "2027-02-23" in text.partition("Rates")[2]
    book = openpyxl.load_workbook(finance.export("r.xlsx", "--in=EUR", **TEN_DAYS))
    front = list(book["Summary"].values)
    assert front[[row[0] for row in front].index("Converted") + 2][2:5] == ("EUR", 4, 15.67)
    assert book["Rates"].max_row == 4


def test_each_currency_and_day_that_lacks_a_rate_is_named_and_nothing_is_written(played, finance):
    add_rates(date(2027, 2, 22), USD="3")  # seven days before the first, and eight before the second
    add_rates(MARCH, GBP="0.8")

    with pytest.raises(CommandError) as refused:
        finance.report("--in=GBP", **TEN_DAYS)

    assert str(refused.value) == "there is no exchange rate for GBP on 2027-03-10; USD on 2027-03-02, 2027-03-10"
    assert (refused.value.returncode, list(finance.folder.iterdir())) == (1, [])
    with pytest.raises(CommandError, match="needs --in"):
        finance.report("--section=converted")


def test_the_heading_has_the_bounds_that_a_closed_month_keeps(world, finance):
    world.configure("lucky", time_zone="Europe/Malta")
    spin(world, "10")
    close(world)
    world.configure("lucky", time_zone="Asia/Tokyo")

    report = finance.report("--operator=lucky", last="2027-04-30")

    assert (report["start"], report["end"]) == ("2027-02-28T23:00:00Z", "2027-04-30T15:00:00Z")


def test_the_api_names_a_bad_currency(operator):
    for query in ("in=euro", "section=converted"):
        reply = operator.get(f"/api/v1/{API}&{query}")
        assert (reply.error, reply["message"][:3]) == ((400, "INVALID_REQUEST"), "in:")


@pytest.mark.slow
def test_the_api_converts_or_says_what_is_missing(world, played, rates, operator):
    assert operator.get(f"/api/v1/{API}&in=EUR")["converted"][0]["ggr"] == "10.67"
    assert world.providers["spinworks"].get(f"/provider/v1/{API}&in=EUR")["converted"][0]["ggr"] == "10.67"

    reply = operator.get(f"/api/v1/{API}&in=GBP&format=xlsx")

    assert reply.error == (400, "INVALID_REQUEST")
    assert reply["message"] == "there is no exchange rate for GBP on 2027-03-01, 2027-03-02, 2027-03-10"


@pytest.mark.slow
def test_the_back_office_converts_or_says_what_is_missing(played, rates, office):
    clerk = office.clerk("finance")
    good, bad = (clerk.get("report/").submit("Make the report", currency=code) for code in ("eur", "GBP"))
    office.run_jobs()

    assert "10.67 EUR" in good.reload().text.partition("Converted to EUR")[2]
    assert "no exchange rate for GBP on 2027-03-01, 2027-03-02, 2027-03-10" in bad.reload()
    assert bad.reload().click("Try again").main.select_one("[name=currency]")["value"] == "GBP"
