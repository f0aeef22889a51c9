"""What an invoice says in words, which is the same in a terminal, a PDF and a workbook."""

from collections import defaultdict
from decimal import Decimal
from zoneinfo import ZoneInfo

from aggregator.billing.document import InvoiceDocument, InvoicePeriod, Role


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


def counterparty_role(document: InvoiceDocument) -> Role:
    """Whom its lines go by."""
    return "provider" if document.operator else "operator"


def party_pays(document: InvoiceDocument) -> bool:
    """Or else the aggregator does. A negative total reverses the usual direction."""
    return (document.role == "operator") == (document.total >= 0)


def facts(document: InvoiceDocument) -> list[tuple[str, str]]:
    """Labels and values, for a heading."""
    known = {
        "Month": document.month,
        "Period": _span(document.periods[0]) if document.operator else None,
        "Issued on": document.issued_on,
        "Due on": document.due_on if document.total else None,
        "Cancels invoice": document.cancels,
        "Reason": document.reason,
        "Contract": document.contract,
        "Currency": document.currency,
    }
    return [(label, str(value)) for label, value in known.items() if value]


def sums(document: InvoiceDocument) -> list[tuple[str, Decimal]]:
    """What stands below the lines. The total is last."""
    total, percent = (f"Total, {document.currency}", document.total), document.terms.tax_percent
    return (
        [total] if percent is None else [("Subtotal", document.subtotal), (f"Tax at {percent:f}%", document.tax), total]
    )


def basis(document: InvoiceDocument) -> list[str]:
    """The terms that a reader needs to check the figures, in sentences."""
    terms = document.terms
    kinds = "jackpot and promotion" if terms.deduct_free_rounds else "jackpot, promotion and free-round"
    day = "each day's rate" if terms.rate_day == "each" else "the rate of the month's last day"
    return [
        f"A share's base is stakes less wins, with {kinds} wins added back and jackpot contributions taken off.",
        "Its fee is on the base plus any carried loss, and is never below zero.",
        *[f"Other currencies are converted at {day}, and each line is rounded once."] * bool(document.rates),
    ]


def periods(document: InvoiceDocument) -> list[tuple[str, str]]:
    """Labels and values: the report behind an operator's invoice, or how a provider's operators cut the month."""
    if document.operator:
        return [("Report digest", period.digest) for period in document.periods if period.digest]
    operators = defaultdict(list)
    for period in document.periods:
        operators[_span(period)].append(period.operator)
    return [("Period", f"{span}, for {', '.join(codes)}") for span, codes in operators.items()]


def _span(period: InvoicePeriod) -> str:
    start, end = (moment.astimezone(ZoneInfo(period.tz)) for moment in (period.start, period.end))
    return f"{start:%Y-%m-%d %H:%M} to {end:%Y-%m-%d %H:%M}, {period.tz} time"
