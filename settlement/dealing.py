"""Applies what the streams report. Where a table has several, it decides whose word counts."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from functools import cache, partial

from django.db.models import Q
from django.db.models.expressions import RawSQL

from settlement import store
from settlement.models import Feed, RoundState
from settlement.models.tables import best_healthy
from settlement.play import Play
from settlement.reports import LONGEST_BETTING, Cancelled, Closed, Dealt, Gap, Opened, Report, Resulted, Trust

_Bound = Mapping[int | None, list[Feed]]  # by the table's id

# The tables' current rounds, the unfinished ones of feeds that had a gap, and those that the reports name.
_WANTED = """
    SELECT id FROM settlement_tableround WHERE is_current AND table_id = ANY (%s)
    UNION ALL
    SELECT id FROM settlement_tableround WHERE void_at IS NOT NULL AND feed_id = ANY (%s::int[])
    UNION ALL
    SELECT found.id FROM json_array_elements(%s::json) AS named, LATERAL (
        SELECT id FROM settlement_tableround WHERE key = named->>1 AND table_id = (named->>0)::int LIMIT 1
    ) AS found"""


def apply(reports: Mapping[Feed, Sequence[Report]], trust: Trust) -> None:
    """Takes each bound feed's reports in order, in the caller's commit. Paying the bets is left to a worker."""
    tables = {feed: feed.table for feed, told in reports.items() if told and feed.table is not None}
    if not tables:
        return
    with store.changing(tables.values()) as rounds:
        named = {
            (table.pk, report.round_key)
            for feed, table in tables.items()
            for report in reports[feed]
            if not isinstance(report, Gap)
        }
        interrupted = [feed.id for feed in tables if Gap() in reports[feed]]
        wanted = Q(id__in=RawSQL(_WANTED, [list(rounds.tables), interrupted, json.dumps(list(named))]))
        has_results = any(isinstance(report, Resulted) for told in reports.values() for report in told)
        rounds.load(wanted, with_revisions=has_results)
        bound = cache(partial(_bound_feeds, rounds.tables))  # Most events need none.
        for feed, table in tables.items():
            handler = _FeedHandler(rounds, feed, table.pk, trust, bound)
            for report in reports[feed]:
                handler.take(report)


def _bound_feeds(table_ids: Collection[int]) -> _Bound:
    bound = defaultdict(list)
    for feed in Feed.objects.filter(table__in=table_ids).select_related("pulse"):
        bound[feed.table_id].append(feed)
    return bound


class _FeedHandler:
    """One feed at its table. A round is opened by the best healthy feed, and belongs to that one to the end."""

    def __init__(
        self, rounds: store.Rounds, feed: Feed, table_id: int, trust: Trust, bound: Callable[[], _Bound]
    ) -> None:
        self._rounds, self._feed, self._table_id, self._trust, self._all_bound = rounds, feed, table_id, trust, bound

    @property
    def _bound(self) -> list[Feed]:
        return self._all_bound()[self._table_id]

    @property
    def _is_best(self) -> bool:
        return best_healthy(self._bound, self._rounds.now) in (self._feed, None)

    def take(self, report: Report) -> None:
        if isinstance(report, Gap):
            for own in self._plays():
                if own.round.feed_id == self._feed.id:
                    own.interrupt()
            return
        play = self._rounds.plays.get((self._table_id, report.round_key))
        if isinstance(report, Opened):
            if play is None:
                self._open(report)
            return
        if play is None and self._is_best:
            play = self._add(report.round_key, RoundState.CLOSED, self._rounds.now)
        if play is None or play.round.feed_id != self._feed.id:
            return
        match report:
            case Closed():
                play.close(report.at, self._trust)
            case Dealt():
                play.deal(report)
            case Resulted():
                play.take_result(report, self._trust)
            case Cancelled():
                play.cancel(report.reason, self._trust)

    def _open(self, report: Opened) -> None:
        current = next((play for play in self._plays() if play.round.is_current), None)
        rivals = {feed.id for feed in self._bound if feed != self._feed and feed.is_healthy(self._rounds.now)}
        if current and current.round.is_in_play and current.round.feed_id in rivals:
            return  # Fail-back waits for the end of the round.
        # A stand-in's next round is not opened, but it does show that its last is over, with or without a result.
        if current and (self._is_best or current.round.feed_id == self._feed.id):
            current.end_betting()
            current.round.is_current = False
        if self._is_best:
            closes_at = min(report.closes_at, self._rounds.now + LONGEST_BETTING)  # 0.1.0 stored events with any.
            round = self._add(report.round_key, RoundState.BETTING, closes_at).round
            round.closes_at, round.is_current = closes_at, True

    def _add(self, key: str, state: RoundState, betting_ends_at: datetime) -> Play:
        void_at = betting_ends_at + self._rounds.void_after(self._table_id)
        return self._rounds.add(table_id=self._table_id, key=key, feed=self._feed, state=state, void_at=void_at)

    def _plays(self) -> list[Play]:
        return [play for play in self._rounds.plays.values() if play.round.table_id == self._table_id]
