"""Reading from a real streaming standby. Its own log shows what it served."""

import json
import logging
import os
import re
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from urllib.parse import urlsplit

import environ
import psycopg
import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test import override_settings

from aggregator.backoffice.models import Job
from aggregator.billing import daily
from aggregator.local import servers
from aggregator.local.ports import free_port
from aggregator.local.processes import Supervisor
from aggregator.management.checkout import without_deployment
from aggregator.reconciliation.report import detail
from tests.shipping.pgbouncer import pgbouncer
from tests.support import billing
from tests.support.commands import croupier
from tests.support.partners import at_once, send
from tests.support.standby import Standby, ask
from tests.support.waiting import eventually
from wallet import replica
from wallet.configuration import configuration
from wallet.models import Operator, Round

REPORT = "/api/v1/reports/reconciliation?from=2027-03-01&to=2027-03-01"


@pytest.fixture(scope="module")
def shared_standby(tmp_path_factory):
    """Commits are synchronous meanwhile, as they are in a deployment."""

    def set_commits(value):
        ask(os.environ["DATABASE_URL"], f"ALTER SYSTEM SET synchronous_commit = {value}")
        ask(os.environ["DATABASE_URL"], "SELECT pg_reload_conf()")

    # A checkpoint would otherwise remove WAL that a paused standby has yet to fetch.
    ask(os.environ["DATABASE_URL"], "ALTER SYSTEM SET wal_keep_size = '256MB'")
    set_commits("on")
    standby = Standby(tmp_path_factory.mktemp("standby"))
    yield standby
    standby.stop()
    set_commits("off")


@pytest.fixture
def use(shared_standby, monkeypatch):
    """Sets DATABASE_REPLICA_URL, here and for child processes. Only a test of lag or of a hang meets a time limit."""
    monkeypatch.setattr(replica, "CATCH_UP_WITHIN_S", 20)
    monkeypatch.setattr(replica, "ANSWER_WITHIN_S", 30)
    monkeypatch.setattr(replica, "RECHECK_EVERY_S", 0.05)
    given = {}

    def use(url):
        monkeypatch.setenv("DATABASE_REPLICA_URL", url)
        given.update(environ.Env.db_url_config(url), OPTIONS={"connect_timeout": 2})

    with override_settings(DATABASE_REPLICA=given):
        yield use
        if not shared_standby.is_running:
            shared_standby.start()
        shared_standby.thaw()
        use(shared_standby.url)
        replica._standby.set_aside(Exception("the test is over"))  # It closes the idle connections.
        eventually(lambda: not replica._standby.is_set_aside())
        replica._standby._idle.pop().close()


@pytest.fixture
def standby(world, shared_standby, use):
    use(shared_standby.url)
    shared_standby.catch_up()
    return shared_standby


@pytest.fixture
def impatient(standby, monkeypatch):
    monkeypatch.setattr(replica, "CATCH_UP_WITHIN_S", 0.1)
    monkeypatch.setattr(replica, "ANSWER_WITHIN_S", 0.5)


def server():
    with connection.cursor() as cursor:
        return cursor.execute("SELECT CASE WHEN pg_is_in_recovery() THEN 'standby' ELSE 'primary' END").fetchone()[0]


def listed(operator):
    return [row["provider_transaction_id"] for row in operator.get("/api/v1/transactions")["results"]]


def causes(caplog):
    warnings = (record.getMessage() for record in caplog.records if record.levelno == logging.WARNING)
    return [text for text in warnings if "standby" in text]


def unused(world):
    with override_settings(CROUPIER_METRICS_TOKEN="token"):
        text = send("GET", f"{world.web.url}/metrics", headers={"Authorization": "Bearer token"}).body.decode()
    return float(re.search(r"^croupier_standby_unused (.*)", text, re.MULTILINE)[1])


def on_primary(action):
    with override_settings(DATABASE_REPLICA={}):
        return action()


@contextmanager
def pooled(standby):
    with psycopg.connect(standby.url) as direct, pgbouncer(direct) as url:
        yield url


