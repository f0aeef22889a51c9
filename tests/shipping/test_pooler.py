"""Croupier behind a PgBouncer in transaction mode that wipes each session after every transaction."""

import json
import re
import time
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg
import pytest

from aggregator.local.processes import Supervisor
from tests.shipping.casino import Callers, Casino
from tests.shipping.pgbouncer import pgbouncer, tracks_prepared_statements
from tests.shipping.site import ROLES, Site
from tests.shipping.traffic import Traffic
from tests.support.commands import Server, croupier
from tests.support.office import Clerk
from tests.support.partners import launch, send
from tests.support.waiting import eventually

pytestmark = pytest.mark.xdist_group("shipping")

POOL_SIZE = 8
PREPARING = {"CROUPIER_PREPARED_STATEMENTS": "true"}


@contextmanager
def pooler(site, **settings):
    with psycopg.connect(site.database_url()) as server, ExitStack() as stack:
        url = stack.enter_context(pgbouncer(server, **settings))
        server.close()
        yield url


@pytest.fixture(scope="module")
def site():
    with TemporaryDirectory(prefix="croupier-site-") as folder, Supervisor() as supervisor:
        site = Site(supervisor, Path(folder))
        site.start_postgresql()
        site.administer("ALTER DATABASE croupier SET timezone = 'Pacific/Kiritimati'")
        forgetful = {"server_reset_query_always": 1, "server_round_robin": 1, "query_wait_timeout": 30}
        with pooler(site, default_pool_size=POOL_SIZE, **forgetful) as url:
            site.settings |= {"DATABASE_URL": url, "CROUPIER_PREPARED_STATEMENTS": "false"}
            site.start_croupier()
            yield site
            for name in ROLES:
                site.children[name].stop()


@pytest.fixture(scope="module")
def casino(site):
    with Casino(site, site.own_url("web-1")) as casino:
        yield casino


def serve(site, **settings):
    return Server("serve", cwd=site.folder, probe="/healthz", **site.settings | settings)


def server_connections(site):
    return site.administer("SELECT count(*) FROM pg_stat_activity WHERE usename = 'croupier'")[0][0]


def lost_session_state(site):
    """What PostgreSQL has complained of. A slow machine may refuse a bet too, so a 503 alone would prove nothing."""
    return re.findall(
        r"ERROR: +(?:prepared statement|cursor|bind message).*", (site.folder / "postgresql.log").read_text()
    )


def test_bets_work_and_more_web_processes_open_no_more_connections(site, casino):
    with ExitStack() as stack:
        urls = [site.own_url("web-2"), *(stack.enter_context(serve(site)).url for _ in range(2))]
        traffic = [Traffic(casino), *(Traffic(Callers(url, casino.wallet), has_table=False) for url in urls)]
        for each in traffic:
            stack.enter_context(each.flowing())
        with psycopg.connect(site.settings["DATABASE_URL"], dbname="pgbouncer", autocommit=True) as console:
            clients = psycopg.ClientCursor(console).execute("SHOW CLIENTS").fetchall()

        assert server_connections(site) <= POOL_SIZE < len(clients) / 4
        print(f"\n{len(clients)} connections to PgBouncer, and {server_connections(site)} to PostgreSQL")

    assert lost_session_state(site) == []
    casino.assert_books_agree(*traffic)


def test_times_are_in_utc_whatever_the_servers_time_zone(casino):
    id = launch(casino.operator, casino.provider, "gold-reels").bet().id

    for _ in range(POOL_SIZE):
        created_at = casino.operator.get(f"/api/v1/transactions/{id}")["created_at"]
        assert abs(datetime.fromisoformat(created_at) - datetime.now(UTC)) < timedelta(minutes=10)


def test_a_report_is_the_same_as_without_the_pooler(site, casino):
    launch(casino.operator, casino.provider, "gold-reels").bet()
    days = [f"--{end}={datetime.now(UTC).date() + timedelta(days)}" for end, days in (("from", -1), ("to", 1))]

    def totals(**settings):
        return json.loads(site.run("report", "--operator=lucky", *days, "--format=json", **settings))["totals"]

    assert totals() == totals(DATABASE_URL=site.database_url()) != []


