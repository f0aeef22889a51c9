from django.db import models

from wallet.models.fields import AmountField


class HourOfPlay(models.Model):
    """For the home page's charts, which cannot wait for a sum of the ledger. Reports never read it."""

    pk = models.CompositePrimaryKey("hour", "operator_code", "currency")
    hour = models.DateTimeField()
    operator_code = models.TextField()
    currency = models.TextField()
    turnover = AmountField()
    ggr = AmountField()


class Tally(models.Model):
    """Its one row says how much of the ledger is in the hours."""

    through = models.DateTimeField()
