"""What a controller should look at: all that is open now, however old, and what was irregular in the period."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from aggregator.reconciliation import scope
from aggregator.reconciliation.report.balances import STANDING_STAKE
from aggregator.reconciliation.scope import Parties, Period
from settlement.models import LIVE, Note, TableRound
from wallet.accounting import BOOKED_BY_WALLET, RESOLVED_IN_DOUBT, won_on
from wallet.archive_keys import Key
from wallet.rules.controls import GRANT_ALREADY_PAID
from wallet.rules.records import Flag

PENDING_AFTER = timedelta(minutes=1)
STALE_AFTER = timedelta(hours=48)


class Item(NamedTuple):
    kind: str
    transaction_id: UUID | None
    round_id: UUID | None
    player: str
    amount: Decimal
    currency: str
    code: str | None
    since: datetime
    operation: str | None
    operator: str
    provider: str
    provider_transaction_id: str | None
    provider_round_id: str | None


def _transactions(condition: str, since: str, code: str = "code") -> str:
    return f"""
        SELECT id, round_id, amount, currency, {code}, {since}, operation, provider_transaction_id
        FROM wallet_transaction AS txn WHERE {condition}"""


def _flagged(flag: Flag, condition: str) -> str:
    recorded = f"id >= %(first_id)s AND id < %(last_id)s AND {_IN_PERIOD.format('created_at')}"
    return _transactions(f"flags IS NOT NULL AND '{flag}' = ANY (flags) AND {condition} AND {recorded}", "created_at")


def _table_rounds(condition: str, since: str, code: str) -> str:
    """A row for each player in them, with that player's stakes."""
    return f"""
        SELECT NULL::uuid, bet.player_round_id, sum(txn.amount), txn.currency, {code}, {since}, NULL, NULL
        FROM settlement_tableround AS dealt
        JOIN settlement_bet AS bet ON bet.round_id = dealt.id, LATERAL (
            SELECT amount, currency FROM wallet_transaction
            WHERE id = bet.transaction_id AND {BOOKED_BY_WALLET} LIMIT 1
        ) AS txn
        WHERE {condition} GROUP BY dealt.id, bet.player_round_id, txn.currency"""


def _providers_rounds(source: str, since: str, code: str) -> str:
    """`source` names a round, and the amount is all that was staked in it."""
    return f"""
        SELECT NULL::uuid, named.round_id, (
            SELECT coalesce(sum(amount), 0) FROM wallet_transaction
            WHERE round_id = named.round_id AND {BOOKED_BY_WALLET} AND operation = 'bet'
        ), (SELECT currency FROM wallet_round WHERE id = named.round_id), {code}, {since}, NULL, NULL
        FROM ({source}) AS named"""


_IN_PERIOD = "{0} >= %(start)s AND {0} < %(end)s"
_RULINGS = f"FROM settlement_note WHERE code = 'DECIDED_BY_STAFF' AND {_IN_PERIOD.format('created_at')}"
_DISPUTED_AT = """(
    SELECT min(created_at) FROM settlement_note WHERE round_id = dealt.id AND code = 'DISPUTED' AND id > (
        SELECT coalesce(max(id), 0) FROM settlement_note WHERE round_id = dealt.id AND code = 'DECIDED_BY_STAFF'
    ))"""
# A reissue began when its original did. They have one place in their round, and one root.
_BEGAN_AT = """CASE WHEN reissue_of_id IS NULL THEN created_at ELSE (
    SELECT min(created_at) FROM wallet_transaction AS same
    WHERE (same.id = txn.root_id OR same.root_id = txn.root_id) AND same.position = txn.position
) END"""
# Pending bets have one index, and all else that is pending has another.
_PENDING = f"""
    (state = 'pending' AND operation = 'bet' OR state = 'pending' AND operation <> 'bet')
    AND {_BEGAN_AT} < least(%(end)s, %(pending_before)s)"""

