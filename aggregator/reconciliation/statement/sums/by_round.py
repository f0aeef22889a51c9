"""Matches a statement that has a line for each round."""

from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

from aggregator.reconciliation import scope
from aggregator.reconciliation.report.totals import Figures
from aggregator.reconciliation.scope import Period
from aggregator.reconciliation.statement import damage
from aggregator.reconciliation.statement.archived import ArchivedParts
from aggregator.reconciliation.statement.outcome import Match
from aggregator.reconciliation.statement.request import Request
from aggregator.reconciliation.statement.sheets import Unreadable
from aggregator.reconciliation.statement.staging import BOOKED_AT, CLOCK_MARGIN, Progress
from aggregator.reconciliation.statement.sums import listed, round_pairing
from aggregator.reconciliation.statement.sums.booked import Ours, net, unanswered_states
from aggregator.reconciliation.statement.sums.comparison import Comparison
from aggregator.reconciliation.statement.sums.reading import SumStatement
from aggregator.reconciliation.statement.table import ROWS_NAMED
from wallet.accounting import BOOKED_BY_HAND, BOOKED_BY_WALLET, MAY_MOVE_MONEY, UNDOES, Movement, is_booked, movement
from wallet.rules.records import Operation

_ZERO = Decimal(0)

# The shortest time that touches every round, so that one across midnight brings in no other day. Their time may
# shorten it, if the round was under way then.
_UNDER_WAY = f"BETWEEN began - {CLOCK_MARGIN} AND ended + {CLOCK_MARGIN}"
_NEAR = "BETWEEN began - interval '2 days' AND ended + interval '2 days'"
_SPAN = f"""
    SELECT min(greatest(ended, believed)), max(least(began, believed)), max(began),
           count(*) FILTER (WHERE is_far), min(number) FILTER (WHERE is_far)
    FROM (
        SELECT number, min(txn.created_at) AS began, max({BOOKED_AT}) AS ended
        FROM pair JOIN wallet_transaction AS txn ON txn.round_id = pair.id
        WHERE operation <> '{Operation.CLOSE}' OR provider_transaction_id IS NOT NULL GROUP BY number
    ) AS rounds JOIN listed USING (number), LATERAL (
        SELECT CASE WHEN time {_UNDER_WAY} THEN time WHEN other_time {_UNDER_WAY} THEN other_time END AS believed,
               NOT (time {_NEAR} OR coalesce(other_time, time) {_NEAR}) AS is_far
    ) AS theirs"""

_TRANSACTION = f"operation, kind, state, resolution, {UNDOES}, amount, txn.currency, {BOOKED_AT}"
_PAIRED = f"""
    SELECT number, pair.id, pair.currency, other_player, {_TRANSACTION}
    FROM pair LEFT JOIN wallet_transaction AS txn ON txn.round_id = pair.id AND {MAY_MOVE_MONEY}
    ORDER BY number, pair.id"""
# A close that Croupier made after a wait says nothing of when the provider ended the round.
_UNPAIRED = f"""
    SELECT round.id, round.currency, provider_round_id, btrim(round.player), {_TRANSACTION}
    FROM wallet_round AS round JOIN wallet_transaction AS txn ON txn.round_id = round.id
    WHERE ({MAY_MOVE_MONEY} OR operation = '{Operation.CLOSE}' AND provider_transaction_id IS NOT NULL)
      AND round.id IN (
        SELECT round_id FROM wallet_transaction AS txn
        WHERE {{own}} AND amount > 0 AND {MAY_MOVE_MONEY}
          AND ({scope.DECIDED} AND {BOOKED_BY_WALLET} OR {scope.RESOLVED} AND {BOOKED_BY_HAND})
          AND NOT EXISTS (SELECT FROM pair WHERE pair.id = txn.round_id)
    )
    ORDER BY provider_round_id, round.id"""


