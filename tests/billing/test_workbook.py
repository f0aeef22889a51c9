from collections import Counter
from datetime import date
from decimal import Decimal

import openpyxl
import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from aggregator.billing import issuing
from aggregator.reconciliation.report import workbook
from tests.support.billing import MARCH, add_rates, close, issue, party, sign, spin
from tests.support.world import GAMES

LUCKY = ("--operator=lucky", "--month=2027-03")
TIERED = {"provider": "spinworks", "tiers": [{"up_to": "50", "percent": "11"}, {"percent": "9"}]}


@pytest.fixture
def export(tmp_path):
    def run(*options, formulas=False):
        call_command("invoice", *options, f"--output={tmp_path / 'invoice.xlsx'}")
        return openpyxl.load_workbook(tmp_path / "invoice.xlsx", data_only=not formulas)

    return run


@pytest.fixture
def month(world):
    """Two providers, two currencies, two days and two pools."""
    sign("lucky", TIERED, {"percent": "10"})
    add_rates(date(2027, 2, 26), JPY="3", USD="1.25")
    spin(world, "100", "40", contribution="1")
    spin(world, "100", "20", currency="JPY")
    world.advance(days=1)
    spin(world, "10", "500", kind="jackpot")
    spin(world, "20", "5", provider="cardhouse")


def rows(sheet):
    """Of the table whose first column is "Line"."""
    values = list(sheet.values)
    header, *body = values[[row[0] for row in values].index("Line") :]
    return [dict(zip(header, row, strict=True)) for row in body if isinstance(row[0], int)]


def added_up(book, *names):
    sums = Counter()
    for row in (row for name in names for row in rows(book[name])):
        sums[row["Line"]] += Decimal(str(row["Converted"]))
    return {line: float(round(amount, 2)) for line, amount in sums.items()}


def bases(book):
    return {row["Line"]: row["Base"] for row in rows(book["Invoice"]) if row["Base"] is not None}


def test_each_line_leads_down_to_its_tiers_games_and_days(month, export):
    book = export(*LUCKY)

    assert bases(book) == {1: 15, 2: 95.67, 3: 1, 4: 500}
    assert added_up(book, "Days", "Pools") == added_up(book, "Games", "Pools") == bases(book)
    assert [list(row.values()) for row in rows(book["Tiers"])] == [
        [1, 15, None, 15, 10, 1.5],
        [2, 95.67, 50, 50, 11, 5.5],
        [2, 95.67, None, 45.67, 9, 4.1103],
    ]
    _, euros, yen, jackpot = rows(book["Days"])
    assert (euros["GGR"], euros["Less jackpot contributions"], euros["Base"]) == (60, 1, 59)
    assert (jackpot["Date"].day, jackpot["GGR"], jackpot["Plus jackpot wins"], jackpot["Base"]) == (2, -490, 500, 10)
    assert (yen["Game"], yen["Rate"], yen["Rate day"].day, yen["Converted"]) == ("gold-reels", 3, 26, 26.66666667)


def test_a_providers_in_dollars_shows_both_rates_of_the_months_last_day(world, month, export):
    sign("spinworks", currency="USD", rate_day="last", deduct_free_rounds=False)
    spin(world, "0", "7", kind="free_round", operator="royal")
    add_rates(date(2027, 3, 31), JPY="4", USD="2")
    close(world)
    book = export("--provider=spinworks", "--month=2027-03")

    assert added_up(book, "Days", "Pools") == bases(book) == {1: 178, 2: 0, 3: 2, 4: 1000}
    _, yen, _, free = rows(book["Days"])
    assert [yen[name] for name in ("Base", "Rate", "Invoice rate", "Converted")] == [80, 4, 2, 40]
    assert (free["Operator"], free["Plus free round wins"]) == ("royal", 7)


def test_a_cancelled_invoice_and_its_credit_note_keep_their_own_terms_and_rates(world, month, export):
    close(world)
    issued = issue().number
    before = export(f"--number={issued}")
    note = issuing.credit(issued, "Wrong rate").number
    add_rates(MARCH, JPY="2")
    sign("lucky", {"percent": "1"})
    invoice, credit = export(f"--number={issued}"), export(f"--number={note}")

    for name in ("Tiers", "Games", "Days", "Pools"):
        assert rows(before[name]) == rows(invoice[name]) == rows(credit[name]) != []
    assert [round(row["Sum of details"], 2) for row in rows(credit["Invoice"])] == [-15, -95.67, -1, -500]
    assert any("those of invoice 1" in str(row[1]) for row in credit["Invoice"].values)


def test_names_stay_text_and_long_amounts_stay_exact(world, export):
    sign(legal_name="=1+1", currency="BTC")
    spin(world, "1", "123456789012.00000001", currency="BTC")
    issuing.adjust(party("lucky"), MARCH, Decimal(1), "=HYPERLINK(A1)")
    book = export(*LUCKY, formulas=True)

    types = {cell.value: cell.data_type for row in book["Invoice"] for cell in row}
    assert types["=1+1"] == types["=HYPERLINK(A1)"] == "s"
    assert rows(book["Days"])[0]["Base"] == bases(book)[1] == "-123456789011.00000001"


def test_days_that_one_sheet_has_no_room_for_go_on_in_the_next_and_are_added_up(month, export, monkeypatch):
    monkeypatch.setattr(workbook, "ROWS_IN_A_SHEET", 4)
    book = export(*LUCKY, formulas=True)

    assert added_up(book, "Days", "Days 2", "Pools") == bases(book)
    [cell] = [row[0] for row in book["Invoice"] if row[0].value == 2]
    assert book["Days 2"]["O1"].value == "Converted"
    assert rows(book["Invoice"])[1]["Sum of details"] == (
        f"=SUMIF(Days!A:A,{cell.coordinate},Days!O:O)+SUMIF('Days 2'!A:A,{cell.coordinate},'Days 2'!O:O)"
    )


def test_details_that_disagree_with_the_invoice_are_never_handed_out(world, month, export):
    close(world)
    issue()
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL session_replication_role = replica")  # a superuser's way round the guards
        cursor.execute("UPDATE billing_dailytotal SET stakes = stakes + 1 WHERE currency = 'JPY'")

    with pytest.raises(CommandError, match="do not add up to line 2"):
        export(*LUCKY)


def test_pools_of_two_games_that_cancel_out_need_no_line(world, export, monkeypatch):
    sign()
    roll_back = spin(world, "100", contribution="2")
    close(world)
    roll_back("bet")
    monkeypatch.setitem(GAMES, "spinworks", GAMES["spinworks"][1:])
    spin(world, "300", contribution="2")

    book = export("--operator=lucky", "--month=2027-04")

    assert added_up(book, "Days") == bases(book) == {1: 200}