class TestTheStandbyServes:
    @pytest.mark.parametrize(
        ("path", "table"),
        [
            ("/api/v1/transactions", "wallet_transaction"),
            ("/api/v1/rounds", "wallet_round"),
            ("/api/v1/free-rounds", "wallet_grant"),
            (REPORT + "&format=csv&detail=transactions", "wallet_transaction"),
        ],
    )
    def test_the_apis_lists_and_reports(self, standby, world, operator, path, table):
        billing.spin(world, "10", "4")

        reply, statements = standby.statements_during(lambda: operator.get(path))

        assert (reply.status, table in statements) == (200, True)
        assert reply.body == on_primary(lambda: operator.get(path)).body

    def test_the_back_offices_long_lists_and_charts_but_no_login_or_right(self, standby, world, office, dealer, caplog):
        office.disputed_round(dealer)
        billing.spin(world, "1234", "4")
        clerk = office.clerk("admin")
        pages = {
            "transactions/": "wallet_transaction",
            "rounds/": "wallet_round",
            "table-rounds/": "settlement_tableround",
            "archive/": "ingest_message",
            "grants/": "wallet_grant",
            "audit/": "backoffice_auditentry",
            "business/": "billing_dailytotal",
            "": "billing_dailytotal",
        }
        world.advance(seconds=1)
        for path, table in pages.items():
            page, statements = standby.statements_during(lambda path=path: clerk.get(path))

            assert table in statements, path
            assert not re.search('django_session|FROM "backoffice_staff"', statements), path
            assert page.text == on_primary(page.reload).text
        assert causes(caplog) == []

    def test_a_reports_job_which_stores_its_files_on_the_primary(self, standby, world, office):
        billing.spin(world, "1234", "4")
        waiting = office.clerk("finance").get("report/").submit("Make the report", operator="lucky", detail="on")

        _, statements = standby.statements_during(office.run_jobs)

        assert "wallet_transaction" in statements
        assert (Job.objects.get().state, "1,234.00" in waiting.reload()) == ("done", True)

    def test_a_rounds_evidence(self, standby, world, office):
        billing.spin(world, "10", "4")
        clerk, path = office.clerk("admin"), f"rounds/{Round.objects.get().id}/evidence/"

        page, statements = standby.statements_during(lambda: clerk.get(path))

        assert "wallet_attempt" in statements
        assert len(page.response.json()["transactions"]) == 2

    def test_the_margin_and_an_issued_invoices_workbook(self, standby, closed_march, tmp_path, caplog):
        billing.issue()
        for command in ("margin", "--month=2027-03"), ("invoice", "--number=1", f"--output={tmp_path}/1.xlsx"):
            _, statements = standby.statements_during(lambda command=command: call_command(*command))
            assert "billing_dailytotal" in statements
        assert causes(caplog) == []

    def test_what_was_committed_a_moment_ago(self, standby, seat, operator, caplog):
        for number in range(30):
            seat.bet(f"b{number}", "1")
            assert f"b{number}" in listed(operator)
        assert causes(caplog) == []

    def test_once_it_has_caught_up(self, standby, seat, operator):
        replies = []
        with standby.paused():
            seat.bet("late")
            reader = threading.Thread(target=lambda: replies.append(listed(operator)))
            reader.start()
            waiting = "SELECT count(*) FROM pg_stat_activity WHERE state = 'idle in transaction'"
            eventually(lambda: standby.ask(waiting))
            _, statements = standby.statements_during(
                lambda: (standby.ask("SELECT pg_wal_replay_resume()"), reader.join())
            )

        assert (replies, "wallet_transaction" in statements) == ([["late"]], True)

    def test_a_read_that_is_longer_than_any_time_limit(self, standby, monkeypatch):
        assert replica.is_usable()
        monkeypatch.setattr(replica, "ANSWER_WITHIN_S", 1)

        def slowly():
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_sleep(2.5)")
            return server()

        assert replica.read(slowly) == "standby"

    def test_many_readers_and_keeps_few_connections(self, standby, seat, operator):
        seat.bet("b")
        for _ in range(5):
            assert at_once(lambda: listed(operator), 4) == [["b"]] * 4

        others = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend' AND state "
        eventually(lambda: 0 < standby.ask(others + "= 'idle'") <= replica.MOST_IDLE_CONNECTIONS)
        assert standby.ask(others + "LIKE 'idle in%'") == 0

    def test_and_the_primarys_connection_is_given_back_meanwhile(self, standby):
        pool = connection.pool
        assert server() == "primary"

        def in_use():
            stats = pool.get_stats()
            return stats["pool_size"] - stats["pool_available"]

        with_ours = in_use()  # Other threads of this process may have some too.
        assert replica.read(lambda: eventually(lambda: in_use() < with_ours) and server()) == "standby"

    def test_after_waiting_for_a_vacuum_to_be_replayed(self, standby, monkeypatch):
        """A check that kept its first snapshot would itself hold up the replay that it waits for."""
        real = replica._position

        def look_and_resume(server, statement):
            found = real(server, statement)
            if statement == replica._OF_STANDBY:
                standby.ask("SELECT pg_wal_replay_resume()")
            return found

        monkeypatch.setattr(replica, "_position", look_and_resume)
        with standby.paused():
            for statement in ("UPDATE wallet_operator SET code = code", "VACUUM wallet_operator") * 2:
                ask(standby.primary_url, statement)

            assert replica.read(server) == "standby"

    def test_behind_pgbouncer(self, standby, use, world, operator, finance, caplog):
        billing.spin(world, "10", "4")
        with pooled(standby) as url:
            use(url)
            for _ in range(7):  # more often than a statement is run before it is prepared
                report, statements = standby.statements_during(lambda: finance.report("--detail=transactions"))
                assert ("wallet_transaction" in statements, len(report["transactions"])) == (True, 2)
                assert len(listed(operator)) == 2
        assert causes(caplog) == []


