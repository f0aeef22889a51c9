"""The archive with real processes: `up`, and the command beside it."""

import os
import subprocess
import sys
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import psutil
import psycopg
import pytest
import time_machine

from aggregator.archive.models import ArchiveRun, File
from aggregator.reconciliation import months
from aggregator.sweeps import SWEEPS
from ingest.models import Event
from settlement.models import TableRound
from tests.archive.test_feed import deal
from tests.archive.test_late_calls import play_round
from tests.support import billing
from tests.support.commands import ROOT, Server, croupier, environment
from tests.support.waiting import eventually
from tests.support.world import pretend_workers_are_sweeping
from wallet.models import Round

MONTHS = 4
HEAVY = ("duckdb", "obstore")


@pytest.fixture
def settings(archive):
    """`up` has its own Valkey, and the test's database."""
    yield {name: os.environ[name] for name in ("DATABASE_URL", "SECRET_KEY", "CROUPIER_ENCRYPTION_KEYS")}
    pretend_workers_are_sweeping(SWEEPS)  # The worker left real heartbeats.


@pytest.fixture
def past(world, dealer):
    """Closed months of about a year ago, each with one round. Returns the last, and each round's seat and answers."""
    now = datetime.fromtimestamp(time_machine.escape_hatch.time.time(), UTC)
    month, played = (now - timedelta(days=400)).date().replace(day=1), {}
    for number in range(MONTHS):
        month = months.following(month)
        billing.go_to(world, months.midnight(month, UTC) + timedelta(days=5))
        seat = world.seat()
        played[f"r{number}"] = seat, play_round(seat, f"r{number}")
        deal(dealer, f"r{number}")
        billing.close(world, month)
    world.use_real_clock()
    return f"{month:%Y-%m}", played


def through(seat, up):
    return replace(seat, provider=replace(seat.provider, url=up.url))


def loaded(process):
    return {name for name in HEAVY for mapped in process.memory_maps() if name in mapped.path}


def kill_when_it_waits_for(table, last, settings):
    """Returns the heavy libraries that the command had loaded, and its priority."""
    with psycopg.connect(settings["DATABASE_URL"]) as holder:
        holder.execute(f"LOCK TABLE {table} IN SHARE MODE")
        argv = [sys.executable, ROOT / "manage.py", "archive", f"--through={last}"]
        command = psutil.Popen(argv, env=environment(**settings), stderr=subprocess.DEVNULL)
        try:
            waiting = "SELECT count(*) FROM pg_locks WHERE relation = %s::regclass AND NOT granted"
            eventually(lambda: holder.execute(waiting, [table]).fetchone()[0], 120)
            return loaded(command), command.nice()
        finally:
            command.kill()
            command.wait()


def test_a_killed_run_is_run_again_and_a_web_process_answers_from_the_files_without_their_libraries(
    past, settings, archive, office, wallet, tmp_path
):
    last, played = past
    with Server("up", "--data=data", cwd=tmp_path, **settings) as up:
        libraries, niceness = kill_when_it_waits_for("archive_part", last, settings)
        assert (libraries, niceness) == (set(HEAVY), min(19, os.nice(0) + 10))
        assert (len(archive.stored()), Round.objects.count()) == (5, MONTHS)  # written, and not yet recorded
        kill_when_it_waits_for("archive_feedpart", last, settings)
        assert (Round.objects.count(), Event.objects.count()) == (0, 4 * MONTHS)

        again = croupier("archive", f"--through={last}", cwd=tmp_path, **settings)

        assert again.stdout == f"Archived 0 rounds and {4 * MONTHS} feed messages, through {last}.\n", again.stderr
        assert archive.query("SELECT count(*), count(DISTINCT id) FROM {}") == [(2 * MONTHS, 2 * MONTHS)]
        assert len(archive.stored()) == File.objects.count() == 7 * MONTHS
        assert croupier("archive", "--verify", cwd=tmp_path, **settings).returncode == 0

        (seat, first), balance = played["r1"], wallet.balance()
        eventually(lambda: play_round(through(seat, up), "r1") == first, 60)  # A slow machine gets 503 at first.
        eventually(lambda: through(played["r2"][0], up).rollback("undo", of="r2-win", round_id="r2").status == 200, 60)
        assert (wallet.balance(), len(wallet.operations)) == (balance - 3, 2 * MONTHS + 1)
        clerk = office.clerk()
        clerk.url = up.url
        page = clerk.get(f"table-rounds/{TableRound.objects.get(key='r0').id}/")
        assert len(page.rows(".feed-moment")) == 4
        assert loaded(up.child("serve")) == loaded(up.child("worker")) == set()
    assert not ArchiveRun.objects.exists()  # The worker was not asked to archive.


def test_a_worker_archives_what_is_not_to_be_kept(past, settings, archive, tmp_path):
    with Server("up", "--data=data", cwd=tmp_path, CROUPIER_KEEP_MONTHS="2", **settings):
        eventually(ArchiveRun.objects.exclude(succeeded_at=None).exists, 120)

    assert (Round.objects.count(), Event.objects.count(), len(archive.stored())) == (0, 0, 7 * MONTHS)
