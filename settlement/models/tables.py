"""Live tables, and what `ingest` has told us of the streams that feed them."""

from collections.abc import Collection, Iterable
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from operator import attrgetter
from typing import Any

from django.db import models

from settlement.games import GAMES
from settlement.games.game import Game
from wallet.models import Game as GameRow

# The provider of every table.
LIVE = "live"


def allows_live_tables(providers: Collection[str] | None) -> bool:
    """Of an operator's list of providers, which is None if it may offer all."""
    return providers is None or LIVE in providers


class Health(models.TextChoices):
    OK = "ok"
    DEGRADED = "degraded"
    DOWN = "down"
    LOST = "lost"


class PayTable(models.Model):
    """Every figure of a game, defaults included. It never changes: a table that pays otherwise gets a new one."""

    figures = models.JSONField()  # decimal strings, by name

    @cached_property
    def pays(self) -> dict[str, Decimal]:
        return {name: Decimal(figure) for name, figure in self.figures.items()}


class Table(models.Model):
    """A table as operators see it. Its code, name and switch are those of its entry among the games."""

    entry = models.OneToOneField(GameRow, models.PROTECT, primary_key=True, related_name="+")
    game = models.TextField()
    pay_table = models.ForeignKey(PayTable, models.PROTECT, related_name="+")
    limits = models.JSONField()  # by currency: `min` and `max` as decimal strings, and perhaps `places`
    void_after_seconds = models.PositiveIntegerField()
    video_url = models.TextField(null=True)

    def __str__(self) -> str:
        return self.entry.code

    @property
    def rules(self) -> Game[Any, Any]:
        return GAMES[self.game]


class Pulse(models.Model):
    """A source's signs of life. It is a time, so that silence stops bets with no job to notice it."""

    alive_until = models.DateTimeField(null=True)
    clock_offset_ms = models.BigIntegerField(null=True)  # ahead of ours, at its last heartbeat


class Feed(models.Model):
    """One stream of one source, and the table that it is bound to."""

    pulse = models.ForeignKey(Pulse, models.PROTECT, related_name="+")
    table = models.ForeignKey(Table, models.PROTECT, null=True, related_name="feeds")
    priority = models.IntegerField(default=0)  # the lowest is the best
    reported = models.TextField(choices=Health, default=Health.OK)  # by its last heartbeat
    is_cut_off = models.BooleanField(default=False)  # its WebSocket dropped, and nothing has come since
    caught_up_to = models.BigIntegerField(null=True)  # a seq, while it is newly bound and its past is being applied

    def health(self, now: datetime) -> Health:
        if self.is_cut_off or self.pulse.alive_until is None or self.pulse.alive_until <= now:
            return Health.LOST
        return Health(self.reported)

    def is_healthy(self, now: datetime) -> bool:
        return self.health(now) in (Health.OK, Health.DEGRADED)


def best_healthy(feeds: Iterable[Feed], now: datetime) -> Feed | None:
    return min((feed for feed in feeds if feed.is_healthy(now)), key=attrgetter("priority"), default=None)