class TestOnlyThePrimaryServes:
    def test_whatever_decides_money(self, standby, world, office, dealer, finance, tmp_path):
        def decide():
            office.disputed_round(dealer)
            office.refused_win()
            clerk = office.clerk("admin")
            assert "Reissue" in clerk.get("attention/").act_on_all("reissue")
            assert finance.run_reconcile([["transaction_id", "type", "amount", "currency"], ["x", "bet", "1", "EUR"]])[
                0
            ]
            billing.sign("lucky")
            daily.catch_up()
            call_command("invoice", "--operator=lucky", "--month=2027-03", f"--output={tmp_path}/draft.json")

        _, statements = standby.statements_during(decide)

        # Logging in leads to the home page, which has charts.
        assert not re.search("wallet_session|wallet_attempt|backoffice_|billing_contract|django_session", statements)

    def test_a_bet_and_the_month_end(self, standby, world):
        def bill():
            billing.spin(world, "1000", "400")
            billing.sign("lucky")
            billing.close(world)
            billing.issue()

        assert "statement:" not in standby.statements_during(bill)[1]

    def test_a_report_of_archived_rounds(self, standby, seat, archive, finance, caplog):
        seat.bet()
        seat.win(round_closed=True)
        before = finance.report()
        archive.run()
        assert not Round.objects.exists()

        assert (finance.report()["digest"], causes(caplog)) == (before["digest"], [])
        assert "wallet_transaction" in standby.statements_during(lambda: finance.report(first="2027-04-01"))[1]

    def test_the_configuration(self, standby):
        assert replica.read(lambda: configuration.reload() and server()) == "primary"

    def test_a_transaction_that_has_begun(self, standby):
        with transaction.atomic():
            Operator.objects.update(name="Uncommitted")
            assert replica.read(lambda: Operator.objects.first().name) == "Uncommitted"

    def test_a_read_that_a_standby_refuses_and_the_next_goes_to_the_standby(self, standby, caplog):
        assert replica.read(lambda: Operator.objects.update(name="Renamed") and server()) == "primary"
        assert (replica.read(server), len(causes(caplog))) == ("standby", 1)


