"""Transactions and tables as partners read them. The API's reads of the ledger are in `ledger_json`."""

from collections.abc import Iterator
from operator import attrgetter

from django.db.models import F
from django.utils import timezone

from aggregator.resources import records
from settlement.lobby import TableStatus
from settlement.models import TableRound
from settlement.store import public_id
from wallet.ledger.changes import ChangedTransaction
from wallet.models import Transaction
from wallet.models.ledger import TransactionQuerySet
from wallet.protocol import wire
from wallet.rules.config import ConfigSnapshot
from wallet.rules.records import Operation, State


def transactions() -> TransactionQuerySet:
    """Every transaction, with all that `transaction` reads in the same query."""
    return Transaction.objects.operations().annotate(
        player=F("round__player"),
        provider_code=F("provider__code"),
        game_code=F("game__code"),
        target_operation=F("target__operation"),
    )


def transaction(row: Transaction) -> records.Transaction:
    joined = vars(row)
    refers_to = None if joined["target_operation"] == Operation.TOMBSTONE else row.target_id
    return _transaction(row, joined["player"], joined["provider_code"], joined["game_code"], refers_to)


def changed_transaction(row: ChangedTransaction, config: ConfigSnapshot) -> records.Transaction:
    provider, game = config.providers[row.provider_id], config.games[row.game_id]
    return _transaction(row, row.player, provider.code, game.code, row.target_id)


def _transaction(
    row: Transaction | ChangedTransaction, player: str, provider: str, game: str, refers_to: object
) -> records.Transaction:
    return {
        "transaction_id": str(row.id),
        "operation": row.operation,
        "state": row.state,
        "kind": row.kind,
        "amount": wire.plain(row.amount),
        "currency": row.currency,
        "player": player,
        "provider": provider,
        "game": game,
        "round_id": str(row.round_id),
        "round_closed": row.round_closed,
        "provider_transaction_id": row.provider_transaction_id,
        "refers_to_transaction_id": str(refers_to) if refers_to else None,
        "reissue_of": str(row.reissue_of_id) if row.reissue_of_id else None,
        "code": row.code,
        "resolution": row.resolution,
        "balance": wire.plain(row.balance),
        "attempts": row.attempts,
        "next_attempt_at": row.next_attempt_at,
        "created_at": row.created_at,
        "confirmed_at": row.decided_at if row.state == State.CONFIRMED else None,
        "brand": row.brand,
        "amount_as_sent": row.amount_as_sent,
        "grant_id": row.grant_id,
        "campaign": row.campaign,
        "jackpot_contribution": wire.plain(row.jackpot_contribution),
    }


def table(status: TableStatus) -> records.Table:
    table = status.table
    return {
        **_table_and_round(status),
        "id": str(table),
        "name": table.entry.name,
        "health": status.health,
        "accepting_bets": status.takes_bets,
        "limits": table.limits,
        "video_url": table.video_url,
    }


def odds(status: TableStatus) -> Iterator[records.Odds]:
    table, pays = status.table, status.table.pay_table.pays
    for zone in table.rules.zones:
        yield {
            **_table_and_round(status),
            "id": f"{table}/{zone}",
            "zone": zone,
            "odds": wire.plain(table.rules.odds(zone, pays)),
            "debit": wire.plain(table.rules.debit(zone, pays)),
            "open": status.takes_bets,
        }


def _table_and_round(status: TableStatus) -> records.TableAndRound:
    table, round = status.table, status.round
    return {
        "table": str(table),
        "game": table.game,
        "round_key": round.key if round else None,
        "closes_at": round.closes_at if round else None,
    }


def table_round(table_code: str, round: TableRound) -> records.TableRound:
    return {
        "id": public_id(table_code, round.key),
        "table": table_code,
        "round_key": round.key,
        "game": round.table.game,
        "state": round.state_at(timezone.now()),
        "closes_at": round.closes_at,
        "flagged": round.flagged,
        "disputed": round.disputed,
        "notes": list(dict.fromkeys(note.code for note in sorted(round.notes.all(), key=attrgetter("id")))),
        "cards": round.cards,
        "rev": round.rev,
        "complete": round.complete if round.result is not None else None,
        "result": round.result,
    }
