"""PostgreSQL turns read-only, freezes, or drops a connection."""

import threading
from contextlib import contextmanager, suppress

import psutil
import pytest
from django.db import OperationalError, connection

from aggregator.client_api import reports
from aggregator.reconciliation import scope
from aggregator.server import watchdog
from tests.support.partners import meanwhile, send
from tests.support.waiting import eventually
from wallet.models import Operator, RecentCalls, Total
from wallet.monitoring import counters

REPORT = "/api/v1/reports/reconciliation?from=2027-03-01&to=2027-03-01"


@pytest.fixture(autouse=True)
def _no_retries(monkeypatch):
    """urllib3 would send a GET again after a 503 with Retry-After, and these tests are about that 503."""
    monkeypatch.setattr("urllib3.Retry.RETRY_AFTER_STATUS_CODES", frozenset())


@contextmanager
def read_only():
    """Every connection but the test's own is made again meanwhile."""
    name = connection.settings_dict["NAME"]
    with connection.cursor() as cursor:
        cursor.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        try:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid() "
                "AND application_name = current_setting('application_name')"
            )
            yield
        finally:
            cursor.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")


@contextmanager
def paused():
    """This test process's own server."""
    connection.ensure_connection()
    server = psutil.Process(connection.connection.info.backend_pid).parent()
    server.suspend()
    try:
        for backend in server.children():
            with suppress(psutil.NoSuchProcess):
                backend.suspend()
        yield
    finally:
        for backend in server.children():
            with suppress(psutil.NoSuchProcess):
                backend.resume()
        server.resume()


class TestReadOnly:
    def test_bets_and_launches_work_as_soon_as_the_database_is_writable_again(self, world, seat, operator):
        seat.bet()
        with read_only():
            assert seat.bet().error == (503, "UNAVAILABLE")
            assert [send("GET", f"{world.web.url}/readyz").status for _ in range(8)] == [503] * 8
            assert operator.get("/api/v1/transactions").status == 200

        assert [send("GET", f"{world.web.url}/readyz").status for _ in range(8)] == [200] * 8
        assert world.seat("bob").bet().status == 200

    def test_so_does_the_back_office(self, office):
        page = office.clerk("admin").get("operators/").click("lucky")
        with read_only():
            assert page.submit("Add a secret").status == 503

        assert page.submit("Add a secret").status == 200
        assert len(Operator.objects.get(code="lucky").secrets) == 2


class TestPaused:
    @pytest.fixture
    def impatient(self, monkeypatch):
        monkeypatch.setattr(watchdog, "PROBE_EVERY_S", 0.02)

    def test_a_read_gets_503_and_the_next_one_works(self, operator, monkeypatch):
        assert operator.get("/api/v1/transactions").status == 200

        with monkeypatch.context() as patch, paused():
            patch.setattr("wallet.protocol.responses.GIVE_UP_AFTER_S", 0.1)
            reply = operator.get("/api/v1/transactions")

        assert (reply.error, reply.headers["Retry-After"]) == ((503, "UNAVAILABLE"), "1")
        assert "in time" in reply["message"]
        assert operator.get("/api/v1/transactions").status == 200

    def test_so_do_a_page_and_a_report(self, office, operator, impatient, monkeypatch):
        clerk = office.clerk()

        with monkeypatch.context() as patch, paused():
            patch.setattr(watchdog, "PROBE_DEADLINE_S", 0.05)
            assert clerk.get("alerts/").status == 503
            assert "in time" in operator.get(REPORT)["message"]

        monkeypatch.setattr(watchdog, "PROBE_DEADLINE_S", 20)
        assert clerk.get("alerts/").status == 200

    def test_a_report_may_take_long_while_the_database_answers(self, operator, impatient, monkeypatch, tmp_path):
        probes, is_ready, ping = [], threading.Event(), watchdog._ping
        (report := tmp_path / "report").write_text("{}")
        monkeypatch.setattr("wallet.protocol.responses.GIVE_UP_AFTER_S", 0.01)
        monkeypatch.setattr(watchdog, "PROBE_DEADLINE_S", 20)
        monkeypatch.setattr(watchdog, "_ping", lambda: probes.append(ping()))
        monkeypatch.setattr(reports, "output_of", lambda *_: is_ready.wait(20) and report.open("rb"))

        reply = meanwhile(operator.get, REPORT)
        eventually(lambda: len(probes) >= 3)
        is_ready.set()

        assert reply.result().status == 200


@pytest.mark.parametrize("drops", [1, 2], ids=["sent again at once", "sent again by the next save"])
def test_counts_are_added_once_though_the_connection_drops_as_they_commit(world, seat, monkeypatch, drops):
    def save():
        world.web.run(world.web.dispatcher.counters.save())

    def balances():
        return sum(Total.objects.filter(key__contains='"spinworks", "balance"').values_list("value", flat=True))

    def lose_the_answer(execute, *statement):
        execute(*statement)
        if to_drop:
            to_drop.pop()
            connection.connection.close()
            raise OperationalError("the connection was lost")

    def store(*batch):
        with connection.execute_wrapper(lose_the_answer):
            real_store(*batch)

    save()
    before, to_drop, real_store = balances(), [True] * drops, counters._store
    monkeypatch.setattr(counters, "_store", store)

    for _ in range(2):
        seat.balance()
        save()
    save()

    assert (balances() - before, to_drop) == (2, [])
    assert RecentCalls.objects.get(operator_id=Operator.objects.get(code="lucky").id).outcomes == ".."


def test_a_cursor_that_was_left_half_read_does_not_abort_a_later_transaction(database):
    with scope.snapshot():
        rows = scope.rows("SELECT generate_series(1, 2)", {})
        next(rows)

    with scope.snapshot():
        rows.close()

        assert list(scope.rows("SELECT 1", {})) == [(1,)]


def test_a_half_read_cursor_that_is_collected_during_a_query_does_not_wait_for_it(database):
    with scope.snapshot():
        rows = scope.rows("SELECT generate_series(1, 2)", {})
        next(rows)
        with connection.connection.lock:  # as psycopg holds it for a query
            meanwhile(rows.close).result(10)

        assert list(scope.rows("SELECT 1", {})) == [(1,)]
