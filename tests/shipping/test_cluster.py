"""Play goes on while machines of the shipped cluster are lost. Run it with `-n0 -s` to see for how long it paused.

One web process and one worker go through PgBouncer. The others name the three members in DATABASE_URL.
"""

import time
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import psycopg
import pytest

from aggregator.local.processes import Supervisor
from tests.shipping.casino import Callers, Casino
from tests.shipping.cluster import DEADLINE_S, Cluster
from tests.shipping.network import Network
from tests.shipping.site import ROLES, Site
from tests.shipping.traffic import Traffic
from tests.support.commands import croupier
from tests.support.partners import launch, meanwhile, send
from tests.support.waiting import eventually

pytestmark = pytest.mark.xdist_group("shipping")

WEBS = "web-1", "web-2"


@pytest.fixture(scope="module")
def cluster():
    with TemporaryDirectory(prefix="croupier-cluster-") as folder, Supervisor() as supervisor:
        Path(folder).chmod(0o755)
        cluster = Cluster(Network(supervisor, Path(folder)))
        cluster.start()
        yield cluster


@pytest.fixture(scope="module")
def site(cluster):
    with TemporaryDirectory(prefix="croupier-site-") as folder, Supervisor() as supervisor:
        site = Site(supervisor, Path(folder))
        site.settings |= {"DATABASE_URL": cluster.pooled_url, "CROUPIER_PREPARED_STATEMENTS": "false"}
        site.settings["DATABASE_REPLICA_URL"] = cluster.standby_url
        for name in ("web-2", "worker-2"):
            site.own_settings[name] = {"DATABASE_URL": cluster.direct_url, "CROUPIER_PREPARED_STATEMENTS": "true"}
        site.start_croupier()
        yield site


@pytest.fixture(scope="module")
def casino(site):
    with Casino(site, site.own_url("web-1")) as casino:
        yield casino


@pytest.fixture
def under_play(cluster, site, casino):
    """It yields a function that waits for bets to resume, and for every process to be healthy.

    The books are compared once the cluster is whole again, since a member that comes back can do harm too.
    """

    @contextmanager
    def play(event):
        pooled = Traffic(casino, pause_s=0.2)
        direct = Traffic(Callers(site.own_url("web-2"), casino.wallet), has_table=False, pause_s=0.2)

        def wait_until_resumed():
            pooled.wait_for_more()
            direct.wait_for_more()
            wait_until_healthy(site)

        with pooled.flowing(), direct.flowing():
            yield wait_until_resumed
            cluster.wait_until_whole()
            wait_until_resumed()
        casino.assert_books_agree(pooled, direct)
        print(
            f"\n{event}: no bet was confirmed for {pooled.longest_pause_s():.1f} s through PgBouncer, "
            f"and for {direct.longest_pause_s():.1f} s directly"
        )

    return play


def wait_until_healthy(site):
    for name in ROLES:
        eventually(lambda name=name: site.is_healthy(name) or time.sleep(0.5), DEADLINE_S)


def peers(site):
    """The addresses to which Croupier's processes have a connection."""
    processes = (psutil.Process(site.children[name].process.pid) for name in ROLES)
    connections = (connection for process in processes for connection in process.net_connections())
    return {each.raddr.ip for each in connections if each.status == psutil.CONN_ESTABLISHED}


@contextmanager
def commands_waiting_for_an_answer(cluster, site):
    """Their statements have been acknowledged, so nothing is left to retransmit that would reveal a loss."""
    with closing(psycopg.connect(cluster.direct_url)) as holder:
        holder.execute("LOCK TABLE django_migrations")
        commands = [
            meanwhile(croupier, "migrate", cwd=site.folder, **site.settings | site.own_settings[name]) for name in WEBS
        ]
        waiting = "SELECT count(*) FROM pg_locks WHERE relation = 'django_migrations'::regclass AND NOT granted"
        eventually(lambda: holder.execute(waiting).fetchone() == (2,) or time.sleep(0.2), DEADLINE_S)
        yield commands


def test_the_primarys_machine_is_killed_in_the_middle_of_archiving(cluster, site, casino, under_play):
    seat, answer = casino.finish_a_round("archived")
    with site.start_archiving("--wait") as run, under_play("The primary was killed") as wait_until_resumed:
        assert run.stdout.readline() == "written\n"
        (lost := cluster.primary()).kill()
        wait_until_resumed()
        run.communicate(timeout=DEADLINE_S)
        site.archive()

        assert cluster.primary() is not lost
        casino.assert_archived_round_takes_late_calls(seat, answer)
        cluster.boot(lost)


def test_the_primary_is_cut_off_in_silence_and_no_process_waits_for_it(cluster, site, under_play):
    with (
        commands_waiting_for_an_answer(cluster, site) as commands,
        under_play("The primary was cut off") as wait_until_resumed,
    ):
        lost = cluster.primary()
        assert lost.address in peers(site)
        lost.cut_off()
        wait_until_resumed()

        assert cluster.primary() is not lost
        eventually(lambda: lost.address not in peers(site), DEADLINE_S)
        for command in commands:
            assert "the database is unavailable" in command.result(DEADLINE_S).stderr
        lost.reconnect()


def test_the_primary_is_cut_off_from_its_standbys_while_croupier_still_reaches_it(cluster, under_play):
    with under_play("The primary was cut off from the other members") as wait_until_resumed:
        lost = cluster.primary()
        lost.cut_off(*cluster.others(lost))
        wait_until_resumed()

        assert cluster.primary() is not lost
        lost.reconnect()


def test_a_switchover(cluster, under_play):
    with under_play("A switchover"):
        former = cluster.primary()
        cluster.switch_over()
        eventually(lambda: cluster.primary() is not former, DEADLINE_S)


def test_the_synchronous_standby_and_a_pooler_are_cut_off(cluster, site, under_play):
    with under_play("The synchronous standby and a pooler were cut off") as wait_until_resumed:
        lost = cluster.synchronous_standby(), cluster.poolers[0]
        for machine in lost:
            machine.cut_off()
        wait_until_resumed()

        eventually(lambda: cluster.poolers[0].address not in peers(site), DEADLINE_S)
        for machine in lost:
            machine.reconnect()


def test_without_a_standby_no_process_is_ready_and_no_bet_reaches_the_wallet(cluster, site, casino, under_play):
    with under_play("Both standbys were cut off for a while"):
        seat = launch(casino.operator, casino.provider, "gold-reels", "unlucky")
        standbys = cluster.others(cluster.primary())
        for standby in standbys:
            standby.cut_off()

        assert seat.bet().error == (503, "UNAVAILABLE")
        assert [send("GET", f"{site.own_url(name)}/readyz").status for name in WEBS] == [503, 503]
        assert casino.wallet.balance("unlucky") == 100
        for standby in standbys:
            standby.reconnect()

    assert casino.wallet.balance("unlucky") == 100
