"""The package as a user installs it: built, with no extras, and far from the checkout."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urljoin
from zipfile import ZipFile

import pytest

from aggregator.local.ports import free_port
from aggregator.local.processes import Child, Supervisor
from tests.support.commands import ROOT, environment
from tests.support.partners import send

pytestmark = pytest.mark.xdist_group("shipping")

PACKAGES = ("aggregator", "ingest", "settlement", "wallet")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run([sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT], cwd=folder, check=True)
    return next(folder.glob("croupier-*.whl"))


@pytest.fixture(scope="module")
def installed(wheel):
    """The `croupier` command. Its dependencies are pinned as the image's are."""
    programs = wheel.parent / "venv" / "bin"
    subprocess.run([sys.executable, "-m", "venv", programs.parent], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", "-c", ROOT / "requirements.txt", wheel], check=True)
    return str(programs / "croupier")


def outside(folder):
    return {"cwd": folder, "env": environment(PYTHONPATH="")}


def test_it_holds_every_file_of_the_four_packages_and_nothing_else(wheel):
    sources = {path for name in PACKAGES for path in (ROOT / name).rglob("*") if path.is_file()}
    with ZipFile(wheel) as archive:
        packed = {ROOT / name for name in archive.namelist() if not Path(name).parts[0].endswith(".dist-info")}

    assert packed == {path for path in sources if path.suffix != ".pyc"}


def test_the_demo_ends_with_books_that_agree(installed, tmp_path):
    argv = [installed, "demo", "--rounds=5", f"--port={free_port()}"]

    done = subprocess.run(argv, capture_output=True, text=True, timeout=200, **outside(tmp_path))

    assert done.returncode == 0, done.stdout + done.stderr
    assert "The three books agree" in done.stdout


def test_the_back_office_the_reference_and_the_lobby_have_their_assets(installed, tmp_path):
    log, port = tmp_path / "log", free_port()
    with Supervisor() as supervisor:
        demo = supervisor.start(Child("demo", [installed, "demo", f"--port={port}"], outside(tmp_path), log))
        demo.wait_until(lambda: re.search(r"Lobby +http", log.read_text()))
        [lobby] = re.findall(r"Lobby +(\S+)", log.read_text())

        for page in (f"http://127.0.0.1:{port}/admin/login/", f"http://127.0.0.1:{port}/docs/", lobby):
            assets = re.findall(r'(?:href|src)="([^"]+\.(?:css|js|svg))"', send("GET", page).body.decode())
            assert {send("GET", urljoin(page, asset)).status for asset in assets} == {200}, page


def test_a_command_of_the_checkout_says_that_it_is_one(installed, tmp_path):
    done = subprocess.run([installed, "test"], capture_output=True, text=True, **outside(tmp_path))

    assert (done.returncode, done.stderr) == (1, "croupier: `test` works only in a checkout of the source\n")
