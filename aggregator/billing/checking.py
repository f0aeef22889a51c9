"""Compares the daily totals with the ledger."""

import math
from collections.abc import Iterator
from datetime import UTC, date
from decimal import Decimal
from typing import NamedTuple

from django.db.models import Min
from django.utils import timezone

from aggregator.billing import daily
from aggregator.billing.ledger_sums import COLUMNS, FIGURES, KEY, sums
from aggregator.billing.models import DailyTotal
from aggregator.reconciliation import months, scope
from aggregator.reconciliation.models import ClosedMonth, OperatorMonth
from aggregator.reconciliation.report import totals
from aggregator.reconciliation.scope import Parties
from wallet.models import Operator

_DIFFERING = f"""
    SELECT day, operator.code, game.code, currency, brand, figure, coalesce(kept, 0), coalesce(added_up, 0)
    FROM ({{sums}}) AS ledger FULL JOIN (
        SELECT {COLUMNS} FROM billing_dailytotal
        WHERE day BETWEEN %(first_day)s AND %(last_day)s AND operator_id = ANY (%(operator_ids)s::int[])
    ) AS stored USING ({", ".join(KEY)})
    JOIN wallet_operator AS operator ON operator.id = operator_id JOIN wallet_game AS game ON game.id = game_id,
    LATERAL (
        VALUES {", ".join(f"('{name}', stored.{name}, ledger.{name})" for name in FIGURES)}
    ) AS compared (figure, kept, added_up)
    WHERE coalesce(kept, 0) <> coalesce(added_up, 0) ORDER BY 1, 2, 3, 4, 5, 6"""


class Difference(NamedTuple):
    day: date
    operator: str
    game: str | None
    currency: str | None
    brand: str | None
    figure: str
    stored: Decimal | str
    in_ledger: Decimal | str


def months_to_check() -> Iterator[date]:
    firsts = [
        at.date() - months.DAY
        for at in daily.first_transactions(Operator.objects.values_list("id", flat=True)).values()
    ]
    firsts += filter(None, DailyTotal.objects.aggregate(Min("day")).values())
    last = timezone.now().date() + months.DAY
    yield from (day for day in months.days(min(firsts, default=last).replace(day=1), last) if day.day == 1)


def differences(month: date) -> Iterator[Difference]:
    """Of an open month, as far as the sweep has come. Of a closed one, the digests too."""
    # No operator's month begins or ends more than a day from UTC's.
    start, end = (months.midnight(day, UTC) for day in (month - months.DAY, months.following(month) + months.DAY))
    with scope.snapshot_with_archive(Parties(), start, end):
        is_closed = ClosedMonth.objects.filter(month=month).exists()
        known = [each for each in daily.positions() if is_closed or not each.is_stale]
        spans = daily.month_spans(month, known)
        if not is_closed:
            spans = [
                span._replace(end=max(span.start, min(span.end, each.through)))
                for span, each in zip(spans, known, strict=True)
            ]
        if spans:
            statement, parameters = sums(spans)
            days = {"first_day": month, "last_day": months.last_day(month)}
            yield from (Difference(*row) for row in scope.rows(_DIFFERING.format(sums=statement), parameters | days))
        for cut in OperatorMonth.objects.filter(month=month).select_related("operator"):
            parties = Parties(cut.operator)
            if (digest := totals.digest(parties, parties.period(month, months.last_day(month)))) != cut.digest:
                yield Difference(month, cut.operator.code, None, None, None, "digest", cut.digest, digest)


def rebuild_open_days() -> None:
    with daily.exclusively():
        daily.forget_open_days(Operator.objects.values_list("id", flat=True))
    daily.catch_up(for_s=math.inf)
