from datetime import datetime
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from aggregator.reconciliation.statement import workbook

PROVIDER = "--provider=spinworks"
LONG_ID = "9007199254740993123"
CLEAN = f"""\
transaction_id,type,amount,currency,player,time
{LONG_ID},bet,12.50,EUR,Zoë,2027-03-01T12:00:00Z
42,win,1234.00,EUR,Zoë,2027-03-01T12:00:00Z
x-1,rollback,12.50,EUR,Zoë,2027-03-01T12:00:00Z
"""


@pytest.fixture(autouse=True)
def played(world):
    seat = world.seat("Zoë")
    seat.bet(LONG_ID, "12.50")
    seat.win("42", "1234")
    seat.rollback("x-1", of=LONG_ID)


@pytest.fixture
def agrees(finance):
    def agrees(statement, *options):
        outcome = finance.reconcile(statement, PROVIDER, *options)
        return (outcome["matched"], outcome["differences"]) == (3, []) and "two days" not in str(outcome["notes"])

    return agrees


def test_a_statement_as_people_save_it_reads_as_a_clean_one(agrees):
    header, *rows = CLEAN.splitlines(keepends=True)
    european = CLEAN.replace(",", ";").replace("12.50", "-12,50").replace("1234.00", "1.234,00")
    forms = {
        "clean": CLEAN,
        "Windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "old Mac": CLEAN.replace("\n", "\r").rstrip(),
        "tabs": CLEAN.replace(",", "\t"),
        "semicolons": f"sep=;\n{european}",
        "padded": CLEAN.replace(",", " , ").replace("\n", ",,\n"),
        "title": f'Statement for March, "final" version\nAccount: 7\n\n{CLEAN}',
        "blanks and totals": f"{header}{rows[0]}\n,,,,,\nSubtotal,,12.50\n{header}{rows[1]}{rows[2]}Total:,,1259.00\n",
        "footer": f"{CLEAN},Grand total,1259.00,EUR\n,,1259.00\nTotal,bet,12.50\nPrinted on 2 March\n",
        "synonyms": "Txn_ID,TYPE,Amount (EUR),Ccy,Player ID,Date\n"
        + "".join(rows)
        .replace("bet", "Debit")
        .replace("win", "CREDIT")
        .replace("rollback", "refund")
        .replace("EUR", "eur"),
        "order": "\n".join(",".join(reversed(line.split(","))) for line in CLEAN.splitlines()),
        "sides": f"Reference,Debit,Credit\n{LONG_ID},12.50,\n42,0.00,1234\nx-1,,12.5\n",
        "protected ids": CLEAN.replace(LONG_ID, f"'{LONG_ID}").replace("42,", '"=""42""",'),
        "date and time": CLEAN.replace("time", "date,time").replace("2027-03-01T12:00:00Z", "01.03.2027,12:00"),
    }

    assert [name for name, form in forms.items() if not agrees(form)] == []


def test_amounts_and_times_may_be_written_in_many_ways(agrees):
    amounts = [
        "1,234",
        "1,234.00",
        "1 234",
        "1\u00a0234.0",
        "1'234.00",
        "(1234.00)",
        "1234-",
        "1.234000E+03",
        "\u22121234",
        "€1,234.00",
        "EUR -1234",
        "1234.00 CR",
    ]
    times = ["3/1/2027 12:00 PM", "1 Mar 2027", "2027/03/01 13:00 CET", "1803902400", "1803902400000", "46447.5", ""]

    assert [text for text in amounts if not agrees(CLEAN.replace("1234.00", f'"{text}"'))] == []
    assert [text for text in times if not agrees(CLEAN.replace("2027-03-01T12:00:00Z", text))] == []


def test_the_smallest_amount_as_a_spreadsheet_saves_it(world, finance):
    world.seat(currency="BTC", provider="cardhouse").bet("b1", "0.00000001")

    assert finance.differences("id,type,amount\nb1,bet,1E-08", "--provider=cardhouse") == []


@pytest.mark.parametrize("written", ["1,234", "1.234"])
def test_an_amount_with_no_clue_to_its_decimal_mark_needs_the_option(finance, refusal, written):
    statement = f"id;type;amount\n42;win;{written}"

    assert refusal(statement).startswith(f'row 2, column 3 ("amount"): "{written}" is ambiguous')
    thousands, fraction = (".", ",") if "," in written else (",", ".")
    assert finance.reconcile(statement, PROVIDER, f"--decimal={thousands}")["matched"] == 1
    assert finance.reconcile(statement, PROVIDER, f"--decimal={fraction}")["differences"][0]["theirs"] == "1.234"


def test_what_cannot_be_read_is_refused_with_its_row_column_and_cause(refusal):
    expected = {
        (LONG_ID, "9.0072E+18"): 'row 2, column 1 ("transaction_id"): a spreadsheet has rounded it',
        ("42,", ","): 'row 3, column 1 ("transaction_id"): is empty',
        ("42,", "4\x002,"): 'row 3, column 1 ("transaction_id"): must not hold control',
        ("win", "deposit"): 'row 3, column 2 ("type"): "deposit" is not a known type',
        ("win,1234.00,EUR,Zoë,2027-03-01T12:00:00Z", ""): 'row 3, column 2 ("type"): is empty',
        ("1234.00", ""): 'row 3, column 3 ("amount"): is empty',
        ("1234.00", "1.23E+03"): 'row 3, column 3 ("amount"): a spreadsheet may have rounded it',
        ("1234.00", "NaN"): 'row 3, column 3 ("amount"): "NaN" is not an amount',
        ("1234.00", "1.2K"): 'row 3, column 3 ("amount"): "1.2K" is not an amount',
        ("1234.00", "1.2.3"): 'row 3, column 3 ("amount"): "1.2.3" is not an amount',
        ("1234.00", "9" * 16): 'row 3, column 3 ("amount"): has more than 15 digits',
        ("1234.00", '"1234,00"'): 'row 3, column 3 ("amount"): "1234,00" has another decimal mark than row 2',
        ("1234.00", "1,234.00"): "row 3: has more cells than the header",
        ("42,", '"42,'): "row 3: has a quotation mark out of place",
        ("42,", "4" * 70_000): "row 3: is longer than the limit",
        ("00Z\nx-1", "99Z\nx-1"): 'row 3, column 6 ("time"): "2027-03-01T12:00:99Z" is not a time',
        ("amount", "money"): "row 1: no column is known to be the amount",
        ("player", "Amount (USD)"): 'column 3 ("amount") and column 5 ("Amount (USD)") could each be the amount',
        (CLEAN, ""): "none of its first 50 rows is a header",
        (CLEAN, "id,type,amount"): "has no transactions",
    }

    for change, cause in expected.items():
        assert refusal(CLEAN.replace(*change)).startswith(cause)


