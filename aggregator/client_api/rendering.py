"""Transactions and rounds, as partners read them."""

from django.db.models import F, Prefetch, QuerySet

from wallet import wire
from wallet.models import Round, Transaction
from wallet.models.ledger import TransactionQuerySet
from wallet.rules.records import Operation, State


def transactions() -> TransactionQuerySet:
    """Every transaction, with all that `transaction` reads in the same query."""
    return Transaction.objects.operations().annotate(
        player=F("round__player"),
        provider_code=F("provider__code"),
        game_code=F("game__code"),
        target_operation=F("target__operation"),
    )


def rounds() -> QuerySet[Round]:
    in_order = Prefetch("transactions", transactions().order_by("position", "id"))
    return Round.objects.annotate(provider_code=F("provider__code"), game_code=F("game__code")).prefetch_related(
        in_order
    )


def transaction(row: Transaction) -> dict[str, object]:
    joined = vars(row)
    return {
        "transaction_id": row.id,
        "operation": row.operation,
        "state": row.state,
        "kind": row.kind,
        "amount": wire.plain(row.amount),
        "currency": row.currency,
        "player": joined["player"],
        "provider": joined["provider_code"],
        "game": joined["game_code"],
        "round_id": row.round_id,
        "round_closed": row.round_closed,
        "provider_transaction_id": row.provider_transaction_id,
        "refers_to_transaction_id": None if joined["target_operation"] == Operation.TOMBSTONE else row.target_id,
        "reissue_of": row.reissue_of_id,
        "code": row.code,
        "resolution": row.resolution,
        "balance": wire.plain(row.balance),
        "attempts": row.attempts,
        "next_attempt_at": row.next_attempt_at,
        "created_at": row.created_at,
        "confirmed_at": row.decided_at if row.state == State.CONFIRMED else None,
    }


def round(row: Round) -> dict[str, object]:
    joined = vars(row)
    return {
        "round_id": row.id,
        "provider": joined["provider_code"],
        "provider_round_id": row.provider_round_id,
        "game": joined["game_code"],
        "player": row.player,
        "currency": row.currency,
        "closed": row.closed_at is not None,
        "created_at": row.created_at,
        "transactions": [transaction(entry) for entry in row.transactions.all()],
    }