_SOURCES = [
    ("attention", _transactions(f"state = 'attention' AND {_BEGAN_AT} < %(end)s", "decided_at")),
    ("win_in_doubt", _transactions(f"resolved_at < %(end)s AND {RESOLVED_IN_DOUBT}", "resolved_at")),
    ("pending", _transactions(_PENDING, _BEGAN_AT)),
    ("disputed_round", _table_rounds(f"dealt.disputed AND {_DISPUTED_AT} < %(end)s", _DISPUTED_AT, "dealt.state")),
    (
        "disputed_round",
        _providers_rounds("SELECT * FROM backoffice_dispute WHERE raised_at < %(end)s", "raised_at", "NULL"),
    ),
    (
        "stale_round",
        f"""SELECT NULL::uuid, id,
                   (SELECT coalesce(sum(amount), 0) FROM wallet_transaction AS bet WHERE {STANDING_STAKE}),
                   currency, NULL, created_at, NULL, NULL
            FROM wallet_round AS round
            WHERE closed_at IS NULL AND created_at < %(end)s AND created_at <= %(stale_before)s
              AND provider_id NOT IN (SELECT id FROM wallet_provider WHERE code = '{LIVE}') AND EXISTS (
                SELECT FROM wallet_transaction
                WHERE round_id = round.id AND {BOOKED_BY_WALLET} AND operation IN ('bet', 'win') OFFSET 0
              )""",
    ),
    (
        "win_without_bet",
        _transactions(
            f"code = 'BET_NOT_FOUND' AND state = 'refused' AND operation = 'win' AND {_IN_PERIOD.format('decided_at')}",
            "decided_at",
        ),
    ),
    ("ungranted_free_round", _flagged(Flag.UNGRANTED, "state <> 'refused'")),
    ("failed_adjustment", _flagged(Flag.ADJUSTMENT, "state IN ('refused', 'cancelled')")),
    (
        "negative_balance",
        f"""SELECT id, round_id, balance, currency, NULL, decided_at, operation, provider_transaction_id
            FROM wallet_transaction WHERE balance < 0 AND {BOOKED_BY_WALLET} AND {_IN_PERIOD.format("decided_at")}""",
    ),
    ("manual_action", _transactions(f"{scope.RESOLVED} AND resolution <> 'rolled_back'", "resolved_at", "resolution")),
    (
        "manual_action",
        _table_rounds(
            f"dealt.id IN (SELECT round_id {_RULINGS})",
            f"(SELECT max(created_at) {_RULINGS} AND round_id = dealt.id)",
            "'ruling'",
        ),
    ),
    (
        "manual_action",
        _providers_rounds(
            f"SELECT * FROM backoffice_auditentry WHERE action IN ('refunded', 'closed') AND {_IN_PERIOD.format('at')}",
            "at",
            "action",
        ),
    ),
]

# A grant has no one round. A win that is held so as not to pay it twice has not been paid, and is listed by itself.
_NOT_HELD = f"NOT (state = 'attention' AND attempts = 0 AND code = '{GRANT_ALREADY_PAID}')"
_DIFFERING_TOTALS = f"""
    SELECT NULL, NULL, player, stated_total - paid, currency, grant_id, stated_at, NULL,
           (SELECT code FROM wallet_operator WHERE id = operator_id),
           (SELECT code FROM wallet_provider WHERE id = provider_id), id::text, NULL
    FROM wallet_grant AS granted, LATERAL (SELECT {won_on("granted", _NOT_HELD)} AS paid OFFSET 0) AS wins
    WHERE {_IN_PERIOD.format("stated_at")} AND stated_total <> paid"""


def archived_table_rounds(period: Period) -> list[str]:
    """The keys of those that may be listed, though their bets were placed and archived long before."""
    ruled = Note.objects.filter(code=Note.Code.DECIDED_BY_STAFF, created_at__range=(period.start, period.end))
    archived = TableRound.objects.filter(archived_bets__gt=0).values_list("id", flat=True)
    ids = archived.filter(disputed=True).union(archived.filter(id__in=ruled.values("round")))
    return [Key.TABLE_ROUND.of(id) for id in ids]


@dataclass(frozen=True)
class Items:
    """By kind, the oldest first. Each pass reads them anew."""

    parties: Parties
    period: Period
    now: datetime
    only_kinds: Collection[str] | None = None

    def __iter__(self) -> Iterator[Item]:
        times = {"at": "infinity", "pending_before": self.now - PENDING_AFTER, "stale_before": self.now - STALE_AFTER}
        for kind, source in _SOURCES:
            if not self._wants(kind):
                continue
            statement = f"""
                SELECT item.id, round.id, round.player, item.amount, item.currency, item.code, item.since,
                       item.operation, operator.code, provider.code, item.theirs, round.provider_round_id
                FROM ({source}) AS item (id, round_id, amount, currency, code, since, operation, theirs)
                JOIN wallet_round AS round ON round.id = item.round_id
                JOIN wallet_operator AS operator ON operator.id = round.operator_id
                JOIN wallet_provider AS provider ON provider.id = round.provider_id
                WHERE {self.parties.own("round")} ORDER BY item.since, item.id, round.id"""
            for row in scope.few_rows(statement, self.period.parameters | times):
                yield Item(kind, *row)
        statement = f"{_DIFFERING_TOTALS} AND {self.parties.own('granted')} ORDER BY stated_at, id"
        for row in scope.few_rows(statement, self.period.parameters) if self._wants("grant_total_differs") else ():
            yield Item("grant_total_differs", *row)

    def _wants(self, kind: str) -> bool:
        return self.only_kinds is None or kind in self.only_kinds
