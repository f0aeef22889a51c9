"""The life of a file: it is noted, written, read back, made current, and perhaps replaced and deleted.

No database connection is held while the store is called.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import connection, transaction

from aggregator.archive import extraction
from aggregator.archive.models import File, Part
from aggregator.archive.store import Store, StoredFile, StoreError
from wallet import database

FILES_TO_LOOK_FOR = 20  # several parts' worth, so that one lost part does not stop a run


class Superseded(Exception):
    """Another process changed what this one was working from. Nothing was recorded, and it can start again."""


def open_store() -> Store:
    """Raises StoreError."""
    connection.close()
    return Store(settings.CROUPIER_ARCHIVE_URL)


def require_own_store() -> None:
    """Raises StoreError for another folder or bucket than the one in use, where no server would look for a round."""
    in_use = File.objects.filter(state=File.State.CURRENT)
    newest = list(in_use.order_by("-id").values_list("path", flat=True)[:FILES_TO_LOOK_FOR])
    if any(map(open_store().has, newest)):
        return
    if newest and in_use.filter(path__in=newest).exists():  # Or they have all been replaced meanwhile.
        raise StoreError(
            f"the archive lacks its newest files, such as {newest[0]}. "
            "CROUPIER_ARCHIVE_URL must be the servers' own, and its volume must be mounted"
        )


def strays(tables: Iterable[str], month: date | None) -> Iterator[str]:
    """The paths in these tables' folders that the database does not know. Raises StoreError."""
    store = open_store()
    for table in tables:
        for paths in store.pages_of_paths(f"{table}/{month:%Y-%m}" if month else table):
            known = set(File.objects.filter(path__in=paths).values_list("path", flat=True))
            connection.close()
            # One that was deleted since the listing is unknown too.
            yield from (path for path in paths if path not in known and store.has(path))


def current(part_ids: Collection[int]) -> dict[int, dict[str, StoredFile]]:
    """Each part's, by the name of their table."""
    found: dict[int, dict[str, StoredFile]] = defaultdict(dict)
    for file in File.objects.filter(part__in=part_ids, state=File.State.CURRENT):
        found[file.part_id or 0][file.table] = StoredFile(file.path, file.sha256)
    return found


def download(files: dict[str, StoredFile], folder: Path) -> None:
    """Raises StoreError."""
    extraction.download(open_store(), files, folder)


def upload(written: Iterable[Path], month: date, read_back: Path) -> list[File]:
    """Each is named for its table, and is read back into that folder. Raises StoreError and Superseded."""
    name, contents = uuid4().hex, {path.stem: path.read_bytes() for path in written}
    files = File.objects.bulk_create(
        File(
            path=f"{table}/{month:%Y-%m}/{name}.parquet",
            table=table,
            sha256=hashlib.sha256(content).hexdigest(),
            size_bytes=len(content),
        )
        for table, content in contents.items()
    )
    store = open_store()
    try:
        for file in files:
            store.put(file.path, contents[file.table])
        extraction.download(store, {file.table: StoredFile(file.path, file.sha256) for file in files}, read_back)
    except StoreError as error:
        if File.objects.filter(id=files[0].id, state=File.State.UNVERIFIED).exists():
            raise
        abandon(files)  # Another run took them for leftovers, and deleted those that were written by then.
        raise Superseded from error
    return files


def make_current(files: list[File], part: Part | None) -> None:
    """In the commit that records them. They replace the part's files of the same tables. Raises Superseded."""
    if part:
        replaced = File.objects.filter(part=part, table__in=[file.table for file in files], state=File.State.CURRENT)
        replaced.update(state=File.State.DISCARDED)
    own = File.objects.filter(id__in=[file.id for file in files], state=File.State.UNVERIFIED)
    if own.update(state=File.State.CURRENT, part=part) < len(files):
        raise Superseded


def lock_unchanged(part: Part) -> None:
    """Until the commit. Raises Superseded if its files have been replaced since it was read."""
    if not Part.objects.select_for_update(no_key=True).filter(id=part.id, version=part.version).exists():
        raise Superseded


def abandon(files: list[File]) -> None:
    """They may have been written after `delete_leftovers` had looked for them, so they are noted anew."""
    for file in files:
        file.state = File.State.DISCARDED
    File.objects.bulk_create(files, ignore_conflicts=True)
    File.objects.filter(id__in=[file.id for file in files], state=File.State.UNVERIFIED).update(
        state=File.State.DISCARDED
    )
    delete_leftovers()


def delete_leftovers(*, unverified_too: bool = False) -> None:
    """Whoever is still writing an unverified file then starts again. Raises StoreError."""
    if unverified_too:
        File.objects.filter(state=File.State.UNVERIFIED).update(state=File.State.DISCARDED)
    with transaction.atomic():
        leftovers = list(File.objects.filter(state=File.State.DISCARDED).values_list("id", "path"))
        database.await_standbys()  # Or a failover could make a deleted file current again.
    if leftovers:
        store = open_store()
        for _, path in leftovers:
            store.delete(path)
        File.objects.filter(id__in=[id for id, _ in leftovers]).delete()


def listed(month: date | None = None) -> Iterator[File]:
    """The current ones, of that month or of any, in the order in which they were written."""
    wanted, after = File.objects.filter(state=File.State.CURRENT).order_by("id"), 0
    wanted = wanted.filter(path__contains=f"/{month:%Y-%m}/") if month else wanted
    while page := list(wanted.filter(id__gt=after)[:5000]):
        yield from page
        after = page[-1].id
