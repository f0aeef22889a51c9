"""Two web processes and two workers behind nginx, on Debian's PostgreSQL and Redis. Every call goes over TLS."""

import os
import ssl
import time
from contextlib import closing
from http.client import HTTPSConnection

import pytest
from cryptography.fernet import Fernet
from websockets.sync.client import connect

from tests.shipping import debian
from tests.shipping.casino import Casino
from tests.shipping.site import running_site
from tests.shipping.traffic import Traffic
from tests.support.office import Clerk
from tests.support.partners import launch
from tests.support.studio import WS, Socket, moment
from tests.support.waiting import eventually

pytestmark = pytest.mark.xdist_group("shipping")

STREAM_KEY = "lucky-example-stream-key"


@pytest.fixture(scope="module")
def site():
    with running_site() as site:
        yield site


@pytest.fixture(scope="module")
def casino(site):
    with Casino(site, site.url) as casino:
        yield casino


def test_djangos_deployment_check_finds_nothing(site):
    assert "no issues" in site.run("check", "--deploy", "--fail-level=WARNING")


def test_plain_http_is_sent_to_https_and_a_browser_is_told_to_stay_there(site):
    with closing(Clerk(site.url).http) as http:
        moved = http.get(f"http://localhost:{site.ports['http']}/admin/", allow_redirects=False)
        page = http.get(f"{site.url}/admin/login/")

    assert (moved.status_code, moved.headers["Location"]) == (308, "https://localhost/admin/")
    assert page.headers["Strict-Transport-Security"].startswith("max-age=")
    assert "Secure" in page.headers["Set-Cookie"]


def test_an_id_in_a_signed_path_arrives_as_it_was_sent(casino):
    seat = launch(casino.operator, casino.provider, "gold-reels")

    assert seat.bet("a/b c").id == seat.read("a%2Fb%20c").id


@pytest.mark.parametrize(("address", "claimed", "status"), [("7", "9", 404), ("9", "7", 401), ("1", "7", 401)])
def test_an_allowlist_sees_the_callers_real_address(site, casino, address, claimed, status):
    path, source = "/provider/v1/transactions/unknown", (f"127.0.0.{address}", 0)
    headers = casino.fenced.signed("GET", path) | {"X-Forwarded-For": f"127.0.0.{claimed}"}
    trust = ssl.create_default_context()

    with closing(HTTPSConnection("localhost", site.ports["https"], source_address=source, context=trust)) as http:
        http.request("GET", path, headers=headers)
        assert http.getresponse().status == status


def test_an_event_on_the_feeds_websocket_reaches_a_stream_client_at_once(site, casino):
    source, key = casino.dealer.source, "through-the-proxy"
    with (
        closing(Clerk(site.url).http) as http,
        http.get(f"{site.url}/api/v1/stream?api_key={STREAM_KEY}", stream=True, timeout=10) as stream,
        connect(f"wss{site.url[5:]}{WS}", additional_headers=source.signed("GET", WS), proxy=None) as connection,
    ):
        lines = stream.iter_lines(chunk_size=None)
        assert b"event: snapshot:complete" in lines
        event = casino.dealer.event("round.open", {"closesAt": moment(minutes=30)}, key)

        assert Socket(connection, source.code).hello("B001").events(event)[0]["op"] == "ack"
        assert any(key.encode() in line for line in lines)

    eventually(lambda: "/api/v1/stream" in (site.folder / "croupier.log").read_text())
    assert not any(STREAM_KEY in log.read_text() for log in site.folder.glob("*.log"))


def test_a_statement_uploaded_to_one_machine_is_matched_on_another(site, casino):
    launch(casino.operator, casino.provider, "gold-reels").bet()
    clerk = Clerk(site.url)
    with clerk.http:
        clerk.http.headers["Origin"] = site.url  # as a browser sends
        assert clerk.log_in("finance").path == "/admin/"
        assert clerk.get("/static/backoffice/style.css").status == 200
        large = casino.statement() + (b" " * 1000 + b"\n") * 3000
        job = clerk.get("statement/").submit("Match", {"file": ("s.csv", large)}, party="operator lucky")

        eventually(lambda: time.sleep(0.2) or "The statement and the ledger agree" in job.reload(), 60)


def test_a_rolling_restart_that_changes_the_encryption_key_refuses_no_bet(site, casino):
    old, new = site.settings["CROUPIER_ENCRYPTION_KEYS"], Fernet.generate_key().decode()

    def roll(*keys):
        site.settings["CROUPIER_ENCRYPTION_KEYS"] = ",".join(keys)
        site.restart_one_at_a_time()

    with Traffic(casino).flowing() as traffic:
        roll(old, new)
        roll(new, old)
        site.run("reencrypt")
        site.run("reencrypt", CROUPIER_ENCRYPTION_KEYS=new)
        roll(new)

    assert traffic.failed_bets == []
    casino.assert_books_agree(traffic)


def test_a_restored_backup_works_and_a_statement_shows_what_it_lacks(site, casino):
    seat, backup = launch(casino.operator, casino.provider, "gold-reels", "backed-up"), site.folder / "backup.dump"
    seat.bet("before")
    debian.run("pg_dump", "--format=custom", f"--file={backup}", site.database_url())
    later = seat.win(bet="before").id

    site.administer("CREATE DATABASE restored OWNER croupier")
    restored = site.database_url(database="restored")
    debian.run("pg_restore", "--single-transaction", "--no-owner", f"--dbname={restored}", backup)

    assert "No migrations to apply" in site.run("migrate", DATABASE_URL=restored)
    differences = casino.reconcile(DATABASE_URL=restored)
    assert [(found["kind"], found["transaction_id"]) for found in differences] == [("missing_in_ledger", later)]
    with pytest.raises(AssertionError, match="nothing is ever deleted"):
        debian.run("psql", restored, "-c", "DELETE FROM wallet_transaction")


def test_the_workers_health_check_fails_once_it_has_stopped_working(site):
    site.children["worker-2"].stop()
    assert site.is_healthy("worker-2")

    os.utime(site.alive_file("worker-2"), (0, time.time() - 16))

    assert not site.is_healthy("worker-2")
