"""A player's free text in the archive. No other file has anything to erase, so none that holds money is rewritten."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.db import transaction
from django.db.models import F

from aggregator.archive import files, index, parquet
from aggregator.archive.models import File, Part
from aggregator.archive.schema import FREE_TEXT, LIVE_BETS, ROUNDS
from aggregator.archive.store import StoredFile, StoreError
from aggregator.erasure.records import Rounds
from wallet.archive_keys import Key
from wallet.errors import Code, Refusal

MOST_TRIES = 3

# A transaction's `message` is in Croupier's own words, and is part of the answer that a repeat gets.
_ERASED = "player_id = getvariable('player_id') AND field <> 'message'"


def erase(player_id: str, rounds: Rounds) -> None:
    """After the ledger's commit. It adds the player's archived rounds to `rounds`. Raises Refusal."""
    failures = []
    for part_id in sorted(index.parts_with([Key.PLAYER.of(player_id)])):
        try:
            _erase_from(part_id, player_id, rounds)
        except StoreError as error:
            failures.append(error)
            if len(failures) == MOST_TRIES:  # It is not one damaged file, and each may take a minute to fail.
                break
    try:
        _discard_unrecorded(player_id)
        files.delete_leftovers()
    except StoreError as error:
        failures.append(error)
    if failures:
        raise Refusal(Code.UNAVAILABLE, "the archive cannot be read or written") from failures[0]


def _discard_unrecorded(player_id: str) -> None:
    """A run of the archive may have written the text, and died. Its uploads of others' text are left to finish."""
    unrecorded = File.objects.filter(state=File.State.UNVERIFIED, table=FREE_TEXT.name)
    for file in list(unrecorded):
        with TemporaryDirectory(prefix="croupier-") as name, parquet.engine() as db, suppress(StoreError):
            files.download({file.table: StoredFile(file.path, file.sha256)}, Path(name))
            db.execute("SET VARIABLE player_id = ?", [player_id])
            texts = parquet.literal(parquet.parquet_of(Path(name), FREE_TEXT))
            # A file with no rounds beside it is from an erasure that was cut short, or that will simply try again.
            is_of_a_run = File.objects.filter(path=file.path.replace(FREE_TEXT.name, ROUNDS.name, 1)).exists()
            if is_of_a_run and not db.execute(f"FROM {texts} WHERE {_ERASED} LIMIT 1").fetchall():
                continue
        unrecorded.filter(id=file.id).update(state=File.State.DISCARDED)


def _erase_from(part_id: int, player_id: str, rounds: Rounds) -> None:
    for _ in range(MOST_TRIES):
        part = Part.objects.get(id=part_id)
        try:
            with TemporaryDirectory(prefix="croupier-") as name:
                return _rewrite(part, player_id, rounds, Path(name))
        except files.Superseded:
            continue
        except StoreError:
            if Part.objects.filter(id=part_id, version=part.version).exists():  # Otherwise its files were replaced.
                raise
    raise Refusal(Code.UNAVAILABLE, "the archive is being rewritten by another process")


def _rewrite(part: Part, player_id: str, rounds: Rounds, folder: Path) -> None:
    old, new, read_back = folder / "old", folder / "new", folder / "read-back"
    current, tables = files.current([part.id])[part.id], (ROUNDS, LIVE_BETS, FREE_TEXT)
    files.download({table.name: current[table.name] for table in tables}, old)
    filed, bets, texts = (parquet.literal(parquet.parquet_of(old, table)) for table in tables)
    with parquet.engine() as db:
        db.execute("SET VARIABLE player_id = ?", [player_id])
        own = f"SELECT id FROM {filed} WHERE player_id = getvariable('player_id')"
        rounds.own.update(str(id) for (id,) in db.execute(own).fetchall())
        dealt = f"SELECT round_id FROM {bets} WHERE player_round_id IN ({own})"
        rounds.of_tables.update(str(id) for (id,) in db.execute(dealt).fetchall())
        if not db.execute(f"FROM {texts} WHERE {_ERASED} LIMIT 1").fetchall():
            return
        new.mkdir()
        parquet.save(db, f"FROM {texts} WHERE NOT ({_ERASED})", parquet.parquet_of(new, FREE_TEXT))
    uploaded = files.upload([parquet.parquet_of(new, FREE_TEXT)], part.month, read_back)
    try:
        with transaction.atomic():
            files.lock_unchanged(part)
            files.make_current(uploaded, part)
            Part.objects.filter(id=part.id).update(version=F("version") + 1)
    except files.Superseded:
        files.abandon(uploaded)
        raise
