"""What moved in a period: its totals, and the digest of the lines behind them."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import astuple, dataclass, fields
from datetime import date, datetime
from decimal import Decimal
from operator import add
from typing import Any, NamedTuple
from uuid import UUID

from django.db import connection

from aggregator.reconciliation import scope
from aggregator.reconciliation.scope import Parties, Period
from wallet.accounting import (
    BOOKED_BY_HAND,
    BOOKED_BY_WALLET,
    JACKPOT_CONTRIBUTION,
    MAY_MOVE_MONEY,
    UNDOES,
    Movement,
    ggr_of,
    movement,
)
from wallet.models import Game, Operator, Provider
from wallet.rules.records import Kind, State

DIGEST_ROWS = 50_000
GROUPINGS = ("game", "brand")

_DIGEST_LINE = "id::text || ',' || operation || ',' || round(amount, 8)::text || ',' || currency || chr(10)"
# The transactions that count in a `scope.span`, each with the moment at which it does.
COUNTED = f"""
    SELECT *, decided_at AS counted_at FROM wallet_transaction
    WHERE {scope.DECIDED} AND ({BOOKED_BY_WALLET} OR state = 'cancelled') AND {MAY_MOVE_MONEY}
    UNION ALL
    SELECT *, resolved_at FROM wallet_transaction
    WHERE {scope.RESOLVED} AND {BOOKED_BY_HAND} AND {MAY_MOVE_MONEY}"""


@dataclass
class Figures:
    bet_count: int = 0
    bets: Decimal = Decimal(0)
    win_count: int = 0
    wins: Decimal = Decimal(0)
    bet_rollbacks: Decimal = Decimal(0)
    win_rollbacks: Decimal = Decimal(0)
    settled_outside: Decimal = Decimal(0)
    ggr: Decimal = Decimal(0)
    jackpot_wins: Decimal = Decimal(0)
    promo_wins: Decimal = Decimal(0)
    free_round_wins: Decimal = Decimal(0)
    free_round_bets: Decimal = Decimal(0)
    cancelled_bets: Decimal = Decimal(0)
    jackpot_contributions: Decimal = Decimal(0)

    def add(self, moved: Movement, kind: str, state: str, count: int, amount: Decimal, to_pools: Decimal) -> None:
        self.jackpot_contributions += ggr_of(moved, to_pools)  # Only a bet and its rollback have any.
        self.ggr += ggr_of(moved, amount)
        if state == State.RESOLVED:
            self.settled_outside -= ggr_of(moved, amount)
            return
        self.bet_count += count * (moved is Movement.BET)
        self.win_count += count * (moved is Movement.WIN)
        for column in (moved, f"{kind}_wins") if moved is Movement.WIN and kind != Kind.NORMAL else (moved,):
            setattr(self, column, getattr(self, column) + amount)

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(*map(add, astuple(self), astuple(other)))


FIGURES = [field.name for field in fields(Figures)]


class Group(NamedTuple):
    operator: str
    provider: str
    game: str | None
    brand: str | None
    currency: str

    def in_order(self) -> list[str]:
        return [name or "" for name in self]


def totals(
    parties: Parties, period: Period, group_by: str | None
) -> tuple[dict[tuple[date, Group], Figures], dict[Group, Figures]]:
    """For each day, and for the whole period."""
    daily = {
        (period.day(n), group): figures for (n, group), figures in between(parties, period.midnights, group_by).items()
    }
    summary: dict[Group, Figures] = defaultdict(Figures)
    for (_, group), figures in daily.items():
        summary[group] += figures
    days, groups = sorted(daily, key=lambda key: (key[0], key[1].in_order())), sorted(summary, key=Group.in_order)
    return {key: daily[key] for key in days}, {group: summary[group] for group in groups}


def between(parties: Parties, edges: list[datetime], group_by: str | None = None) -> dict[tuple[int, Group], Figures]:
    """From each of these moments to the next, by its number."""
    statement = f"""
        SELECT width_bucket(counted_at, %(edges)s::timestamptz[]) - 1, operator_id, provider_id,
               CASE WHEN {group_by == "game"} THEN game_id END, CASE WHEN {group_by == "brand"} THEN brand END,
               currency, operation, kind, state, {UNDOES}, count(*), sum(amount),
               coalesce(sum({JACKPOT_CONTRIBUTION}), 0)
        FROM ({COUNTED}) AS txn WHERE {parties.own("txn")} GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10"""
    operators, providers, games = codes()
    found: dict[tuple[int, Group], Figures] = defaultdict(Figures)
    for row in scope.rows(statement, scope.span(edges[0], edges[-1]) | {"edges": edges}):
        number, operator, provider, game, brand, currency, operation, kind, state, undoes, *sums = row
        if moved := movement(operation, kind, state, undoes):
            group = Group(operators[operator], providers[provider], games.get(game), brand, currency)
            found[number, group].add(moved, kind, state, *sums)
    return found


def digest(parties: Parties, period: Period) -> str:
    sha = hashlib.sha256()
    lines = f"""
        SELECT split_part(split_part(text, chr(10), -2), ',', 1), text
        FROM (SELECT string_agg({_DIGEST_LINE}, '' ORDER BY id) AS text FROM page) AS whole WHERE text IS NOT NULL"""
    for _, text in _digest_pages(lines, parties, period.parameters):
        sha.update(text.encode())
    return sha.hexdigest()


def digests(periods: Mapping[int, Period]) -> dict[int, str]:
    """Of each operator's own period, by its id. It reads the ledger once for them all."""
    shas = {id: hashlib.sha256() for id in periods}
    starts, ends = [each.start for each in periods.values()], [each.end for each in periods.values()]
    lines = f"""
        SELECT (SELECT id::text FROM page ORDER BY page.id DESC LIMIT 1), operator_id,
               string_agg({_DIGEST_LINE}, '' ORDER BY id) FILTER (WHERE decided_at >= since AND decided_at < until)
        FROM page LEFT JOIN unnest(%(ids)s::int[], %(starts)s, %(ends)s) AS own (operator_id, since, until)
        USING (operator_id) GROUP BY operator_id"""
    parameters = scope.span(min(starts), max(ends)) | {"ids": list(periods), "starts": starts, "ends": ends}
    for _, operator_id, text in _digest_pages(lines, Parties(), parameters):
        if text:
            shas[operator_id].update(text.encode())
    return {id: sha.hexdigest() for id, sha in shas.items()}


