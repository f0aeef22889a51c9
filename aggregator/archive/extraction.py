"""Takes the rounds with some keys out of their parts' files. Run as a program, this module is the child that does it.

So a web process never loads DuckDB, and a store that hangs costs it only a child to kill.
"""

import subprocess
import sys
from pathlib import Path

import msgspec

from aggregator.archive import parquet
from aggregator.archive.feed import schema as feed
from aggregator.archive.store import Store, StoredFile, StoreError

DEADLINE_S = 30

_ROOT = Path(__file__).parents[2]


class Wanted(msgspec.Struct):
    files: dict[str, StoredFile]  # by the name of their table
    keys: list[str]
    folder: str  # for the rounds, as CSV


class Extracted(msgspec.Struct):
    found: set[str] = set()  # the keys that the part has
    failure: str | None = None


def extract(url: str, parts: list[Wanted]) -> list[Extracted]:
    command = [sys.executable, "-m", __name__]  # It finds this package in its working folder.
    job = msgspec.json.encode([url, parts])
    try:
        child = subprocess.run(command, input=job, capture_output=True, timeout=DEADLINE_S, check=True, cwd=_ROOT)
    except subprocess.TimeoutExpired:
        return [Extracted(failure=f"the archive gave no answer in {DEADLINE_S} s")] * len(parts)
    except subprocess.CalledProcessError as error:
        return [Extracted(failure=f"its reader failed: {error.stderr[-500:].decode(errors='replace')}")] * len(parts)
    return msgspec.json.decode(child.stdout, type=list[Extracted])


def extract_here(url: str, parts: list[Wanted]) -> list[Extracted]:
    return [_extract(url, wanted) for wanted in parts]


def _extract(url: str, wanted: Wanted) -> Extracted:
    try:
        download(Store(url), wanted.files, Path(wanted.folder))
    except StoreError as error:
        return Extracted(failure=str(error))
    to_csv = feed.to_csv if feed.EVENTS.name in wanted.files else parquet.to_csv
    return Extracted(to_csv(Path(wanted.folder), keys=wanted.keys))


def download(store: Store, files: dict[str, StoredFile], folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for table, file in files.items():
        (folder / f"{table}.parquet").write_bytes(store.get(file))


if __name__ == "__main__":
    job = msgspec.json.decode(sys.stdin.buffer.read(), type=tuple[str, list[Wanted]])
    sys.stdout.buffer.write(msgspec.json.encode(extract_here(*job)))
