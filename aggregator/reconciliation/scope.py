"""Whose transactions, and of which days."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import chain, islice
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.db import connection, transaction

from aggregator.archive import index, reading
from aggregator.reconciliation import months
from aggregator.reconciliation.models import calendars
from aggregator.reconciliation.months import FIRST_YEAR, LAST_YEAR, Calendar
from wallet import replica
from wallet.ids import id_range_at
from wallet.models import Operator, Provider
from wallet.models.ledger import PROMPTLY

FETCH_ROWS = 5000

# An id carries its row's creation time, and nearly every row is decided promptly. So the primary key finds the rows of
# a period, with a small index of the rest, and no bet pays for an index on `decided_at`.
SLOW = f"decided_at - created_at > interval '{PROMPTLY.total_seconds():.0f} s'"
_IN_PERIOD = "decided_at >= %(start)s AND decided_at < %(end)s"
DECIDED_PROMPTLY = f"id >= %(first_id)s AND id < %(last_id)s AND {_IN_PERIOD}"
DECIDED_FROM_BEFORE = f"id < %(first_id)s AND {SLOW} AND {_IN_PERIOD}"
DECIDED = f"(({DECIDED_PROMPTLY}) OR ({DECIDED_FROM_BEFORE}))"
RESOLVED = "resolved_at >= %(start)s AND resolved_at < %(end)s"


def span(start: datetime, end: datetime) -> dict[str, Any]:
    """For the conditions above. The margin at the end allows for one machine's clock being ahead of another's."""
    first_id, last_id = id_range_at(start - PROMPTLY)[0], id_range_at(end + PROMPTLY)[1]
    return {"start": start, "end": end, "first_id": first_id, "last_id": last_id}


@dataclass(frozen=True)
class Period:
    """Whole days, in one time zone or as an operator's calendar has them. Both dates are included."""

    first: date
    last: date
    zone: ZoneInfo  # of its last day
    calendar: Calendar | None = None

    def __post_init__(self) -> None:
        if self.last < self.first:
            raise ValueError("to: must not be before from")

    @classmethod
    def of(cls, calendar: Calendar, first: date, last: date) -> "Period":
        return cls(first, last, calendar.zone_of(last), calendar)

    @cached_property
    def midnights(self) -> list[datetime]:
        """The start of each day, and the end of the last. A day may have 23 or 25 hours."""
        calendar = self.calendar or Calendar(self.zone)
        return [calendar.start_of(day) for day in months.days(self.first, self.last + months.DAY)]

    @property
    def start(self) -> datetime:
        return self.midnights[0]

    @property
    def end(self) -> datetime:
        return self.midnights[-1]

    def day(self, number: int) -> date:
        return self.first + timedelta(days=number)

    def day_of(self, moment: datetime) -> date:
        """For a moment within it."""
        return self.day(bisect_right(self.midnights, moment) - 1)

    @property
    def parameters(self) -> dict[str, Any]:
        return span(self.start, self.end)


@dataclass(frozen=True)
class Parties:
    """Neither means everybody."""

    operator: Operator | None = None
    provider: Provider | None = None

    @classmethod
    def named(cls, operator: str | None, provider: str | None) -> "Parties":
        """Raises ValueError."""
        found: dict[str, Any] = {}
        for model, code in (Operator, operator), (Provider, provider):
            name = model.__name__.lower()
            if code is not None:
                found[name] = model.objects.defer("secrets", "private_key").filter(code=code).first()
                if found[name] is None:
                    raise ValueError(f"there is no {name} {code}")
        return cls(**found)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.operator.time_zone if self.operator else "UTC")

    def calendar(self, tz: ZoneInfo | None = None) -> Calendar:
        """The operator's own, unless `tz` overrides it."""
        if tz or not self.operator:
            return Calendar(tz or self.zone)
        return calendars({self.operator.id: self.operator.time_zone})[self.operator.id]

    def period(self, first: date, last: date, tz: ZoneInfo | None = None) -> Period:
        """Raises ValueError."""
        return Period.of(self.calendar(tz), first, last)

    def own(self, alias: str) -> str:
        """The SQL condition that a transaction or round is theirs."""
        parties = {"operator_id": self.operator, "provider_id": self.provider}
        return " AND ".join(f"{alias}.{column} = {party.id:d}" for column, party in parties.items() if party) or "true"


def day(text: str) -> date:
    try:
        if (
            re.fullmatch(r"\d{4}-\d\d-\d\d", text)
            and FIRST_YEAR <= (read := date.fromisoformat(text)).year <= LAST_YEAR
        ):
            return read
    except ValueError:
        pass
    raise ValueError(f"must be a date such as 2027-03-31, in a year from {FIRST_YEAR} to {LAST_YEAR}")


def time_zone(name: str) -> ZoneInfo:
    if name not in available_timezones():
        raise ValueError("must be a time zone such as Europe/Malta")
    return ZoneInfo(name)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the ledger as it stood at one moment. It takes no lock that a bet waits for."""
    with transaction.atomic(durable=not replica.is_serving()), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        # One core of the database is enough. The others are for bets.
        cursor.execute("SET LOCAL max_parallel_workers_per_gather = 0")
        cursor.execute("SET LOCAL cursor_tuple_fraction = 1; SET LOCAL jit = off; SET LOCAL work_mem = '32MB'")
        yield


def snapshot_with_archive(
    parties: Parties, start: datetime, end: datetime, keys: Callable[[], Collection[str]] = tuple
) -> AbstractContextManager[None]:
    """A snapshot that also has the parties' archived rounds of that time, and those with the keys. Raises Refusal."""
    operator_id, provider_id = (party.id if party else None for party in (parties.operator, parties.provider))

    def part_ids() -> set[int]:
        return reading.parts_between(start, end, operator_id) | index.parts_with(keys(), operator_id).keys()

    return reading.including(snapshot, part_ids, provider_id)


def few_rows(statement: str, parameters: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    """For a look at the small indexes. The planner cannot tell how few rows are slow, and would read them all."""
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")
        found = rows(statement, parameters)
        first = list(islice(found, 1))
        cursor.execute("SET LOCAL enable_seqscan = on")
    return chain(first, found)


def rows(statement: str, parameters: dict[str, Any]) -> Iterator[tuple[Any, ...]]:
    """A few thousand at a time, however many there are."""
    with connection.chunked_cursor() as cursor:
        cursor.execute(statement, parameters)
        while page := cursor.fetchmany(FETCH_ROWS):
            yield from page
