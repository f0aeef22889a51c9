from django.db import models

from wallet.models import Provider


class GameSync(models.Model):
    """When a provider is next asked for its games, and how the last time went.

    It is not part of the provider's row, since every process reloads that when it changes.
    """

    provider = models.OneToOneField(
        Provider, models.DO_NOTHING, primary_key=True, db_constraint=False, related_name="game_sync"
    )
    due_at = models.DateTimeField()
    unfinished_runs = models.IntegerField(default=0)
    failure = models.TextField(default="")  # While there is one, an alert is open.
