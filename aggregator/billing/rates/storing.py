"""Compares given rates with those in force, and adds what differs."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from fractions import Fraction
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from aggregator.billing.models import Invoice, InvoiceRate, Rate, lock_billing
from aggregator.billing.rates.given import GivenRate, Origin, Problems

ECB = "ECB"
MOST_CHANGE = Fraction(1, 4)
# No rate of the ECB's has ever been three times the one before, or a third of it.
MOST_RESAVED_FACTOR = 3
MOST_SHOWN = 50


class Jump(NamedTuple):
    given: GivenRate
    earlier_day: date
    earlier_rate: Decimal

    def __str__(self) -> str:
        given = self.given
        was = f"from {self.earlier_rate:f} on {self.earlier_day}"
        is_inverted = abs(Fraction(given.rate) * Fraction(self.earlier_rate) - 1) <= MOST_CHANGE
        hint = " It looks upside down." * is_inverted
        return f"{given.currency} on {given.day} jumps {was}: {given.both_ways()}.{hint}"


@dataclass
class Changes:
    new: list[GivenRate] = field(default_factory=list)  # all that is to be stored
    replaced: list[tuple[GivenRate, Decimal]] = field(default_factory=list)  # each with the rate that it replaces
    firsts: list[GivenRate] = field(default_factory=list)  # with no earlier rate to be checked against
    jumps: list[Jump] = field(default_factory=list)
    unchanged: int = 0

    @property
    def counts(self) -> str:
        added = len(self.new) - len(self.replaced)
        return f"{added:,} added, {len(self.replaced):,} replaced, {self.unchanged:,} unchanged"

    def jumps_digest(self) -> str:
        """What staff confirm, so that they confirm no jump that they were not told of."""
        return hashlib.sha256("\n".join(map(str, self.jumps)).encode()).hexdigest()

    def jump_lines(self) -> list[str]:
        return _some([f"row {jump.given.row}: {jump}" for jump in self.jumps], "jumps")

    def first_lines(self) -> list[str]:
        return [f"First rate of {given.currency}, on {given.day}: {given.both_ways()}." for given in self.firsts]

    def replaced_lines(self) -> list[str]:
        lines = [f"{new.currency} on {new.day}: {new.rate:f} replaces {old:f}." for new, old in self.replaced]
        return _some(lines, "replacements")


def compare(rates: Iterable[GivenRate], *, is_fetched: bool = False) -> Changes:
    """Call it in the transaction that is to store them: it takes the billing lock. Raises Unreadable.

    Nobody attends the daily fetch, and it may bring the same days again and again. So it leaves alone a rate that an
    invoice used, and does not bring back one that staff have replaced.
    """
    lock_billing()
    changes, problems = Changes(), Problems()
    for currency, group in groupby(sorted(rates, key=attrgetter("currency", "day")), attrgetter("currency")):
        _compare_currency(currency, {given.day: given for given in group}, changes, problems, is_fetched)
    problems.refuse_any()
    return changes


def store(changes: Changes, source: str) -> None:
    """With COPY, since the ECB's history has over 200,000, and invoices wait meanwhile."""
    now, columns = timezone.now().isoformat(), "currency, day, rate, source, added_at"
    with connection.cursor() as cursor, cursor.copy(f"COPY {Rate._meta.db_table} ({columns}) FROM STDIN") as copy:
        for given in changes.new:
            copy.write_row((given.currency, given.day, given.rate, ECB if given.origin is Origin.ECB else source, now))


def _compare_currency(
    currency: str, by_day: dict[date, GivenRate], changes: Changes, problems: Problems, is_fetched: bool
) -> None:
    stored, days = Rate.objects.filter(currency=currency).values_list("day", "rate"), (min(by_day), max(by_day))
    history = list(stored.filter(day__range=days).order_by("id"))
    in_force, ever_stored = dict(history), set(history if is_fetched else ())
    used = InvoiceRate.objects.filter(currency=currency, day__range=days, invoice__in=Invoice.objects.standing())
    invoices = dict(used.order_by("-invoice_id").values_list("day", "invoice"))
    earlier = stored.filter(day__lt=days[0]).order_by("day", "id").last()
    for day in sorted({*in_force, *by_day}):
        given, old = by_day.get(day), in_force.get(day)
        if given is None:
            pass
        elif given.rate == old or (is_fetched and (day in invoices or (day, given.rate) in ever_stored)):
            changes.unchanged += 1
        elif day in invoices:
            cause = f"invoice {invoices[day]} used {old:f} for {currency} on {day}"
            problems.add(given.row, f"{cause}, so {given.rate:f} cannot replace it while that invoice stands")
        else:
            in_force[day] = given.rate
            changes.new.append(given)
            if old is not None:
                changes.replaced.append((given, old))
            if earlier is None and given.origin is not Origin.ECB:
                changes.firsts.append(given)
            if earlier is not None and _is_jump(given, earlier[1]):
                changes.jumps.append(Jump(given, *earlier))
        earlier = (day, in_force[day])


def _is_jump(given: GivenRate, earlier: Decimal) -> bool:
    if given.origin is Origin.ECB:
        return False
    if given.origin is Origin.RESAVED_ECB:
        return max(given.rate, earlier) > MOST_RESAVED_FACTOR * min(given.rate, earlier)
    return abs(Fraction(given.rate) / Fraction(earlier) - 1) > MOST_CHANGE


def _some(lines: list[str], what: str) -> list[str]:
    more = len(lines) - MOST_SHOWN
    return lines[:MOST_SHOWN] + [f"And {more:,} more {what}."] * (more > 0)
