"""Installs the embedded PostgreSQL and Valkey from conda-forge, once for each user of a machine."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from django.core.management import CommandError
from filelock import FileLock

POSTGRESQL_VERSION = "18.6"
VALKEY_VERSION = "9.1.0"


def installed() -> Path:
    """The folder that holds the programs."""
    return install(
        f"postgresql-{POSTGRESQL_VERSION}-valkey-{VALKEY_VERSION}",
        [f"postgresql={POSTGRESQL_VERSION}", f"valkey-server={VALKEY_VERSION}"],
        title=f"PostgreSQL {POSTGRESQL_VERSION} and Valkey {VALKEY_VERSION}",
        failure="PostgreSQL and Valkey could not be downloaded ({}). Try again, or set DATABASE_URL and REDIS_URL.",
    )


def install(name: str, specs: list[str], *, title: str, failure: str) -> Path:
    """Unless it is there already. Its folder cannot be moved afterwards, so it is installed in place."""
    cache = _cache_folder()
    prefix = cache / name
    marker = prefix / "installed"
    if not marker.exists():
        umask = os.umask(0o022)  # Under root, PostgreSQL runs as another user.
        try:
            cache.mkdir(parents=True, exist_ok=True)
            with FileLock(cache / "install.lock"):
                if not marker.exists():
                    shutil.rmtree(prefix, ignore_errors=True)
                    print(f"Installing {title} into {prefix} (once)", file=sys.stderr)
                    _download(specs, prefix, cache / "downloads", failure)
                    marker.touch()
        finally:
            os.umask(umask)
    return prefix / "bin"


def _cache_folder() -> Path:
    if chosen := os.environ.get("CROUPIER_CACHE"):
        return Path(chosen).absolute()
    if os.geteuid() == 0:
        return Path("/var/cache/croupier")  # root's home is closed to the user that PostgreSQL runs as
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "croupier"


def _download(specs: list[str], prefix: Path, downloads: Path, failure: str) -> None:
    program = (sys.executable, "-P", Path(__file__).with_name("download.py"))
    channel = os.environ.get("CROUPIER_CONDA_CHANNEL") or "conda-forge"
    download = subprocess.run([*program, channel, prefix, downloads, *specs], stdout=subprocess.PIPE, text=True)
    if download.returncode:
        raise CommandError(failure.format(" ".join(download.stdout.split())[:300]))
