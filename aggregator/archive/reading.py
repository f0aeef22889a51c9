"""Lets the SQL that reads the ledger see archived rounds too, for the length of one transaction.

The rounds are loaded into temporary tables, and temporary views hide the ledger's tables behind the union of both. So
a report of an archived period is worked out by the very statements that worked it out before.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db.models import Max

from aggregator.archive import files, index, parquet, staging
from aggregator.archive.models import Copy, File, Part
from aggregator.archive.schema import LIVE_BETS, ROUNDS, TRANSACTIONS
from aggregator.archive.store import StoredFile, StoreError
from wallet import replica
from wallet.errors import Code, Refusal
from wallet.models.ledger import PROMPTLY

TABLES = (ROUNDS, TRANSACTIONS, LIVE_BETS)


class Unreadable(Refusal):
    """Its message names the file or the store, which only the platform should learn."""

    FOR_PARTNERS = "some of this is archived, and the archive cannot be read; ask again later"

    def __init__(self, error: StoreError) -> None:
        super().__init__(Code.UNAVAILABLE, f"some of this is archived, and {error}")


def parts_between(start: datetime, end: datetime, operator_id: int | None = None) -> set[int]:
    """Those with a round that was active or open then. The margin allows for clocks that differ."""
    parts = Part.of_operator(operator_id).filter(first_at__lt=end + PROMPTLY, last_at__gte=start - PROMPTLY)
    return set(parts.values_list("id", flat=True))


def complete_from(operator_id: int | None = None, keys: Collection[str] | None = None) -> datetime | None:
    """The ledger has all that happened from then on, or all that has those keys. None if it has everything.

    Ask after reading the ledger, since a round may leave it at any moment.
    """
    parts = Part.of_operator(operator_id)
    if keys is not None:
        parts = parts.filter(id__in=index.parts_with(keys, operator_id))
    last: datetime | None = parts.aggregate(last=Max("last_at"))["last"]
    return last and last.replace(microsecond=0) + timedelta(seconds=1)


@contextmanager
def including(
    snapshot: Callable[[], AbstractContextManager[None]],
    part_ids: Callable[[], Collection[int]],
    provider_id: int | None = None,
) -> Iterator[None]:
    """A snapshot that has those parts' rounds, or the provider's among them. Raises Unreadable.

    Only the snapshot can say which parts it needs, and no file is fetched inside one. So it is begun again until it
    needs none that is not at hand.
    """
    with TemporaryDirectory(prefix="croupier-") as name:
        at_hand: dict[int, dict[str, StoredFile]] = {}
        while True:
            with snapshot():
                needed = {
                    id: {table.name: own[table.name] for table in TABLES}
                    for id, own in files.current(part_ids()).items()
                }
                if needed:
                    replica.require_primary()  # A standby cannot make temporary tables.
                lacking = {id: own for id, own in needed.items() if at_hand.get(id) != own}
                if not lacking:
                    if needed:
                        _attach({id: Path(name, str(id)) for id in sorted(needed)}, provider_id)
                    yield
                    return
            for id, own in lacking.items():
                at_hand[id] = own if _fetch(own, Path(name, str(id))) else {}


def _fetch(stored: dict[str, StoredFile], folder: Path) -> bool:
    """False if they have been replaced meanwhile."""
    try:
        files.download(stored, folder)
    except StoreError as error:
        paths = [file.path for file in stored.values()]
        if File.objects.filter(path__in=paths, state=File.State.CURRENT).count() == len(paths):
            raise Unreadable(error) from error
        return False
    return True


def _attach(folders: dict[int, Path], provider_id: int | None) -> None:
    staging.create()
    for part_id, folder in folders.items():
        in_ledger = list(Copy.objects.filter(part=part_id).values_list("round", flat=True))
        parquet.to_csv(folder, TABLES, provider_id=provider_id, without=in_ledger)
        staging.add_from_csv(folder, TABLES)
        for file in folder.iterdir():
            file.unlink()
    for table in TABLES:  # The views go with the temporary tables.
        union = f"SELECT * FROM {table.source} UNION ALL SELECT * FROM {table.staged}"
        staging.index_like_ledger(table)
        staging.run(f"CREATE TEMPORARY VIEW {table.source} AS {union}")
