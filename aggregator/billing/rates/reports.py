"""What the reconciliation report converts with, since it cannot import billing."""

from aggregator.billing.exchange import Converter
from aggregator.billing.models import rates_for
from aggregator.reconciliation.report.converted import ConverterFor


def into(currency: str | None) -> ConverterFor | None:
    """The rates are read when the report asks, and so from its snapshot."""
    return (lambda first, last: Converter(currency, rates_for(first, last))) if currency else None
