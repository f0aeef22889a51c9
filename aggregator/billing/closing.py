"""Closes a month: fixes each operator's cut, totals and digest for good."""

from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

import msgspec
from django.db import connection
from django.db.models import Value
from django.db.models.functions import Greatest
from django.utils import timezone

from aggregator.archive import restoring
from aggregator.billing import daily
from aggregator.billing.document import as_json
from aggregator.billing.ledger_sums import COLUMNS, Span, sums
from aggregator.billing.models import DailyTotal, TotalsWatermark
from aggregator.reconciliation import months
from aggregator.reconciliation.models import ClosedMonth, OperatorMonth, calendars
from aggregator.reconciliation.report import exceptions, totals
from aggregator.reconciliation.report.contents import FINAL_AFTER
from aggregator.reconciliation.scope import Parties, Period
from settlement.models import TableRound
from wallet.archive_keys import Archived, Key
from wallet.errors import Code, Refusal
from wallet.models import Operator

UNFINISHED_KINDS = ("pending", "attention", "disputed_round")
MOST_LISTED = 100  # of one kind and currency, for an operator

_STORE = f"""
    INSERT INTO billing_dailytotal ({COLUMNS}, category)
    SELECT total.*, game.category FROM ({{sums}}) AS total JOIN wallet_game AS game ON game.id = game_id"""


class Unfinished(msgspec.Struct):
    """Money of one kind and currency that began before the month's end, and is not through. It names no player."""

    kind: str
    currency: str
    count: int = 0
    amount: Decimal = Decimal(0)
    ids: list[UUID] = []  # of the oldest: transactions, or disputed rounds


class Summary(NamedTuple):
    """Of one operator's closed month."""

    operator: str
    cut: OperatorMonth
    unfinished: list[Unfinished]
    totals: list[tuple[str, int, Decimal, Decimal]]  # currency, rounds, stakes and wins


def next_to_close() -> date | None:
    """None while there is no transaction."""
    if last := ClosedMonth.objects.order_by("month").last():
        return months.following(last.month)
    own = calendars(dict(Operator.objects.values_list("id", "time_zone")))
    first_days = (own[id].day_of(at) for id, at in daily.first_transactions(own).items())
    return min((day.replace(day=1) for day in first_days), default=None)


def final_at(month: date) -> datetime:
    """When its last report becomes final: an operator's, or one across operators, which is in UTC."""
    after = months.following(month)
    own = calendars(dict(Operator.objects.values_list("id", "time_zone"))).values()
    return max([months.midnight(after, UTC), *(calendar.start_of(after) for calendar in own)]) + FINAL_AFTER


def why_not_closable(month: date) -> str | None:
    if ClosedMonth.objects.filter(month=month).exists():
        return f"{month:%Y-%m} is closed already"
    if (expected := next_to_close()) is None:
        return "there is no transaction yet, so there is no month to close"
    if month < expected:
        first = ClosedMonth.objects.order_by("month").values_list("month", flat=True).first() or expected
        return f"months close from the first that has a transaction, which is {first:%Y-%m}"
    if timezone.now() < (final := final_at(month)):
        return f"the reports of {month:%Y-%m} are not final until {final:%Y-%m-%d %H:%M} UTC"
    return f"months close in order, so {expected:%Y-%m} must be closed first" if month > expected else None


def close(month: date, begin: Callable[[str], object] = str, record: Callable[[], object] = int) -> None:
    """Reads the whole month, so no web process should call it. Raises Refusal.

    `begin` is told of each step. `record` runs in the commit, for the audit log.
    """
    began_at = timezone.now() - FINAL_AFTER  # The margin is for another machine's clock.
    restore_disputed()
    with daily.exclusively():
        if cause := why_not_closable(month):
            raise Refusal(Code.INVALID_REQUEST, cause)
        known = daily.positions()
        spans = daily.month_spans(month, known)
        begin("adding up the month")
        daily.forget_open_days(each.operator_id for each in known if each.is_stale)
        _store_totals(month, spans)
        begin("working out the digests")
        periods = {span.operator_id: Period.of(span.calendar, month, months.last_day(month)) for span in spans}
        operators = Operator.objects.only("code").in_bulk()
        for id, digest in totals.digests(periods).items():
            _store_cut(operators[id], periods[id], digest)
        ClosedMonth.objects.create(month=month, began_at=began_at, closed_at=timezone.now())
        record()


def restore_disputed() -> None:
    """A correction may dispute a table round whose bets were archived long before. Raises Refusal."""
    restoring.require(_disputed_in_archive())


def unfinished(operator: Operator, period: Period) -> list[Unfinished]:
    """As things stand. Call it in a `scope.snapshot`, after `restore_disputed`. Raises Refusal."""
    if keys := _disputed_in_archive():
        raise Archived(keys)
    found: dict[tuple[str, str], Unfinished] = {}
    for item in exceptions.Items(Parties(operator), period, timezone.now(), UNFINISHED_KINDS):
        group = found.setdefault((item.kind, item.currency), Unfinished(item.kind, item.currency))
        group.count, group.amount = group.count + 1, group.amount + item.amount
        if len(group.ids) < MOST_LISTED and (id := item.transaction_id or item.round_id):
            group.ids.append(id)
    return [found[key] for key in sorted(found)]


def summaries(month: date) -> list[Summary]:
    """Of a closed month, by operator."""
    select = (
        "SELECT operator_id, currency, sum(rounds)::bigint, sum(stakes), sum(wins) FROM total GROUP BY 1, 2 ORDER BY 2"
    )
    rows = daily.query(select, {}, month, months.last_day(month)).rows
    codes = dict(Operator.objects.values_list("id", "code"))
    return [
        Summary(
            codes[cut.operator_id],
            cut,
            msgspec.convert(cut.unfinished, list[Unfinished]),
            [row[1:] for row in rows if row[0] == cut.operator_id],
        )
        for cut in OperatorMonth.objects.filter(month=month).order_by("operator__code")
    ]


def _disputed_in_archive() -> list[str]:
    ids = TableRound.objects.filter(disputed=True, archived_bets__gt=0).values_list("id", flat=True)
    return [Key.TABLE_ROUND.of(id) for id in ids]


def _store_totals(month: date, spans: Iterable[Span]) -> None:
    DailyTotal.objects.filter(day__range=(month, months.last_day(month))).delete()
    statement, parameters = sums(spans := list(spans))
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_sort = off")  # It expects as many groups as rows, and would sort them all.
        cursor.execute(_STORE.format(sums=statement), parameters)
        cursor.execute("SET LOCAL enable_sort = on")
    for span in spans:
        TotalsWatermark.objects.filter(operator=span.operator_id).update(through=Greatest("through", Value(span.end)))


def _store_cut(operator: Operator, period: Period, digest: str) -> None:
    OperatorMonth.objects.create(
        operator=operator,
        month_id=period.first,
        time_zone=period.zone.key,
        midnights=period.midnights,
        digest=digest,
        unfinished=as_json(unfinished(operator, period)),
    )
