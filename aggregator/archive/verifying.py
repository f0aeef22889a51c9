"""Checks the current files against their hashes, the records of their parts, the slim index and each other."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet

from aggregator.archive import files, parquet, schema
from aggregator.archive.feed import schema as feed_schema
from aggregator.archive.feed import staging as feed_staging
from aggregator.archive.feed.reading import files_of
from aggregator.archive.models import FeedPart, Part
from aggregator.archive.schema import FILED, LIVE_BETS, ROUNDS, TRANSACTIONS
from aggregator.archive.store import StoredFile, StoreError
from ingest.models import ArchivedEvents
from wallet.archive_keys import Key

AnyPart = TypeVar("AnyPart", Part, FeedPart)

_IN_ONE_PART = (Key.TRANSACTION.of(""), Key.ROUND.of(""))
_KEYS = f"SELECT DISTINCT key FROM ({schema.keys(ROUNDS.name, TRANSACTIONS.name, LIVE_BETS.name)}) WHERE key NOT NULL"
_COUNTS = f"SELECT (SELECT count(*) FROM {ROUNDS.name}), count(*), count(DISTINCT id) FROM {TRANSACTIONS.name}"
# A player is in many parts, so only this part's entries are wanted for such keys.
_INDEXED = "SELECT key, part_id FROM archived_parts(%s) WHERE part_id = %s OR left(key, 2) = ANY (%s)"
_FORGOTTEN_EVENTS = f"""
    SELECT count(*) FROM {feed_schema.EVENTS.staged} AS event WHERE NOT EXISTS (
        SELECT FROM ingest_archivedevents
        WHERE (stream_id, page, part_id) = (event.stream_id, seq / {ArchivedEvents.SEQS_PER_PAGE}, %(part)s)
        AND hashes[array_position(offsets, mod(seq, {ArchivedEvents.SEQS_PER_PAGE})::smallint)] = archive_hash(content)
        OFFSET 0
    ) OR round_key IS NOT NULL AND NOT EXISTS (
        SELECT FROM ingest_archivedround
        WHERE (stream_id, round_key, part_id) = (event.stream_id, event.round_key, %(part)s) OFFSET 0
    )"""


def count_parts(month: date | None) -> int:
    return _parts(Part, month).count() + _parts(FeedPart, month).count()


def problems_by_part(month: date | None) -> Iterator[list[str]]:
    """One list for each part of that month, or of any. Raises StoreError if the archive cannot be opened at all."""
    files.open_store()
    for part_id in _ids(_parts(Part, month)):
        yield _problems_of_rounds(part_id)
    for part_id in _ids(_parts(FeedPart, month)):
        with TemporaryDirectory(prefix="croupier-") as folder:
            yield list(_check_feed(FeedPart.objects.get(id=part_id), Path(folder)))


def stray_files(month: date | None) -> Iterator[str]:
    """No erasure reaches one, and a query of the folder would count its rows."""
    try:
        for path in files.strays((table.name for table in (*FILED, *feed_schema.TABLES)), month):
            yield f"{path} is not one of the archive's files. It may hold an erased player's text, so set it aside"
    except StoreError as error:
        yield str(error)


def _parts(model: type[AnyPart], month: date | None) -> QuerySet[AnyPart]:
    return model.objects.filter(month=month) if month else model.objects.all()


def _ids(parts: QuerySet[AnyPart]) -> Iterator[int]:
    id: int | None = 0
    while id := parts.filter(id__gt=id).order_by("id").values_list("id", flat=True).first():
        yield id


def _problems_of_rounds(part_id: int) -> list[str]:
    while True:
        part = Part.objects.get(id=part_id)
        with TemporaryDirectory(prefix="croupier-") as folder:
            found = list(_check_rounds(part, Path(folder)))
        if Part.objects.filter(id=part_id, version=part.version).exists():  # Or its files were replaced meanwhile.
            return found


def _check_rounds(part: Part, folder: Path) -> Iterator[str]:
    stored = files.current([part.id])[part.id]
    unusable = [f"part {part.id} has no current file of {table.name}" for table in FILED if table.name not in stored]
    if unusable := unusable + _download_each(stored, folder):
        yield from unusable
        return
    with parquet.engine() as db:
        parquet.open_tables(db, folder)
        [(rounds, transactions, distinct)] = db.execute(_COUNTS).fetchall()
        keys = {key for (key,) in db.execute(_KEYS).fetchall()}
    path = stored[TRANSACTIONS.name].path
    if (rounds, transactions) != (part.rounds, part.transactions):
        recorded = f"{part.rounds:,} and {part.transactions:,} were recorded"
        yield f"{path} has {rounds:,} rounds and {transactions:,} transactions, but {recorded}"
    if distinct < transactions:
        yield f"{path} has a transaction twice"
    first, last = Key.OWN_ID.of(part.first_id), Key.OWN_ID.of(part.last_id)
    keys = {key for key in keys if not first <= key <= last}  # The part's own range finds those.
    by_part = defaultdict(set)
    with connection.cursor() as cursor:
        for key, part_id in cursor.execute(_INDEXED, [list(keys), part.id, list(_IN_ONE_PART)]):
            by_part[part_id].add(key)
    if lacking := keys - by_part.pop(part.id, set()):
        yield f"the index lacks {len(lacking):,} of the keys of {path}, such as {min(lacking)!r}"
    for other, shared in by_part.items():
        yield from _check_overlap(path, other, shared, folder / str(other))


def _check_overlap(path: str, other_id: int, keys: set[str], folder: Path) -> Iterator[str]:
    """The index has only hashes, so the other part's files must say whether it has these keys too."""
    other = files.current([other_id])[other_id]
    if len(other) < len(FILED) or _download_each(other, folder):
        yield f"{path} may share transactions with part {other_id}, which cannot be read"
    elif shared := parquet.to_csv(folder, (), keys=keys):
        both = f"both {path} and {other[TRANSACTIONS.name].path}"
        yield f"{len(shared):,} transactions and rounds are in {both}, such as {max(shared)!r}"


def _check_feed(part: FeedPart, folder: Path) -> Iterator[str]:
    if unusable := _download_each(files_of(part), folder):
        yield from unusable
        return
    feed_schema.to_csv(folder)
    with transaction.atomic(), connection.cursor() as cursor:
        feed_staging.copy_from_csv(folder)
        messages, events, _ = feed_staging.contents()
        [forgotten] = cursor.execute(_FORGOTTEN_EVENTS, {"part": part.id}).fetchone()
    path = part.events_file.path
    if (messages, events) != (part.messages, part.events):
        recorded = f"{part.messages:,} and {part.events:,} were recorded"
        yield f"{path} has {messages:,} messages and {events:,} events, but {recorded}"
    if forgotten:
        yield f"the index lacks {forgotten:,} of the events of {path}"


def _download_each(stored: dict[str, StoredFile], folder: Path) -> list[str]:
    """Returns what is wrong with each that cannot be used."""
    problems = []
    for table, file in stored.items():
        try:
            files.download({table: file}, folder)
        except StoreError as error:
            problems.append(str(error))
    return problems
