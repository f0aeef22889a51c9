"""The work that waits."""

from collections import defaultdict
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from aggregator.backoffice import totals, work
from aggregator.backoffice.access import staff_of, visible
from aggregator.backoffice.models import Proposal, Right, Staff
from aggregator.backoffice.pages import health, maintenance
from aggregator.backoffice.pages.base import page
from aggregator.backoffice.pages.charts import Chart, day_label
from aggregator.billing import closing
from aggregator.reconciliation import months
from settlement.models import TableRound
from wallet import upgrades
from wallet.models import Alert, Game, Round, Transaction

SHOWN_ROWS = 5
CHARTED_DAYS = 14

_BY_CURRENCY_AND_DAY = "SELECT currency, day, sum(stakes), sum(stakes - wins) FROM total GROUP BY 1, 2 ORDER BY 1"


class Tile(NamedTuple):
    title: str
    number: int
    path: str
    tone: str  # when it is not zero


def home(request: HttpRequest) -> HttpResponse:
    staff = staff_of(request)
    pending = visible(staff, Transaction).filter(work.PENDING)
    return page(
        request,
        "home",
        "Work waiting",
        upgrade_is_finished=upgrades.is_finished(),
        unfinished={why: work.counted(visible(staff, Transaction).filter(wins)) for why, wins in work.HELD_FOR.items()},
        in_maintenance=maintenance.under_way(staff),
        may_set_maintenance=staff.may(Right.SET_MAINTENANCE),
        tiles=_tiles(staff),
        month_to_close=staff.may(Right.BILL) and _month_to_close(),
        new_games=staff.may(Right.CONFIGURE) and Game.objects.filter(work.NEW_GAMES).count(),
        alerts=visible(staff, Alert).filter(cleared_at=None).order_by("-id")[:SHOWN_ROWS],
        oldest=work.with_rounds(pending.order_by("created_at")[:SHOWN_ROWS]),
        wallets=health.wallets(staff),
        table_statuses=health.tables(staff),
        **_charts(staff),
    )


def _tiles(staff: Staff) -> list[Tile]:
    dealt, rounds, txns = (visible(staff, model) for model in (TableRound, Round, Transaction))
    kinds: list[tuple[str, QuerySet[Any], str, str]] = [
        ("Disputed table rounds", dealt.filter(work.TABLE_ROUNDS["disputed"]), "table-rounds/?show=disputed", "bad"),
        ("Disputed provider rounds", rounds.filter(work.DISPUTED_ROUNDS), "rounds/?show=disputed", "bad"),
        ("Held rounds", dealt.filter(work.TABLE_ROUNDS["held"]), "table-rounds/?show=held", "warning"),
        ("Abnormal rounds", dealt.filter(work.TABLE_ROUNDS["abnormal"]), "table-rounds/?show=abnormal", "bad"),
        ("Flagged rounds", dealt.filter(work.TABLE_ROUNDS["flagged"]), "table-rounds/?show=flagged", "warning"),
        ("Awaiting approval", visible(staff, Proposal).filter(state="waiting"), "proposals/?state=waiting", "warning"),
        ("Need attention", txns.filter(work.REFUSED), "attention/", "bad"),
        ("Pending at a wallet", txns.filter(work.PENDING), "pending/", "warning"),
        ("Stale rounds", rounds.filter(work.stale_rounds(timezone.now())), "rounds/?show=stale", "warning"),
        ("Open alerts", visible(staff, Alert).filter(cleared_at=None), "alerts/?show=open", "bad"),
    ]
    return [Tile(title, work.counted(rows), path, tone) for title, rows, path, tone in kinds]


def _month_to_close() -> date | None:
    month = closing.next_to_close()
    return month if month and not closing.why_not_closable(month) else None


def _charts(staff: Staff) -> dict[str, Any]:
    last = totals.latest_day(staff)
    days = list(months.days(last - (CHARTED_DAYS - 1) * months.DAY, last))
    found = totals.query(staff, _BY_CURRENCY_AND_DAY, {}, days[0], last)
    by_currency: dict[str, dict[date, tuple[Decimal, Decimal]]] = defaultdict(dict)
    for currency, day, turnover, ggr in found.rows:
        by_currency[currency][day] = (turnover, ggr)
    labels, nothing = list(map(day_label, days)), (Decimal(0), Decimal(0))
    charts = []
    for currency, figures in by_currency.items():
        turnovers, ggrs = zip(*(figures.get(day, nothing) for day in days), strict=True)
        charts.append(Chart(currency, labels, turnovers, ggrs))
    return {"charts": charts, "charted_days": CHARTED_DAYS, "complete_to": found.complete_to}
