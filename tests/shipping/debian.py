"""The distribution's own servers and network tools. They are unpacked into a cache, and so start no service."""

import os
import shutil
import subprocess
from functools import cache

import pytest
from filelock import FileLock

from aggregator.local import programs

PACKAGES = [
    *("^postgresql(-client)?-[0-9]+$", "redis-server", "redis-tools", "nginx"),
    *("patroni", "python3-etcd", "etcd-server", "haproxy", "pgbouncer", "iproute2", "nftables"),
]


@cache
def root():
    if not shutil.which("apt-get"):
        pytest.skip("these programs come from apt")
    folder = programs.installed().parent.parent / "debian"
    with FileLock(folder.with_suffix(".lock")):
        marker = folder / "unpacked"
        if not marker.exists() or marker.read_text().split() != PACKAGES:
            _unpack(folder)
            marker.write_text("\n".join(PACKAGES))
    return folder


def program(name):
    places = ("usr/lib/postgresql/*/bin", "usr/*bin", "bin")
    return str(next(path for place in places for path in root().glob(f"{place}/{name}") if not _leads_outside(path)))


def python():
    """apt fetches only the dependencies that the machine lacks, so it is either unpacked here or installed."""
    return str(next(filter(os.path.exists, (root() / "usr/bin/python3", "/usr/bin/python3"))))


def options():
    """For Popen. PostgreSQL refuses to be root."""
    libraries = os.pathsep.join(map(str, (*root().glob("usr/lib/*-gnu"), *root().glob("lib/*-gnu"))))
    user = {"user": "nobody", "group": "nogroup", "extra_groups": []} if os.geteuid() == 0 else {}
    return {"env": {"LD_LIBRARY_PATH": libraries, "LC_ALL": "C"}, "cwd": "/", **user}


def run(name, *arguments):
    done = subprocess.run([program(name), *map(str, arguments)], capture_output=True, text=True, **options())
    assert done.returncode == 0, done.stderr
    return done.stdout


def _leads_outside(path):
    return not path.resolve().is_relative_to(root().resolve())


def _unpack(folder):
    for name in ("lists", "archives"):
        (folder / name / "partial").mkdir(parents=True, exist_ok=True)
    apt = ["apt-get", "-qq", f"-oDir::State::Lists={folder}/lists", f"-oDir::Cache::Archives={folder}/archives"]
    apt += ["-oDir::Cache::pkgcache=", "-oDir::Cache::srcpkgcache=", "-oDebug::NoLocking=true"]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run(
        [*apt, "install", "--download-only", "--reinstall", "--no-install-recommends", *PACKAGES], check=True
    )
    for package in folder.glob("archives/*.deb"):
        subprocess.run(["dpkg", "--extract", package, folder], check=True)
