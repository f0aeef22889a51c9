from django.db import models
from django.db.models import Q

from wallet.models.fields import AmountField
from wallet.models.games import Game
from wallet.models.parties import Operator, Provider


class Player(models.Model):
    """The database adds one with a player's first session."""

    id = models.TextField(primary_key=True)  # opaque, and unique across operators
    operator = models.ForeignKey(Operator, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    name = models.TextField(db_collation="C")  # the operator's, or a pseudonym once they are erased

    class Meta:
        constraints = [models.UniqueConstraint(fields=["operator", "name"], name="player_key")]
        indexes = [models.Index(fields=["name"], name="player_by_name")]


class Session(models.Model):
    """One launch of a game by a player. It is kept after it expires, since wins and rollbacks may still name it."""

    token = models.TextField(db_collation="C")  # or its hash, once the player is erased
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
    max_bet = AmountField(null=True)  # from the launch
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)  # by its operator. No bet extends it after that.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["token"], name="session_token")]
        indexes = [
            models.Index(fields=["operator", "player", "id"], name="session_by_player"),
            models.Index(fields=["created_at"], condition=Q(ip__isnull=False), name="session_with_address"),
        ]


class Block(models.Model):
    """An operator's bar on one player's launches and bets. One that has been lifted is kept."""

    operator = models.ForeignKey(Operator, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    player = models.TextField()
    reason = models.TextField(null=True)
    until = models.DateTimeField(null=True)  # null for no end
    created_at = models.DateTimeField()
    lifted_at = models.DateTimeField(null=True)  # or replaced by a later block

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["operator", "player"], condition=Q(lifted_at=None), name="block_in_force")
        ]
        indexes = [models.Index(fields=["operator", "player", "id"], name="block_by_player")]


class GameEnding(models.Model):
    """A provider is still to be asked to end a player's games. The row goes when it has been, or no longer may be."""

    # The latest of those sessions.
    session = models.ForeignKey(Session, models.PROTECT, db_constraint=False, db_index=False, related_name="+")
    attempts = models.IntegerField(default=0)
    next_attempt_at = models.DateTimeField(db_index=True)


class Nonce(models.Model):
    """A nonce that was spent. It lives here and not in Redis, so that emptying Redis allows no replay."""

    pk = models.CompositePrimaryKey("party", "value")
    party = models.TextField()
    value = models.TextField()
    expires_at = models.DateTimeField(db_index=True)
