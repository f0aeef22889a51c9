"""How each wallet and table is doing at this moment."""

from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.utils import timezone

from aggregator.backoffice.access import visible
from aggregator.backoffice.models import Staff
from aggregator.backoffice.work import MOST_COUNTED
from settlement import lobby
from settlement.models import Table, allows_live_tables
from wallet.ids import id_range_at
from wallet.models import Alert, Operator

RECENT = timedelta(minutes=15)
RECENT_TRANSACTIONS = 200
DEGRADED_PERCENT = 10

# The comparisons of pairs keep each operator to its own part of the index, however quiet it is.
_WALLETS = f"""
    SELECT recent.*, (
        SELECT count(*) FROM (
            SELECT FROM wallet_transaction WHERE operator_id = operator.id AND state = 'pending' AND operation <> 'bet'
            LIMIT {MOST_COUNTED}
        ) AS owed
    )
    FROM unnest(%(ids)s::int[]) WITH ORDINALITY AS operator (id, place), LATERAL (
        SELECT count(*), count(*) FILTER (WHERE verdict IN ('unknown', 'lost')),
               percentile_disc(0.5) WITHIN GROUP (ORDER BY duration_ms)
        FROM (
            SELECT id FROM wallet_transaction
            WHERE (operator_id, id) >= (operator.id, %(first)s) AND (operator_id, id) < (operator.id, %(last)s)
            ORDER BY operator_id DESC, id DESC LIMIT {RECENT_TRANSACTIONS}
        ) AS txn, LATERAL (SELECT * FROM wallet_attempt WHERE transaction_id = txn.id OFFSET 0) AS attempt
    ) AS recent ORDER BY place"""


class Wallet(NamedTuple):
    operator: str
    is_failing: bool  # as its alert says, so that the two never disagree
    calls: int
    unanswered: int
    median_ms: int | None
    pending: int

    @property
    def health(self) -> str:
        if self.is_failing:
            return "failing"
        if not self.calls:
            return "waiting" if self.pending else "quiet"
        return "degraded" if 100 * self.unanswered >= DEGRADED_PERCENT * self.calls else "ok"


def wallets(staff: Staff) -> list[Wallet]:
    codes, now = dict(visible(staff, Operator).order_by("code").values_list("id", "code")), timezone.now()
    bounds = {"first": id_range_at(now - RECENT)[0], "last": id_range_at(now + RECENT)[1]}
    failing = set(Alert.objects.filter(kind="wallet_failing", cleared_at=None).values_list("party", flat=True))
    with connection.cursor() as cursor:
        cursor.execute(_WALLETS, {"ids": list(codes), **bounds})
        return [Wallet(code, code in failing, *row) for code, row in zip(codes.values(), cursor, strict=True)]


def tables(staff: Staff) -> list[lobby.TableStatus]:
    """An operator's staff see those that its lobby may show."""
    if staff.operator and not allows_live_tables(staff.operator.providers):
        return []
    ids = list(Table.objects.filter(entry__enabled=True).values_list("pk", flat=True))
    return sorted(lobby.table_statuses(ids), key=lambda status: str(status.table))