class TestThePrimaryTakesOver:
    def test_while_the_standby_is_behind(self, standby, impatient, world, seat, operator, caplog):
        eventually(lambda: unused(world) == 0)
        caplog.clear()
        with standby.paused():
            seat.bet("late")
            found, statements = standby.statements_during(lambda: [listed(operator) for _ in range(3)])
            assert (found, "wallet_transaction" in statements, unused(world)) == ([["late"]] * 3, False, 1)

        [cause] = causes(caplog)
        assert "it is behind the primary, by" in cause
        eventually(lambda: unused(world) == 0)

    def test_so_a_final_report_has_the_days_last_bet(self, standby, impatient, world, finance):
        with standby.paused():
            billing.spin(world, "10")
            billing.go_to(world, datetime(2027, 3, 3, tzinfo=UTC))
            report = finance.report()

        assert (report["final"], report["summary"][0]["bets"]) == (True, "10.00")

    def test_and_a_report_is_not_final_if_the_standby_was_checked_before_its_end(
        self, standby, world, finance, monkeypatch
    ):
        real = replica._catch_up

        def catch_up_and_stall(*arguments):
            replayed = real(*arguments)
            billing.go_to(world, datetime(2027, 3, 3, tzinfo=UTC))
            return replayed

        monkeypatch.setattr(replica, "_catch_up", catch_up_and_stall)

        assert [finance.report()["final"] for _ in range(2)] == [False, True]

    def test_while_it_is_down(self, standby, seat, operator, caplog):
        seat.bet("b")
        assert listed(operator) == ["b"]
        standby.crash()

        assert (listed(operator), operator.get(REPORT).status, len(causes(caplog))) == (["b"], 200, 1)
        standby.start()
        eventually(lambda: replica.read(server) == "standby")

    @pytest.mark.parametrize("has_pooler", [False, True])
    def test_while_it_hangs_and_only_the_first_reader_waits(
        self, standby, impatient, use, seat, operator, monkeypatch, caplog, has_pooler
    ):
        seat.bet("b")
        with pooled(standby) as url:
            use(url if has_pooler else standby.url)
            eventually(replica.is_usable)
            caplog.clear()
            standby.freeze()
            assert listed(operator) == ["b"]

            # A reader that tried the standby now would never return, and a report's process would log a cause.
            monkeypatch.setattr(replica, "ANSWER_WITHIN_S", 3600)
            assert (listed(operator), operator.get(REPORT).status) == (["b"], 200)
            assert causes(caplog) == ["The standby is not being used: it does not answer"]
            standby.thaw()

    @pytest.mark.parametrize("fault", ["crash", "freeze", "conflict"])
    def test_and_a_report_that_was_half_written_is_printed_once_and_whole(
        self, standby, impatient, world, monkeypatch, capfdbinary, caplog, fault
    ):
        for _ in range(3):
            billing.spin(world, "10", "4")
        command = ("report", "--from=2027-03-01", "--to=2027-03-01", "--format=json", "--detail=transactions")
        on_primary(lambda: call_command(*command))
        whole, real, served_by = capfdbinary.readouterr().out, detail.lines, []

        def conflict():
            with standby.cancelling_reads():
                with psycopg.connect(standby.primary_url) as other:
                    other.execute("LOCK TABLE wallet_transaction; SELECT txid_current()")
                standby.catch_up()

        def lines(*arguments):
            served_by.append(server())
            for number, line in enumerate(real(*arguments)):
                if number == 2 and served_by == ["standby"]:
                    {"crash": standby.crash, "freeze": standby.freeze, "conflict": conflict}[fault]()
                yield line

        monkeypatch.setattr("aggregator.reconciliation.scope.FETCH_ROWS", 1)
        monkeypatch.setattr(detail, "lines", lines)
        eventually(replica.is_usable)
        call_command(*command)

        assert (capfdbinary.readouterr().out, served_by) == (whole, ["standby", "primary"])
        assert len(json.loads(whole)["transactions"]) == 6
        assert fault != "conflict" or "conflict with recovery" in causes(caplog)[-1]

    def test_from_a_report_of_the_api_and_the_cause_reaches_the_log(self, standby, operator, monkeypatch, caplog):
        monkeypatch.setenv("DATABASE_REPLICA_URL", f"postgresql://127.0.0.1:{free_port()}/postgres")  # for the child

        assert operator.get(REPORT).status == 200
        assert "Connection refused" in causes(caplog)[0]

    def test_when_it_has_been_promoted(self, standby, use, seat, operator, tmp_path, caplog):
        promoted = Standby(tmp_path)
        try:
            promoted.ask("SELECT pg_promote()")
            use(promoted.url)
            seat.bet("late")

            assert listed(operator) == ["late"]
            assert "has been promoted" in causes(caplog)[0]
        finally:
            promoted.stop()

    def test_when_it_follows_a_promoted_copy_that_has_written_more(
        self, standby, use, seat, operator, tmp_path, caplog
    ):
        for name in "ab":
            (tmp_path / name).mkdir()
        promoted = Standby(tmp_path / "a")
        try:
            promoted.ask("SELECT pg_promote()")
            follower = Standby(tmp_path / "b", promoted.url)  # Taking the backup moves the log on by a segment.
            try:
                use(follower.url)
                seat.bet("late")

                assert listed(operator) == ["late"]
                assert "follows another server" in causes(caplog)[0]
            finally:
                follower.stop()
        finally:
            promoted.stop()

    def test_when_it_names_another_database_of_the_standby(self, standby, use, caplog):
        use(standby.url.removesuffix("postgres") + "template1")

        assert replica.read(server) == "primary"
        assert "is not a copy" in causes(caplog)[0]

    def test_when_it_names_another_cluster(self, standby, use, tmp_path, caplog):
        with Supervisor() as supervisor:
            use(servers.start_postgresql(supervisor, tmp_path, "password", None))

            assert replica.read(server) == "primary"
            assert "is not a copy" in causes(caplog)[0]


