"""The shape of each event, and what it reports."""

from datetime import UTC
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from ingest.messages import Id, Time
from settlement import reports
from settlement.games import GAMES
from settlement.games.cards import Card
from wallet.protocol import validation, wire

MAX_SEQ = 2**63 - 1
MAX_REASON_LENGTH = 500

Seq = Annotated[int, Meta(ge=1, le=MAX_SEQ)]


class Envelope(Struct, kw_only=True, rename="camel"):
    """What every event has. One of an unknown type is stored and acked, and has no effect."""

    v: Literal[1]
    type: Id
    table: Id
    seq: Seq
    prev: Annotated[int, Meta(ge=0, le=MAX_SEQ)]
    ts: Time
    game: Id
    data: dict[str, Any]


class RoundEvent(Envelope, kw_only=True):
    round_key: Id
    shoe: Id | None = None
    round: Id | None = None


class OpenData(Struct, rename="camel"):
    closes_at: Time
    bet_seconds: Annotated[float, Meta(ge=0)] | None = None


class CardData(Struct):
    position: Id
    card: Card


class ResultData(Struct):
    rev: Seq
    complete: bool
    result: dict[str, Any]
    reason: str | None = None


class CancelData(Struct):
    reason: str | None = None


class SnapshotData(Struct):
    gap: bool = False


# By type: its envelope, and its `data`.
SHAPES: dict[str, tuple[type[Envelope], type[Struct] | None]] = {
    "round.open": (RoundEvent, OpenData),
    "round.close": (RoundEvent, None),
    "round.card": (RoundEvent, CardData),
    "round.result": (RoundEvent, ResultData),
    "round.correct": (RoundEvent, ResultData),
    "round.cancel": (RoundEvent, CancelData),
    "table.snapshot": (Envelope, SnapshotData),
}


def read(document: dict[str, Any], table_game: str | None) -> tuple[Envelope, reports.Report | None]:
    """Raises InvalidField. A result is reported as sound: whether it is depends on the round's earlier events."""
    kind = document.get("type")
    envelope, data_shape = SHAPES.get(kind if isinstance(kind, str) else "", (Envelope, None))
    event = validation.convert(document, envelope)
    if event.seq <= event.prev:
        raise validation.InvalidField("seq", f"must be above prev, which is {event.prev}")
    if table_game not in (None, event.game):
        raise validation.InvalidField("game", f"is {event.game}, but the table is bound to a table of {table_game}")
    data = validation.convert(event.data, data_shape, "data") if data_shape else None
    if isinstance(event, RoundEvent):
        return event, _round_report(event, data)
    return event, reports.Gap() if isinstance(data, SnapshotData) and data.gap else None


def _round_report(event: RoundEvent, data: Struct | None) -> reports.Report | None:
    # An unbound table may play a game that we do not know. Its events are kept, and report nothing.
    key, game = event.round_key, GAMES.get(event.game)
    at = event.ts.astimezone(UTC)  # PostgreSQL refuses some valid offsets.
    match data:
        case OpenData():
            return reports.Opened(key, data.closes_at.astimezone(UTC))
        case CardData() if game:
            if data.position not in game.positions:
                raise validation.InvalidField("data.position", f"must be one of {', '.join(game.positions)}")
            return reports.Dealt(key, data.position, data.card, at)
        case ResultData() if game:
            result = msgspec.to_builtins(game.read(data.result, data.complete, "data.result"))
            return reports.Resulted(key, data.rev, data.complete, result, None, _reason(data.reason), at)
        case CancelData():
            return reports.Cancelled(key, _reason(data.reason))
        case None:
            return reports.Closed(key, at)
    return None


def _reason(text: str | None) -> str | None:
    return wire.storable(text, MAX_REASON_LENGTH) if text else None
