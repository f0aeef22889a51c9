"""Turns a page of the outbox into deltas. It reads the database, so it runs in a thread."""

import math
import time
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any
from uuid import UUID

import msgspec
from django.db.models import Q
from django.utils import timezone

from aggregator.resources import rendering
from aggregator.stream import outbox
from aggregator.stream.deltas import MAX_ROWS, Delta, Kind
from aggregator.stream.lobby import ROUNDS_KEPT, Lobby
from aggregator.stream.models import Channel
from settlement import store
from settlement.lobby import table_statuses
from settlement.models import RoundState, Table, TableRound
from wallet import database
from wallet.configuration import configuration
from wallet.ledger import changes
from wallet.models import Change

# Health and settings change with no row in the outbox, so every table is looked at this often.
FULL_SCAN_EVERY_S = 1.0

_KEYED_OPERATORS = "SELECT DISTINCT operator_id FROM stream_streamkey"  # It is asked twenty times a second.
_decode_transactions = msgspec.json.Decoder(list[changes.ChangedTransaction]).decode
_decode_ids = msgspec.json.Decoder(list[UUID]).decode


class DeltaBuilder:
    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby  # as last published; the relay keeps it so
        self._scanned_at = -math.inf
        self._closing: dict[UUID, datetime] = {}  # Betting ends with no event, and clients must hear of it.

    def deltas(self, page: Sequence[Change]) -> list[Delta]:
        bodies = defaultdict(list)
        for change in page:
            bodies[change.topic].append(change.body)
        markers, started_at, now = bodies[outbox.MARKER], time.monotonic(), timezone.now()
        round_ids = {id for body in bodies[store.TOPIC] for id in _decode_ids(body)}
        round_ids |= {id for id, closes_at in self._closing.items() if closes_at <= now}
        is_full_scan = bool(markers) or started_at - self._scanned_at >= FULL_SCAN_EVERY_S
        deltas = list(self._lobby_deltas(round_ids, is_full_scan)) if round_ids or is_full_scan else []
        deltas += _transaction_deltas(bodies[changes.TOPIC])
        if markers:
            deltas.append(Delta.of(Kind.MARKER, "", dict.fromkeys(markers)))
        if is_full_scan:
            self._scanned_at = started_at
        return deltas

    def _lobby_deltas(self, round_ids: Collection[UUID], is_full_scan: bool) -> Iterator[Delta]:
        offered = Table.objects.filter(entry__enabled=True, entry__provider__enabled=True)
        codes = dict(offered.values_list("pk", "entry__code"))
        added = [id for id, code in codes.items() if not self.lobby.has(code)]
        wanted = Q(id__in=[*round_ids, *(id for table_id in added for id in _latest_rounds(table_id))])
        if is_full_scan:
            wanted |= Q(is_current=True)
        rounds = list(TableRound.objects.filter(wanted).select_related("table__entry").prefetch_related("notes"))
        touched = codes.keys() if is_full_scan else codes.keys() & {*added, *(round.table_id for round in rounds)}

        yield from self.lobby.removals(set(codes.values()))
        for status in table_statuses(touched):
            code, game = str(status.table), status.table.game
            yield from self.lobby.changes(Channel.TABLES, code, game, {code: rendering.table(status)})
            odds = {row["id"]: row for row in rendering.odds(status)}
            yield from self.lobby.changes(Channel.ODDS, code, game, odds)
        # A table that is switched off has no rows to compare with, so only its real changes go out.
        yield from self._round_deltas(round for round in rounds if round.table_id in codes or round.id in round_ids)

    def _round_deltas(self, rounds: Iterable[TableRound]) -> Iterator[Delta]:
        by_table: dict[Table, dict[str, Any]] = defaultdict(dict)
        for round in sorted(rounds, key=lambda round: round.id):
            row = by_table[round.table][str(round.id)] = rendering.table_round(str(round.table), round)
            if row["state"] is RoundState.BETTING and round.closes_at:
                self._closing[round.id] = round.closes_at
            else:
                self._closing.pop(round.id, None)
        for table, rows in by_table.items():
            for part in _parts(rows):
                yield from self.lobby.changes(Channel.ROUNDS, str(table), table.game, part)


def _latest_rounds(table_id: int) -> Iterable[UUID]:
    return TableRound.objects.filter(table=table_id).order_by("-id").values_list("id", flat=True)[:ROUNDS_KEPT]


def _transaction_deltas(bodies: Sequence[str]) -> Iterator[Delta]:
    # A cursor is good only with its own key, so an operator with no key can never ask for a replay of these.
    if not bodies or not (keyed := {id for (id,) in database.prepared(_KEYED_OPERATORS)}):
        return
    latest = {txn.id: txn for body in bodies for txn in _decode_transactions(body) if txn.operator_id in keyed}
    config = configuration.current()
    if any(txn.game_id not in config.games for txn in latest.values()):
        config = configuration.reload()
    by_operator: dict[int, dict[str, Any]] = defaultdict(dict)
    for id, txn in latest.items():
        by_operator[txn.operator_id][id] = {**rendering.changed_transaction(txn, config), "id": id}
    for operator_id, rows in by_operator.items():
        for part in _parts(rows):
            yield Delta.of(Kind.UPDATE, Channel.TRANSACTIONS, part, operator_id=operator_id)


def _parts(rows: dict[str, Any]) -> Iterator[dict[str, Any]]:
    items = list(rows.items())
    return (dict(items[start : start + MAX_ROWS]) for start in range(0, len(items), MAX_ROWS))
