"""The work that waits."""

from collections import defaultdict
from decimal import Decimal
from typing import Any, NamedTuple

from django.db.models import QuerySet, Sum
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from aggregator.backoffice import hourly_ggr, work
from aggregator.backoffice.access import staff_of, visible
from aggregator.backoffice.models import HourOfPlay, Proposal, Right, Staff
from aggregator.backoffice.pages import health, maintenance
from aggregator.backoffice.pages.base import page
from aggregator.backoffice.pages.charts import Chart
from settlement.models import TableRound
from wallet import upgrades
from wallet.models import Alert, Game, Round, Transaction

SHOWN_ROWS = 5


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
        new_games=staff.may(Right.CONFIGURE) and Game.objects.filter(work.NEW_GAMES).count(),
        alerts=visible(staff, Alert).filter(cleared_at=None).order_by("-id")[:SHOWN_ROWS],
        oldest=work.with_rounds(pending.order_by("created_at")[:SHOWN_ROWS]),
        wallets=health.wallets(staff),
        table_statuses=health.tables(staff),
        charts=_charts(staff),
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


def _charts(staff: Staff) -> list[Chart]:
    hours = [
        hourly_ggr.first_hour(timezone.now()) + number * hourly_ggr.HOUR for number in range(hourly_ggr.HOURS_KEPT)
    ]
    sums = visible(staff, HourOfPlay).values_list("currency", "hour").annotate(Sum("turnover"), Sum("ggr"))
    by_currency: dict[str, dict[Any, tuple[Decimal, Decimal]]] = defaultdict(dict)
    for currency, hour, turnover, ggr in sums.filter(hour__in=hours).order_by("currency"):
        by_currency[currency][hour] = (turnover, ggr)
    labels, nothing = [f"{timezone.localtime(hour):%H:%M}" for hour in hours], (Decimal(0), Decimal(0))
    return [
        Chart(currency, labels, *zip(*(figures.get(hour, nothing) for hour in hours), strict=True))
        for currency, figures in by_currency.items()
    ]
