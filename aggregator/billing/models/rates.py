from datetime import date

from django.db import models
from django.db.models import Q

from aggregator.billing.exchange import DAYS_BACK, EURO, Rates
from aggregator.reconciliation.months import DAY
from aggregator.server.schedule import DailyRun
from wallet.models.fields import AmountField


class Rate(models.Model):
    """Rates are only ever added. Of those for one currency and day, the one with the highest id is in force."""

    currency = models.TextField()
    day = models.DateField()
    rate = AmountField()  # units of the currency for one euro
    source = models.TextField()  # for staff: "ECB", a file's name, or who typed it
    added_at = models.DateTimeField()

    class Meta:
        constraints = [
            # NaN sorts above every number, so the upper bound shuts it out too.
            models.CheckConstraint(condition=Q(rate__gt=0, rate__lt=10**15) & ~Q(currency=EURO), name="rate_is_usable")
        ]
        indexes = [
            models.Index(fields=["currency", "day"], name="rate_by_currency"),
            models.Index(fields=["day"], name="rate_by_day"),
        ]


class RateFetch(DailyRun):
    """Of CROUPIER_RATES_URL."""


def rates_for(first: date, last: date) -> Rates:
    """All that converting these days could use."""
    rows = Rate.objects.filter(day__range=(first - DAYS_BACK * DAY, last)).order_by("id")
    return {(currency, day): rate for currency, day, rate in rows.values_list("currency", "day", "rate")}
