"""An invoice as a table for a terminal."""

from typing import TextIO

from aggregator.billing import wording
from aggregator.billing.document import InvoiceDocument
from aggregator.reconciliation.report.text import table, wide_console


def write_table(document: InvoiceDocument, output: TextIO) -> None:
    console = wide_console(output)
    console.print(f"{wording.title(document)} for {document.party.name}", style="bold")
    since = {"Paid on": document.paid_on, "Cancelled by": document.cancelled_by}
    for label, value in (*wording.facts(document), *since.items()):
        if value:
            console.print(f"{label:17}{value}")
    columns = [wording.counterparty_role(document), "description", "base", "carried", "amount"]
    rows = [
        [
            line.counterparty,
            line.description,
            line.base if line.counterparty else None,
            line.carried or None,
            line.amount,
        ]
        for line in document.lines
    ]
    laid_out = table(columns, rows)
    laid_out.add_section()
    for label, amount in wording.sums(document):
        laid_out.add_row("", label, "", "", f"{amount:,f}", style="bold")
    console.print()
    console.print(laid_out)
    for note in document.notes:
        console.print(note)
