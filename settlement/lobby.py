"""The tables as they stand at one moment."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Prefetch
from django.utils import timezone

from settlement.models import Feed, Health, Table, TableRound
from settlement.models.tables import best_healthy
from wallet.rules import markets
from wallet.rules.config import ConfigSnapshot, GameConfig, OperatorConfig


@dataclass(frozen=True)
class TableStatus:
    table: Table
    round: TableRound | None
    health: Health
    takes_bets: bool


def withheld_tables(config: ConfigSnapshot, operator: OperatorConfig, table_ids: Iterable[int]) -> list[GameConfig]:
    """Those that the operator is not shown, because neither it nor any of its brands may offer them."""
    tables = filter(None, map(config.games.get, table_ids))
    return [table for table in tables if markets.is_restricted_for_all(config, operator, table)]


def table_statuses(table_ids: Collection[int]) -> list[TableStatus]:
    tables = Table.objects.filter(pk__in=table_ids).select_related("entry", "pay_table")
    tables = tables.prefetch_related(Prefetch("feeds", Feed.objects.select_related("pulse").order_by("priority")))
    current = TableRound.objects.filter(table__in=table_ids, is_current=True).select_related("feed__pulse")
    rounds, now = {round.table_id: round for round in current}, timezone.now()
    table_statuses = []
    for table in tables:
        round, feeds = rounds.get(table.pk), list(table.feeds.all())
        # The health is that of the feed that matters now: the round's own, or else the one that would open the next.
        if round and round.is_in_play and round.feed in feeds:
            feed: Feed | None = round.feed
        else:
            feed = best_healthy(feeds, now) or next(iter(feeds), None)
        takes_bets = round is not None and round.why_closed(now) is None
        table_statuses.append(TableStatus(table, round, feed.health(now) if feed else Health.LOST, takes_bets))
    return table_statuses
