import csv
import io
import re
from datetime import datetime

import openpyxl
import pytest

from aggregator.reconciliation.report import workbook

LONG_ID = "9007199254740993123"
NAMES = [
    "=1+1",
    "+49 170",
    "-2",
    "@SUM(A1)",
    "007",
    "1-2",
    "1E5",
    "'quoted",
    "<r><t>x</t></r>",
    "_x0041_",
    '[red]é,";',
    "TRUE",
]


@pytest.fixture
def awkward(world):
    for number, name in enumerate(NAMES):
        world.seat(name).bet(f"{LONG_ID[:-2]}{number:02}", "1.50")


def sheet(path, name):
    header, *rows = openpyxl.load_workbook(path)[name].iter_rows()
    return [dict(zip((cell.value for cell in header), row, strict=True)) for row in rows]


@pytest.mark.usefixtures("awkward")
def test_names_and_long_ids_are_text_in_a_workbook(finance):
    rows = sheet(finance.export("report.xlsx", "--detail=transactions"), "Transactions")

    assert sorted(openpyxl.utils.escape.unescape(row["Player"].value) for row in rows) == sorted(NAMES)
    assert {row[column].data_type for row in rows for column in ("Player", "Provider transaction id")} == {"s"}
    assert f"{LONG_ID[:-2]}00" in {row["Provider transaction id"].value for row in rows}


@pytest.mark.usefixtures("awkward")
def test_no_cell_of_a_csv_file_is_a_formula_or_a_number_that_would_change(finance):
    rows = list(csv.DictReader(io.StringIO(finance.export("report.csv", "--detail=transactions").read_text())))

    assert {row["player"] for row in rows if row["player"].startswith("'")} == {
        f"'{name}" for name in [*NAMES[:8], "TRUE"]
    }
    assert all(re.fullmatch(r"'\d{19}", row["provider_transaction_id"]) for row in rows)
    assert {(row["amount"], row["confirmed_at"]) for row in rows} == {("1.50", "2027-03-01T12:00:00Z")}


@pytest.mark.usefixtures("awkward")
@pytest.mark.parametrize("party", ["--operator=lucky", "--provider=spinworks"])
@pytest.mark.parametrize("name", ["report.xlsx", "report.csv"])
def test_they_survive_the_trip_back(finance, name, party):
    outcome = finance.reconcile(finance.export(name, "--detail=transactions"), party)

    assert (outcome["matched"], outcome["differences"]) == (len(NAMES), [])


def test_a_workbook_has_a_heading_and_exact_amounts(world, finance):
    world.configure("lucky", time_zone="Asia/Tokyo")
    world.seat().win(amount="12.50", kind="promo")
    world.seat(currency="BTC").win(amount="123456789012345.00000001", kind="promo", round_id="r2")

    path = finance.export("report.xlsx", "--operator=lucky", "--detail=transactions")

    summary = {row[0]: row[1] for row in openpyxl.load_workbook(path)["Summary"].values}
    assert openpyxl.load_workbook(path).sheetnames == ["Summary", "Days", "Exceptions", "Transactions"]
    assert [summary[label] for label in ("Period", "Time zone", "Generated")] == [
        "2027-03-01 to 2027-03-01, not yet final",
        "Asia/Tokyo",
        "2027-03-01 12:00:00 UTC",
    ]
    assert summary["Exceptions"] == "0"
    assert "operator: lucky" in summary["Filters"]
    assert summary["Version"].startswith("Croupier ")
    assert [row["GGR"].value for row in sheet(path, "Days")] == ["-123456789012345.00000001", -12.5]
    assert sheet(path, "Transactions")[0]["Confirmed at"].value == datetime(2027, 3, 1, 21)  # noqa: DTZ001


def test_what_one_sheet_has_no_room_for_goes_on_in_the_next(seat, finance, monkeypatch):
    monkeypatch.setattr(workbook, "ROWS_IN_A_SHEET", 3)
    for _ in range(5):
        seat.bet()

    path = finance.export("report.xlsx", "--detail=transactions")

    assert [len(sheet(path, f"Transactions{number}")) for number in ("", " 2", " 3")] == [2, 2, 1]


def test_a_csv_file_holds_the_section_that_was_asked_for(seat, finance):
    seat.bet()

    assert finance.export("report.csv", "--section=balances").read_text().splitlines()[1] == "EUR,0.00,10.00,0.00,0.00"
    assert finance.report()["digest"] in finance.export("report.csv", "--section=heading").read_text()


@pytest.mark.usefixtures("awkward")
def test_a_table_shows_names_as_they_are(finance):
    text = finance.export("report.txt", "--detail=transactions").read_text()

    assert all(name in text for name in NAMES)


class TestTheApi:
    PERIOD = "reports/reconciliation?from=2027-03-01&to=2027-03-01"

    def test_each_party_gets_only_its_own(self, world, seat, operator):
        seat.bet(amount="1")
        world.seat(provider="cardhouse").bet(amount="2")
        world.seat(operator="royal").bet(amount="4")

        own = operator.get(f"/api/v1/{self.PERIOD}&operator=royal")
        provider = world.providers["spinworks"].get(f"/provider/v1/{self.PERIOD}&format=csv")

        assert [(row["provider"], row["bets"]) for row in own["totals"]] == [
            ("cardhouse", "2.00"),
            ("spinworks", "1.00"),
        ]
        rows = csv.DictReader(io.StringIO(provider.body.decode()))
        assert [(row["operator"], row["bets"]) for row in rows] == [("lucky", "1.00"), ("royal", "4.00")]

    def test_a_workbook_is_a_download(self, seat, operator):
        seat.bet()

        reply = operator.get(f"/api/v1/{self.PERIOD}&format=xlsx&detail=transactions&group_by=game&tz=Asia/Tokyo")

        assert reply.headers["Content-Disposition"].endswith('"reconciliation-lucky-2027-03-01-2027-03-01.xlsx"')
        assert sheet(io.BytesIO(reply.body), "Days")[0]["Game"].value == "gold-reels"

    @pytest.mark.parametrize(
        "field", ["from=", "to=2027-02-28", "to=9999-12-31", "format=pdf", "tz=%00", "detail=all", "group_by=x"]
    )
    def test_a_bad_parameter_is_named(self, operator, field):
        reply = operator.get(f"/api/v1/{self.PERIOD}&{field}")

        assert (reply.error, reply["message"].partition(":")[0]) == ((400, "INVALID_REQUEST"), field.partition("=")[0])