def _digest_pages(select: str, parties: Parties, parameters: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    """The database writes the lines, a page at a time: that is many times faster than a row at a time.

    `select` reads from `page`, and each of its rows begins with the page's last id.
    """
    # OFFSET keeps the few slow rows on their own index, where the order would tempt a walk of the whole primary key.
    for condition, fence in (scope.DECIDED_FROM_BEFORE, "OFFSET 0"), (scope.DECIDED_PROMPTLY, ""):
        statement = f"""
            WITH page AS (
                SELECT id, operation, amount, currency, operator_id, decided_at
                FROM (SELECT * FROM wallet_transaction WHERE {condition} {fence}) AS txn
                WHERE id > %(after)s AND {BOOKED_BY_WALLET} AND {MAY_MOVE_MONEY} AND {parties.own("txn")}
                ORDER BY id LIMIT {DIGEST_ROWS}
            ) {select}"""
        after = str(UUID(int=0))
        with connection.cursor() as cursor:
            while rows := cursor.execute(statement, parameters | {"after": after}).fetchall():
                yield from rows
                after = rows[0][0]


def codes() -> list[dict[int, str]]:
    """Of the operators, the providers and the games, each by its id."""
    return [dict(model.objects.values_list("id", "code")) for model in (Operator, Provider, Game)]
