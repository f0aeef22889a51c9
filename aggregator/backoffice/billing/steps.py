"""What one person in finance may do alone. Each may raise Refusal. Only the platform's staff read its audit entry."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal

from django.db import connection, transaction

from aggregator.backoffice import audit
from aggregator.backoffice.jobs import queue
from aggregator.backoffice.models import Job, Staff
from aggregator.backoffice.templatetags.backoffice import figure
from aggregator.billing import closing, issuing
from aggregator.billing.models import Adjustment, Invoice, Party
from wallet import upgrades
from wallet.errors import Code, Refusal


def close_month(staff: Staff, month: date) -> None:
    """It only starts the job."""
    upgrades.require_finished()
    if cause := closing.why_not_closable(month):
        raise Refusal(Code.INVALID_REQUEST, cause)
    queue.add(staff, Job.Kind.MONTH_END, f"Closing {month:%Y-%m}", {"step": "close", "month": f"{month:%Y-%m}"})


def closing_job(month: date) -> Job | None:
    """The one that is under way, or else the latest."""
    own = Job.objects.filter(kind=Job.Kind.MONTH_END, options__step="close", options__month=f"{month:%Y-%m}")
    return own.filter(queue.UNFINISHED).first() or own.order_by("asked_at").last()


def adjust(staff: Staff, party: Party, month: date, amount: Decimal, reason: str) -> None:
    with _commit():
        audit.record(staff, "added an adjustment", _described(issuing.adjust(party, month, amount, reason)))


def remove_adjustment(staff: Staff, adjustment: Adjustment) -> None:
    with _commit():
        issuing.remove_adjustment(adjustment)
        audit.record(staff, "removed an adjustment", _described(adjustment))


def record_payment(staff: Staff, invoice: Invoice, paid_on: date | None) -> None:
    with _commit():
        issuing.record_payment(invoice.number, paid_on)
        if paid_on:
            audit.record(staff, "recorded a payment", f"{invoice} of {invoice.party}, paid on {paid_on}")
        else:
            audit.record(staff, "took back a payment", f"{invoice} of {invoice.party}")


@contextmanager
def _commit() -> Iterator[None]:
    """Issuing many invoices holds the lock for long, and a page must not keep one of the few connections meanwhile."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL lock_timeout = '3s'")
        yield


def _described(row: Adjustment) -> str:
    amount = f"{figure(row.amount, row.currency)} {row.currency}"
    return f"{amount} for {row.role} {row.party} in {row.month:%Y-%m}: {row.reason}"
