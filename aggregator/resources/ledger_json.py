"""Transactions and rounds as the client API sends them. PostgreSQL writes the JSON, which takes no time from the GIL.

`rendering.transaction` makes the same record in Python, for the stream. A test holds the two to the same bytes.
"""

from collections.abc import Sequence
from typing import Any

from django.contrib.postgres.aggregates import StringAgg
from django.db.models import Case, F, Func, QuerySet, TextField, When
from django.db.models.expressions import Combinable
from django.db.models.functions import Cast
from msgspec import Raw

from wallet.models import Round, Transaction
from wallet.rules.records import Operation, State


class _JsonText(Func):
    """An object with no spaces, which `json_build_object` would add."""

    output_field = TextField()

    def __init__(self, **fields: str | Combinable) -> None:
        super().__init__(*fields.values())
        self.names = tuple(fields)

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **kwargs: Any) -> Any:
        columns = f"fields ({', '.join(map(connection.ops.quote_name, self.names))})"
        template = f"(SELECT row_to_json(fields)::text FROM (SELECT %(expressions)s) AS {columns})"
        return super().as_sql(compiler, connection, template=template)


def time_as_text(moment: str) -> str:
    """SQL that writes it as Python does: with six digits of a second, or none."""
    return f"""replace(to_char({moment} AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"'), '.000000', '')"""


class _Time(Func):
    template = time_as_text("%(expressions)s")
    output_field = TextField()


_TRANSACTION = _JsonText(
    transaction_id="id",
    operation="operation",
    state="state",
    kind="kind",
    amount=Cast("amount", TextField()),
    currency="currency",
    player="round__player",
    provider="provider__code",
    game="game__code",
    round_id="round_id",
    round_closed="round_closed",
    provider_transaction_id="provider_transaction_id",
    refers_to_transaction_id=Case(When(target__operation=Operation.TOMBSTONE, then=None), default="target_id"),
    reissue_of="reissue_of_id",
    code="code",
    resolution="resolution",
    balance=Cast("balance", TextField()),
    attempts="attempts",
    next_attempt_at=_Time("next_attempt_at"),
    created_at=_Time("created_at"),
    confirmed_at=_Time(Case(When(state=State.CONFIRMED, then="decided_at"))),
    brand="brand",
    amount_as_sent="amount_as_sent",
    grant_id="grant_id",
    campaign="campaign",
    jackpot_contribution=Cast("jackpot_contribution", TextField()),
)


def transactions() -> QuerySet[Transaction, Any]:
    """Every transaction, as a named tuple whose `json` is a `records.Transaction`."""
    rows = Transaction.objects.operations().alias(player=F("round__player")).annotate(json=_TRANSACTION)
    return rows.values_list("id", "reissue_of_id", "json", named=True)


def rounds() -> QuerySet[Round, Any]:
    """Every round, as the named tuple that `with_transactions` reads."""
    columns = ("id", "provider__code", "provider_round_id", "game__code", "player", "currency", "closed_at")
    return Round.objects.values_list(*columns, "created_at", "brand", named=True)


def with_transactions(rounds: Sequence[Any]) -> list[dict[str, Any]]:
    """Each as a `records.Round`. One that has just left for the archive is left out."""
    own = Transaction.objects.operations().filter(round__in=[round.id for round in rounds])
    joined = dict(own.values_list("round_id").annotate(json=StringAgg(_TRANSACTION, ",", order_by=("position", "id"))))
    return [
        {
            "round_id": str(round.id),
            "provider": round.provider__code,
            "provider_round_id": round.provider_round_id,
            "game": round.game__code,
            "player": round.player,
            "currency": round.currency,
            "brand": round.brand,
            "closed": round.closed_at is not None,
            "created_at": round.created_at,
            "transactions": Raw(f"[{joined[round.id]}]"),
        }
        for round in rounds
        if round.id in joined
    ]
