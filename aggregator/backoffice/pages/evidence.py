"""A round's whole record as one JSON file, for a regulator or the other party."""

from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import Any, BinaryIO

import msgspec
from django.db.models import F, QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone

from aggregator import __version__
from aggregator.archive import finding
from aggregator.backoffice import audit
from aggregator.backoffice.access import visible
from aggregator.backoffice.pages.case import Case
from aggregator.resources import rendering
from aggregator.server.downloads import download
from ingest.models import Message
from settlement.models import Revision, TableRound
from wallet import replica
from wallet.models import Attempt, Details

_ROUND = ("id", "key", "state", "created_at", "closes_at", "flagged", "disputed", "cards", "rev", "result", "complete")


def evidence(case: Case) -> StreamingHttpResponse:
    audit.record(case.staff, "downloaded the evidence", **case.subject.about)
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    heading = {"generated_at": timezone.now(), "generated_by": case.staff.username, "version": __version__}
    replica.read(lambda: _write(case, heading, file))
    subject = case.round or case.table_round
    return download(file, f"evidence-{subject and subject.id}.json")


def _write(case: Case, heading: dict[str, object], file: BinaryIO) -> None:
    file.seek(0)
    file.truncate()
    file.write(msgspec.json.encode(heading)[:-1])
    with case.snapshot_with_events():
        finding.require_in_ledger(case.archive_keys(), case.staff.operator_id)
        for name, rows in _sections(case).items():
            file.write(f',\n"{name}":['.encode())
            for number, row in enumerate(rows):
                file.write((b",\n" if number else b"\n") + msgspec.json.encode(row))
            file.write(b"]")
    file.write(b"}\n")


def _sections(case: Case) -> dict[str, Iterable[Any]]:
    dealt = TableRound.objects.filter(id__in=[case.table_round.id] if case.table_round else [])
    messages = visible(case.staff, Message).filter(id__in=case.events().values("message"))
    txns = rendering.transactions().filter(round__in=case.rounds()).order_by("round", "position", "id")
    return {
        "table_round": _rows(dealt, *_ROUND, table_code="table__entry__code", game="table__game"),
        "revisions": _rows(
            Revision.objects.filter(round__in=dealt).order_by("rev"),
            *("rev", "result", "complete", "problem", "reason", "received_at"),
        ),
        "notes": ({"at": n["created_at"], "code": n["code"], "text": n["said"]} for n in case.notes()),
        "events": _rows(
            case.events(), "seq", "type", "received_at", "content", "message_id", source="stream__source__code"
        ),
        "messages": _rows(messages.order_by("id"), "id", "received_at", "verdicts", body_base64="body"),
        "rounds": _rows(
            case.rounds().order_by("id"),
            *("id", "player", "provider_round_id", "brand", "currency", "created_at", "closed_at"),
            **{f"{name}_code": f"{name}__code" for name in ("operator", "provider", "game")},
            **{name: f"session__{name}" for name in ("country", "platform", "ip")},
        ),
        "bets": _rows(
            case.bets(), "transaction_id", "placed_at", "wagers", "returns", "is_refunded", pays="pay_table__figures"
        ),
        "transactions": map(rendering.transaction, txns.iterator()),
        "details": _rows(
            Details.objects.filter(transaction__round__in=case.rounds()).order_by("transaction"),
            "transaction_id",
            "text",
        ),
        "attempts": _rows(
            Attempt.objects.filter(transaction__round__in=case.rounds()).order_by("started_at", "pk"),
            *("transaction_id", "number", "verdict", "started_at", "duration_ms", "status", "detail"),
        ),
        "staff_actions": _rows(case.staff_actions(), "at", "action", "text", by="staff__username"),
    }


def _rows(rows: QuerySet[Any, Any], *columns: str, **renamed: str) -> Iterable[Any]:
    return rows.values(*columns, **{name: F(path) for name, path in renamed.items()}).iterator(100)
