"""The folder or bucket that holds the archive's files."""

import hashlib
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

DEADLINE = timedelta(seconds=60)  # of one request
KEYS = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN")


class StoreError(Exception):
    """A file cannot be written or read, or is not as it was written."""


class StoredFile(NamedTuple):
    path: str
    sha256: str


class Store:
    """A bucket's address and keys are in the usual AWS_ variables."""

    def __init__(self, url: str) -> None:
        import obstore.store

        if not url:
            raise StoreError("CROUPIER_ARCHIVE_URL is not set")
        self._folder = None
        with _explained("the archive cannot be opened"):
            if url.startswith("s3://"):
                self._store = obstore.store.from_url(url, client_options=_client(), retry_config={"max_retries": 2})
            else:
                self._folder = Path(url if url.startswith("/") else unquote(url.removeprefix("file://")))
                # It is never made here. A volume that failed to mount would leave the files on one machine's own disk.
                if not self._folder.is_dir():
                    raise StoreError(f"there is no folder {self._folder}")
                self._store = obstore.store.LocalStore(self._folder)

    def put(self, path: str, content: bytes) -> None:
        """When it returns, a power cut does not lose the file."""
        with _explained(f"{path} cannot be written"):
            self._store.put(path, content, use_multipart=False)
            if self._folder:
                for name in (Path(path), *Path(path).parents):
                    descriptor = os.open(self._folder / name, os.O_RDONLY)
                    try:
                        os.fsync(descriptor)
                    finally:
                        os.close(descriptor)

    def get(self, file: StoredFile) -> bytes:
        with _explained(f"{file.path} cannot be read"):
            content = self._store.get(file.path).bytes().to_bytes()
        if hashlib.sha256(content).hexdigest() != file.sha256:
            raise StoreError(f"{file.path} is damaged: its hash is not the one that was recorded")
        return content

    def has(self, path: str) -> bool:
        with _explained(f"{path} cannot be looked for"), suppress(FileNotFoundError):
            return bool(self._store.head(path))
        return False

    def pages_of_paths(self, folder: str) -> Iterator[list[str]]:
        with _explained(f"{folder} cannot be listed"):
            for page in self._store.list(folder, chunk_size=1000):
                yield [found["path"] for found in page]

    def delete(self, path: str) -> None:
        with _explained(f"{path} cannot be deleted"), suppress(FileNotFoundError):
            self._store.delete(path)


def _client() -> Any:
    """Once it is given any of these options, obstore reads none of them from the environment."""
    for name in [name for name, value in os.environ.items() if name.startswith("AWS_") and not value]:
        os.environ.pop(name, None)  # An empty variable counts as unset, but obstore would use it.
    options: dict[str, Any] = {"timeout": DEADLINE, "allow_http": allows_http(os.environ)}
    if authorities := os.environ.get("AWS_CA_BUNDLE"):
        options["root_certificate"] = Path(authorities).read_bytes()
    return options


def allows_http(environment: Mapping[str, str]) -> bool:
    return environment.get("AWS_ALLOW_HTTP", "").lower() in ("true", "1")


@contextmanager
def _explained(what: str) -> Iterator[None]:
    from obstore.exceptions import BaseError

    try:
        yield
    except (BaseError, OSError) as error:
        raise StoreError(f"{what}: {_cause(error)}") from None


def _cause(error: Exception) -> str:
    """A server's error may quote the request, keys and all, so only its code is kept."""
    summary, _, details = str(error).partition("\n")
    summary = summary.partition("<")[0].rstrip(": ")
    for name in KEYS:
        summary = summary.replace(os.environ.get(name) or "\0", f"[{name}]")
    # The first is the server's own word for it, and the second the system's or TLS's.
    named = re.search(r"<Code>(\w+)</Code>", str(error)) or re.search(
        r'(?:message: "|InvalidCertificate\(\s*)([\w ]+)', details
    )
    return f"{summary} ({named[1]})" if named else summary
