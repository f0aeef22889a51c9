"""Installs conda packages: download.py CHANNEL PREFIX DOWNLOADS SPEC... If it fails, it prints why.

It is a program of its own, because rattler's threads can abort an interpreter that is shutting down.
"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(channel: str, prefix: str, downloads: str, *specs: str) -> None:
    records = await rattler.solve(
        [channel],
        specs,
        virtual_packages=rattler.VirtualPackage.detect(),
        gateway=rattler.Gateway(cache_dir=Path(downloads, "index")),
    )
    megabytes = sum(record.size or 0 for record in records) // 1_000_000
    print(f"Downloading {len(records)} packages ({megabytes} MB)", file=sys.stderr)
    await rattler.install(
        records, Path(prefix), cache_dir=Path(downloads, "packages"), show_progress=sys.stderr.isatty()
    )


if __name__ == "__main__":
    try:
        asyncio.run(install(*sys.argv[1:]))
    except BaseException as error:  # rattler's errors share no base class
        print(error, flush=True)
        os._exit(1)
    os._exit(0)
