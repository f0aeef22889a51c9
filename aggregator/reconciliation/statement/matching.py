"""Lays a statement beside the ledger. The database pairs the lines, so that memory does not grow with the file."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal, localcontext
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zoneinfo import ZoneInfo

import msgspec
from django.db import connection

from aggregator.providers import derived_ids
from aggregator.reconciliation import scope
from aggregator.reconciliation.scope import Parties, Period
from aggregator.reconciliation.statement import damage, differences, sheets, signs, values
from aggregator.reconciliation.statement.differences import Counterpart, Difference, Ours, Theirs
from aggregator.reconciliation.statement.reading import Layout, Statement
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet.accounting import BOOKED_BY_HAND, BOOKED_BY_WALLET, MAY_MOVE_MONEY, STATE_OF_ITS_PLAY, UNDOES
from wallet.configuration import stored_units

PROGRESS_EVERY_ROWS = 10_000
PLAYER_SAMPLE_LINES = 1000

# What is being done, how many rows are done, and of how many if that is known.
Progress = Callable[[str, int, int | None], None]

_LINE = """
    CREATE TEMPORARY TABLE line (
        number int, name text COLLATE "C", uuid uuid, time timestamptz, other_time timestamptz, is_applied bool,
        type text, with_point numeric, with_comma numeric, is_negative bool, side text, joined numeric, currency text,
        player text, other_players text[], rollback_name text COLLATE "C"
    ) ON COMMIT DROP"""

# An operator knows each of our ids. A provider knows its own, for which the latest reissue stands.
_OPERATORS_TRANSACTION = "txn.id = line.uuid AND txn.operation <> 'tombstone' AND txn.state <> 'skipped'"
_PROVIDERS_TRANSACTION = "txn.provider_transaction_id = line.name AND txn.resolution IS DISTINCT FROM 'reissued'"
_BEGUN_BY_CROUPIER = "txn.id = line.uuid AND txn.provider_transaction_id IS NULL"
# Some protocols give a rollback no id of its own, so a provider lists it under its bet's.
_MAY_ROLL_BACK_A_BET = ("rollback", "bet-rollback", "credit")
_NAME_ROLLBACKS = """
    UPDATE line SET name = rollback_name WHERE rollback_name IS NOT NULL AND EXISTS (
        SELECT FROM wallet_transaction AS txn WHERE provider_transaction_id = rollback_name AND {own} OFFSET 0
    )"""
_BOOKED_AT = "coalesce(txn.resolved_at, txn.decided_at, txn.created_at)"

# Their time is believed, and gives the line its day, if the transaction was under way then, give or take their clock.
_UNDER_WAY = f"BETWEEN txn.created_at - interval '5 min' AND {_BOOKED_AT} + interval '5 min'"
_PAIR = f"""
    SELECT number, name, type, {{amount}} AS amount, line.currency, named.player,
           CASE WHEN other_time IS NULL THEN time END AS their_time,
           txn.id, txn.operation, txn.root_id, txn.target_id, is_negative, side, false AS is_turned, joined,
           txn.amount AS our_amount, txn.kind AS our_kind, {UNDOES} AS our_undoes, {_BOOKED_AT} AS our_time,
           min(number) OVER (PARTITION BY coalesce(txn.id::text, name) COLLATE "C") AS first_number,
           coalesce(
               txn.state = 'confirmed' AND txn.operation IN ('bet', 'win') AND txn.amount = {{amount}}
               AND type IN (txn.operation, CASE txn.operation WHEN 'bet' THEN 'debit' ELSE 'credit' END)
               AND txn.currency = coalesce(line.currency, txn.currency)
               AND (named.player IS NULL OR named.player = btrim(round.player)), false
           ) AS is_plainly_equal,
           CASE WHEN time {_UNDER_WAY} THEN time WHEN other_time {_UNDER_WAY} THEN other_time ELSE {_BOOKED_AT} END
               AS at,
           least(abs(extract(epoch FROM time - {_BOOKED_AT})), abs(extract(epoch FROM other_time - {_BOOKED_AT})))
               > 2 * 86400 AS is_at_another_time
    FROM line LEFT JOIN wallet_transaction AS txn ON {{txn}}
    LEFT JOIN wallet_round AS round ON round.id = txn.round_id AND {{has_players}}
    CROSS JOIN LATERAL (SELECT {{player}} AS player) AS named
    WHERE {{lines}}"""

# A wallet may apply a rollback, lose the answer and refuse the retry. It then confirms the reissue and moves nothing.
# Where just one of their lines has the money, that line and any for the confirmed reissue change places.
_APPLIED_BEFORE_ITS_REISSUE = """
    WITH applied AS (
        SELECT earlier.id AS earlier_id, reissue.id AS reissue_id
        FROM pair JOIN wallet_transaction AS earlier ON earlier.id = pair.id AND earlier.resolution = 'reissued'
        JOIN wallet_transaction AS reissue ON reissue.root_id = pair.root_id AND reissue.target_id = pair.target_id
         AND reissue.operation = 'rollback' AND reissue.state = 'confirmed' AND reissue.reissue_of_id IS NOT NULL
        WHERE pair.operation = 'rollback' AND pair.amount <> 0 AND NOT EXISTS (
            SELECT FROM pair AS twin
            WHERE twin.root_id = pair.root_id AND twin.target_id = pair.target_id AND twin.operation = 'rollback'
              AND twin.amount <> 0 AND twin.number <> pair.number
        )
    )
    UPDATE pair SET id = new_id FROM (
        SELECT earlier_id, reissue_id FROM applied UNION ALL SELECT reissue_id, earlier_id FROM applied
    ) AS exchanged (old_id, new_id) WHERE id = old_id"""

# A provider may know a player only by Croupier's id, to which some protocols add "_EUR".
_PLAYER_ID = "(SELECT id FROM wallet_player WHERE operator_id = round.operator_id AND name = round.player)"
_NAME_FOR_ID = f"""
    CASE WHEN {{player}} <> btrim(round.player) AND split_part({{player}}, '_', 1) = {_PLAYER_ID}
    THEN btrim(round.player) ELSE {{player}} END"""
_PLAYERS = f"""
    SELECT btrim(round.player), {_PLAYER_ID}, line.player, other_players
    FROM line JOIN wallet_transaction AS txn ON {{txn}} JOIN wallet_round AS round ON round.id = txn.round_id
    WHERE other_players IS NOT NULL LIMIT {PLAYER_SAMPLE_LINES}"""

_JOIN_FAILED = """
    JOIN (SELECT id, min(number) FROM failed GROUP BY id) AS listed (failed_id, failed_row) ON failed_id = txn.id"""

_OURS = f"""
    SELECT {{name}}, operation, kind, state, resolution, {UNDOES}, amount, currency,
           (SELECT btrim(player) FROM wallet_round WHERE id = txn.round_id), {_BOOKED_AT}
    FROM wallet_transaction AS txn"""

# Each line that is not plainly equal, with our side of it, its counterpart (a rollback's target, or the reverse), and
# the amount that the statement has for that. A provider may roll one thing back under several ids. The rollback that
# counted is compared with them all.
_DOUBTFUL = """
    SELECT number, name, type, pair.amount, pair.currency, player, their_time,
           least(first_number, CASE WHEN pair.operation = 'rollback' AND pair.amount <> 0 AND {is_provider} THEN (
               SELECT min(number) FROM pair AS twin
               WHERE twin.root_id = pair.root_id AND twin.operation = 'rollback' AND twin.amount <> 0
                 AND twin.target_id = pair.target_id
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
              AND state <> 'skipped' AND resolution IS DISTINCT FROM 'reissued'
              AND (pair.operation = 'rollback' AND resolves_as IS NULL OR target_id = pair.id) LIMIT 1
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
# Not when it was confirmed, which a retry may have put long after the export. Ids rise with time.
_LAST_BEGUN = """
    SELECT max(created_at) FROM wallet_transaction
    WHERE id = (SELECT id FROM pair WHERE id IS NOT NULL ORDER BY id DESC LIMIT 1)"""
_ABSENT = f"""
    {{ours}} WHERE {{own}} AND amount > 0 AND {MAY_MOVE_MONEY}
      AND ({scope.DECIDED} AND {BOOKED_BY_WALLET}
           OR {{is_provider}} AND {scope.RESOLVED} AND {BOOKED_BY_HAND})
      AND NOT EXISTS (SELECT FROM pair WHERE pair.id = txn.id)
      AND NOT ({{is_provider}} AND operation = 'rollback' AND EXISTS (
          SELECT FROM pair WHERE pair.root_id = txn.root_id AND pair.operation = 'rollback' AND pair.amount <> 0
            AND pair.target_id = txn.target_id
          OFFSET 0
      ))
      AND NOT ({{is_provider}} AND (play_bet_ids IS NOT NULL OR operation = 'rollback') AND EXISTS (
          -- Its provider was told that the call failed, so the statement has both the bet and its rollback or neither.
          SELECT FROM wallet_transaction AS bet WHERE id = coalesce(txn.root_id, txn.id)
            AND {STATE_OF_ITS_PLAY} IN ('refused', 'cancelled')
            AND NOT EXISTS (SELECT FROM pair WHERE pair.id = bet.id AND pair.amount <> 0 OFFSET 0)
            AND NOT EXISTS (SELECT FROM pair WHERE pair.root_id = bet.id AND pair.amount <> 0 OFFSET 0)
          OFFSET 0
      ))
    ORDER BY txn.id"""


@dataclass
class Match:
    zone: ZoneInfo
    period: Period | None = None  # None if no line is in the ledger, and none was given
    lines: int = 0
    matched: int = 0
    failed: int = 0  # lines that their status marks as not applied
    passed_over: int = 0
    first_passed_over: list[int] = field(default_factory=list)
    other_sheets: list[str] = field(default_factory=list)  # that have something in them, and were not read
    other_columns: list[str] = field(default_factory=list)
    outside_period: int = 0  # lines that were found in the ledger all the same
    at_another_time: int = 0  # lines whose time is more than two days from ours
    first_at_another_time: int | None = None
    last_line_at: datetime | None = None  # by the ledger
    later_play: int = 0  # transactions that the statement lacks, and that came after that line
    amount_notes: list[str] = field(default_factory=list)  # on their signs and their unit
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
            statement = Statement(candidates, "provider" if parties.provider else "operator", layout, stored_units())
            matching = _Matching(parties, zone, found)
            matching.load(statement, lambda done: progress("Reading", done, rows))
            progress("Matching", 0, None)
            matching.pair(statement, layout.signs)
            matching.compare(statement, days)
        found.seek(0)
        matching.outcome.differences = map(msgspec.json.Decoder(Difference).decode, found)
        yield matching.outcome


class _Matching:
    def __init__(self, parties: Parties, zone: ZoneInfo, found: IO[bytes]) -> None:
        self.outcome = Match(zone)
        self._parties, self._zone, self._found = parties, zone, found
        self._is_provider = parties.provider is not None
        self._has_players = self._has_other_players = self._has_signs = self._may_be_split = False

    def load(self, statement: Statement, progress: Callable[[int], None]) -> None:
        outcome = self.outcome
        with connection.cursor() as cursor:
            cursor.execute(_LINE)
            with cursor.copy("COPY line FROM STDIN") as copy:
                for line in statement.lines():
                    uuid = values.croupier_id(line.id) if line.is_croupiers_id or not self._is_provider else None
                    time, other_time, *_ = (*map(self._aware, line.times), None, None)
                    money = (*line.amount, line.is_negative, line.side, line.joined, line.currency)
                    may_roll_back = self._is_provider and line.type in _MAY_ROLL_BACK_A_BET
                    rest = (
                        line.player,
                        line.other_players,
                        derived_ids.rollback_of(line.id) if may_roll_back else None,
                    )
                    copy.write_row(
                        (line.row, line.id, uuid, time, other_time, line.is_applied, line.type, *money, *rest)
                    )
                    self._has_players |= line.player is not None
                    self._has_other_players |= line.other_players is not None
                    self._has_signs |= line.is_negative or line.side is not None
                    self._may_be_split |= line.joined is not None
                    outcome.lines += 1
                    outcome.failed += not line.is_applied
                    if outcome.lines % PROGRESS_EVERY_ROWS == 0:
                        progress(line.row)
        outcome.passed_over, outcome.first_passed_over = statement.passed_over, statement.first_passed_over

    def pair(self, statement: Statement, given_signs: str | None) -> None:
        """Makes the table `pair` of the lines that they applied, and `failed` of the others."""
        own = self._parties.own("txn")
        # For each kind of line, how its transaction is found. One join with an OR could use no index.
        joins = {"true": _OPERATORS_TRANSACTION}
        if self._is_provider:
            joins = {"line.uuid IS NULL": _PROVIDERS_TRANSACTION, "line.uuid IS NOT NULL": _BEGUN_BY_CROUPIER}
            _run(_NAME_ROLLBACKS.format(own=own))
        _run("ANALYZE line")
        player = self._player(statement, f"{next(iter(joins.values()))} AND {own}")
        shared = {
            "amount": "with_point" if statement.decimal_mark() == "." else "with_comma",
            "player": _NAME_FOR_ID.format(player=player) if self._is_provider else player,
            "has_players": self._has_players or self._has_other_players,
        }
        for table, chosen in ("pair", "is_applied"), ("failed", "NOT is_applied"):
            parts = (
                _PAIR.format(txn=f"{txn} AND {own}", lines=f"{chosen} AND {lines}", **shared)
                for lines, txn in joins.items()
            )
            _run(f"CREATE TEMPORARY TABLE {table} ON COMMIT DROP AS {' UNION ALL '.join(parts)}")
        _run("CREATE INDEX ON pair (id)", "CREATE INDEX ON pair (root_id) WHERE root_id IS NOT NULL")
        _run("ANALYZE pair", "ANALYZE failed")
        if self._is_provider:
            damage.refuse_altered_ids(own)
        else:
            _run(_APPLIED_BEFORE_ITS_REISSUE)
        if self._may_be_split:
            damage.refuse_split_amounts()
        if self._has_signs or given_signs:
            self.outcome.amount_notes += signs.apply(given_signs)
        self.outcome.other_sheets, self.outcome.other_columns = statement.other_sheets, statement.other_columns

    def compare(self, statement: Statement, days: tuple[date | None, date | None]) -> None:
        outcome, own, is_provider = self.outcome, self._parties.own("txn"), self._is_provider
        outcome.period = self._period(*days)
        name = "coalesce(provider_transaction_id, id::text)" if is_provider else "id::text"
        ours = _OURS.format(name=name)
        outcome.matched = outcome.lines
        for row in scope.rows(_DOUBTFUL.format(ours=ours, is_provider=is_provider), {}):
            outcome.matched -= self._keep(self._judge(row))
        if outcome.difference_count:
            outcome.amount_notes += damage.scale_notes(max(statement.scales.values()))
        self._compare_failed(name)
        if outcome.period:
            parameters = outcome.period.parameters
            [(outcome.last_line_at,)] = scope.rows(_LAST_BEGUN, {})
            own += " AND NOT EXISTS (SELECT FROM failed WHERE failed.id = txn.id)"
            for row in scope.rows(_ABSENT.format(ours=ours, own=own, is_provider=is_provider), parameters):
                lacking = Ours(*row)
                if self._keep(differences.absent(lacking)) and outcome.last_line_at:
                    outcome.later_play += lacking.booked_at > outcome.last_line_at
            [(outcome.outside_period, outcome.at_another_time, outcome.first_at_another_time)] = scope.rows(
                "SELECT count(*) FILTER (WHERE at < %(start)s OR at >= %(end)s), "
                "count(*) FILTER (WHERE is_at_another_time), min(number) FILTER (WHERE is_at_another_time) FROM pair",
                parameters,
            )

    def _compare_failed(self, name: str) -> None:
        """A line that was not applied differs just where its absence would, whatever the period."""
        [(earliest, latest)] = scope.rows("SELECT min(our_time), max(our_time) FROM failed", {})
        if earliest is None:
            return
        ours = _OURS.format(name=f"failed_row, {name}") + _JOIN_FAILED
        statement = _ABSENT.format(ours=ours, own=self._parties.own("txn"), is_provider=self._is_provider)
        for number, *row in scope.rows(statement, scope.span(earliest, latest + timedelta(seconds=1))):
            self.outcome.matched -= self._keep(differences.failed(Ours(*row), number))

    def _player(self, statement: Statement, txn: str) -> str:
        """Of several columns the likeliest, unless it names none of our players and another does."""
        agreeing = Counter[int]()
        for ours, id, first, others in scope.rows(_PLAYERS.format(txn=txn), {}) if self._has_other_players else ():
            for n, name in enumerate([first, *others]):
                if name and (values.is_same_name(name, ours) or (self._is_provider and name.partition("_")[0] == id)):
                    agreeing[n] += 1
        if not agreeing or agreeing[0]:
            return "line.player"
        [(best, _)] = agreeing.most_common(1)
        statement.prefer_player(best - 1)
        return f"other_players[{best}]"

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
        [(earliest, latest)] = scope.rows(
            "SELECT min(at), max(at) FROM (SELECT at FROM pair UNION ALL SELECT at FROM failed) AS lines", {}
        )
        if earliest is not None:
            first = first or min(earliest.astimezone(self._zone).date(), last or date.max)
            last = last or max(latest.astimezone(self._zone).date(), first)
        if first or last:
            return Period(first or last, last or first, self._zone)  # type: ignore[arg-type]
        if self.outcome.lines == self.outcome.failed:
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


def _run(*statements: str) -> None:
    with connection.cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)
