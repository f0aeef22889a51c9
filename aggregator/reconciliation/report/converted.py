"""The summary in one currency. Whoever asks for it brings the rates."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from datetime import date
from decimal import Decimal
from typing import Any, Protocol

from aggregator.reconciliation.report.totals import FIGURES, Figures, Group

RATE_COLUMNS = ["currency", "day", "rate_day", "rate"]

_AMOUNTS = [name for name in FIGURES if isinstance(getattr(Figures(), name), Decimal)]
_COUNTS = [name for name in FIGURES if name not in _AMOUNTS]


class Converter(Protocol):
    currency: str

    @property
    def used(self) -> Collection[Any]:
        """The rates, each with the RATE_COLUMNS."""

    def total(self, amounts: Mapping[tuple[str, date], Decimal]) -> Decimal: ...

    def require_rates(self) -> None: ...


ConverterFor = Callable[[date, date], Converter]  # given the first day and the last


def summary(daily: Mapping[tuple[date, Group], Figures], converter: Converter) -> dict[Group, Figures]:
    """Each figure is rounded once, by itself. Raises Refusal if a rate is missing."""
    merged: dict[Group, dict[tuple[str, date], Figures]] = defaultdict(dict)
    for (day, group), figures in daily.items():
        merged[group._replace(currency=converter.currency)][group.currency, day] = figures
    converted = {group: _added_up(merged[group], converter) for group in sorted(merged, key=Group.in_order)}
    converter.require_rates()
    return converted


def rates(converter: Converter) -> list[list[Any]]:
    return sorted([getattr(used, column) for column in RATE_COLUMNS] for used in converter.used)


def _added_up(days: Mapping[tuple[str, date], Figures], converter: Converter) -> Figures:
    sums: dict[str, Any] = {name: sum(getattr(figures, name) for figures in days.values()) for name in _COUNTS}
    for name in _AMOUNTS:
        # Most are zero, and exact fractions are slow.
        sums[name] = converter.total({key: amount for key, each in days.items() if (amount := getattr(each, name))})
    return Figures(**sums)
