"""Applies what the streams report. Where a table has several, it decides whose word counts."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import cached_property

from django.db.models import Q

from settlement import store
from settlement.models import Feed, RoundState
from settlement.models.tables import best_healthy
from settlement.play import Play
from settlement.reports import LONGEST_BETTING, Cancelled, Closed, Dealt, Gap, Opened, Report, Resulted, Trust


def apply(reports: Mapping[Feed, Sequence[Report]], trust: Trust) -> None:
    """Takes each bound feed's reports in order, in the caller's commit. Paying the bets is left to a worker."""
    tables = {feed: feed.table for feed, told in reports.items() if told and feed.table is not None}
    if not tables:
        return
    with store.changing(tables.values()) as rounds:
        wanted = Q(is_current=True)
        for feed, table in tables.items():
            keys = {report.round_key for report in reports[feed] if not isinstance(report, Gap)}
            wanted |= Q(table=table.pk, key__in=keys)
            if Gap() in reports[feed]:
                wanted |= Q(feed=feed, void_at__isnull=False)
        has_results = any(isinstance(report, Resulted) for told in reports.values() for report in told)
        rounds.load(wanted, with_revisions=has_results)
        for feed, table in tables.items():
            handler = _FeedHandler(rounds, feed, table.pk, trust)
            for report in reports[feed]:
                handler.take(report)


class _FeedHandler:
    """One feed at its table. A round is opened by the best healthy feed, and belongs to that one to the end."""

    def __init__(self, rounds: store.Rounds, feed: Feed, table_id: int, trust: Trust) -> None:
        self._rounds, self._feed, self._table_id, self._trust = rounds, feed, table_id, trust

    @cached_property
    def _bound(self) -> list[Feed]:
        return list(Feed.objects.filter(table=self._table_id).select_related("pulse"))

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
