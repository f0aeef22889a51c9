"""Puts archived rounds back into the ledger. They stay in their files, and a later run removes them again."""

import logging
from collections.abc import Callable, Collection
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from django.conf import settings
from django.db import connection, transaction

from aggregator.archive import extraction, files, index, staging, summaries
from aggregator.archive.models import Copy, Part
from aggregator.archive.schema import IN_LEDGER, ROUNDS, TRANSACTIONS
from wallet.errors import Code, Refusal

MOST_TRIES = 3  # A part's files may be replaced while they are being read.
PARTS_PER_CHILD = 8  # Their files are on the disk together, and are read within one deadline.

logger = logging.getLogger(__name__)

_IN_LEDGER = "SELECT round_id FROM archive_copy WHERE part_id = %s"


# Is told of each part that was read: the keys that were looked for, and the rounds that have any of them.
Note = Callable[[Part, Collection[str], Collection[UUID]], None]


def restore(keys: Collection[str], operator_id: int | None = None, note: Note | None = None) -> dict[str, Refusal]:
    """The rounds that have any of these keys. Returns the keys for which it cannot tell. Call it in no transaction."""
    wanted = index.parts_with(keys, operator_id)
    failures: dict[int, str] = {}
    part_ids, unread = sorted(wanted), set(wanted)
    for first in range(0, len(part_ids), PARTS_PER_CHILD):
        batch = left = {id: wanted[id] for id in part_ids[first : first + PARTS_PER_CHILD]}
        for _ in range(MOST_TRIES):
            left = left and _restore(left, failures, note)
        unread -= batch.keys() - left.keys() - failures.keys()
        if batch.keys() <= failures.keys():  # The store is away, and each further child could take its whole deadline.
            break
    for cause in set(failures.values()):
        logger.error("A round could not be brought back from the archive: %s", cause)
    refusal = Refusal(Code.UNAVAILABLE, "the archive cannot be read; send the request again")
    return {key: refusal for part_id in unread for key in wanted[part_id]}


def require(keys: Collection[str], operator_id: int | None = None) -> None:
    """As `restore`, but raises Refusal."""
    for refusal in restore(keys, operator_id).values():
        raise refusal


def _restore(wanted: dict[int, list[str]], failures: dict[int, str], note: Note | None) -> dict[int, list[str]]:
    """Returns what to try again, and adds to `failures` the parts that cannot be read."""
    parts = list(Part.objects.filter(id__in=wanted).order_by("id"))
    current, left = files.current(wanted), {}
    connection.close()
    with TemporaryDirectory(prefix="croupier-") as folder:
        jobs = [extraction.Wanted(current[part.id], wanted[part.id], f"{folder}/{part.id}") for part in parts]
        outcomes = extraction.extract(settings.CROUPIER_ARCHIVE_URL, jobs)
        for part, job, outcome in zip(parts, jobs, outcomes, strict=True):
            try:
                with transaction.atomic():
                    files.lock_unchanged(part)
                    if outcome.failure:
                        failures[part.id] = outcome.failure
                        continue
                    round_ids = _insert(part, Path(job.folder)) if outcome.found else []
                    index.note_collisions(part, set(job.keys) - outcome.found)
            except files.Superseded:
                left[part.id] = job.keys
            else:
                if note:
                    note(part, job.keys, round_ids)
    return left


def _insert(part: Part, folder: Path) -> list[UUID]:
    """Returns the folder's rounds. One that is in the ledger already may have changed there, so it is left as it is."""
    staging.copy_from_csv(folder)
    with connection.cursor() as cursor:
        every = [id for (id,) in cursor.execute(f"SELECT id FROM {ROUNDS.staged}")]
        ids = [id for (id,) in cursor.execute(f"SELECT id FROM {ROUNDS.staged} EXCEPT {_IN_LEDGER}", [part.id])]
        for table in IN_LEDGER:
            is_wanted = f"{table.round_id.format(transactions=TRANSACTIONS.staged)} = ANY (%s::uuid[])"
            cursor.execute(
                f"INSERT INTO {table.source} SELECT * FROM {table.staged} WHERE {is_wanted}", [staging.array(ids)]
            )
    Copy.objects.bulk_create(Copy(round_id=id, part=part) for id in ids)
    summaries.after_restoration(ids)
    return every
