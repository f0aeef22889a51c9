"""Lays a statement beside the ledger. The database pairs the lines, so that memory does not grow with the file."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from decimal import Decimal, localcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zoneinfo import ZoneInfo

import msgspec
from django.db import connection

from aggregator.reconciliation import scope
from aggregator.reconciliation.scope import Parties, Period
from aggregator.reconciliation.statement import differences, sheets
from aggregator.reconciliation.statement.differences import Counterpart, Difference, Ours, Theirs
from aggregator.reconciliation.statement.reading import Layout, Statement
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet.accounting import BOOKED_BY_HAND, BOOKED_BY_WALLET, MAY_MOVE_MONEY, UNDOES

PROGRESS_EVERY_ROWS = 10_000

_UUID = re.compile(r"[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.IGNORECASE)

# What is being done, how many rows are done, and of how many if that is known.
Progress = Callable[[str, int, int | None], None]

_LINE = """
    CREATE TEMPORARY TABLE line (
        number int, name text COLLATE "C", uuid uuid, type text, with_point numeric, with_comma numeric, currency text,
        player text, time timestamptz, other_time timestamptz
    ) ON COMMIT DROP"""

# An operator knows each of our ids. A provider knows its own, for which the latest reissue stands.
_OPERATORS_TRANSACTION = "txn.id = line.uuid AND txn.operation <> 'tombstone' AND txn.state <> 'skipped'"
_PROVIDERS_TRANSACTION = "txn.provider_transaction_id = line.name AND txn.resolution IS DISTINCT FROM 'reissued'"
_BOOKED_AT = "coalesce(txn.resolved_at, txn.decided_at, txn.created_at)"

# Their time is believed, and gives the line its day, if the transaction was under way then, give or take their clock.
_UNDER_WAY = f"BETWEEN txn.created_at - interval '5 min' AND {_BOOKED_AT} + interval '5 min'"
_PAIR = f"""
    CREATE TEMPORARY TABLE pair ON COMMIT DROP AS
    SELECT number, name, type, {{amount}} AS amount, line.currency, line.player,
           txn.id, txn.operation, txn.root_id, txn.target_id,
           min(number) OVER (PARTITION BY coalesce(txn.id::text, name) COLLATE "C") AS first_number,
           coalesce(
               txn.state = 'confirmed' AND txn.operation IN ('bet', 'win') AND txn.amount = {{amount}}
               AND type IN (txn.operation, CASE txn.operation WHEN 'bet' THEN 'debit' ELSE 'credit' END)
               AND txn.currency = coalesce(line.currency, txn.currency)
               AND (line.player IS NULL OR line.player = btrim(round.player)), false
           ) AS is_plainly_equal,
           CASE WHEN time {_UNDER_WAY} THEN time WHEN other_time {_UNDER_WAY} THEN other_time ELSE {_BOOKED_AT} END
               AS at,
           least(abs(extract(epoch FROM time - {_BOOKED_AT})), abs(extract(epoch FROM other_time - {_BOOKED_AT})))
               > 2 * 86400 AS is_at_another_time
    FROM line LEFT JOIN wallet_transaction AS txn ON {{txn}}
    LEFT JOIN wallet_round AS round ON round.id = txn.round_id AND {{has_players}}"""

_OURS = f"""
    SELECT {{name}}, operation, kind, state, resolution, {UNDOES}, amount, currency,
           (SELECT btrim(player) FROM wallet_round WHERE id = txn.round_id), {_BOOKED_AT}
    FROM wallet_transaction AS txn"""

# Each line that is not plainly equal, with our side of it, its counterpart (a rollback's target, or the reverse), and
# the amount that the statement has for that. A provider may roll one thing back under several ids. The rollback that
# counted is compared with them all.
_DOUBTFUL = """
    SELECT number, name, type, pair.amount, pair.currency, player,
           least(first_number, CASE WHEN pair.operation = 'rollback' AND pair.amount > 0 AND {is_provider} THEN (
               SELECT min(number) FROM pair AS twin
               WHERE twin.root_id = pair.root_id AND twin.operation = 'rollback' AND twin.amount > 0
           ) END),
           CASE WHEN pair.operation = 'rollback' THEN (
               SELECT amount FROM pair AS target WHERE target.id = family.target_id ORDER BY number LIMIT 1
           ) ELSE (
               SELECT amount FROM pair AS undoing
               WHERE undoing.root_id = coalesce(pair.root_id, pair.id) AND undoing.operation = 'rollback'
                 AND undoing.target_id = pair.id
               ORDER BY amount DESC LIMIT 1
           ) END,
           ours.*, counterpart.*
    FROM pair LEFT JOIN LATERAL (
        SELECT CASE WHEN operation = 'rollback' THEN target_id END AS target_id, state = 'skipped' AS is_skipped, (
            SELECT id FROM wallet_transaction WHERE root_id = coalesce(pair.root_id, pair.id) AND operation = 'rollback'
              AND state <> 'skipped' AND resolution IS DISTINCT FROM 'reissued' LIMIT 1
        ) AS rollback_id
        FROM wallet_transaction WHERE id = pair.id LIMIT 1
    ) AS family ON true
    LEFT JOIN LATERAL (
        {ours} WHERE txn.id = coalesce(CASE WHEN is_skipped THEN rollback_id END, pair.id) LIMIT 1
    ) AS ours ON true
    LEFT JOIN LATERAL (
        {ours} WHERE txn.id = coalesce(family.target_id, rollback_id) LIMIT 1
    ) AS counterpart ON true
    WHERE first_number <> number OR NOT is_plainly_equal AND (is_skipped AND pair.amount = 0) IS NOT TRUE
    ORDER BY number"""

# A provider is told of money that was moved by hand, and an operator's wallet never sees it.
_ABSENT = f"""
    {{ours}} WHERE {{own}} AND amount > 0 AND {MAY_MOVE_MONEY}
      AND ({scope.DECIDED} AND {BOOKED_BY_WALLET}
           OR {{is_provider}} AND {scope.RESOLVED} AND {BOOKED_BY_HAND})
      AND NOT EXISTS (SELECT FROM pair WHERE pair.id = txn.id)
      AND NOT ({{is_provider}} AND operation = 'rollback' AND EXISTS (
          SELECT FROM pair WHERE pair.root_id = txn.root_id AND pair.operation = 'rollback' AND pair.amount > 0
          OFFSET 0
      ))
    ORDER BY txn.id"""


@dataclass
class Match:
    period: Period | None = None  # None if no line is in the ledger, and none was given
    lines: int = 0
    matched: int = 0
    passed_over: int = 0
    first_passed_over: list[int] = field(default_factory=list)
    other_sheets: list[str] = field(default_factory=list)  # that have something in them, and were not read
    other_columns: list[str] = field(default_factory=list)
    outside_period: int = 0  # lines that were found in the ledger all the same
    at_another_time: int = 0  # lines whose time is more than two days from ours
    first_at_another_time: int | None = None
    difference_count: int = 0
    net: dict[str, Decimal] = field(default_factory=lambda: defaultdict(Decimal))  # their GGR less ours
    differences: Iterable[Difference] = ()  # read once, from a file


@contextmanager
def match(
    path: Path,
    parties: Parties,
    layout: Layout,
    days: tuple[date | None, date | None],
    zone: ZoneInfo,
    progress: Progress,
) -> Iterator[Match]:
    """`parties` has the one whose statement it is. Raises Unreadable."""
    with TemporaryFile() as found, localcontext(prec=60):
        with sheets.opened(path, layout.encoding) as (candidates, rows), scope.snapshot():
            statement = Statement(candidates, "provider" if parties.provider else "operator", layout)
            matching = _Matching(parties, zone, found)
            matching.load(statement, lambda done: progress("Reading", done, rows))
            progress("Matching", 0, None)
            matching.compare(statement, days)
        found.seek(0)
        matching.outcome.differences = map(msgspec.json.Decoder(Difference).decode, found)
        yield matching.outcome


class _Matching:
    def __init__(self, parties: Parties, zone: ZoneInfo, found: IO[bytes]) -> None:
        self.outcome = Match()
        self._parties, self._zone, self._found = parties, zone, found
        self._is_provider = parties.provider is not None
        self._has_players = False

    def load(self, statement: Statement, progress: Callable[[int], None]) -> None:
        outcome = self.outcome
        with connection.cursor() as cursor:
            cursor.execute(_LINE)
            with cursor.copy("COPY line FROM STDIN") as copy:
                for row, id, type, amount, currency, player, times in statement.lines():
                    uuid = None if self._is_provider else _croupier_id(id)
                    time, other_time, *_ = (*map(self._aware, times), None, None)
                    copy.write_row((row, id, uuid, type, *amount, currency, player, time, other_time))
                    self._has_players |= player is not None
                    outcome.lines += 1
                    if outcome.lines % PROGRESS_EVERY_ROWS == 0:
                        progress(row)
        outcome.passed_over, outcome.first_passed_over = statement.passed_over, statement.first_passed_over
        outcome.other_sheets, outcome.other_columns = statement.other_sheets, statement.other_columns

    def compare(self, statement: Statement, days: tuple[date | None, date | None]) -> None:
        outcome, own, is_provider = self.outcome, self._parties.own("txn"), self._is_provider
        pairing = _PAIR.format(
            amount="with_point" if statement.decimal_mark() == "." else "with_comma",
            txn=f"{_PROVIDERS_TRANSACTION if is_provider else _OPERATORS_TRANSACTION} AND {own}",
            has_players=self._has_players,
        )
        _run("ANALYZE line", pairing, "CREATE INDEX ON pair (id)")
        _run("CREATE INDEX ON pair (root_id) WHERE root_id IS NOT NULL", "ANALYZE pair")
        outcome.period = self._period(*days)
        ours = _OURS.format(name="coalesce(provider_transaction_id, id::text)" if is_provider else "id::text")
        outcome.matched = outcome.lines
        for row in scope.rows(_DOUBTFUL.format(ours=ours, is_provider=is_provider), {}):
            outcome.matched -= self._keep(self._judge(row))
        if outcome.period:
            parameters = outcome.period.parameters
            for row in scope.rows(_ABSENT.format(ours=ours, own=own, is_provider=is_provider), parameters):
                self._keep(differences.absent(Ours(*row)))
            [(outcome.outside_period, outcome.at_another_time, outcome.first_at_another_time)] = scope.rows(
                "SELECT count(*) FILTER (WHERE at < %(start)s OR at >= %(end)s), "
                "count(*) FILTER (WHERE is_at_another_time), min(number) FILTER (WHERE is_at_another_time) FROM pair",
                parameters,
            )

    def _judge(self, row: tuple[Any, ...]) -> Iterator[Difference]:
        start, width = len(Theirs._fields), len(Ours._fields)
        listed_amount, ours, counterpart = row[start], row[start + 1 : -width], row[-width:]
        return differences.compare(
            Theirs(*row[:start]),
            Ours(*ours) if ours[0] else None,
            Counterpart(Ours(*counterpart) if counterpart[0] else None, listed_amount),
            is_provider=self._is_provider,
            period=self.outcome.period,
        )

    def _period(self, first: date | None, last: date | None) -> Period | None:
        """Where an end is not given, it is that of the whole days that the matched lines span."""
        [(earliest, latest)] = scope.rows("SELECT min(at), max(at) FROM pair", {})
        if earliest is not None:
            first = first or min(earliest.astimezone(self._zone).date(), last or date.max)
            last = last or max(latest.astimezone(self._zone).date(), first)
        if first or last:
            return Period(first or last, last or first, self._zone)  # type: ignore[arg-type]
        if not self.outcome.lines:
            raise Unreadable("has no transactions, so its period is not known; give --from and --to")
        return None

    def _keep(self, found: Iterable[Difference]) -> bool:
        """Whether there was any."""
        before = self.outcome.difference_count
        for difference in found:
            self.outcome.difference_count += 1
            for currency, amount in difference.effect.items():
                self.outcome.net[currency] += amount
            self._found.write(msgspec.json.encode(difference) + b"\n")
        return self.outcome.difference_count > before

    def _aware(self, moment: datetime) -> datetime:
        return (moment if moment.tzinfo else moment.replace(tzinfo=self._zone)).astimezone(UTC)


def _croupier_id(text: str) -> str | None:
    text = text.strip("'{}")
    return text if _UUID.fullmatch(text) else None


def _run(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
