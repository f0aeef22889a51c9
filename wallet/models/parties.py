"""Who takes part. A party is disabled, never deleted: the ledger names it for ever."""

from django.db import models

from wallet.models.config_changes import last_change
from wallet.models.fields import EncryptedField, texts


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


class OperatorOrProvider(Party):
    blocked_countries = texts()
    units = models.JSONField(default=dict, db_default={})  # the code of a `Unit`, by currency
    # The keys that its dialect declares, some of which are secrets. Null on a party that release 0.1.0 made.
    settings = EncryptedField(null=True, default=dict)
    change = last_change()

    class Meta:
        abstract = True


class Operator(OperatorOrProvider):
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
    jurisdiction = models.TextField(null=True)
    blocked_games = texts()
    # Each has a `code`, `name` and `enabled`, and its own `jurisdiction`, `blocked_countries` and `blocked_games`.
    brands = models.JSONField(default=list, db_default=[])
    # Amounts as decimal strings, by currency. A brand may have a `max_bet` too.
    max_bet = models.JSONField(default=dict, db_default={})
    hold_wins_over = models.JSONField(default=dict, db_default={})
    maintenance_until = models.DateTimeField(null=True)  # It stays after it has passed.


class Provider(OperatorOrProvider):
    """A game studio."""

    public_key = models.TextField(default="")  # its own, for a dialect that signs with one
    private_key = EncryptedField(default="")  # Croupier's, for calls to its `game_url`
    launch_url = models.TextField(blank=True)
    game_url = models.TextField(default="")  # where it is asked for each launch's URL
    auto_close_after_seconds = models.PositiveIntegerField(null=True)
    api_url = models.TextField(default="", db_default="")  # where it is asked for its games, and told of grants
    api_lists_games = models.BooleanField(default=True, db_default=True)
    api_takes_grants = models.BooleanField(default=True, db_default=True)
    replay_url = models.TextField(default="", db_default="")
    opaque_players = models.BooleanField(default=False, db_default=False)
    jurisdictions = texts()  # for each of its games that has none of its own
    market_change = last_change()  # of its switch, blocked countries or jurisdictions


class Unit(models.Model):
    """A multiple or fraction of a currency, such as mBTC. Sessions name it by its code, so it never changes."""

    code = models.TextField(primary_key=True)
    currency = models.TextField()
    exponent = models.SmallIntegerField()  # One of it is ten to this power of the currency.
