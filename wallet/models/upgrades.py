from django.db import models


class UnfinishedUpgrade(models.Model):
    """While this row exists, processes that write an older format may still do so. `wallet.upgrades` removes it."""

    from_format = models.PositiveSmallIntegerField(primary_key=True)
