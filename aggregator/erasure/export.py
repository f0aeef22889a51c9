"""All that is held on one player, as one JSON document. It reads the archive, so it runs in a child process."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import chain, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Annotated, Any, TypedDict

import msgspec
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from aggregator.archive import files, index, parquet, reading, staging
from aggregator.archive.schema import IN_LEDGER
from aggregator.archive.store import StoreError
from aggregator.backoffice.models import AuditEntry
from aggregator.erasure.records import entries_naming
from aggregator.promotions import reading as promotions
from aggregator.reconciliation import scope
from aggregator.resources import records, rendering
from settlement.models import Bet
from wallet import controls
from wallet.archive_keys import Key
from wallet.models import Attempt, Block, Player, Round, Session
from wallet.protocol import wire
from wallet.protocol.bodies import AmountText, about

ROUNDS_PER_QUERY = 500


class ExportedSession(TypedDict):
    session: str
    token: Annotated[str | None, about("Your own.")]
    game: str
    currency: str
    brand: str | None
    language: str | None
    country: str | None
    platform: str | None
    ip: str | None
    max_bet: AmountText | None
    created_at: datetime
    expires_at: datetime
    ended_at: datetime | None


class ExportedBlock(TypedDict):
    reason: str | None
    created_at: datetime
    until: datetime | None
    lifted_at: datetime | None


class ExportedGrant(TypedDict):
    grant_id: str
    campaign: str | None
    state: str
    reason: str | None
    games: list[str]
    currency: str
    count: int
    used: int
    stake: AmountText
    won: AmountText
    brand: str | None
    country: str | None
    created_at: datetime
    starts_at: datetime | None
    expires_at: datetime


class ExportedAttempt(TypedDict):
    number: int
    verdict: str
    started_at: datetime
    duration_ms: int | None
    status: int | None
    detail: Annotated[str | None, about("What went wrong, perhaps in the wallet's words.")]


class ExportedWager(TypedDict):
    zone: str
    amount: AmountText
    returned: AmountText | None


class ExportedTransaction(records.Transaction):
    message: str | None
    details: Annotated[str | None, about("What the provider said of the play.")]
    wagers: Annotated[list[ExportedWager], about("Of a live bet.")]
    wallet_calls: list[ExportedAttempt]


class ExportedRound(TypedDict):
    round_id: str
    provider: str
    provider_round_id: str
    game: str
    currency: str
    brand: str | None
    created_at: datetime
    closed_at: datetime | None
    transactions: list[ExportedTransaction]


class ExportedAuditEntry(TypedDict):
    at: datetime
    action: str
    text: str
    round_id: str | None


class PlayerExport(TypedDict):
    player: str
    player_id: Annotated[str | None, about("As providers know them. Null for one who has only been blocked.")]
    generated_at: datetime
    sessions: list[ExportedSession]
    blocks: list[ExportedBlock]
    grants: list[ExportedGrant]
    rounds: Annotated[list[ExportedRound], about("The ledger's, and then the archive's.")]
    audit_log: Annotated[list[ExportedAuditEntry], about("The entries about them or their rounds, with staff's notes.")]


def is_known(operator_id: int, name: str) -> bool:
    return Player.objects.filter(operator=operator_id, name=name).exists() or _blocks(operator_id, name).exists()


def write(operator_id: int, name: str, file: IO[bytes]) -> None:
    """Raises Refusal if the archive cannot be read."""
    own: dict[str, Any] = {"operator": operator_id, "player": name}
    player_id = Player.objects.filter(operator=operator_id, name=name).values_list("id", flat=True).first()
    file.write(msgspec.json.encode({"player": name, "player_id": player_id, "generated_at": timezone.now()})[:-1])
    sessions = Session.objects.filter(**own).order_by("id")
    renamed = {"session": "token", "token": "operator_token", "game": "game__code"}
    round_ids: set[str] = set()
    sections = {
        "sessions": _rows(sessions, ExportedSession, renamed),
        "blocks": _rows(_blocks(operator_id, name).order_by("id"), ExportedBlock),
        "grants": _rows(promotions.grants().filter(**own).order_by("id"), ExportedGrant),
        "rounds": _all_rounds(operator_id, name, player_id, round_ids),
        "audit_log": _audit_entries(operator_id, name, round_ids),
    }
    for section, rows in sections.items():
        file.write(f',\n"{section}":['.encode())
        for number, row in enumerate(rows):
            file.write((b",\n" if number else b"\n") + msgspec.json.encode(row))
        file.write(b"]")
    file.write(b"}\n")


def _blocks(operator_id: int, name: str) -> QuerySet[Block]:
    return Block.objects.filter(operator=operator_id, player__in=controls.stored_names(operator_id, [name]))


def _rows(rows: QuerySet[Any, Any], shape: Any, renamed: dict[str, str] | None = None) -> Iterator[dict[str, Any]]:
    names = list(shape.__annotations__)
    amounts = {"max_bet", "stake", "won"}
    with transaction.atomic():
        for row in rows.values_list(*((renamed or {}).get(name, name) for name in names)).iterator():
            yield {
                name: wire.plain(value) if name in amounts else value for name, value in zip(names, row, strict=True)
            }


def _all_rounds(operator_id: int, name: str, player_id: str | None, seen: set[str]) -> Iterator[ExportedRound]:
    """The ledger is read first. A round is in the archive before it leaves, and stays there when it comes back."""
    with scope.snapshot():
        yield from _rounds(operator_id, name, seen)
    key = Key.PLAYER.of(player_id)
    for part_id in sorted(index.parts_with([key], operator_id)) if player_id else ():
        with TemporaryDirectory(prefix="croupier-") as folder:
            _download(part_id, Path(folder))
            parquet.to_csv(Path(folder), keys=[key])
            with transaction.atomic():
                staging.copy_from_csv(Path(folder))
                # For the rest of this transaction, the models read the staged tables.
                staging.run(*(f"CREATE TEMPORARY VIEW {table.source} AS TABLE {table.staged}" for table in IN_LEDGER))
                yield from _rounds(operator_id, name, seen)


def _download(part_id: int, folder: Path) -> None:
    while True:
        current = files.current([part_id])[part_id]
        try:
            return files.download(current, folder)
        except StoreError as error:
            if files.current([part_id])[part_id] == current:
                raise reading.Unreadable(error) from error


def _rounds(operator_id: int, name: str, seen: set[str]) -> Iterator[ExportedRound]:
    rounds = Round.objects.filter(operator=operator_id, player=name).order_by("id")
    coded = rounds.annotate(provider_code=F("provider__code"), game_code=F("game__code"))
    rest = (round for round in coded.iterator() if str(round.id) not in seen)
    while page := list(islice(rest, ROUNDS_PER_QUERY)):
        txns = _transactions(page)
        for round in page:
            seen.add(str(round.id))
            yield ExportedRound(
                round_id=str(round.id),
                provider=round.provider_code,
                provider_round_id=round.provider_round_id,
                game=round.game_code,
                currency=round.currency,
                brand=round.brand,
                created_at=round.created_at,
                closed_at=round.closed_at,
                transactions=txns[round.id],
            )


def _transactions(rounds: Iterable[Round]) -> dict[object, list[ExportedTransaction]]:
    """By their round's id."""
    ids = [round.id for round in rounds]
    calls: dict[object, list[Any]] = defaultdict(list)
    attempts = Attempt.objects.filter(transaction__round__in=ids).order_by("number", "verdict")
    for attempt in attempts.values("transaction", *ExportedAttempt.__annotations__):
        calls[attempt.pop("transaction")].append(attempt)
    wagers = {
        bet.transaction_id: [
            ExportedWager(zone=zone, amount=amount, returned=bet.returns[n] if bet.returns else None)
            for n, (zone, amount) in enumerate(bet.wagers)
        ]
        for bet in Bet.objects.filter(transaction__round__in=ids)
    }
    found: dict[object, list[ExportedTransaction]] = defaultdict(list)
    txns = rendering.transactions().filter(round__in=ids).annotate(said=F("details__text"))
    for txn in txns.order_by("position", "id"):
        found[txn.round_id].append(
            {
                **rendering.transaction(txn),
                "message": txn.message,
                "details": vars(txn)["said"],
                "wagers": wagers.get(txn.id, []),
                "wallet_calls": calls[txn.id],
            }
        )
    return found


def _audit_entries(operator_id: int, name: str, round_ids: set[str]) -> Iterator[ExportedAuditEntry]:
    with transaction.atomic():
        of_rounds = AuditEntry.objects.filter(operator=operator_id, round__isnull=False).iterator()
        named = (entry for entry, _ in entries_naming(operator_id, name))
        entries = list(chain((entry for entry in of_rounds if str(entry.round_id) in round_ids), named))
    for entry in sorted(entries, key=lambda entry: entry.id):
        round_id = str(entry.round_id) if entry.round_id else None
        yield ExportedAuditEntry(at=entry.at, action=entry.action, text=entry.text, round_id=round_id)