def test_options_name_the_columns_the_types_and_the_encoding(finance, agrees, refusal):
    statement = CLEAN.replace("transaction_id", "Beleg Nr.").replace("bet", "Spin") + "d-1,deposit,50,EUR,Zoë,\n"
    options = ["--column=id=Beleg Nr.", "--type=spin=bet", "--type=Deposit=ignore"]

    assert agrees(statement, *options)
    assert finance.reconcile(statement, PROVIDER, *options)["notes"][0].endswith("ignored types: 5.")
    assert refusal(CLEAN, "--column=player=Spieler") == 'row 1: has no column "Spieler"'
    assert agrees(CLEAN.replace("Zoë", "someone else"), "--column=player=")
    for encoding in ("cp1252", "utf-16"):
        assert "--encoding" in refusal(CLEAN.encode(encoding))
        assert agrees(CLEAN.encode(encoding), f"--encoding={encoding}")


class TestAWorkbook:
    @pytest.fixture
    def save(self, tmp_path):
        def save(first_id=LONG_ID, copies=1):
            book, noon = openpyxl.Workbook(), datetime(2027, 3, 1, 12)  # noqa: DTZ001
            book.active.append(["Cover page"])
            for number in range(copies):
                sheet = book.create_sheet(f"March {number}")
                for row in (
                    ["Statement"],
                    [],
                    [None, "Transaction ID", "Type", "Amount", "Time"],
                    [None, first_id, "Bet", -12.5, noon],
                    [None, 42, "Win", 1233.9 + 0.1, noon],
                    [None, "x-1", "Refund", "12,50", noon.date()],
                    [None, "Total", None, "=SUM(D4:D6)"],
                ):
                    sheet.append(row)
            book.save(tmp_path / "statement.xlsx")
            return tmp_path / "statement.xlsx"

        return save

    def test_reads_as_a_clean_statement(self, save, agrees):
        assert agrees(save())

    def test_with_a_long_id_held_as_a_number_is_refused(self, save, refusal):
        assert refusal(save(int(LONG_ID))).startswith('row 4, column 2 ("Transaction ID"): ')

    @pytest.mark.parametrize(
        ("sound", "damaged", "cause"),
        [
            (b"<v>42</v>", b"<v>1e999</v>", 'row 5, column 2 ("Transaction ID"): inf is held as a number'),
            (b'<row r="6"', b'<row r="99999999999"', "row 1048578: the sheet is damaged"),
        ],
    )
    def test_with_a_number_that_no_spreadsheet_writes_is_refused(self, save, refusal, sound, damaged, cause):
        with ZipFile(path := save()) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        with ZipFile(path, "w") as archive:
            for name, part in parts.items():
                archive.writestr(name, part.replace(sound, damaged))

        assert refusal(path).startswith(cause)

    def test_with_two_sheets_of_transactions_needs_the_option(self, save, agrees, refusal):
        assert "choose one with --sheet" in refusal(save(copies=2))
        assert agrees(save(copies=2), "--sheet=March 1")

    def test_that_is_damaged_or_unpacks_to_too_much_is_refused(self, save, refusal):
        path = save()
        with ZipFile(path, "a", ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr("xl/padding.xml", bytes(workbook.MAX_WORKBOOK_PART_BYTES))
        assert refusal(path).startswith("unpacks to more than")

        path.write_bytes(path.read_bytes()[:2000])
        assert refusal(path).startswith("is not a workbook")


def test_a_file_past_the_limits_is_refused_before_it_is_read(tmp_path, refusal):
    assert refusal(b"\n" * 10_000_001).startswith("has more than the limit of 10,000,000 lines")
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(2**31 + 1)
    assert refusal(tmp_path / "huge.csv").startswith("is over the limit of 2 GiB")
    assert refusal(tmp_path / "absent.csv") == "there is no such file"


def test_a_currency_beside_an_amount_is_compared(finance, refusal):
    for statement in ("id,type,amount\n42,win,USD 1234", "id,type,Amount (USD)\n42,win,1234"):
        assert ("currency_mismatch", "42") in finance.differences(statement, PROVIDER)
    assert "is in GBP, but the currency column says EUR" in refusal(CLEAN.replace("1234.00", "1234.00 GBP"))


def test_a_transaction_with_no_id_is_not_taken_for_a_total(agrees, refusal):
    assert refusal("id,type,amount,game\n,win,900,Total Eclipse").startswith('row 2, column 1 ("id"): is empty')
    assert refusal("id,debit,credit\n,,900\n42,,1234").startswith('row 2, column 1 ("id"): is empty')
    assert agrees(f"{CLEAN}Total bets,bet,12.50\nTotal:,win,1234\n")