class TestTheSetting:
    def report(self, folder, url):
        kept = {name: os.environ[name] for name in ("DATABASE_URL", "SECRET_KEY", "CROUPIER_ENCRYPTION_KEYS")}
        return croupier("report", "--format=json", cwd=folder, DATABASE_REPLICA_URL=url, **kept)

    def test_a_wrong_password_is_logged_as_that_and_is_not_quoted(self, standby, tmp_path):
        result = self.report(tmp_path, standby.url.replace(urlsplit(standby.url).password, "hunter%402"))

        assert (result.returncode, json.loads(result.stdout)["no_activity"]) == (0, True)
        assert ("password authentication failed" in result.stderr, "hunter" in result.stderr) == (True, False)

    @pytest.mark.parametrize(
        "url",
        [
            "mysql://me:hunter2@127.0.0.1:1/name",
            "postgresql://me:hunter2/name",
            *(f"postgresql://me:hunter2{mark}hunter2@127.0.0.1:1/name" for mark in "/@#?["),
        ],
    )
    def test_a_bad_url_ends_in_one_line_without_its_password(self, tmp_path, url):
        result = self.report(tmp_path, url)

        [line] = result.stderr.splitlines()
        assert (result.returncode, "DATABASE_REPLICA_URL must" in line, "hunter2" in line) == (1, True, False)

    def test_a_deployments_does_not_reach_the_tests(self, monkeypatch):
        monkeypatch.setenv("DATABASE_REPLICA_URL", "postgresql://127.0.0.1:1/name")

        assert "DATABASE_REPLICA_URL" not in without_deployment()

    def test_may_name_every_member_and_take_whichever_is_a_standby(self, standby, tmp_path):
        members = f"@127.0.0.1:{urlsplit(standby.primary_url).port},"
        url = standby.url.replace("@", members) + "?target_session_attrs=standby"

        result, statements = standby.statements_during(lambda: self.report(tmp_path, url))

        assert (result.returncode, result.stderr, "wallet_transaction" in statements) == (0, "", True)
