"""Makes a report's files and the figures for its page, all from one look at the ledger."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from aggregator.backoffice.models import Job
from aggregator.billing.exchange import MissingRates
from aggregator.billing.rates.reports import into
from aggregator.reconciliation.report import contents, formats
from aggregator.reconciliation.report.detail import Lines
from aggregator.reconciliation.scope import Parties, Period
from aggregator.reconciliation.statement.sheets import Unreadable
from wallet import replica

SHOWN_ROWS = 200
_SHOWN_SECTIONS = ("by_currency", "summary", "converted", "balances")


def grouping(options: Mapping[str, Any]) -> str | None:
    """A job that release 0.1.0 stored has only `by_game`."""
    return options.get("group_by") or ("game" if options.get("by_game") else None)


def make(job: Job, folder: Path, note: Callable[[str, int | None], None]) -> tuple[dict[str, object], list[Path]]:
    return replica.read(lambda: _make(job, folder, note))


def _make(job: Job, folder: Path, note: Callable[[str, int | None], None]) -> tuple[dict[str, object], list[Path]]:
    options = job.options
    parties = Parties.named(options["operator"], options["provider"])
    tz = None if options.get("own_cut") else ZoneInfo(options["tz"])
    period = parties.period(date.fromisoformat(options["first"]), date.fromisoformat(options["last"]), tz)
    stem = "-".join(filter(None, [options["operator"], options["provider"], options["first"], options["last"]]))
    made = [folder / name for name in (f"report-{stem}.xlsx", f"days-{stem}.csv", f"report-{stem}.json")]
    step, step_count = 0, contents.STEPS + len(made) + options["detail"]

    def begin(stage: str) -> None:
        nonlocal step
        step += 1
        progress(stage)

    def progress(stage: str) -> None:
        note(f"Step {step} of {step_count}: {stage}", 100 * (step - 1) // step_count)

    def save(report: contents.Report, csv_section: str, path: Path) -> None:
        begin(f"writing {path.name}")
        if (section := report.sections.get("transactions")) and isinstance(section.rows, Lines):
            lines = replace(section.rows, progress=lambda row: progress(f"writing {path.name}, row {row:,}"))
            report = replace(report, sections=report.sections | {"transactions": replace(section, rows=lines)})
        with path.open("wb") as file:
            formats.write(report, path.suffix.removeprefix("."), csv_section, file)

    try:
        with contents.report(
            parties,
            period,
            group_by=grouping(options),
            detail=options["detail"],
            converter_for=into(options.get("currency")),
            begin=begin,
        ) as report:
            workbook, *others = made
            save(report, "totals", workbook)
            for path in others:
                save(report.without_detail(), "totals", path)
            if options["detail"]:
                made.append(folder / f"transactions-{stem}.csv")
                save(report, "transactions", made[-1])
            return _for_the_page(report, period), made
    except MissingRates as missing:
        raise Unreadable(missing.message) from None


def explained(job: Job, error: Unreadable) -> str:
    advice = "Ask the platform's finance staff to add what is missing" if job.operator_id else "Add them in Rates"
    return f"It cannot be converted to {job.options['currency']}: {error}.\n{advice}."


def _for_the_page(report: contents.Report, period: Period) -> dict[str, object]:
    def rows(name: str) -> Iterator[dict[str, Any]]:
        section = report.sections[name]
        return (dict(zip(section.columns, row, strict=True)) for row in section.rows)

    days = [period.day(number) for number in range(len(period.midnights) - 1)]
    series: dict[str, dict[str, list[Decimal]]] = defaultdict(
        lambda: {name: [Decimal(0)] * len(days) for name in ("bets", "ggr")}
    )
    for row in rows("totals"):
        for name, figures in series[row["currency"]].items():
            figures[(row["date"] - period.first).days] += row[name]
    exceptions = rows("exceptions")
    return {
        "heading": contents.heading_lines(report),
        "days": days,
        "series": dict(series),
        **{name: list(islice(rows(name), SHOWN_ROWS)) for name in _SHOWN_SECTIONS if name in report.sections},
        "exceptions": list(islice(exceptions, SHOWN_ROWS)),
        "more_exceptions": sum(1 for _ in exceptions),
    }
