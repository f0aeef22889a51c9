import tracemalloc
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlsxwriter
from django.core.management import CommandError

SHEET, STRINGS, STYLES = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml", "xl/styles.xml"
MIB = 1024**2


@pytest.fixture
def refusal(tmp_path, finance):
    def refusal(part=SHEET, before=b"</sheetData>", added=b""):
        """Of a workbook of two rows with something added. Also gives the most memory that reading it took, in MiB."""
        with xlsxwriter.Workbook(path := tmp_path / "statement.xlsx") as book:
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["id", "type", "amount"])
            sheet.write_row(1, 0, ["b1", "bet", 10])
        with ZipFile(path) as archive:
            parts = {name: archive.read(name) for name in archive.namelist()}
        parts[part] = parts[part].replace(before, added + before, 1)
        with ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in parts.items():
                archive.writestr(name, content)
        tracemalloc.start()
        try:
            with pytest.raises(CommandError) as refused:
                finance.reconcile(path)
            return str(refused.value).partition(": ")[2], tracemalloc.get_traced_memory()[1] / MIB
        finally:
            tracemalloc.stop()

    return refusal


def row_of(text):
    return b'<row r="3"><c t="inlineStr"><is><t>' + text + b"</t></is></c></row>"


def test_a_huge_cell_is_refused_before_it_is_in_memory(refusal):
    huge = b"x" * 20 * MIB

    in_sheet, in_sheet_mib = refusal(added=row_of(huge))
    shared, shared_mib = refusal(STRINGS, b"</t>", huge)

    assert in_sheet.startswith("row 3: is over the limit of 32,767 characters in a cell")
    assert shared.startswith("has a cell that is over the limit of 32,767 characters")
    assert max(in_sheet_mib, shared_mib) < 15


def test_each_limit_is_named(refusal, monkeypatch):
    limits = "aggregator.reconciliation.statement.workbook"
    for name, limit in (
        ("MAX_ROW_BYTES", 50_000),
        ("MAX_OTHER_ELEMENTS", 500),
        ("MAX_OTHER_BYTES", 50_000),
        ("STRINGS_ALWAYS_ALLOWED_BYTES", 1000),
    ):
        monkeypatch.setattr(f"{limits}.{name}", limit)

    for change, cause in (
        ((SHEET, b"</sheetData>", row_of(b"x" * 32_768)), "row 3: is over the limit"),
        ((SHEET, b"</sheetData>", b"<row>" + b"<c/>" * 20_000 + b"</row>"), "row 3: is over the limit"),
        ((SHEET, b"</sheetData>", b"<!--" + b"x" * 80_000 + b"-->"), "row 3: has more styles or other markup"),
        ((STYLES, b"</cellXfs>", b"<xf/>" * 500), "has more styles or other markup"),
        ((STRINGS, b"</sst>", b"<si/>" * 5000), "has text that unpacks to more than the limit"),
    ):
        assert refusal(*change)[0].startswith(cause)


def test_a_row_out_of_order_is_not_dropped_and_entities_are_not_expanded(refusal):
    assert refusal(added=b'<row r="2"><c><v>1</v></c></row>')[0] == "row 3: the sheet is damaged"
    assert "damaged" in refusal(SHEET, b"<worksheet", b'<!DOCTYPE worksheet [<!ENTITY a "b">]>')[0]


@pytest.mark.parametrize("step", ["reader.excel.read_string_table", "worksheet._reader.WorkSheetParser.parse_row"])
def test_a_lack_of_memory_is_not_called_damage(refusal, monkeypatch, step):
    def exhausted(*_):
        raise MemoryError

    monkeypatch.setattr(f"openpyxl.{step}", exhausted)

    assert "not enough memory" in refusal()[0]
