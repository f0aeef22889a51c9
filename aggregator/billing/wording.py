"""What an invoice says in words, which is the same in a terminal, a PDF and a workbook."""

from aggregator.billing.document import InvoiceDocument


def title(document: InvoiceDocument) -> str:
    """Such as "Invoice 12". The aggregator writes a provider's for it, which is called self-billing."""
    kind = ("self-billed " if document.provider else "") + document.kind.replace("_", " ")
    return f"Draft {kind}" if document.number is None else f"{kind.capitalize()} {document.number}"


def file_name(document: InvoiceDocument, format: str) -> str:
    kind = document.kind.replace("_", "-")
    start = f"draft-{kind}" if document.number is None else f"{kind}-{document.number}"
    return f"{start}-{document.party_code}-{document.month}.{format}"


def company_name(document: InvoiceDocument) -> str:
    return document.company.name if document.company else "The aggregator"


def party_pays(document: InvoiceDocument) -> bool:
    """Or else the aggregator does. A negative total reverses the usual direction."""
    return (document.role == "operator") == (document.total >= 0)


def facts(document: InvoiceDocument) -> list[tuple[str, str]]:
    """Labels and values, for a heading."""
    known = {
        "Month": document.month,
        "Issued on": document.issued_on,
        "Due on": document.due_on if document.total else None,
        "Cancels invoice": document.cancels,
        "Reason": document.reason,
        "Contract": document.contract,
        "Currency": document.currency,
    }
    return [(label, str(value)) for label, value in known.items() if value]


def tax_label(document: InvoiceDocument) -> str:
    percent = document.terms.tax_percent
    return "Tax" if percent is None else f"Tax at {percent:f}%"
