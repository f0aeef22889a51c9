"""Makes a report's files and the figures for its page, all from one look at the ledger."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from aggregator.backoffice.models import Job
from aggregator.reconciliation.report import contents, formats
from aggregator.reconciliation.scope import Parties, Period
from aggregator.reconciliation.statement.matching import PROGRESS_EVERY_ROWS, Progress

SHOWN_ROWS = 200


def make(job: Job, folder: Path, progress: Progress) -> tuple[dict[str, object], list[Path]]:
    options = job.options
    parties = Parties.named(options["operator"], options["provider"])
    period = Period(date.fromisoformat(options["first"]), date.fromisoformat(options["last"]), ZoneInfo(options["tz"]))
    stem = "-".join(filter(None, [options["operator"], options["provider"], options["first"], options["last"]]))
    made = [folder / name for name in (f"report-{stem}.xlsx", f"days-{stem}.csv", f"report-{stem}.json")]
    progress("Adding up the period", 0, None)
    with contents.report(parties, period, by_game=options["by_game"], detail=options["detail"]) as report:
        lines = report.sections.pop("transactions", None)
        progress("Writing the files", 0, None)
        for path in made:
            _save(report, "totals", path)
        outcome = _for_the_page(report, period)
        if lines is not None:
            report.sections["transactions"] = replace(lines, rows=_counted(iter(lines.rows), progress))
            made.append(folder / f"transactions-{stem}.csv")
            _save(report, "transactions", made[-1])
    return outcome, made


def _save(report: contents.Report, csv_section: str, path: Path) -> None:
    with path.open("wb") as file:
        formats.write(report, path.suffix.removeprefix("."), csv_section, file)


def _counted(rows: Iterator[contents.Row], progress: Progress) -> Iterator[contents.Row]:
    for number, row in enumerate(rows):
        if number % PROGRESS_EVERY_ROWS == 0:
            progress("Writing the transactions", number, None)
        yield row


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
        **{name: list(islice(rows(name), SHOWN_ROWS)) for name in ("by_currency", "summary", "balances")},
        "exceptions": list(islice(exceptions, SHOWN_ROWS)),
        "more_exceptions": sum(1 for _ in exceptions),
    }
