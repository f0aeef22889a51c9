"""The report as a heading and a few tables, which each format then lays out."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal, localcontext
from functools import partial
from typing import Any, TypedDict

from aggregator import __version__
from aggregator.reconciliation import scope
from aggregator.reconciliation.report import balances, converted, exceptions, totals
from aggregator.reconciliation.report.detail import Lines
from aggregator.reconciliation.scope import Parties, Period
from settlement.stakes import in_currency
from wallet import replica

# A commit to the ledger takes milliseconds, and is cut off after seconds. By now every one of the period has ended.
FINAL_AFTER = timedelta(minutes=1)

STEPS = 3
NO_ACTIVITY = "No activity in this period"
BALANCES = ["currency", "open_stakes_start", "open_stakes_end", "undelivered_start", "undelivered_end"]

Row = Iterable[Any]


@dataclass(frozen=True)
class Section:
    columns: list[str]
    rows: Iterable[Row]  # A long one is read from the database as it is used.


_Period = TypedDict("_Period", {"from": date, "to": date})


class Heading(_Period):
    tz: str
    start: datetime
    end: datetime  # the first moment after it
    filters: dict[str, str]
    generated_at: datetime
    version: str
    final: bool
    no_activity: bool
    digest: str


@dataclass(frozen=True)
class Report:
    heading: Heading
    sections: dict[str, Section]

    def without_detail(self) -> "Report":
        heading = self.heading.copy()
        heading["filters"] = {name: value for name, value in heading["filters"].items() if name != "detail"}
        return Report(heading, {name: section for name, section in self.sections.items() if name != "transactions"})


@contextmanager
def report(
    parties: Parties,
    period: Period,
    *,
    group_by: str | None = None,
    detail: bool = False,
    converter_for: converted.ConverterFor | None = None,
    begin: Callable[[str], object] = str,
) -> Iterator[Report]:
    """`begin` is told of each of the STEPS. Raises Refusal if a rate is missing, or the archive cannot be read."""
    whole = scope.snapshot_with_archive(
        parties, period.start, period.end, partial(exceptions.archived_table_rounds, period)
    )
    # A sum of amounts can have more than the 28 digits to which Python would round it.
    with whole, localcontext(prec=60):
        now = replica.complete_to()
        begin("adding up the period")
        daily, summary = totals.totals(parties, period, group_by)
        groups = [name for name in totals.Group._fields if name == group_by or name not in totals.GROUPINGS]

        def row(group: totals.Group, figures: totals.Figures) -> list[Any]:
            return [*(getattr(group, name) for name in groups), *_padded(figures, group.currency)]

        by_currency: dict[str, totals.Figures] = defaultdict(totals.Figures)
        for group, figures in summary.items():
            by_currency[group.currency] += figures

        in_one_currency = {}
        if converter := converter_for and converter_for(period.first, period.last):
            rows = [row(group, figures) for group, figures in converted.summary(daily, converter).items()]
            in_one_currency = {
                "converted": Section([*groups, *totals.FIGURES], rows),
                "rates": Section(converted.RATE_COLUMNS, converted.rates(converter)),
            }

        begin("finding the balances")
        sections = {
            "totals": Section(["date", *groups, *totals.FIGURES], [[day, *row(g, f)] for (day, g), f in daily.items()]),
            "summary": Section([*groups, *totals.FIGURES], [row(group, figures) for group, figures in summary.items()]),
            "by_currency": Section(
                ["currency", *totals.FIGURES],
                [[code, *_padded(by_currency[code], code)] for code in sorted(by_currency)],
            ),
            **in_one_currency,
            "balances": Section(BALANCES, _balances(parties, period, {group.currency for group in summary})),
            "exceptions": Section(list(exceptions.Item._fields), exceptions.Items(parties, period, now)),
        }
        if detail:
            sections["transactions"] = _detail(parties, period, group_by)
        filters = {
            "operator": parties.operator and parties.operator.code,
            "provider": parties.provider and parties.provider.code,
            "group_by": group_by,
            "detail": "transactions" if detail else None,
            "in": converter.currency if converter else None,
        }
        begin("working out the digest")
        heading: Heading = {
            "from": period.first,
            "to": period.last,
            "tz": period.zone.key,
            "start": period.start,
            "end": period.end,
            "filters": {name: value for name, value in filters.items() if value},
            "generated_at": now,
            "version": __version__,
            "final": now >= period.end + FINAL_AFTER,
            "no_activity": not daily,
            "digest": totals.digest(parties, period),
        }
        yield Report(heading, sections)


@contextmanager
def only_detail(parties: Parties, period: Period, group_by: str | None) -> Iterator[Section]:
    """A report's transactions, without the time that its totals and digest would take."""
    with scope.snapshot_with_archive(parties, period.start, period.end), localcontext(prec=60):
        yield _detail(parties, period, group_by)


def _detail(parties: Parties, period: Period, group_by: str | None) -> Section:
    lines = Lines(parties, period, has_brand=group_by == "brand")
    return Section(lines.columns, lines)


def heading_lines(report: Report) -> list[tuple[str, str]]:
    """For people."""
    heading = report.heading
    filters = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in heading["filters"].items())
    return [
        ("Period", f"{heading['from']} to {heading['to']}" + ("" if heading["final"] else ", not yet final")),
        ("Time zone", heading["tz"]),
        ("In UTC", f"from {heading['start']:%Y-%m-%d %H:%M} until {heading['end']:%Y-%m-%d %H:%M}"),
        ("Filters", filters or "none"),
        ("Generated", f"{heading['generated_at']:%Y-%m-%d %H:%M:%S} UTC"),
        ("Version", f"Croupier {heading['version']}"),
        ("Digest", heading["digest"]),
    ]


def title(column: str) -> str:
    return {"ggr": "GGR", "totals": "Days"}.get(column) or column.replace("_", " ").capitalize()


def _padded(figures: totals.Figures, currency: str) -> list[int | Decimal]:
    return [in_currency(figure, currency) if isinstance(figure, Decimal) else figure for figure in astuple(figures)]


def _balances(parties: Parties, period: Period, currencies: set[str]) -> list[Row]:
    columns = [
        read(parties, at) for read in (balances.open_stakes, balances.undelivered) for at in (period.start, period.end)
    ]
    return [
        [currency, *(in_currency(column.get(currency, Decimal(0)), currency) for column in columns)]
        for currency in sorted(currencies.union(*columns))
    ]
