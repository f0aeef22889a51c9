"""Months, and where an operator's days begin. A month is held as its first day."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

FIRST_YEAR, LAST_YEAR = 1970, 2100
DAY = timedelta(days=1)


def month(text: str) -> date:
    if (parts := re.fullmatch(r"([0-9]{4})-(0[1-9]|1[0-2])", text)) and FIRST_YEAR <= int(parts[1]) <= LAST_YEAR:
        return date(int(parts[1]), int(parts[2]), 1)
    raise ValueError(f"must be a month such as 2027-03, in a year from {FIRST_YEAR} to {LAST_YEAR}")


def following(month: date) -> date:
    return (month + 31 * DAY).replace(day=1)


def last_day(month: date) -> date:
    return following(month) - DAY


def days(first: date, last: date) -> Iterator[date]:
    """Both are included."""
    return (first + number * DAY for number in range((last - first).days + 1))


def midnight(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(UTC)


class Cut(NamedTuple):
    """An operator's closed month."""

    zone: ZoneInfo
    midnights: Sequence[datetime]  # the start of each day, and the end of the last


class LastClosing(NamedTuple):
    month: date
    began_at: datetime  # An operator that it does not cover had no transaction before this.


@dataclass(frozen=True)
class Calendar:
    """An operator's days. Every moment is in exactly one, however its time zone has changed.

    Closed months keep their cut. Open days are cut in today's zone, and begin where the last closed month ended. So a
    change of zone makes the first open day longer or shorter, or even empty.
    """

    zone: ZoneInfo
    closed: Mapping[date, Cut] = field(default_factory=dict)  # by month, in order
    last_closing: LastClosing | None = None

    @property
    def open_from(self) -> datetime | None:
        """None until a month has been closed."""
        if self.last_closing is None:
            return None
        if cut := self.closed.get(self.last_closing.month):
            return cut.midnights[-1]
        return min(midnight(following(self.last_closing.month), self.zone), self.last_closing.began_at)

    def start_of(self, day: date) -> datetime:
        if cut := self.closed.get(day.replace(day=1)):
            return cut.midnights[day.day - 1]
        usual, open_from = midnight(day, self.zone), self.open_from
        if self.last_closing is None or open_from is None:
            return usual
        first_open_day = following(self.last_closing.month)
        if day >= first_open_day:
            return open_from if day == first_open_day else max(usual, open_from)
        return min(usual, next((cut.midnights[0] for cut in self.closed.values()), open_from))

    def day_of(self, moment: datetime) -> date:
        day = moment.astimezone(UTC).date() + DAY  # No zone is a whole day ahead.
        while self.start_of(day) > moment:
            day -= DAY
        return day

    def zone_of(self, day: date) -> ZoneInfo:
        cut = self.closed.get(day.replace(day=1))
        return cut.zone if cut else self.zone