def match(
    statement: SumStatement, request: Request, outcome: Match, progress: Progress, archived: ArchivedParts
) -> None:
    parties, is_provider = request.parties, request.parties.provider is not None
    listed.load(statement, outcome, progress)
    archived.require_rounds()
    round_pairing.find_known(parties)
    key, source = round_pairing.key_and_source(statement, is_provider=is_provider)
    listed.make(statement, key, request.layout.signs, outcome, source)
    round_pairing.pair()
    archived.require_lookalikes(of_rounds=True)
    damage.refuse_altered_ids("wallet_round", "provider_round_id", parties)
    [(earliest, latest, outcome.last_line_at, outcome.at_another_time, outcome.first_at_another_time)] = scope.rows(
        _SPAN, {}
    )
    days = request.day_of(earliest and min(earliest, latest)), request.day_of(latest)
    outcome.period = period = request.period(*days, has_lines=outcome.lines > outcome.failed)
    archived.require_period(period)

    comparison = Comparison(outcome, list(key), is_provider=is_provider)
    paired = groupby(scope.rows(_PAIRED, {}), itemgetter(0))
    for lines, (number, rows) in zip(listed.by_key(list(key)), paired, strict=True):
        first, play = next(lines), _Play(period, is_provider)
        for _, id, currency, other_player, *transaction in rows:
            play.add(id, currency, other_player, transaction)
        if len(play.currencies) > 1:
            cause = f"the round {first.key[0]} was played in {' and '.join(sorted(play.currencies))}"
            raise Unreadable(f"row {number}: {cause}, so its line needs a currency or a player")
        comparison.compare(first, lines, play.ours)
        outcome.outside_period += first.lines * play.is_outside
    outcome.notes += comparison.notes(max(statement.scales.values()))
    if period:
        unpaired = scope.rows(_UNPAIRED.format(own=parties.own("txn")), period.parameters)
        _list_absent(unpaired, comparison, outcome, is_provider=is_provider)


def _list_absent(rows: Iterable[tuple[Any, ...]], comparison: Comparison, outcome: Match, *, is_provider: bool) -> None:
    """A round that crosses the period's edge may be in the statement before or after this one."""
    crossing, named = 0, list[str]()
    for (id, currency, name, player), transactions in groupby(rows, itemgetter(0, 1, 2, 3)):
        play = _Play(outcome.period, is_provider)
        for row in transactions:
            play.add(id, currency, None, row[4:])
        assert play.ours
        if not play.crosses_edge:
            if comparison.absent((name, player, None, currency, None), play.ours) and outcome.last_line_at:
                outcome.later_play += bool(play.ours.time and play.ours.time > outcome.last_line_at)
        elif any(net(play.within)[:2]) or play.within.settled_outside:
            crossing += 1
            named += [name][: ROWS_NAMED - len(named)]
    if crossing:
        more = f" and {crossing - len(named):,} more" if crossing > len(named) else ""
        outcome.notes.append(
            "Rounds that cross the period's edge, and should be in the statement before or after this one: "
            f"{', '.join(named)}{more}."
        )


class _Play:
    """Adds up the transactions of the rounds that one line stands for."""

    def __init__(self, period: Period | None, is_provider: bool) -> None:
        self._period, self._unanswered = period, unanswered_states(is_provider=is_provider)
        self._ours: Ours | None = None
        self._by_side: dict[int, Figures] = {}  # before the period (-1), within it (0) and after it (1)
        self.currencies: set[str] = set()

    def add(self, round: UUID | None, currency: str, other_player: str | None, transaction: Iterable[Any]) -> None:
        if round is None:
            return
        ours = self._ours = self._ours or Ours(currency, round=round, other_player=other_player)
        operation, kind, state, resolution, undoes, amount, currency, at = transaction
        if operation is None:
            return
        moved = movement(operation, kind, state, undoes)
        if operation == Operation.CLOSE:
            self._figures_at(at)
        elif moved is Movement.CANCELLED_BET:
            self._figures_at(at).add(moved, kind, state, 1, amount, _ZERO)
        elif moved and (is_booked(state, resolution) or state in self._unanswered):
            self.currencies.add(currency)
            ours.currency, ours.time = currency, min(at, ours.time or at)
            figures = self._figures_at(at)
            if state in self._unanswered:
                figures = ours.pending = ours.pending or Figures()
            figures.add(moved, kind, state, 1, amount, _ZERO)

    @property
    def within(self) -> Figures:
        return self._by_side.get(0) or Figures()

    @property
    def crosses_edge(self) -> bool:
        return 0 in self._by_side and len(self._by_side) > 1

    @property
    def is_outside(self) -> bool:
        return bool(self._by_side) and 0 not in self._by_side

    @property
    def ours(self) -> Ours | None:
        """A statement may have the whole round, what had happened by the period's end, or only the period's part."""
        if self._ours and self._by_side:
            first, *others = self._by_side.values()
            self._ours.booked = sum(others, first)
            if self.crosses_edge:
                self._ours.parts = [self.within + self._by_side.get(-1, Figures()), self.within]
        return self._ours

    def _figures_at(self, at: datetime) -> Figures:
        period = self._period
        side = 0 if period is None else (at >= period.end) - (at < period.start)
        if side not in self._by_side:
            self._by_side[side] = Figures()
        return self._by_side[side]
