"""Writes rounds to a part's files, reads them back, compares them with the ledger, and records that they agree."""

from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import UUID

from django.db import IntegrityError, connection, transaction

from aggregator.archive import files, index, parquet, staging
from aggregator.archive.choosing import Chosen
from aggregator.archive.models import File, Part
from aggregator.archive.schema import FILED, ROUNDS, TRANSACTIONS
from aggregator.archive.store import StoreError
from wallet.ids import id_range_at
from wallet.models.ledger import PROMPTLY

Checksums = dict[UUID, Decimal]

_EXTENT = f"""
    SELECT * FROM (
        SELECT min(id::text COLLATE "C")::uuid, max(created_at), min(created_at), max(closed_at), count(*)
        FROM {ROUNDS.staged}
    ) AS rounds, (
        SELECT max(greatest(created_at, decided_at, resolved_at)), count(*) FROM {TRANSACTIONS.staged}
    ) AS transactions"""
_COPIES = "unnest(%(ids)s::uuid[], %(checksums)s::numeric[]) AS new (id, checksum)"
_ADD_COPIES = f"INSERT INTO archive_copy (round_id, part_id, checksum) SELECT id, %(part)s, checksum FROM {_COPIES}"
_RENEW_COPIES = (
    f"UPDATE archive_copy SET checksum = new.checksum FROM {_COPIES} WHERE round_id = id AND part_id = %(part)s"
)


class Differs(files.Superseded):
    """What was read back is not what the ledger had. If a player was erased meanwhile, a second try succeeds."""


def write(operator_id: int, chosen: Chosen) -> None:
    """When it returns, the rounds may be removed. Raises StoreError and Superseded."""
    with TemporaryDirectory(prefix="croupier-") as name:
        earlier, new, read_back = (Path(name, each) for each in ("earlier", "new", "read-back"))
        part = Part.objects.get(id=chosen.part_id) if chosen.part_id else None
        filed = _checksums_in(part, earlier) if part else {}
        in_ledger = _export(chosen, part, new)
        if part and in_ledger.items() <= filed.items():  # They were brought back, and did not change.
            with transaction.atomic():
                files.lock_unchanged(part)
                _store_checksums(_RENEW_COPIES, part, in_ledger)
            return
        parquet.from_csv(new, earlier=earlier if part else None, without=in_ledger)
        uploaded = files.upload([parquet.parquet_of(new, table) for table in FILED], chosen.month, read_back)
        try:
            parquet.to_csv(read_back)
            with transaction.atomic():
                if part:
                    files.lock_unchanged(part)
                staging.copy_from_csv(read_back)
                if staging.checksums() != filed | in_ledger:
                    raise Differs
                _record(part or Part(operator_id=operator_id, month=chosen.month), uploaded, in_ledger)
        except (files.Superseded, IntegrityError) as error:  # The second: another run has taken one of these rounds.
            files.abandon(uploaded)
            raise error if isinstance(error, files.Superseded) else files.Superseded() from error
    files.delete_leftovers()


def _checksums_in(part: Part, folder: Path) -> Checksums:
    try:
        files.download(files.current([part.id])[part.id], folder)
    except StoreError:
        with transaction.atomic():
            files.lock_unchanged(part)
        raise
    parquet.to_csv(folder)
    with transaction.atomic():
        staging.copy_from_csv(folder)
        return staging.checksums()


def _export(chosen: Chosen, part: Part | None, folder: Path) -> Checksums:
    folder.mkdir()
    with transaction.atomic():
        staging.copy_from_ledger(chosen.round_ids)
        staging.write_csv(folder)
        checksums = staging.checksums()
    if not (checksums or part):
        raise files.Superseded
    return checksums


def _record(part: Part, uploaded: list[File], in_ledger: Checksums) -> None:
    is_new = part.id is None
    with connection.cursor() as cursor:
        first_id, last_began_at, part.first_at, closed_at, part.rounds, last_at, part.transactions = cursor.execute(
            _EXTENT
        ).fetchone()
    part.first_id, part.last_id = first_id, id_range_at(last_began_at + PROMPTLY)[1]
    part.last_at = max(filter(None, [last_began_at, closed_at, last_at]))
    part.version += not is_new
    part.save()
    files.make_current(uploaded, part)
    index.add(part)
    _store_checksums(_ADD_COPIES if is_new else _RENEW_COPIES, part, in_ledger)


def _store_checksums(statement: str, part: Part, checksums: Checksums) -> None:
    columns = {"ids": staging.array(checksums), "checksums": staging.array(checksums.values())}
    with connection.cursor() as cursor:
        cursor.execute(statement, columns | {"part": part.id})
