"""Matches a statement that has a line for each transaction."""

from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from aggregator.reconciliation import scope
from aggregator.reconciliation.statement import damage, differences
from aggregator.reconciliation.statement.archived import ArchivedParts
from aggregator.reconciliation.statement.differences import Counterpart, Difference, Ours, Theirs
from aggregator.reconciliation.statement.outcome import Match
from aggregator.reconciliation.statement.pairing import Pairing
from aggregator.reconciliation.statement.reading import Statement
from aggregator.reconciliation.statement.request import Request
from aggregator.reconciliation.statement.staging import BOOKED_AT, Progress
from wallet.accounting import BOOKED_BY_HAND, BOOKED_BY_WALLET, MAY_MOVE_MONEY, STATE_OF_ITS_PLAY, UNDOES

_JOIN_FAILED = """
    JOIN (SELECT id, min(number) FROM failed GROUP BY id) AS listed (failed_id, failed_row) ON failed_id = txn.id"""

_OURS = f"""
    SELECT {{name}}, operation, kind, state, resolution, {UNDOES}, amount, currency,
           (SELECT btrim(player) FROM wallet_round WHERE id = txn.round_id), {BOOKED_AT}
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


def match(statement: Statement, request: Request, outcome: Match, progress: Progress, archived: ArchivedParts) -> None:
    pairing = Pairing(request.parties, statement, outcome)
    pairing.load(progress)
    archived.require_transactions()
    pairing.pair(request.layout.signs, archived)
    [(earliest, latest)] = scope.rows(
        "SELECT min(at), max(at) FROM (SELECT at FROM pair UNION ALL SELECT at FROM failed) AS lines", {}
    )
    days = request.day_of(earliest), request.day_of(latest)
    outcome.period = request.period(*days, has_lines=outcome.lines > outcome.failed)
    archived.require_period(outcome.period)
    _Comparison(request, outcome).compare(statement)


class _Comparison:
    def __init__(self, request: Request, outcome: Match) -> None:
        self._parties, self._outcome = request.parties, outcome
        self._is_provider = request.parties.provider is not None

    def compare(self, statement: Statement) -> None:
        outcome, own, is_provider = self._outcome, self._parties.own("txn"), self._is_provider
        name = "coalesce(provider_transaction_id, id::text)" if is_provider else "id::text"
        ours = _OURS.format(name=name)
        outcome.matched = outcome.lines
        for row in scope.rows(_DOUBTFUL.format(ours=ours, is_provider=is_provider), {}):
            outcome.matched -= outcome.keep(self._judge(row))
        if outcome.difference_count:
            outcome.notes += damage.scale_notes(max(statement.scales.values()))
        self._compare_failed(name)
        if outcome.period:
            parameters = outcome.period.parameters
            [(outcome.last_line_at,)] = scope.rows(_LAST_BEGUN, {})
            own += " AND NOT EXISTS (SELECT FROM failed WHERE failed.id = txn.id)"
            for row in scope.rows(_ABSENT.format(ours=ours, own=own, is_provider=is_provider), parameters):
                lacking = Ours(*row)
                if outcome.keep(differences.absent(lacking)) and outcome.last_line_at:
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
            self._outcome.matched -= self._outcome.keep(differences.failed(Ours(*row), number))

    def _judge(self, row: tuple[Any, ...]) -> Iterator[Difference]:
        start, width = len(Theirs._fields), len(Ours._fields)
        listed_amount, ours, counterpart = row[start], row[start + 1 : -width], row[-width:]
        return differences.compare(
            Theirs(*row[:start]),
            Ours(*ours) if ours[0] else None,
            Counterpart(Ours(*counterpart) if counterpart[0] else None, listed_amount),
            is_provider=self._is_provider,
            period=self._outcome.period,
        )
