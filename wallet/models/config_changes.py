"""When the parties and games changed. Triggers keep these tables, whoever makes the change."""

from django.db import models


class ConfigChange(models.Model):
    """One commit that changed a party or game. Such commits take turns, so ids become visible in their order."""

    id = models.BigAutoField(primary_key=True)
    committed_at = models.DateTimeField(db_index=True)


class PastMarket(models.Model):
    """What an operator could offer until a change. It shows which games have come or gone for it since some time."""

    operator_id = models.IntegerField(db_index=True)
    ended_by = models.ForeignKey(ConfigChange, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    terms = models.JSONField()  # the columns that `wallet.configuration.market_terms` reads


def last_change() -> "models.ForeignKey[ConfigChange, ConfigChange]":
    return models.ForeignKey(
        ConfigChange, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+", db_default=0
    )
