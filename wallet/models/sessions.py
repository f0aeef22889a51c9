from django.db import models

from wallet.models.games import Game
from wallet.models.parties import Operator, Provider


class Player(models.Model):
    """The database adds one with a player's first session."""

    id = models.TextField(primary_key=True)  # opaque, and unique across operators
    operator = models.ForeignKey(Operator, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    name = models.TextField(db_collation="C")  # the operator's

    class Meta:
        constraints = [models.UniqueConstraint(fields=["operator", "name"], name="player_key")]
        indexes = [models.Index(fields=["name"], name="player_by_name")]


class Session(models.Model):
    """One launch of a game by a player. It is kept after it expires, since wins and rollbacks may still name it."""

    token = models.TextField(db_collation="C")
    operator = models.ForeignKey(Operator, models.PROTECT, db_index=False, related_name="+")
    provider = models.ForeignKey(Provider, models.PROTECT, db_index=False, related_name="+")
    game = models.ForeignKey(Game, models.PROTECT, db_index=False, related_name="+")
    player = models.TextField()
    currency = models.TextField()
    operator_token = models.TextField(null=True)
    language = models.TextField(null=True)
    country = models.TextField(null=True)
    platform = models.TextField(null=True)
    ip = models.TextField(null=True)
    # As they were at the launch, so that no later setting changes a call that is being retried.
    brand = models.TextField(null=True)
    provider_unit = models.TextField(null=True)
    wallet_unit = models.TextField(null=True)
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token"], name="session_token")]


class Nonce(models.Model):
    """A nonce that was spent. It lives here and not in Redis, so that emptying Redis allows no replay."""

    pk = models.CompositePrimaryKey("party", "value")
    party = models.TextField()
    value = models.TextField()
    expires_at = models.DateTimeField(db_index=True)
