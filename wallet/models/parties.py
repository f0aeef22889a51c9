"""Who takes part. A party or game is disabled, never deleted: the ledger names it for ever."""

from django.db import models

from wallet.models.fields import EncryptedField


class Party(models.Model):
    id = models.AutoField(primary_key=True)
    code = models.TextField(unique=True)
    name = models.TextField()
    enabled = models.BooleanField(default=True)
    dialect = models.TextField(default="native")
    secrets = EncryptedField()  # a list: any of them verifies, and the first signs
    allowed_ips = models.JSONField(default=list)  # CIDR; empty allows all

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.code


class Operator(Party):
    """A casino. Its wallet holds the players' balances."""

    wallet_url = models.TextField()
    private_key = EncryptedField(default="")  # Croupier's, for a dialect that signs with one
    currencies = models.JSONField()
    time_zone = models.TextField(default="UTC")
    providers = models.JSONField(null=True)  # the codes of those whose games it may launch; null allows all
    bet_deadline_ms = models.PositiveIntegerField()
    deadline_ms = models.PositiveIntegerField()  # for a win, rollback or close
    max_bets_in_flight = models.PositiveIntegerField()  # in each process
    max_owed_in_flight = models.PositiveIntegerField()


class Provider(Party):
    """A game studio."""

    public_key = models.TextField(default="")  # its own, for a dialect that signs with one
    private_key = EncryptedField(default="")  # Croupier's, for calls to its `game_url`
    launch_url = models.TextField(blank=True)
    game_url = models.TextField(default="")  # where it is asked for each launch's URL
    auto_close_after_seconds = models.PositiveIntegerField(null=True)


class Game(models.Model):
    id = models.AutoField(primary_key=True)
    code = models.TextField(unique=True)
    name = models.TextField()
    provider = models.ForeignKey(Provider, models.PROTECT, related_name="games")
    enabled = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.code
