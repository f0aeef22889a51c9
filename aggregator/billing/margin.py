"""What the aggregator keeps of a month: the fees that operators owe, less those that it owes to providers."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal, localcontext

from django.utils import timezone
from msgspec import Struct

from aggregator.billing import daily, drafts
from aggregator.billing.arithmetic import POOLS, PRECISION
from aggregator.billing.document import InvoiceDocument
from aggregator.billing.exchange import Converter, UsedRate, rounded
from aggregator.billing.models import Party, rates_for
from aggregator.reconciliation import months, scope
from settlement.models import LIVE
from wallet.models import Operator, Provider

FIGURES = ("base_in", "base_out", "fees_in", "fees_out", "margin")


class MarginRow(Struct):
    """A minimum or an adjustment has only its own party. The total has neither."""

    operator: str | None
    provider: str | None
    base_in: Decimal  # as the operator's invoice has it
    base_out: Decimal  # as the provider's has it
    fees_in: Decimal
    fees_out: Decimal
    margin: Decimal


class Margin(Struct):
    """Pools pass through, and tax is not ours, so neither is in it."""

    month: str
    currency: str
    rows: list[MarginRow]
    total: MarginRow
    drafts: list[str]  # the parties whose figures are not yet from an issued invoice
    without_contract: list[str]  # those with revenue, whose fees are therefore missing
    rates: list[UsedRate]


def margin(month: date, currency: str) -> Margin:
    """From one snapshot, so that both sides have the same transactions. Raises Refusal."""
    with scope.snapshot():
        documents = [drafts.invoice_for(party, month) for party in drafts.billed_parties(month)]
        return of_documents(documents, month, currency)


def of_documents(documents: list[InvoiceDocument], month: date, currency: str) -> Margin:
    """Invoices in other currencies are converted as of the month's last day, or of today if that is earlier."""
    day = max(month, min(months.last_day(month), timezone.now().date()))
    converter = Converter(currency, rates_for(day, day))
    with localcontext(prec=PRECISION):
        rows = _rows(documents, converter, day)
        sums = (sum((getattr(row, name) for row in rows), rounded(0, currency)) for name in FIGURES)
        total = MarginRow(None, None, *sums)
    converter.require_rates()
    billed = {(each.role, each.party_code) for each in documents}
    return Margin(
        month=f"{month:%Y-%m}",
        currency=currency,
        rows=rows,
        total=total,
        drafts=[f"{each.role} {each.party_code}" for each in documents if each.state == "draft"],
        without_contract=[
            f"{party._meta.model_name} {party}"
            for party in with_revenue(month)
            if (party._meta.model_name, party.code) not in billed
        ],
        rates=sorted(converter.used),
    )


def with_revenue(month: date) -> list[Party]:
    """Those that need a contract. The live tables are the aggregator's own."""
    pairs = daily.query("SELECT DISTINCT operator_id, provider_id FROM total", {}, month, months.last_day(month)).rows
    operators = Operator.objects.filter(id__in={id for id, _ in pairs})
    providers = Provider.objects.filter(id__in={id for _, id in pairs}).exclude(code=LIVE)
    return [*operators.only("code").order_by("code"), *providers.only("code").order_by("code")]


def _rows(documents: Iterable[InvoiceDocument], converter: Converter, day: date) -> list[MarginRow]:
    sums: dict[tuple[str, str], dict[str, dict[tuple[str, date], Decimal]]] = defaultdict(
        lambda: defaultdict(lambda: defaultdict(Decimal))
    )
    for document in documents:
        side = "in" if document.operator else "out"
        for line in (line for line in document.lines if line.kind not in POOLS):
            own = sums[document.operator or line.operator or "", document.provider or line.provider or ""]
            own[f"base_{side}"][document.currency, day] += line.base
            own[f"fees_{side}"][document.currency, day] += line.amount
    rows = []
    for (operator, provider), own in sorted(sums.items()):
        base_in, base_out, fees_in, fees_out = (converter.total(own[name]) for name in FIGURES[:-1])
        rows.append(
            MarginRow(operator or None, provider or None, base_in, base_out, fees_in, fees_out, fees_in - fees_out)
        )
    return rows
