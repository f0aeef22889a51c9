"""An invoice as an Excel workbook that leads from each line down to games and days."""

from collections.abc import Mapping, Sequence
from decimal import Decimal, localcontext
from typing import Any, BinaryIO
from zoneinfo import ZoneInfo

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_col_to_name

from aggregator.billing import arithmetic, wording
from aggregator.billing.document import InvoiceDocument
from aggregator.billing.models import Party
from aggregator.billing.workbook.details import Details
from aggregator.reconciliation.report.workbook import OPTIONS, SheetWriter

_WIDTHS = (16, 20, 44, 18, 18, 18, 18, 24)


def write_xlsx(document: InvoiceDocument, party: Party, output: BinaryIO) -> None:
    """Call it in the `scope.snapshot` in which a draft was made. Raises Refusal."""
    with localcontext(prec=arithmetic.PRECISION), Workbook(output, OPTIONS) as workbook:
        writer, details = SheetWriter(workbook, ZoneInfo("UTC")), Details(document, party)
        front = writer.add_sheet("Invoice")
        sections = {"Tiers": details.tiers(), "Games": details.games(), "Days": details.days()}
        sections |= {"Pools": details.pools(), "Rates": details.rates()}
        for name, section in sections.items():
            writer.listing(name, section, "None")
        # A long table goes on in "Days 2", and so on. Its last column is the converted amount.
        addends: dict[str, list[tuple[str, str]]] = {"Days": [], "Pools": []}
        for sheet in workbook.worksheets():
            if (name := sheet.name.split()[0]) in addends:
                addends[name].append((quote_sheetname(sheet.name), xl_col_to_name(len(sections[name].columns) - 1)))
        top = _heading(writer, front, document)
        _lines(writer, front, top, document, details.checked_sums(), addends)


def _heading(writer: SheetWriter, sheet: Any, document: InvoiceDocument) -> int:
    """Returns the row at which the lines begin."""
    sheet.hide_gridlines(2)
    for column, width in enumerate(_WIDTHS):
        sheet.set_column(column, column, width)
    sheet.write_string(0, 0, wording.title(document), writer.style(bold=True, font_size=16))
    names = [("Issuer", wording.company_name(document)), (document.role.capitalize(), document.party.name)]
    labelled = [*names, *wording.facts(document), *wording.periods(document)]
    labelled += [("Note", note) for note in (*document.notes, *_explanation(document))]
    for at, (label, text) in enumerate(labelled, start=2):
        sheet.write_string(at, 0, label, writer.style(bold=True))
        sheet.write_string(at, 1, text, writer.style(num_format="@"))
    return len(labelled) + 3


def _explanation(document: InvoiceDocument) -> list[str]:
    reversal = f"The other sheets are those of invoice {document.cancels}. This credit note reverses their signs."
    times = "" if document.currency == "EUR" else ", times its invoice rate"
    return [
        *[reversal] * bool(document.cancels),
        *wording.basis(document),
        "To see what makes up a line, filter Tiers, Games, Days or Pools by its number.",
        f"A row's converted amount is in {document.currency}. It is its base or amount, divided by its rate{times}.",
    ]


def _lines(
    writer: SheetWriter,
    sheet: Any,
    top: int,
    document: InvoiceDocument,
    sums: Mapping[int, Decimal],
    addends: Mapping[str, Sequence[tuple[str, str]]],
) -> None:
    """The last column is a formula, so that the reader's own spreadsheet adds the details up."""
    figures = ["base", "carried_loss", "amount", "carried_forward", "sum_of_details"]
    writer.table(sheet, top, ["line", wording.counterparty_role(document), "description", *figures], [])
    for number, line in enumerate(document.lines, start=1):
        at, is_share = top + number, line.share is not None
        base = line.base if line.counterparty else None
        carried, forward = (line.carried, line.carried_forward) if is_share else (None, None)
        _row(writer, sheet, at, [number, line.counterparty, line.description, base, carried, line.amount, forward])
        if number in sums:
            parts = addends["Days" if is_share else "Pools"]
            added = "+".join(f"SUMIF({name}!A:A,A{at + 1},{name}!{column}:{column})" for name, column in parts)
            style = writer.style(num_format=f"#,##0.{'0' * len(f'{line.base:f}'.partition('.')[2])}00")
            sheet.write_formula(at, 7, f"=-({added})" if document.cancels else f"={added}", style, sums[number])
    for at, (label, amount) in enumerate(wording.sums(document), start=top + len(document.lines) + 2):
        _row(writer, sheet, at, [None, None, label, None, None, amount], bold=True)


def _row(writer: SheetWriter, sheet: Any, at: int, cells: Sequence[object], *, bold: bool = False) -> None:
    for column, cell in enumerate(cells):
        if cell is not None:
            writer.write(sheet, at, column, cell, bold=bold)
