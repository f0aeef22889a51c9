from aggregator.billing.models.contracts import Company, Contract, Party, of_party
from aggregator.billing.models.invoices import Adjustment, Invoice, InvoiceRate, Payment, lock_billing
from aggregator.billing.models.rates import Rate, RateFetch, rates_for
from aggregator.billing.models.totals import DailyTotal, TotalsWatermark

__all__ = [
    "Adjustment",
    "Company",
    "Contract",
    "DailyTotal",
    "Invoice",
    "InvoiceRate",
    "Party",
    "Payment",
    "Rate",
    "RateFetch",
    "TotalsWatermark",
    "lock_billing",
    "of_party",
    "rates_for",
]
