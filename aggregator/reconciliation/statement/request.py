"""Whose statement is to be matched, for which days, and what the user has said about its file."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from aggregator.reconciliation.months import Calendar
from aggregator.reconciliation.scope import Parties, Period
from aggregator.reconciliation.statement.layout import Layout
from aggregator.reconciliation.statement.sheets import Unreadable


@dataclass(frozen=True)
class Request:
    parties: Parties  # has only the one whose statement it is
    layout: Layout
    first: date | None = None
    last: date | None = None
    tz: ZoneInfo | None = None  # None for the party's own days

    @property
    def role(self) -> str:
        return "provider" if self.parties.provider else "operator"

    @cached_property
    def calendar(self) -> Calendar:
        return self.parties.calendar(self.tz)

    def days(self, first: date, last: date) -> Period:
        return Period.of(self.calendar, first, last)

    def day_of(self, moment: datetime | None) -> date | None:
        return self.calendar.day_of(moment) if moment else None

    def period(self, earliest: date | None, latest: date | None, *, has_lines: bool) -> Period | None:
        """An end that was not given is the one that the lines show. None if they show none."""
        first, last = self.first, self.last
        if earliest and latest:
            first = first or min(earliest, last or date.max)
            last = last or max(latest, first)
        if given := first or last:
            return self.days(given, last or given)
        if not has_lines:
            raise Unreadable("has no transactions, so its period is not known; give --from and --to")
        return None
