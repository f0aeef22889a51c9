"""Lets the queries for a table round's events and messages see the archived ones too. A child reads the files."""

import logging
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection

from aggregator.archive import extraction
from aggregator.archive.feed import staging
from aggregator.archive.feed.schema import TABLES
from aggregator.archive.models import FeedPart
from aggregator.archive.reading import Unreadable
from aggregator.archive.staging import run
from aggregator.archive.store import StoredFile, StoreError
from ingest.models import ArchivedRound
from wallet import replica

logger = logging.getLogger(__name__)


@contextmanager
def including(
    snapshot: Callable[[], AbstractContextManager[None]], stream_ids: Collection[int], round_key: str
) -> Iterator[bool]:
    """A snapshot that has all of that round's, and whether any came from the archive. Raises Unreadable.

    It works as `aggregator.archive.reading.including` does.
    """
    holding = ArchivedRound.objects.filter(stream__in=stream_ids, round_key=round_key)
    with TemporaryDirectory(prefix="croupier-") as name:
        at_hand: set[int] = set()
        while True:
            with snapshot():
                if not (lacking := set(holding.values_list("part_id", flat=True)) - at_hand):
                    if at_hand:
                        _attach([Path(name, str(id)) for id in at_hand])
                    yield bool(at_hand)
                    return
                replica.require_primary()  # A standby cannot make temporary tables.
                jobs = [
                    extraction.Wanted(files_of(part), [round_key], f"{name}/{part.id}")
                    for part in FeedPart.objects.filter(id__in=lacking)
                ]
            connection.close()
            for outcome in extraction.extract(settings.CROUPIER_ARCHIVE_URL, jobs):
                if outcome.failure:
                    logger.error("A round's events could not be read from the archive: %s", outcome.failure)
                    raise Unreadable(StoreError(outcome.failure))
            at_hand |= lacking


def files_of(part: FeedPart) -> dict[str, StoredFile]:
    return {file.table: StoredFile(file.path, file.sha256) for file in (part.messages_file, part.events_file)}


def _attach(folders: list[Path]) -> None:
    staging.copy_from_csv(*folders)
    for table in TABLES:  # The views go with the temporary tables.
        union = f"SELECT * FROM {table.source} UNION ALL SELECT * FROM {table.staged}"
        run(f"ANALYZE {table.staged}", f"CREATE TEMPORARY VIEW {table.source} AS {union}")