def test_a_stream_client_gets_its_snapshot(site, casino):
    url = f"{site.own_url('web-1')}/api/v1/stream?api_key=lucky-example-stream-key"
    with closing(Clerk(url).http) as http, http.get(url, stream=True, timeout=30) as stream:
        assert b"event: snapshot:complete" in stream.iter_lines(chunk_size=None)


def test_the_back_office_shows_its_forms_and_matches_an_uploaded_statement(site, casino):
    clerk = Clerk(site.own_url("web-1"))
    with clerk.http:
        assert clerk.log_in("finance").path == "/admin/"
        large = casino.statement() + (b" " * 1000 + b"\n") * 10_000  # more than one fetch of its cursor
        job = clerk.get("statement/").submit("Match", {"file": ("s.csv", large)}, party="operator lucky")

        eventually(lambda: time.sleep(0.2) or "The statement and the ledger agree" in job.reload(), 120)


def test_a_round_is_archived_and_brought_back_and_its_player_is_erased(site, casino):
    seat, answer = casino.finish_a_round("archived")
    site.archive()

    casino.assert_archived_round_takes_late_calls(seat, answer)

    site.archive()
    assert casino.operator.post("/api/v1/sessions/end", {"player": seat.player}).status == 200
    assert b"archived-rollback" in casino.operator.get(f"/api/v1/players/export?player={seat.player}").body
    assert casino.reconcile() == []
    pseudonym = casino.operator.post("/api/v1/players/erase", {"player": seat.player})["pseudonym"]
    assert casino.operator.get(f"/api/v1/transactions/{answer.id}")["player"] == pseudonym
    assert lost_session_state(site) == []


def test_a_query_set_is_iterated_outside_a_transaction(site, casino):
    """Django does so itself, for the choices of a form."""
    code = "from wallet.models import Game; print(len(list(Game.objects.iterator(1))) == Game.objects.count() > 1)"

    assert site.run("shell", "--no-imports", "-c", code) == "True\n"


def test_finish_upgrade_does_not_take_the_poolers_connections_for_all_there_are(site):
    site.run("shell", "-c", "UnfinishedUpgrade.objects.create(from_format=1)")

    refused = croupier("finish-upgrade", cwd=site.folder, **site.settings)

    assert (refused.returncode, "SHOW CLIENTS" in refused.stderr) == (1, True)
    assert site.run("finish-upgrade", "--force") == "The upgrade is finished\n"


def test_a_pooler_that_cannot_prepare_fails_every_probe_and_command_with_the_cause(site):
    with pooler(site) as url, serve(site, DATABASE_URL=url, **PREPARING) as web:
        replies = [send("GET", f"{web.url}/readyz") for _ in range(40)]
        command = croupier("migrate", cwd=site.folder, **site.settings | PREPARING)

    assert {reply.status for reply in replies} == {503}
    assert "CROUPIER_PREPARED_STATEMENTS=false" in replies[-1]["message"]
    assert "CROUPIER_PREPARED_STATEMENTS=false" in command.stderr


def test_a_pooler_in_statement_mode_fails_readyz_with_the_cause(site):
    with pooler(site, pool_mode="statement") as url, serve(site, DATABASE_URL=url) as web:
        eventually(lambda: "statement mode" in send("GET", f"{web.url}/readyz")["message"])


@pytest.mark.parametrize("settings", [{"pool_mode": "session"}, {"max_prepared_statements": 200}], ids=str)
def test_a_pooler_that_can_prepare_needs_no_setting(site, casino, settings):
    if "max_prepared_statements" in settings and not tracks_prepared_statements():
        pytest.skip("this needs PgBouncer 1.22, and the distribution's is older")
    with pooler(site, **settings) as url, serve(site, DATABASE_URL=url, **PREPARING) as web:
        eventually(lambda: send("GET", f"{web.url}/readyz").status == 200)
        with Traffic(Callers(web.url, casino.wallet), has_table=False).flowing() as traffic:
            for _ in range(5):
                traffic.wait_for_more()

    assert lost_session_state(site) == []
    casino.assert_books_agree(traffic)
